//! A distribution as a list of its possible values, which costs nothing for the gaps between them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::meter::{Meter, Metered};
use super::weight::Weight;
use crate::tree::{Comparison, Fraction};

/// Values in ascending order, each with a weight above zero. It is never empty.
pub(super) type Table<V, W> = Vec<(V, W)>;

/// A table of up to this many entries is quick to insert into, and not worth shrinking.
pub(super) const SHORT_TABLE: usize = 32;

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
    #[inline(always)]
    fn order(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        // Nearly all numerators are short enough to cross-multiply, which needs no division.
        match (i64::try_from(self.numerator), i64::try_from(other.numerator)) {
            (Ok(mine), Ok(theirs)) => (i128::from(mine) * i128::from(other.denominator))
                .cmp(&(i128::from(theirs) * i128::from(self.denominator))),
            _ => self.cmp(other),
        }
    }
}

/// Joins neighbours that have one value.
#[inline]
pub(super) fn join_neighbours<V: Value, W: Weight>(entries: &mut Vec<(V, W)>) {
    entries.dedup_by(|next, kept| {
        let is_same = next.0.order(&kept.0).is_eq();
        if is_same {
            kept.1.add(&next.1);
        }
        is_same
    });
}

/// Makes a table of entries in any order. Those that come as a few sorted runs take linear time.
pub(super) fn sort<V: Value, W: Weight>(entries: &mut Vec<(V, W)>) {
    if entries.is_sorted_by(|a, b| a.0.order(&b.0).is_lt()) {
        return;
    }
    // Sorting takes its spare memory even when it will not need it.
    if !entries.is_sorted_by(|a, b| a.0.order(&b.0).is_le()) {
        if entries.is_sorted_by(|a, b| a.0.order(&b.0).is_ge()) {
            entries.reverse();
        } else {
            entries.sort_by(|a, b| a.0.order(&b.0));
        }
    }
    join_neighbours(entries);
}

/// The table of entries in any order, in no more memory than it needs.
pub(super) fn collect<V: Value, W: Weight>(mut entries: Vec<(V, W)>) -> Table<V, W> {
    sort(&mut entries);
    entries.shrink_to(SHORT_TABLE);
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
    (left, right): (&Table<V, W>, &Table<V, W>),
    meter: &mut Meter<'_>,
    mut each: impl FnMut(V, V, &W, &W),
) -> Metered<()> {
    // With the longer table inside, the results come as few sorted runs.
    let is_swapped = left.len() > right.len();
    let (rows, columns) = if is_swapped { (right, left) } else { (left, right) };
    for (index, (row, row_weight)) in rows.iter().enumerate() {
        for (column, weight) in columns {
            let (left, right) = if is_swapped { (*column, *row) } else { (*row, *column) };
            each(left, right, weight, row_weight);
        }
        meter.report(index, rows.len())?;
    }
    Ok(())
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

/// 1 where the comparison holds between a value of `left` and one of `right`, and otherwise 0.
pub(super) fn compare<V: Value, W: Weight>(
    left: Table<V, W>,
    right: Table<V, W>,
    comparison: Comparison,
) -> Table<i64, W> {
    // For each value of `own`, all the values of `other` that it beats or equals.
    let wins_and_ties = |own: &Table<V, W>, other: &Table<V, W>| {
        let (mut wins, mut ties, mut beaten) = (W::of(0), W::of(0), W::of(0));
        let mut others = other.iter().peekable();
        for (value, weight) in own {
            while let Some((_, less)) = others.next_if(|(other, _)| other.order(value).is_lt()) {
                beaten.add(less);
            }
            wins.add_product(&beaten, weight);
            if let Some((_, equal)) = others.peek().filter(|(other, _)| other.order(value).is_eq())
            {
                ties.add_product(equal, weight);
            }
        }
        (wins, ties)
    };
    let ((greater, equal), (less, _)) =
        (wins_and_ties(&left, &right), wins_and_ties(&right, &left));
    let orders =
        [(-1, less), (0, equal), (1, greater)].into_iter().filter(|(_, w)| !w.is_nothing());
    collect(orders.map(|(order, weight)| (comparison.holds(order, 0).into(), weight)).collect())
}

/// The entries from `low` to `high`.
pub(super) fn between<W>(table: &[(i64, W)], low: i64, high: i64) -> &[(i64, W)] {
    let from_low = &table[table.partition_point(|&(value, _)| value < low)..];
    &from_low[..from_low.partition_point(|&(value, _)| value <= high)]
}

/// The sum of some entries' weights.
pub(super) fn weight<V, W: Weight>(entries: &[(V, W)]) -> W {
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
