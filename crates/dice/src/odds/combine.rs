//! A formula's operators and functions, applied to independent terms.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, Price, bits_of, cheapest};
use super::series;
use super::table::{self, Table, Value};
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use crate::tree::{Binary, Comparison, Fraction, Interval, Unary};

/// Steps to work out one value in fractions.
pub(super) const FRACTION_STEPS: f64 = 10.0;
/// Steps to work out one whole value, and to reach its place in memory.
const WHOLE_STEPS: f64 = 3.0;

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
    let by_list = products + list.table(arithmetic) + sorting_room(arithmetic, &list) + merging;
    let by_series = || (Gathering::Series, products + result.series_and_table(arithmetic));
    cheapest((Gathering::List, by_list), [result.is_whole.then(by_series)])
}

fn copies_as_fractions(arithmetic: Arithmetic, outlines: [&Outline; 2]) -> Price {
    let whole = outlines.into_iter().filter(|outline| outline.is_whole);
    arithmetic.entries(whole.map(|outline| outline.len).sum(), false)
}

/// A stable sort takes room for all of a list of up to 8 MB, and for half of a larger one.
fn sorting_room(arithmetic: Arithmetic, list: &Outline) -> Price {
    let bytes = arithmetic.entries(list.len, list.is_whole).bytes;
    Price { steps: 0.0, bytes: (bytes / 2.0).max(bytes.min(8e6)) }
}

fn round(rounding: Option<Unary>, value: Fraction) -> Fraction {
    rounding.map_or(value, |function| function.apply(value))
}

