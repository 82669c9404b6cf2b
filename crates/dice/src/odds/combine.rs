//! A formula's operators and functions, applied to whole distributions.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::budget::{Meter, Metered};
use super::price::{Arithmetic, Price, bits_of, cheapest};
use super::series;
use super::shape::Shape;
use super::table::{self, Table, Value};
use super::weight::Weight;
use super::work::{Part, Values, Work};
use crate::formula::{Binary, Unary};
use crate::fraction::Fraction;

/// Steps to work out one value in fractions.
const FRACTION_STEPS: f64 = 10.0;

/// Where the results of all pairs of values are gathered.
#[derive(Clone, Copy)]
pub(super) enum Gathering {
    /// In a series, which needs whole results that lie close together.
    Series,
    /// In a list that is then sorted.
    List,
}

pub(super) fn pair_plan(
    arithmetic: Arithmetic,
    left: &Shape,
    right: &Shape,
    result: &Shape,
    in_fractions: bool,
    room: f64,
) -> (Gathering, Price) {
    let pairs = left.len * right.len;
    let each =
        arithmetic.product(left.bits, right.bits) + if in_fractions { FRACTION_STEPS } else { 1.0 };
    let copies = left.as_fractions(arithmetic) + right.as_fractions(arithmetic);
    let shared = Price::steps(pairs * each) + if in_fractions { copies } else { Price::default() };

    let merges = bits_of(left.len.min(right.len));
    let list = Shape { len: pairs, ..*result };
    let sorting = list.listing(arithmetic, list.is_whole).bytes;
    let by_list = list.table(arithmetic)
        + Price::memory(sorting_bytes(sorting))
        + Price::steps(merges * (pairs * 2.0 + sorting / 10.0));
    let by_series = result.is_whole.then(|| {
        // Far more places than a cache holds are each a trip to memory.
        let is_scattered = result.slots(result.stride) > 1e6 || result.stride > 1;
        let reaching = Price::steps(if is_scattered { 3.0 * pairs } else { 0.0 });
        (Gathering::Series, shared + reaching + result.series_and_table(arithmetic))
    });
    cheapest(room, (Gathering::List, shared + by_list), [by_series])
}

/// The price of changing each value of a table, which stays sorted or nearly so.
fn mapping_price(arithmetic: Arithmetic, from: &Shape, to: &Shape) -> Price {
    let each = if from.is_whole && to.is_whole { 6.0 } else { 2.0 * FRACTION_STEPS };
    let list = from.listing(arithmetic, to.is_whole).bytes;
    let bytes = if from.is_whole == to.is_whole { sorting_bytes(list) } else { list };
    Price { steps: from.len * each, bytes }
}

/// A stable sort takes room for all of a list of up to 8 MB, and for half of a larger one.
fn sorting_bytes(list_bytes: f64) -> f64 {
    (list_bytes / 2.0).max(list_bytes.min(8e6))
}

impl Work<'_, '_> {
    pub fn apply<W: Weight>(&mut self, function: Unary, part: Part<W>) -> Metered<Part<W>> {
        let rounds = !matches!(function, Unary::Negate | Unary::Abs);
        if rounds && part.shape.is_whole {
            return Ok(part);
        }
        self.map(part.shape.through(function), part, |value| function.apply(value))
    }

    /// Multiplies whole values by a `factor` other than 0, and then adds `offset`.
    pub fn rescale<W: Weight>(
        &mut self,
        mut part: Part<W>,
        factor: i64,
        offset: i64,
    ) -> Metered<Part<W>> {
        if (factor, offset) == (1, 0) {
            return Ok(part);
        }
        self.meter.charge(Price::steps(3.0 * part.shape.len))?;
        let (low, high) = part.shape.ends();
        let (a, b) = (low * factor + offset, high * factor + offset);
        (part.shape.low, part.shape.high) = (a.min(b).into(), a.max(b).into());
        part.shape.stride *= factor.abs();
        if let Values::Whole(table) = &mut part.values {
            table.iter_mut().for_each(|(value, _)| *value = *value * factor + offset);
            if factor < 0 {
                table.reverse();
            }
        }
        Ok(part)
    }

    fn map<W: Weight>(
        &mut self,
        shape: Shape,
        part: Part<W>,
        function: impl Fn(Fraction) -> Fraction,
    ) -> Metered<Part<W>> {
        let price = mapping_price(W::ARITHMETIC, &part.shape, &shape);
        self.operate((shape, price), part.bytes, |_| match (part.values, shape.is_whole) {
            (Values::Whole(table), true) => {
                Values::Whole(table::map(table, |value| function(value.into()).floor()))
            }
            (Values::Whole(table), false) => {
                Values::Fractions(table::map(table, |value| function(value.into())))
            }
            (values, true) => {
                Values::Whole(table::map(values.fractions(), |value| function(value).floor()))
            }
            (values, false) => Values::Fractions(table::map(values.fractions(), function)),
        })
    }

