//! A distribution as a list of its possible values, which costs nothing for the gaps between them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::budget::Meter;
use super::weight::Weight;
use crate::fraction::Fraction;

/// Values in ascending order, each with a weight above zero. It is never empty.
pub(super) type Table<V, W> = Vec<(V, W)>;

pub(super) trait Value: Copy {
    fn order(&self, other: &Self) -> Ordering;
}

impl Value for i64 {
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }
}

impl Value for Fraction {
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        // Nearly all numerators are short enough to cross-multiply, which needs no division.
        match (i64::try_from(self.numerator), i64::try_from(other.numerator)) {
            (Ok(mine), Ok(theirs)) => (i128::from(mine) * i128::from(other.denominator))
                .cmp(&(i128::from(theirs) * i128::from(self.denominator))),
            _ => self.cmp(other),
        }
    }
}

/// Joins neighbours that have one value.
pub(super) fn join_neighbours<V: Value, W: Weight>(entries: &mut Vec<(V, W)>) {
    entries.dedup_by(|next, kept| {
        let is_same = next.0.order(&kept.0).is_eq();
        if is_same {
            kept.1.add(&next.1);
        }
        is_same
    });
}

/// The table of entries in any order. Those that come as a few sorted runs take linear time.
pub(super) fn collect<V: Value, W: Weight>(mut entries: Vec<(V, W)>) -> Table<V, W> {
    // Sorting takes its spare memory even when it will not need it.
    if entries.is_sorted_by(|a, b| a.0.order(&b.0).is_ge()) {
        entries.reverse();
    } else if !entries.is_sorted_by(|a, b| a.0.order(&b.0).is_le()) {
        entries.sort_by(|a, b| a.0.order(&b.0));
    }
    join_neighbours(&mut entries);
    entries.shrink_to_fit();
    entries
}

pub(super) fn map<V, U: Value, W: Weight>(
    table: Table<V, W>,
    function: impl Fn(V) -> U,
) -> Table<U, W> {
    collect(table.into_iter().map(|(value, weight)| (function(value), weight)).collect())
}

/// Gives `each` every value of `left` with every value of `right`, and their two weights.
#[inline]
pub(super) fn for_each_pair<V: Copy, W>(
    left: &Table<V, W>,
    right: &Table<V, W>,
    meter: &mut Meter<'_>,
    mut each: impl FnMut(V, V, &W, &W),
) {
    // With the longer table inside, the results come as few sorted runs.
    let is_swapped = left.len() > right.len();
    let (rows, columns) = if is_swapped { (right, left) } else { (left, right) };
    for (index, (row, row_weight)) in rows.iter().enumerate() {
        for (column, weight) in columns {
            let (left, right) = if is_swapped { (*column, *row) } else { (*row, *column) };
            each(left, right, weight, row_weight);
        }
        meter.report(index, rows.len());
    }
}

/// The greater of two values or, with `wins` as `Less`, the lesser.
pub(super) fn extreme<V: Value, W: Weight>(
    mut left: Table<V, W>,
    mut right: Table<V, W>,
    wins: Ordering,
) -> Table<V, W> {
    if wins.is_gt() {
        left.reverse();
        right.reverse();
    }
    // From the losing end, each value wins against all that the other side has shown so far.
    let mut winners = Vec::with_capacity(left.len() + right.len());
    let (mut left_beaten, mut right_beaten) = (W::of(0), W::of(0));
    loop {
        let is_left = match (left.last(), right.last()) {
            (Some(left), Some(right)) => left.0.order(&right.0) != wins,
            (next, _) => next.is_some(),
        };
        let (side, own, beaten) = match is_left {
            true => (&mut left, &mut left_beaten, &right_beaten),
            false => (&mut right, &mut right_beaten, &left_beaten),
        };
        let Some((value, weight)) = side.pop() else { break };
        own.add(&weight);
        if !beaten.is_nothing() {
            winners.push((value, weight.times(beaten)));
        }
    }
    join_neighbours(&mut winners);
    drop((left, right));
    winners.shrink_to_fit();
    if wins.is_lt() {
        winners.reverse();
    }
    winners
}

/// The entries from `low` to `high`.
pub(super) fn between<W>(table: &[(i64, W)], low: i64, high: i64) -> &[(i64, W)] {
    let from_low = &table[table.partition_point(|&(value, _)| value < low)..];
    &from_low[..from_low.partition_point(|&(value, _)| value <= high)]
}

/// The sum of some entries' weights.
pub(super) fn weight<W: Weight>(entries: &[(i64, W)]) -> W {
    // Adding by halves keeps the rounding of floating point from building up.
    if !W::ARITHMETIC.is_exact() && entries.len() > 32 {
        let (first, second) = entries.split_at(entries.len() / 2);
        let mut sum = weight(first);
        sum.add(&weight(second));
        return sum;
    }
    let mut sum = W::of(0);
    entries.iter().for_each(|(_, weight)| sum.add(weight));
    sum
}
