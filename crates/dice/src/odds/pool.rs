//! Sums: of many like dice, and of two parts of a roll.

use alloc::vec::Vec;

use super::budget::{Meter, Metered};
use super::combine::pair_plan;
use super::price::{Arithmetic, Price, cheapest};
use super::recurrence::{self, Form};
use super::series;
use super::shape::Shape;
use super::table::Table;
use super::weight::Weight;
use super::work::{Part, Values, Work};
use crate::formula::Binary;

/// Steps for one product in a block of plain doubles.
const BLOCK_PRODUCT: f64 = 0.3;

/// Work of fewer steps is not worth comparing with other methods.
const TRIFLING_STEPS: f64 = 1000.0;

/// A sum of like dice waits, since adding them one by one to another part can be the cheaper way.
pub(super) struct Pool<W> {
    pub die: Part<W>,
    pub count: u32,
}

impl<W> From<Part<W>> for Pool<W> {
    fn from(die: Part<W>) -> Self {
        Self { die, count: 1 }
    }
}

/// How two parts are added.
#[derive(Clone, Copy)]
enum Adding {
    /// Pair by pair, which suits values that lie far apart.
    Pairs,
    /// The series of one part times the runs of the other, the left one if `is_swapped`.
    Runs { is_swapped: bool },
    /// Series times series.
    Series,
}

/// How many like dice are added.
#[derive(Clone, Copy)]
enum Repeating {
    /// One series, multiplied by the die's runs again and again.
    Runs,
    /// One sum of two parts for each die, which suits values that lie far apart.
    Singly,
    /// Sums of two like halves.
    Doubling,
    Recurrence(Form),
}

/// The price of adding `count` dice, run by run, to `start`.
fn runs_price(
    arithmetic: Arithmetic,
    start: &Shape,
    die: &Shape,
    count: u32,
    sum: &Shape,
) -> Price {
    let (first, last) = (start.slots(sum.stride), sum.slots(sum.stride));
    let runs = (die.len, die.runs_at(sum.stride), die.bits);
    let mean_bits = start.bits + (sum.bits - start.bits) * 0.6;
    let places = f64::from(count) * (first + last - die.slots(sum.stride)) / 2.0 + die.len;
    let spare = if count > 1 {
        arithmetic.sums(last, sum.len, sum.bits)
    } else {
        arithmetic.series(first, 0.0, 0.0)
    };
    Price::steps(places * series::steps_per_place(arithmetic, mean_bits, runs))
        + arithmetic.listing(runs.1)
        + spare
        + sum.series_and_table(arithmetic)
}

fn adding_plan(
    arithmetic: Arithmetic,
    left: &Shape,
    right: &Shape,
    sum: &Shape,
    room: f64,
) -> (Adding, Price) {
    let by_runs = |is_swapped, start, die| {
        Some((Adding::Runs { is_swapped }, runs_price(arithmetic, start, die, 1, sum)))
    };
    let by_series = (!arithmetic.is_exact()).then(|| {
        let (left, right) = (left.slots(sum.stride), right.slots(sum.stride));
        let copies = arithmetic.series(1.5 * (left + right), 0.0, 0.0);
        let steps = Price::steps((left + 30.0) * (right + 30.0) * BLOCK_PRODUCT);
        (Adding::Series, steps + copies + sum.series_and_table(arithmetic))
    });
    let by_pairs = (Adding::Pairs, pair_plan(arithmetic, left, right, sum, false, room).1);
    cheapest(room, by_pairs, [by_runs(false, left, right), by_runs(true, right, left), by_series])
}

fn repeating_plan(
    arithmetic: Arithmetic,
    die: &Shape,
    count: u32,
    sum: &Shape,
    room: f64,
) -> (Repeating, Price) {
    let by_runs = (Repeating::Runs, runs_price(arithmetic, die, die, count - 1, sum));
    if by_runs.1.steps < TRIFLING_STEPS {
        return by_runs;
    }
    let singly = (die.len < die.slots(die.stride)).then(|| {
        let last = adding_plan(arithmetic, &die.repeated(count - 1), die, sum, room).1;
        (Repeating::Singly, Price { steps: last.steps * f64::from(count) / 2.0, ..last })
    });
    let doubling = (!arithmetic.is_exact() && count > 3).then(|| {
        let half = die.repeated(count / 2);
        let last = adding_plan(arithmetic, &half, &half, sum, room).1;
        (Repeating::Doubling, Price { steps: last.steps * 1.5, ..last })
    });
    let recurring = |form| {
        let price = recurrence::price(form, arithmetic, die, count, sum)?;
        Some((Repeating::Recurrence(form), price))
    };
    let recurrences = [Form::Weights, Form::Differences, Form::Folded].map(recurring);
    cheapest(room, by_runs, [singly, doubling].into_iter().chain(recurrences))
}

