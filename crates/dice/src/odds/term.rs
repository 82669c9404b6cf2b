//! The distribution of a part of a roll, and what operators do to independent parts.

use alloc::vec;
use core::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::meter::{Meter, Metered};
use super::pairs::Pairs;
use super::sum::{LikeDice, Sum};
use super::table::{self, Table, Value};
use super::weight::Weight;
use crate::tree::{Binary, Fraction, Interval, Unary};

#[derive(Clone)]
pub(super) enum Term<W> {
    Constant(Fraction),
    Whole(Sum<W>),
    Fractions(Table<Fraction, W>),
}

impl<W: Weight> From<Table<i64, W>> for Term<W> {
    fn from(table: Table<i64, W>) -> Self {
        Self::of_dice(table, 1)
    }
}

impl<W: Weight> From<Table<Fraction, W>> for Term<W> {
    fn from(table: Table<Fraction, W>) -> Self {
        if table.iter().any(|(value, _)| value.denominator != 1) {
            return Self::Fractions(table);
        }
        Self::of_dice(table.into_iter().map(|(value, w)| (value.floor(), w)).collect(), 1)
    }
}

impl<W: Weight> Term<W> {
    /// The sum of so many dice, at least one, of this distribution.
    pub fn of_dice(die: Table<i64, W>, count: u32) -> Self {
        match die[..] {
            [(value, _)] => Self::Constant((value * i64::from(count)).into()),
            _ => Self::Whole(Sum { dice: smallvec![LikeDice { die, count }], constant: 0 }),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> f64 {
        match self {
            Self::Constant(_) => 0.0,
            Self::Whole(sum) => sum.dice.iter().map(|like| table::bytes(&like.die)).sum(),
            Self::Fractions(table) => table::bytes(table),
        }
    }

    fn is_whole(&self) -> bool {
        match self {
            Self::Constant(value) => value.denominator == 1,
            Self::Whole(_) => true,
            Self::Fractions(_) => false,
        }
    }

    /// The table of a term whose values are whole.
    pub fn whole(self, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
        match self {
            Self::Constant(value) => Ok(vec![(value.floor(), W::of(1))]),
            Self::Whole(sum) => sum.total(meter),
            Self::Fractions(table) => table::map(table, meter, Fraction::floor),
        }
    }

    pub fn fractions(self, meter: &mut Meter<'_>) -> Metered<Table<Fraction, W>> {
        match self {
            Self::Constant(value) => Ok(vec![(value, W::of(1))]),
            Self::Whole(sum) => table::map(sum.total(meter)?, meter, Fraction::from),
            Self::Fractions(table) => Ok(table),
        }
    }

    pub fn through(self, function: Unary, meter: &mut Meter<'_>) -> Metered<Self> {
        match self {
            Self::Whole(_) if function.rounds() => Ok(self),
            Self::Whole(mut sum) if function == Unary::Negate => {
                sum.negate();
                Ok(Self::Whole(sum))
            }
            _ => {
                let gives_whole = self.is_whole() || function.rounds();
                self.map(gives_whole, meter, |value| function.apply(value))
            }
        }
    }

    /// Applies an operator. It may also apply `rounding`, where that saves a table of fractions.
    pub fn with(
        self,
        (operator, other): (Binary, Self),
        rounding: Option<Unary>,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let is_whole = self.is_whole() && other.is_whole();
        let operation = Operation { operator, rounding, is_whole };
        match (self, other) {
            (Self::Constant(a), Self::Constant(b)) => Ok(Self::Constant(operation.apply(a, b))),
            (left, right) if operator == Binary::Add && is_whole => Ok(left.plus(right)),
            (left, Self::Constant(b)) => {
                left.map(operation.gives_whole(), meter, |a| operation.apply(a, b))
            }
            (Self::Constant(a), right) => {
                right.map(operation.gives_whole(), meter, |b| operation.apply(a, b))
            }
            (left, right) if is_whole => {
                operation.on(left.whole(meter)?, right.whole(meter)?, meter)
            }
            (left, right) => operation.on(left.fractions(meter)?, right.fractions(meter)?, meter),
        }
    }

    /// The sum of two whole terms.
    fn plus(self, other: Self) -> Self {
        let [mut sum, other] = [self, other].map(|term| match term {
            Self::Whole(sum) => sum,
            Self::Constant(value) => Sum { dice: SmallVec::new(), constant: value.floor() },
            Self::Fractions(_) => unreachable!("both terms are whole"),
        });
        sum.constant += other.constant;
        sum.dice.extend(other.dice);
        Self::Whole(sum)
    }

    fn map(
        self,
        gives_whole: bool,
        meter: &mut Meter<'_>,
        function: impl Fn(Fraction) -> Fraction,
    ) -> Metered<Self> {
        Ok(match self {
            Self::Constant(value) => Self::Constant(function(value)),
            Self::Whole(sum) if gives_whole => {
                table::map(sum.total(meter)?, meter, |value| function(value.into()).floor())?.into()
            }
            _ => table::map(self.fractions(meter)?, meter, function)?.into(),
        })
    }
}

#[derive(Clone, Copy)]
struct Operation {
    operator: Binary,
    rounding: Option<Unary>,
    /// Whether both operands are whole.
    is_whole: bool,
}

impl Operation {
    #[inline]
    fn apply(self, left: Fraction, right: Fraction) -> Fraction {
        let result = self.operator.apply(left, right);
        self.rounding.map_or(result, |function| function.apply(result))
    }

    fn gives_whole(self) -> bool {
        self.rounding.is_some() || self.is_whole && self.operator != Binary::Divide
    }

    fn on<V: Value, W: Weight>(
        self,
        left: Table<V, W>,
        right: Table<V, W>,
        meter: &mut Meter<'_>,
    ) -> Metered<Term<W>>
    where
        Term<W>: From<Table<V, W>>,
    {
        // These look only at the order of their operands, and so need one pass through both.
        let wins = match self.operator {
            Binary::Max | Binary::Or => Ordering::Greater,
            Binary::Min | Binary::And => Ordering::Less,
            Binary::Compare(comparison) => {
                return Ok(Term::of_dice(table::compare(&left, &right, comparison, meter)?, 1));
            }
            _ => return self.on_pairs(Pairs(&left, &right), meter),
        };
        Ok(table::extreme(left, right, wins, meter)?.into())
    }

    fn on_pairs<V: Value, W: Weight>(
        self,
        pairs: Pairs<'_, V, W>,
        meter: &mut Meter<'_>,
    ) -> Metered<Term<W>> {
        let result = |a: V, b: V| self.apply(a.into(), b.into());
        if !self.gives_whole() {
            return Ok(pairs.listed(meter, result)?.into());
        }
        let [left, right] =
            [pairs.0, pairs.1].map(|table| table::ends(table)).map(|(low, high)| Interval {
                low: low.into(),
                high: high.into(),
                is_whole: self.is_whole,
            });
        let Interval { low, high, .. } = left.with(self.operator, right);
        Ok(pairs.whole((low.floor(), high.ceil()), meter, |a, b| result(a, b).floor())?.into())
    }
}