    /// Applies an operator to two parts, and then any `rounding` to the result.
    pub fn combine<W: Weight>(
        &mut self,
        operator: Binary,
        left: Part<W>,
        right: Part<W>,
        rounding: Option<Unary>,
    ) -> Metered<Part<W>> {
        if left.shape.is_constant() || right.shape.is_constant() {
            let is_swapped = !right.shape.is_constant();
            let (part, constant) = if is_swapped { (right, left) } else { (left, right) };
            self.meter.held_bytes -= constant.bytes;
            return self.with_constant(operator, part, (constant.shape, is_swapped), rounding);
        }
        let exact = left.shape.with(operator, &right.shape);
        let rounded = rounding.map_or(exact, |function| exact.through(function));
        let wins = match operator {
            Binary::Max => Ordering::Greater,
            Binary::Min => Ordering::Less,
            _ => return self.pair(operator, left, right, rounded, rounding),
        };
        let both = Shape { len: left.shape.len + right.shape.len, ..exact };
        let each = W::ARITHMETIC.product(left.shape.bits, right.shape.bits) + FRACTION_STEPS;
        let copies =
            left.shape.as_fractions(W::ARITHMETIC) + right.shape.as_fractions(W::ARITHMETIC);
        let price = Price::steps(both.len * each)
            + both.table(W::ARITHMETIC)
            + if exact.is_whole { Price::default() } else { copies };
        self.operate((exact, price), left.bytes + right.bytes, |_| {
            match (left.values, right.values) {
                (Values::Whole(left), Values::Whole(right)) => {
                    Values::Whole(table::extreme(left, right, wins))
                }
                (left, right) => {
                    Values::Fractions(table::extreme(left.fractions(), right.fractions(), wins))
                }
            }
        })
    }

    /// Likewise with a constant, which is the left operand if `is_swapped`.
    pub fn with_constant<W: Weight>(
        &mut self,
        operator: Binary,
        part: Part<W>,
        (constant, is_swapped): (Shape, bool),
        rounding: Option<Unary>,
    ) -> Metered<Part<W>> {
        let (left, right) =
            if is_swapped { (&constant, &part.shape) } else { (&part.shape, &constant) };
        let exact = left.with(operator, right);
        self.map(rounding.map_or(exact, |function| exact.through(function)), part, |value| {
            let (left, right) =
                if is_swapped { (constant.low, value) } else { (value, constant.low) };
            let value = operator.apply(left, right);
            rounding.map_or(value, |function| function.apply(value))
        })
    }

    /// Works out every pair of values.
    pub fn pair<W: Weight>(
        &mut self,
        operator: Binary,
        left: Part<W>,
        right: Part<W>,
        result: Shape,
        rounding: Option<Unary>,
    ) -> Metered<Part<W>> {
        let in_fractions =
            !(left.shape.is_whole && right.shape.is_whole) || operator == Binary::Divide;
        let room = self.meter.room();
        let (gathering, price) =
            pair_plan(W::ARITHMETIC, &left.shape, &right.shape, &result, in_fractions, room);
        self.steps_to_learn = self.steps_to_learn.min(self.meter.used.steps + price.steps);
        self.operate((result, price), left.bytes + right.bytes, |meter| {
            if !in_fractions {
                let tables = (&left.values.whole(), &right.values.whole());
                return Values::Whole(match operator {
                    Binary::Multiply => gather(gathering, tables, &result, meter, |a, b| a * b),
                    _ => gather(gathering, tables, &result, meter, |a, b| a + b),
                });
            }
            let tables = (&left.values.fractions(), &right.values.fractions());
            match rounding {
                Some(function) => {
                    Values::Whole(gather(gathering, tables, &result, meter, |a, b| {
                        function.apply(operator.apply(a, b)).floor()
                    }))
                }
                None => Values::Fractions(list(tables, meter, |a, b| operator.apply(a, b))),
            }
        })
    }
}

fn gather<V: Copy, W: Weight>(
    gathering: Gathering,
    (left, right): (&Table<V, W>, &Table<V, W>),
    result: &Shape,
    meter: &mut Meter<'_>,
    value: impl Fn(V, V) -> i64,
) -> Table<i64, W> {
    if let Gathering::List = gathering {
        return list((left, right), meter, value);
    }
    let ((low, high), stride) = (result.ends(), result.stride.max(1));
    let mut sums = series::zeros::<W>(series::place(high, low, stride) + 1);
    table::for_each_pair(left, right, meter, |a, b, weight, other| {
        sums[series::place(value(a, b), low, stride)].add_product(weight, other);
    });
    series::to_table(sums, low, stride)
}

fn list<V: Copy, U: Value, W: Weight>(
    (left, right): (&Table<V, W>, &Table<V, W>),
    meter: &mut Meter<'_>,
    value: impl Fn(V, V) -> U,
) -> Table<U, W> {
    let mut entries = Vec::with_capacity(left.len() * right.len());
    table::for_each_pair(left, right, meter, |a, b, weight, other| {
        entries.push((value(a, b), weight.times(other)));
    });
    table::collect(entries)
}
