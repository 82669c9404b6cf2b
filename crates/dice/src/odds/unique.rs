//! Unique dice: the sets of faces with each sum are the terms of a Gaussian binomial coefficient.

use alloc::vec::Vec;

use num_bigint::BigInt;

use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, Price};
use super::table::Table;
use super::weight::Weight;
use super::{die, series};
use crate::tree::Kind;

/// The faces that show and those that do not give the same series, so this takes the fewer.
fn fewer(kind: &Kind) -> u32 {
    kind.count.min(kind.sides - kind.count)
}

pub(super) fn plan(kind: &Kind, arithmetic: Arithmetic) -> (Outline, Price) {
    let sum = Outline::whole(kind.range(), 1, die::kind_bits(kind));
    let (exact, copy) = match arithmetic.is_exact() {
        true => (arithmetic, Price::default()),
        false => (Arithmetic::Big, Arithmetic::Big.sums(sum.len / 2.0, sum.bits)),
    };
    let steps = f64::from(fewer(kind)) * sum.len * exact.sum(sum.bits);
    (
        sum,
        Price::steps(steps)
            + copy
            + arithmetic.slots(sum.len / 2.0)
            + sum.table(arithmetic)
            + arithmetic.digits(sum.len / 2.0, sum.bits),
    )
}

pub(super) fn sums<W: Weight>(kind: &Kind, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
    let (low, high) = kind.range();
    let len = (high - low) as usize + 1;
    // Every method that does not subtract is slower than this one is in big integers.
    let series = match W::ARITHMETIC.is_exact() {
        true => first_terms(kind, len.div_ceil(2), meter)?,
        false => first_terms(kind, len.div_ceil(2), meter)?.iter().map(rounded).collect(),
    };
    Ok(series::to_mirrored_table((series, len), low, 1))
}

fn first_terms<W: Weight>(kind: &Kind, len: usize, meter: &mut Meter<'_>) -> Metered<Vec<W>> {
    let (taken, left) = (fewer(kind) as usize, (kind.sides - fewer(kind)) as usize);
    let mut series = series::zeros(len);
    series[0] = W::of(1);
    for dice in 1..=taken {
        let reached = &mut series[..len.min(dice * left + 1)];
        series::difference(reached, left + dice);
        series::accumulate(reached, dice);
        meter.report(dice, taken)?;
    }
    Ok(series)
}

fn rounded<W: Weight>(count: &BigInt) -> W {
    count.iter_u32_digits().rev().fold(W::of(0), |mut weight, digit| {
        weight.multiply_by(1 << u32::BITS);
        weight.add(&W::of(digit.into()));
        weight
    })
}
