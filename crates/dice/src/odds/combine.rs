//! Operators, applied to two independent terms.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::mapping::Mapping;
use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, FRACTION_STEPS, Price, WHOLE_STEPS, bits_of, cheapest};
use super::series;
use super::table::{self, Table, Value};
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use crate::tree::{Binary, Comparison, Fraction, Unary};

/// Where the results of all pairs of values are gathered.
#[derive(Clone, Copy)]
pub(super) enum Gathering {
    /// In a series, which needs whole results that lie close together.
    Series,
    /// In a list that is then sorted.
    List,
}

/// The cheaper way to work out every pair of values.
pub(super) fn plan_pairs(
    arithmetic: Arithmetic,
    (left, right): (&Outline, &Outline),
    result: &Outline,
    in_fractions: bool,
) -> (Gathering, Price) {
    let pairs = left.len * right.len;
    let mut products = Price::steps(pairs * arithmetic.product(left.bits, right.bits));
    products.steps += pairs * if in_fractions { FRACTION_STEPS } else { WHOLE_STEPS };
    if in_fractions {
        products = products + copies_as_fractions(arithmetic, [left, right]);
    }
    // The list comes as a sorted run for each value of the shorter table, and these are merged.
    let list = Outline { len: pairs, ..*result };
    let merging = Price::steps(bits_of(left.len.min(right.len)) * pairs * FRACTION_STEPS / 2.0);
    let by_list = products
        + list.table(arithmetic)
        + arithmetic.sorting_room(pairs, list.is_whole())
        + merging;
    let by_series = || (Gathering::Series, products + result.series_and_table(arithmetic));
    cheapest((Gathering::List, by_list), [result.is_whole().then(by_series)])
}

fn copies_as_fractions(arithmetic: Arithmetic, outlines: [&Outline; 2]) -> Price {
    let whole = outlines.into_iter().filter(|outline| outline.is_whole());
    arithmetic.entries(whole.map(|outline| outline.len).sum(), false)
}

/// The quotient of two whole values, rounded down unless `rounding` says otherwise.
#[inline]
pub(super) fn rounded_quotient(left: i64, right: i64, rounding: Option<Unary>) -> i64 {
    let quotient = Fraction::from(left) / right.into();
    match rounding {
        Some(Unary::Ceil) => quotient.ceil(),
        Some(Unary::Round) => quotient.round(),
        _ => quotient.floor(),
    }
}

