//! Unique dice: the sets of faces with each sum are the terms of a Gaussian binomial coefficient.

use alloc::vec::Vec;

use num_bigint::BigInt;

use super::budget::Meter;
use super::price::{Arithmetic, Price};
use super::shape::Shape;
use super::table::Table;
use super::weight::Weight;
use super::{die, series};
use crate::kind::Kind;

/// The faces that show and those that do not give the same series, so this takes the fewer.
fn fewer(kind: &Kind) -> u32 {
    kind.count.min(kind.sides - kind.count)
}

pub(super) fn forecast(kind: &Kind, arithmetic: Arithmetic) -> (Shape, Price) {
    let (low, high) = kind.range();
    let shape = Shape::whole(low, high, 1, die::kind_bits(kind));
    let (exact, copy) = match arithmetic {
        Arithmetic::Float => {
            (Arithmetic::Big, Arithmetic::Big.sums(shape.len, shape.len / 2.0, shape.bits))
        }
        _ => (arithmetic, Price::default()),
    };
    let steps = f64::from(fewer(kind)) * shape.len * exact.sum(shape.bits);
    (shape, Price::steps(steps) + copy + shape.series_and_table(arithmetic))
}

pub(super) fn sums<W: Weight>(kind: &Kind, meter: &mut Meter<'_>) -> Table<i64, W> {
    let (low, high) = kind.range();
    let len = (high - low) as usize + 1;
    // Every method that does not subtract is slower than this one is in big integers.
    let mut series = if W::ARITHMETIC.is_exact() {
        first_terms(kind, len.div_ceil(2), meter)
    } else {
        first_terms(kind, len.div_ceil(2), meter).into_iter().map(|term| rounded(&term)).collect()
    };
    series::to_mirrored_table(&mut series, len, low, 1)
}

fn first_terms<W: Weight>(kind: &Kind, len: usize, meter: &mut Meter<'_>) -> Vec<W> {
    let (taken, left) = (fewer(kind) as usize, (kind.sides - fewer(kind)) as usize);
    let mut series = series::zeros(len);
    series[0] = W::of(1);
    for dice in 1..=taken {
        let reached = &mut series[..len.min(dice * left + 1)];
        series::difference(reached, left + dice);
        series::accumulate(reached, dice);
        meter.report(dice, taken);
    }
    series
}

fn rounded<W: Weight>(count: &BigInt) -> W {
    count.iter_u32_digits().rev().fold(W::of(0), |mut weight, digit| {
        weight.multiply_by(1 << u32::BITS);
        weight.add(&W::of(digit.into()));
        weight
    })
}
