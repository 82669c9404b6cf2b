//! Unique dice: the sets of faces with each sum are the terms of a Gaussian binomial coefficient.

use alloc::vec::Vec;

use super::big::Big;
use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::table::Table;
use super::weight::{Weight, mean_bits};
use super::{die, series};
use crate::tree::Kind;

pub(super) fn sums<W: Weight>(kind: &Kind, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
    let (low, high) = kind.range();
    let len = series::places(high - low, 1);
    // The method subtracts, so floating point takes its weights from big integers.
    let mut series = match W::IS_EXACT {
        true => first_terms::<W>(kind, len.div_ceil(2), meter)?,
        false => first_terms(kind, len.div_ceil(2), meter)?.iter().map(rounded).collect(),
    };
    // The series reads the same backwards.
    series.reserve_exact(len - series.len());
    for place in series.len()..len {
        series.push(series[len - 1 - place].clone());
    }
    series::to_table(series, low, 1, meter)
}

fn first_terms<W: Weight>(kind: &Kind, len: usize, meter: &mut Meter<'_>) -> Metered<Vec<W>> {
    // The faces that show and those that do not give the same series, so this takes the fewer.
    let taken = kind.count.min(kind.sides - kind.count) as usize;
    let (left, bits) = (kind.sides as usize - taken, die::bits::<W>(kind));
    meter.afford(Cost::sums::<W>(len, bits / 2.0) * taken as f64)?;
    meter.hold(series::cost::<W>(len, bits))?;
    let mut series = series::zeros(len);
    series[0] = W::of(1);
    for dice in 1..=taken {
        // Each die multiplies by 1 − x^(left + dice), and divides by 1 − x^dice.
        let reached = &mut series[..len.min(dice * left + 1)];
        meter.charge(Cost::sums::<W>(reached.len(), mean_bits(reached.iter())))?;
        for place in (left + dice..reached.len()).rev() {
            let (before, from_here) = reached.split_at_mut(place);
            from_here[0].subtract(&before[place - left - dice]);
        }
        series::accumulate(reached, dice, meter)?;
    }
    Ok(series)
}

fn rounded<W: Weight>(count: &Big) -> W {
    count.size.iter_u32_digits().rev().fold(W::of(0), |weight, digit| {
        let mut weight = weight.times(&W::of(1 << u32::BITS));
        weight.add(&W::of(digit.into()));
        weight
    })
}
