//! The sum of many like dice, each weight from a few earlier ones.
//!
//! The power P = fⁿ of a die's series satisfies f·P′ = n·f′·P (J. C. P. Miller's recurrence), which
//! has a term for each weight of f. A die is a few runs, so g = (1 − x)·f has far fewer.

use alloc::vec::Vec;

use super::budget::Meter;
use super::price::{Arithmetic, Price, bits_of};
use super::series::{self, Run};
use super::shape::{Shape, multisets};
use super::weight::Weight;
use crate::kind::MOST_EXTRA_DICE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// fⁿ itself.
    Weights,
    /// gⁿ, and then n running sums.
    Differences,
    /// fⁿ from (1 − x)·g·P′ = n·((1 − x)·g′ + g)·P.
    Folded,
}

/// The price, if the arithmetic can hold what this form divides.
pub(super) fn price(
    form: Form,
    arithmetic: Arithmetic,
    die: &Shape,
    count: u32,
    sum: &Shape,
) -> Option<Price> {
    let slots = sum.slots(sum.stride);
    let divides_negatives = form == Form::Differences;
    if !arithmetic.holds(sum.bits + die.bits + bits_of(slots))
        || (divides_negatives && arithmetic != Arithmetic::Big)
    {
        return None;
    }
    let has_gaps = die.len < die.slots(die.stride);
    let differences = if has_gaps { 2.0 * die.runs - 1.0 } else { die.runs };
    let (terms, running_sums) = match form {
        Form::Weights => (die.len - 1.0, 0.0),
        Form::Differences => (differences, f64::from(count)),
        Form::Folded => (2.0 * differences + 1.0, 0.0),
    };
    let filled = if form == Form::Weights { sum.len } else { slots };
    let product = arithmetic.product(sum.bits, die.bits) + 2.0 * arithmetic.sum(die.bits);
    let division = arithmetic.scaling(sum.bits) + if die.bits > 40.0 { 2.0 * product } else { 0.0 };
    // The differences of an exploding die fall at a few places in each period, so gⁿ is mostly 0.
    let share = die.period.filter(|_| form == Form::Differences).map_or(1.0, |period| {
        let places = libm::ceil(die.runs / f64::from(MOST_EXTRA_DICE + 1)) + 2.0;
        (multisets(places, count) / f64::from(period)).min(1.0)
    });
    let each = share * (terms * product + division) + running_sums * arithmetic.sum(sum.bits);
    let steps = Price::steps(filled * each + (slots * 2.0 + 100.0) * terms);
    let lists = arithmetic.series(8.0 * terms, 4.0 * terms, die.bits);
    let growth = arithmetic.growth(if form == Form::Differences { slots } else { 0.0 }, sum.bits);
    Some(
        steps
            + lists
            + growth
            + arithmetic.series(slots, filled, sum.bits)
            + arithmetic.listing(sum.len),
    )
}

/// k times the die's first weight times weight k of the power is the sum of these terms:
/// `(constant - k * slope)` times weight `k - lag`.
struct Term<W> {
    lag: usize,
    constant: W,
    slope: W,
}

/// The series of `count` dice, each with these runs, which ascend from place 0.
pub(super) fn power<W: Weight>(
    form: Form,
    runs: &[Run<W>],
    count: u32,
    meter: &mut Meter<'_>,
) -> Vec<W> {
    let len = runs.last().map_or(0, |run| run.start + run.len - 1) * count as usize + 1;
    let (terms, first) = (terms(form, runs, count), &runs[0].weight);
    let mut power = Vec::with_capacity(len);
    power.push(first.power(count));
    let (mut sum, mut factor, mut product) = (W::of(0), W::of(0), W::of(0));
    for place in 1..len {
        sum.clear();
        for term in terms.iter().take_while(|term| term.lag <= place) {
            let earlier = &power[place - term.lag];
            if !earlier.is_nothing() {
                product.clone_from(&term.slope);
                product.multiply_by(place as u64);
                factor.clone_from(&term.constant);
                factor.subtract(&product);
                sum.add_product(earlier, &factor);
            }
        }
        factor.clone_from(first);
        factor.multiply_by(place as u64);
        power.push(if sum.is_nothing() { W::of(0) } else { sum.over(&factor) });
        meter.report(place, len);
    }
    if form == Form::Differences {
        (0..count).for_each(|_| series::accumulate(&mut power, 1));
    }
    power
}

fn terms<W: Weight>(form: Form, runs: &[Run<W>], count: u32) -> Vec<Term<W>> {
    let mut terms = Vec::new();
    let mut add = |lag: usize, weight: &W, constant: i64, slope: i64| {
        let multiple = |factor: i64| {
            let magnitude = weight.times(&W::of(factor.unsigned_abs()));
            if factor < 0 { magnitude.negated() } else { magnitude }
        };
        terms.push(Term { lag, constant: multiple(constant), slope: multiple(slope) });
    };
    let count = i64::from(count);
    for Run { start, len, weight } in runs {
        if form == Form::Weights {
            (*start..start + len).for_each(|lag| add(lag, weight, (count + 1) * lag as i64, 1));
            continue;
        }
        for (lag, sign) in [(*start, 1), (start + len, -1)] {
            let place = lag as i64;
            add(lag, weight, sign * (count + 1) * place, sign);
            if form == Form::Folded {
                add(lag + 1, weight, sign * (count - 1 - (count + 1) * place), -sign);
            }
        }
    }
    terms.sort_by_key(|term| term.lag);
    terms.dedup_by(|next, kept| {
        if next.lag == kept.lag {
            kept.constant.add(&next.constant);
            kept.slope.add(&next.slope);
        }
        next.lag == kept.lag
    });
    terms.retain(|term| term.lag > 0);
    terms
}