impl Work<'_> {
    pub fn apply<W: Weight>(&mut self, function: Unary, term: Term<W>) -> Metered<Term<W>> {
        match term {
            Term::Constant(value) => Ok(Term::Constant(function.apply(value))),
            _ if term.is_whole() && function.rounds() => Ok(term),
            _ if term.is_whole() && function == Unary::Negate => self.multiply(term, -1),
            _ => {
                let part = self.finish(term)?;
                self.map(part.outline.through(function), part, &|value| function.apply(value))
            }
        }
    }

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
                self.multiply(term, factor.floor())
            }
            (_, left, Term::Constant(right)) => {
                let left = self.finish(left)?;
                self.with_constant(operator, left, (right, false), rounding)
            }
            (_, left, right) => {
                let parts = (self.finish(left)?, self.finish(right)?);
                self.combine_parts(operator, parts, rounding)
            }
        }
    }

    fn add_terms<W: Weight>(&mut self, left: Term<W>, right: Term<W>) -> Metered<Term<W>> {
        if let (Term::Part(_), &Term::Constant(constant)) = (&left, &right) {
            let mut part = self.finish(left)?;
            return self.rescale(&mut part, 1, constant.floor()).map(|()| Term::Part(part));
        }
        let ((mut dice, constant), (more_dice, more)) = (left.into_sum(), right.into_sum());
        dice.extend(more_dice);
        Ok(Term::Sum(dice, constant + more))
    }

    fn multiply<W: Weight>(&mut self, term: Term<W>, factor: i64) -> Metered<Term<W>> {
        let (mut dice, constant) = term.into_sum();
        if factor == 0 {
            dice.into_iter().for_each(|like| self.discard(like.die));
            return Ok(Term::Constant(0.into()));
        }
        dice.iter_mut().try_for_each(|like| self.rescale(&mut like.die, factor, 0))?;
        Ok(Term::Sum(dice, constant * factor))
    }

    /// Multiplies whole values by a `factor` other than 0, and then adds `offset`.
    pub fn rescale<W>(&mut self, part: &mut Part<W>, factor: i64, offset: i64) -> Metered<()> {
        if (factor, offset) == (1, 0) {
            return Ok(());
        }
        self.meter.charge(Price::steps(WHOLE_STEPS * part.outline.len))?;
        let (low, high) = part.outline.bounds.ends();
        let (a, b) = (low * factor + offset, high * factor + offset);
        part.outline.bounds = Interval::whole((a.min(b), a.max(b)));
        part.outline.stride *= factor.abs();
        if let Values::Whole(table) = &mut part.values {
            table.iter_mut().for_each(|(value, _)| *value = *value * factor + offset);
            if factor < 0 {
                table.reverse();
            }
        }
        Ok(())
    }

    /// Changes each value. The table stays sorted, or nearly so.
    fn map<W: Weight>(
        &mut self,
        result: Outline,
        part: Part<W>,
        function: &dyn Fn(Fraction) -> Fraction,
    ) -> Metered<Term<W>> {
        let list = Outline { len: part.outline.len, ..result };
        let room = match part.outline.is_whole == result.is_whole {
            true => sorting_room(W::ARITHMETIC, &list),
            false => W::ARITHMETIC.entries(list.len, list.is_whole),
        };
        let price = Price { steps: list.len * 2.0 * FRACTION_STEPS, ..room };
        let mapped = self.operate((result, price), part.bytes(), |_| {
            Ok(match (part.values, result.is_whole) {
                (Values::Whole(table), true) => {
                    Values::Whole(table::map(table, |value| function(value.into()).floor()))
                }
                (values, true) => {
                    Values::Whole(table::map(values.fractions(), |value| function(value).floor()))
                }
                (values, false) => Values::Fractions(table::map(values.fractions(), function)),
            })
        });
        mapped.map(Term::Part)
    }

    /// Applies an operator to a part and a constant, which is the left operand if `is_swapped`.
    fn with_constant<W: Weight>(
        &mut self,
        operator: Binary,
        part: Part<W>,
        (constant, is_swapped): (Fraction, bool),
        rounding: Option<Unary>,
    ) -> Metered<Term<W>> {
        let point = Outline::fractions(Interval { low: constant, high: constant }, 1.0, 0.0);
        let point = Outline { is_whole: constant.denominator == 1, ..point };
        let exact = match is_swapped {
            true => point.with(operator, &part.outline),
            false => part.outline.with(operator, &point),
        };
        self.map(rounding.map_or(exact, |function| exact.through(function)), part, &|value| {
            let (left, right) = if is_swapped { (constant, value) } else { (value, constant) };
            round(rounding, operator.apply(left, right))
        })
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
            let value = constant.outline.bounds.low;
            self.discard(constant);
            return self.with_constant(operator, part, (value, is_swapped), rounding);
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
        if !(left.outline.is_whole && right.outline.is_whole) {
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

    /// Works out every pair of values.
    pub fn pair<W: Weight>(
        &mut self,
        operator: Binary,
        (left, right): (Part<W>, Part<W>),
        result: Outline,
        rounding: Option<Unary>,
    ) -> Metered<Part<W>> {
        let outlines = (&left.outline, &right.outline);
        let in_fractions = !outlines.0.with(operator, outlines.1).is_whole;
        let (gathering, price) = plan_pairs(W::ARITHMETIC, outlines, &result, in_fractions);
        self.steps_to_learn = self.steps_to_learn.min(self.meter.used.steps + price.steps);
        self.operate((result, price), left.bytes() + right.bytes(), |meter| {
            if !in_fractions {
                let tables = (&left.values.whole(), &right.values.whole());
                let value = |a: i64, b: i64| operator.apply(a.into(), b.into()).floor();
                return gather(gathering, tables, &result, meter, value).map(Values::Whole);
            }
            let tables = (&left.values.fractions(), &right.values.fractions());
            if result.is_whole {
                let value = |a, b| round(rounding, operator.apply(a, b)).floor();
                return gather(gathering, tables, &result, meter, value).map(Values::Whole);
            }
            list(tables, meter, |a, b| operator.apply(a, b)).map(Values::Fractions)
        })
    }

    /// Divides exact weights by their greatest common divisor.
    pub fn in_lowest_terms<W: Weight>(&mut self, part: Part<W>) -> Metered<Part<W>> {
        let Outline { len, bits, .. } = part.outline;
        let dividing = 2.0 * len * W::ARITHMETIC.quotient(bits / 2.0, bits / 2.0);
        let price = Price::steps(W::common_divisor_steps(bits) + dividing);
        self.operate((part.outline, price), part.bytes(), |_| {
            let (mut table, mut divisor) = (part.values.whole(), W::of(0));
            for (_, weight) in &table {
                divisor = weight.common_divisor(&divisor);
                if divisor == W::of(1) {
                    return Ok(Values::Whole(table));
                }
            }
            table.iter_mut().for_each(|(_, weight)| *weight = weight.over(&divisor));
            Ok(Values::Whole(table))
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
        return list(tables, meter, value);
    }
    let ((low, high), stride) = (result.bounds.ends(), result.stride.max(1));
    let mut sums = series::zeros::<W>(series::place(high, low, stride) + 1);
    table::for_each_pair(tables, meter, |a, b, weight, other| {
        sums[series::place(value(a, b), low, stride)].add_product(weight, other);
    })?;
    Ok(series::to_table(sums, low, stride))
}

fn list<V: Copy, U: Value, W: Weight>(
    tables: (&Table<V, W>, &Table<V, W>),
    meter: &mut Meter<'_>,
    value: impl Fn(V, V) -> U,
) -> Metered<Table<U, W>> {
    let mut entries = Vec::with_capacity(tables.0.len() * tables.1.len());
    table::for_each_pair(tables, meter, |a, b, weight, other| {
        entries.push((value(a, b), weight.times(other)));
    })?;
    Ok(table::collect(entries))
}