impl Work<'_, '_> {
    pub fn sum_of<W: Weight>(&mut self, pool: Pool<W>) -> Metered<Part<W>> {
        let Pool { die, count } = pool;
        if count == 1 {
            return Ok(die);
        }
        let (sum, freed) = (die.shape.repeated(count), die.bytes);
        let (method, price) =
            repeating_plan(W::ARITHMETIC, &die.shape, count, &sum, self.meter.room());
        match method {
            Repeating::Runs => self.operate((sum, price), freed, |meter| {
                let die = die.values.whole();
                Values::Whole(add_by_runs(die.clone(), &die, count - 1, sum.stride, meter))
            }),
            Repeating::Recurrence(form) => self.operate((sum, price), freed, |meter| {
                let die = die.values.whole();
                let runs = series::runs(&die, die[0].0, sum.stride);
                let power = recurrence::power(form, &runs, count, meter);
                Values::Whole(series::to_table(power, sum.ends().0, sum.stride))
            }),
            Repeating::Singly | Repeating::Doubling => {
                let (mut part, mut dice) = (self.copy(&die), 1);
                while dice < count {
                    // Doubling follows the bits of the count, from the highest down.
                    let doubles = matches!(method, Repeating::Doubling)
                        && count >> (count.ilog2() - dice.ilog2()) == dice;
                    let (other, added) = if doubles { (&part, dice) } else { (&die, 1) };
                    let other = self.copy(other);
                    dice += added;
                    part = self.add(part, other, die.shape.repeated(dice).len)?;
                }
                self.meter.held_bytes -= freed;
                Ok(part)
            }
        }
    }

    fn copy<W: Weight>(&mut self, part: &Part<W>) -> Part<W> {
        self.meter.held_bytes += part.bytes;
        part.clone()
    }

    /// Adds two pools of whole values: each summed apart, or the dice of one onto the other.
    pub fn add_pools<W: Weight>(&mut self, left: Pool<W>, right: Pool<W>) -> Metered<Part<W>> {
        if (left.count, right.count) == (1, 1) {
            return self.add(left.die, right.die, f64::INFINITY);
        }
        let (arithmetic, room) = (W::ARITHMETIC, self.meter.room());
        let plan = |pool: &Pool<W>| match (&pool.die.shape, pool.count) {
            (die, 1) => (*die, Price::default()),
            (die, count) => {
                let sum = die.repeated(count);
                (sum, repeating_plan(arithmetic, die, count, &sum, room).1)
            }
        };
        let (left_plan, right_plan) = (plan(&left), plan(&right));
        let sum = left_plan.0.with(Binary::Add, &right_plan.0);
        let apart = left_plan.1
            + right_plan.1
            + adding_plan(arithmetic, &left_plan.0, &right_plan.0, &sum, room).1;
        let onto = |is_swapped, (start, price): (Shape, Price), pool: &Pool<W>| {
            let adding = runs_price(arithmetic, &start, &pool.die.shape, pool.count, &sum);
            (pool.count > 1).then_some((Some((is_swapped, adding)), price + adding))
        };
        let others = [onto(false, left_plan, &right), onto(true, right_plan, &left)];
        let Some((is_swapped, price)) = cheapest(room, (None, apart), others).0 else {
            let (left, right) = (self.sum_of(left)?, self.sum_of(right)?);
            return self.add(left, right, f64::INFINITY);
        };
        let (start, pool) = if is_swapped { (right, left) } else { (left, right) };
        let start = self.sum_of(start)?;
        self.operate((sum, price), start.bytes + pool.die.bytes, |meter| {
            let (start, die) = (start.values.whole(), pool.die.values.whole());
            Values::Whole(add_by_runs(start, &die, pool.count, sum.stride, meter))
        })
    }

    /// Adds two parts whose sum has at most `most` values.
    fn add<W: Weight>(&mut self, left: Part<W>, right: Part<W>, most: f64) -> Metered<Part<W>> {
        if left.shape.is_constant() || right.shape.is_constant() {
            let (part, constant) =
                if right.shape.is_constant() { (left, right) } else { (right, left) };
            self.meter.held_bytes -= constant.bytes;
            return self.rescale(part, 1, constant.shape.ends().0);
        }
        let sum = left.shape.with(Binary::Add, &right.shape).at_most(most);
        let (method, price) =
            adding_plan(W::ARITHMETIC, &left.shape, &right.shape, &sum, self.meter.room());
        let freed = left.bytes + right.bytes;
        match method {
            Adding::Pairs => self.pair(Binary::Add, left, right, sum, None),
            Adding::Runs { is_swapped } => self.operate((sum, price), freed, |meter| {
                let (start, die) = if is_swapped { (right, left) } else { (left, right) };
                let (start, die) = (start.values.whole(), die.values.whole());
                Values::Whole(add_by_runs(start, &die, 1, sum.stride, meter))
            }),
            Adding::Series => self.operate((sum, price), freed, |meter| {
                let left = series::from_table(left.values.whole(), sum.stride);
                let right = series::from_table(right.values.whole(), sum.stride);
                let mut sums = series::zeros(left.len() + right.len() - 1);
                W::convolve(&mut sums, &left, &right, |done| meter.report(done, left.len()));
                Values::Whole(series::to_table(sums, sum.ends().0, sum.stride))
            }),
        }
    }
}

fn add_by_runs<W: Weight>(
    start: Table<i64, W>,
    die: &Table<i64, W>,
    count: u32,
    stride: i64,
    meter: &mut Meter<'_>,
) -> Table<i64, W> {
    let first = start[0].0 + die[0].0 * i64::from(count);
    let runs = series::runs(die, die[0].0, stride);
    let reach = series::place(die[die.len() - 1].0, die[0].0, stride);
    let mut sums = series::from_table(start, stride);
    let (count, last_len) = (count as usize, sums.len() + reach * count as usize);
    if count == 1 {
        let series = core::mem::replace(&mut sums, series::zeros(last_len));
        for (index, run) in runs.iter().enumerate() {
            series::add_run_product(&mut sums, &series, run);
            meter.report(index, runs.len());
        }
    } else {
        let mut spare = Vec::with_capacity(last_len);
        sums.reserve_exact(reach * count);
        for added in 0..count {
            series::multiply(&mut sums, &mut spare, &runs, reach);
            meter.report(added, count);
        }
    }
    series::to_table(sums, first, stride)
}