impl Work<'_> {
    /// Applies an operator. It may also apply `rounding`, where that saves a table of fractions.
    pub fn combine<W: Weight>(
        &mut self,
        operator: Binary,
        (left, right): (Term<W>, Term<W>),
        rounding: Option<Unary>,
    ) -> Metered<Term<W>> {
        let is_whole = left.is_whole() && right.is_whole();
        match (operator, left, right) {
            (_, Term::Constant(left), Term::Constant(right)) => {
                Ok(Term::Constant(operator.apply(left, right)))
            }
            (Binary::Add, left, right) if is_whole => self.add_terms(left, right),
            (Binary::Subtract, left, right) if is_whole => {
                let right = self.apply(Unary::Negate, right)?;
                self.add_terms(left, right)
            }
            (Binary::Multiply, Term::Constant(factor), term)
            | (Binary::Multiply, term, Term::Constant(factor))
                if is_whole =>
            {
                self.rescale_term(term, 0, factor.floor())
            }
            (_, left, Term::Constant(right)) => {
                let left = self.finish(left)?;
                self.map(left, Mapping { with: Some((operator, right, false)), then: rounding })
            }
            (_, left, right) => {
                let parts = (self.finish(left)?, self.finish(right)?);
                self.combine_parts(operator, parts, rounding)
            }
        }
    }

    fn combine_parts<W: Weight>(
        &mut self,
        operator: Binary,
        (left, right): (Part<W>, Part<W>),
        rounding: Option<Unary>,
    ) -> Metered<Term<W>> {
        if left.outline.is_constant() || right.outline.is_constant() {
            let is_swapped = !right.outline.is_constant();
            let (part, constant) = if is_swapped { (right, left) } else { (left, right) };
            let value = constant.outline.bounds().low;
            self.discard(constant);
            return self
                .map(part, Mapping { with: Some((operator, value, is_swapped)), then: rounding });
        }
        let exact = left.outline.with(operator, &right.outline);
        let merging = match operator {
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                let result = rounding.map_or(exact, |function| exact.through(function));
                return self.pair(operator, (left, right), result, rounding).map(Term::Part);
            }
            Binary::Max | Binary::Or => Merging::Extreme(Ordering::Greater),
            Binary::Min | Binary::And => Merging::Extreme(Ordering::Less),
            Binary::Compare(comparison) => Merging::Compare(comparison),
        };
        let (len, bits) = (left.outline.len + right.outline.len, exact.bits);
        let each = W::ARITHMETIC.product(left.outline.bits, right.outline.bits) + FRACTION_STEPS;
        let mut price = Price::steps(len * each);
        if let Merging::Extreme(_) = merging {
            price = price + Outline { len, bits, ..exact }.table(W::ARITHMETIC);
        }
        if !(left.outline.is_whole() && right.outline.is_whole()) {
            price = price + copies_as_fractions(W::ARITHMETIC, [&left.outline, &right.outline]);
        }
        let merged = self.operate((exact, price), left.bytes() + right.bytes(), |_| {
            Ok(match (left.values, right.values) {
                (Values::Whole(left), Values::Whole(right)) => {
                    merging.apply(left, right, Values::Whole)
                }
                (left, right) => {
                    merging.apply(left.fractions(), right.fractions(), Values::Fractions)
                }
            })
        });
        merged.map(Term::Part)
    }

    /// Works out one of the four operators of arithmetic for every pair of values.
    pub fn pair<W: Weight>(
        &mut self,
        operator: Binary,
        (left, right): (Part<W>, Part<W>),
        result: Outline,
        rounding: Option<Unary>,
    ) -> Metered<Part<W>> {
        let outlines = (&left.outline, &right.outline);
        let in_fractions = !(outlines.0.is_whole() && outlines.1.is_whole() && result.is_whole());
        let (gathering, price) = plan_pairs(W::ARITHMETIC, outlines, &result, in_fractions);
        self.steps_to_learn = self.steps_to_learn.min(self.meter.used.steps + price.steps);
        self.operate((result, price), left.bytes() + right.bytes(), |meter| {
            if !in_fractions {
                let tables = (&left.values.whole(), &right.values.whole());
                let table = match operator {
                    Binary::Divide => gather(gathering, tables, &result, meter, |a, b| {
                        rounded_quotient(a, b, rounding)
                    }),
                    _ => gather(gathering, tables, &result, meter, |a, b| match operator {
                        Binary::Add => a + b,
                        Binary::Multiply => a * b,
                        _ => unreachable!("a whole difference is worked out as a sum"),
                    }),
                };
                return table.map(Values::Whole);
            }
            let tables = (&left.values.fractions(), &right.values.fractions());
            if let Some(function) = rounding {
                let value = |a, b| function.apply(operator.apply(a, b)).floor();
                return gather(gathering, tables, &result, meter, value).map(Values::Whole);
            }
            list(tables, meter, &|a, b| operator.apply(a, b)).map(Values::Fractions)
        })
    }
}

/// An operator that looks only at the order of its operands, and so needs one pass through both.
#[derive(Clone, Copy)]
enum Merging {
    Extreme(Ordering),
    Compare(Comparison),
}

impl Merging {
    fn apply<V: Value, W: Weight>(
        self,
        left: Table<V, W>,
        right: Table<V, W>,
        wrap: fn(Table<V, W>) -> Values<W>,
    ) -> Values<W> {
        match self {
            Self::Extreme(wins) => wrap(table::extreme(left, right, wins)),
            Self::Compare(comparison) => Values::Whole(table::compare(left, right, comparison)),
        }
    }
}

fn gather<V: Copy, W: Weight>(
    gathering: Gathering,
    tables: (&Table<V, W>, &Table<V, W>),
    result: &Outline,
    meter: &mut Meter<'_>,
    value: impl Fn(V, V) -> i64,
) -> Metered<Table<i64, W>> {
    if let Gathering::List = gathering {
        return list(tables, meter, &value);
    }
    let ((low, high), stride) = (result.ends, result.stride.max(1));
    let mut sums = series::zeros::<W>(series::place(high, low, stride) + 1);
    table::for_each_pair(tables, meter, |a, b, weight, other| {
        sums[series::place(value(a, b), low, stride)].add_product(weight, other);
    })?;
    Ok(series::to_table(sums, low, stride))
}

fn list<V: Copy, U: Value, W: Weight>(
    tables: (&Table<V, W>, &Table<V, W>),
    meter: &mut Meter<'_>,
    value: &dyn Fn(V, V) -> U,
) -> Metered<Table<U, W>> {
    let mut entries = Vec::with_capacity(tables.0.len() * tables.1.len());
    table::for_each_pair(tables, meter, |a, b, weight, other| {
        entries.push((value(a, b), weight.times(other)));
    })?;
    Ok(table::collect(entries))
}
