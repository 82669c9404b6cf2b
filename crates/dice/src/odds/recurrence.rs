//! The sum of many like dice in big integers, each weight from a few earlier ones.
//!
//! The power P = fⁿ of a die's series satisfies f·P′ = n·f′·P (J. C. P. Miller's recurrence), which
//! has a term for each weight of f. A die is a few runs, so g = (1 − x)·f has far fewer.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::budget::Meter;
use super::price::{Arithmetic, Price};
use super::series::{self, Run};
use super::shape::Shape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// fⁿ itself.
    Weights,
    /// gⁿ, and then n running sums.
    Differences,
    /// fⁿ from (1 − x)·g·P′ = n·((1 − x)·g′ + g)·P, which for a fair die has three terms.
    Folded,
}

pub(super) fn price(form: Form, die: &Shape, count: u32, sum: &Shape) -> Price {
    let big = Arithmetic::Big;
    let has_gaps = die.len < die.slots(die.stride);
    let differences = if has_gaps { 2.0 * die.runs - 1.0 } else { die.runs };
    let (terms, running_sums) = match form {
        Form::Weights => (die.len - 1.0, 0.0),
        Form::Differences => (differences, f64::from(count)),
        Form::Folded => (2.0 * differences + 1.0, 0.0),
    };
    // Only half of a fair die's sums are worked out.
    let share = if die.runs == 1.0 { 0.5 } else { 1.0 };
    let slots = sum.slots(sum.stride);
    let filled = if form == Form::Weights { sum.len } else { slots };
    let product = big.product(sum.bits, die.bits);
    let division = big.scaling(sum.bits) + if die.bits > 40.0 { 2.0 * product } else { 0.0 };
    let each = terms * product + division + running_sums * big.sum(sum.bits);
    Price::steps(share * (filled * each + slots * terms * 3.0))
        + big.series(0.0, filled - sum.len, sum.bits)
        + sum.series_and_table(big)
}

/// Weight k of the power takes `(constant - k * slope)` times weight `k - lag`.
#[derive(Default)]
struct Term {
    constant: BigInt,
    slope: BigInt,
}

/// The series of `count` dice, each with these runs, which ascend from place 0.
pub(super) fn power(
    form: Form,
    runs: &[Run<BigInt>],
    count: u32,
    meter: &mut Meter<'_>,
) -> Vec<BigInt> {
    let width = runs.last().map_or(1, |run| run.start + run.len);
    let len = (width - 1) * count as usize + 1;
    let is_symmetric = (runs.iter().zip(runs.iter().rev()))
        .all(|(a, b)| a.start + b.start + b.len == width && a.weight == b.weight);
    let needed = if is_symmetric { len.div_ceil(2) } else { len };

    let terms = terms(form, runs, count);
    let short = |(lag, term): &(usize, Term)| {
        Some((*lag, term.constant.to_i64()?.into(), term.slope.to_i64()?.into()))
    };
    let short_terms: Option<Vec<(usize, i128, i128)>> = terms.iter().map(short).collect();
    let lowest = &runs[0].weight;
    let mut power = Vec::with_capacity(len);
    power.push(lowest.pow(count));
    let (mut sum, mut product) = (BigInt::ZERO, BigInt::ZERO);
    for place in 1..needed {
        sum.set_zero();
        let earlier =
            |lag: usize| power.get(place.wrapping_sub(lag)).filter(|w: &&BigInt| !w.is_zero());
        if let Some(short_terms) = &short_terms {
            for &(lag, constant, slope) in short_terms {
                let Some(earlier) = earlier(lag) else { continue };
                product.clone_from(earlier);
                product *= constant - slope * place as i128;
                sum += &product;
            }
        } else {
            for (lag, term) in &terms {
                let Some(earlier) = earlier(*lag) else { continue };
                sum += &(earlier * (&term.constant - &term.slope * place));
            }
        }
        power.push(if sum.is_zero() { BigInt::ZERO } else { &sum / (lowest * place) });
        meter.report(place, needed);
    }
    if form == Form::Differences {
        (0..count).for_each(|_| series::accumulate(&mut power, 1));
    }
    series::mirror(&mut power, len);
    power
}

fn terms(form: Form, runs: &[Run<BigInt>], count: u32) -> Vec<(usize, Term)> {
    let mut terms = BTreeMap::<usize, Term>::new();
    let mut add = |lag: usize, weight: &BigInt, constant: i64, slope: i64| {
        let term = terms.entry(lag).or_default();
        term.constant += weight * constant;
        term.slope += weight * slope;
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
    let matters = |(lag, term): &(usize, Term)| {
        *lag > 0 && !(term.constant.is_zero() && term.slope.is_zero())
    };
    terms.into_iter().filter(matters).collect()
}
