//! A distribution as a list of its possible values, which costs nothing for the gaps between them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::weight::{Weight, mean_bits};
use crate::tree::{Comparison, Fraction};

/// Values in ascending order, each with a weight above zero. It is never empty.
pub(super) type Table<V, W> = Vec<(V, W)>;

/// A whole number or a fraction.
pub(super) trait Value: Copy + Ord + Into<Fraction> {
    const IS_WHOLE: bool;
}

impl Value for i64 {
    const IS_WHOLE: bool = true;
}

impl Value for Fraction {
    const IS_WHOLE: bool = false;
}

/// The mean length of the weights, on which their cost depends.
#[inline]
pub(super) fn bits<V, W: Weight>(entries: &[(V, W)]) -> f64 {
    mean_bits(entries.iter().map(|(_, weight)| weight))
}

/// The cost of making a table of so many entries.
#[inline]
pub(super) fn cost<V: Value, W: Weight>(len: usize, bits: f64) -> Cost {
    let wider_values = Cost::memory(if V::IS_WHOLE { 0.0 } else { 32.0 * len as f64 });
    Cost::list::<W>(len, bits) + wider_values + Cost::values(len, V::IS_WHOLE)
}

/// The memory in a table.
#[inline]
pub(super) fn bytes<V: Value, W: Weight>(entries: &[(V, W)]) -> f64 {
    cost::<V, W>(entries.len(), bits(entries)).bytes
}

/// Joins neighbours that have one value.
pub(super) fn join_neighbours<V: Value, W: Weight>(entries: &mut Vec<(V, W)>) {
    entries.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            kept.1.add(&next.1);
        }
        is_same
    });
}

/// The table of entries in any order.
pub(super) fn collect<V: Value, W: Weight>(
    mut entries: Vec<(V, W)>,
    meter: &mut Meter<'_>,
) -> Metered<Table<V, W>> {
    let falls = entries.windows(2).filter(|pair| pair[0].0 > pair[1].0).count();
    if falls + 1 == entries.len() {
        entries.reverse();
    } else if falls > 0 {
        // The sort merges the stretches that are in order, with a spare list: as long as this one
        // up to 8 MB, and then half as long.
        let passes = 1 + falls.min(entries.len() - falls).ilog2() as usize;
        let bytes = cost::<V, W>(entries.len(), 0.0).bytes;
        let spare = Cost::memory(bytes.min(8e6).max(bytes / 2.0));
        meter.charge(Cost::values(entries.len() * passes, V::IS_WHOLE) + spare)?;
        entries.sort_by_key(|&(value, _)| value);
    }
    join_neighbours(&mut entries);
    if entries.len() < entries.capacity() / 2 {
        entries.shrink_to_fit();
    }
    Ok(entries)
}

/// Changes each value. Where the type stays the same, so does the memory.
pub(super) fn map<V: Value, U: Value, W: Weight>(
    table: Table<V, W>,
    meter: &mut Meter<'_>,
    function: impl Fn(V) -> U,
) -> Metered<Table<U, W>> {
    meter.charge(match V::IS_WHOLE == U::IS_WHOLE {
        true => Cost::values(table.len(), U::IS_WHOLE),
        false => cost::<U, W>(table.len(), 0.0),
    })?;
    collect(table.into_iter().map(|(value, weight)| (function(value), weight)).collect(), meter)
}

/// The greater of two values or, with `wins` as `Less`, the lesser.
pub(super) fn extreme<V: Value, W: Weight>(
    mut left: Table<V, W>,
    mut right: Table<V, W>,
    wins: Ordering,
    meter: &mut Meter<'_>,
) -> Metered<Table<V, W>> {
    let (len, bits) = (left.len() + right.len(), [bits(&left), bits(&right)]);
    meter.charge(
        cost::<V, W>(len, bits[0] + bits[1]) + Cost::products::<W>(len, bits[0], bits[1]),
    )?;
    if wins.is_gt() {
        left.reverse();
        right.reverse();
    }
    // From the losing end, each value wins against all that the other side has shown so far.
    let mut winners = Vec::with_capacity(len);
    let (mut left_beaten, mut right_beaten) = (W::of(0), W::of(0));
    loop {
        let is_left = match (left.last(), right.last()) {
            (Some(left), Some(right)) => left.0.cmp(&right.0) != wins,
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
    collect(winners, meter)
}

/// 1 where the comparison holds between a value of `left` and one of `right`, and otherwise 0.
pub(super) fn compare<V: Value, W: Weight>(
    left: &Table<V, W>,
    right: &Table<V, W>,
    comparison: Comparison,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let len = 2 * (left.len() + right.len());
    meter.charge(
        Cost::values(len, V::IS_WHOLE) + Cost::products::<W>(len, bits(left), bits(right)),
    )?;
    // For each value of `own`, all the values of `other` that it beats or equals.
    let wins_and_ties = |own: &Table<V, W>, other: &Table<V, W>| {
        let (mut wins, mut ties, mut beaten) = (W::of(0), W::of(0), W::of(0));
        let mut others = other.iter().peekable();
        for (value, weight) in own {
            while let Some((_, less)) = others.next_if(|(other, _)| other < value) {
                beaten.add(less);
            }
            wins.add_product(&beaten, weight);
            if let Some((_, equal)) = others.peek().filter(|(other, _)| other == value) {
                ties.add_product(equal, weight);
            }
        }
        (wins, ties)
    };
    let ((greater, equal), (less, _)) = (wins_and_ties(left, right), wins_and_ties(right, left));
    let orders =
        [(-1, less), (0, equal), (1, greater)].into_iter().filter(|(_, w)| !w.is_nothing());
    let answers = orders.map(|(order, weight)| (comparison.holds(order, 0).into(), weight));
    collect(answers.collect(), meter)
}

/// The least and the greatest value.
#[inline]
pub(super) fn ends<V: Copy, W>(table: &[(V, W)]) -> (V, V) {
    (table[0].0, table[table.len() - 1].0)
}

/// The entries from `low` to `high`.
pub(super) fn between<W>(table: &[(i64, W)], low: i64, high: i64) -> &[(i64, W)] {
    let from_low = &table[table.partition_point(|&(value, _)| value < low)..];
    &from_low[..from_low.partition_point(|&(value, _)| value <= high)]
}

/// The sum of some entries' weights.
pub(super) fn weight<V, W: Weight>(entries: &[(V, W)]) -> W {
    // Adding by halves keeps the rounding of floating point from building up.
    if !W::IS_EXACT && entries.len() > 32 {
        let (first, second) = entries.split_at(entries.len() / 2);
        let mut sum = weight(first);
        sum.add(&weight(second));
        return sum;
    }
    let mut sum = W::of(0);
    entries.iter().for_each(|(_, weight)| sum.add(weight));
    sum
}

/// The greatest common divisor of two weights.
pub(super) fn common_divisor<W: Weight>(left: &W, right: &W, meter: &mut Meter<'_>) -> Metered<W> {
    let divisor = left.common_divisor(right);
    // Euclid's algorithm takes a short division for about every two bits that the two do not share.
    let (short, long) = (left.bits().min(right.bits()), left.bits().max(right.bits()));
    let divisions = ((short - divisor.bits()) / 2.0) as usize;
    let first = Cost::quotients::<W>(1, long - short, short);
    meter.charge(first + Cost::quotients::<W>(divisions, short / 2.0, 0.0))?;
    Ok(divisor)
}

/// Divides exact weights by their greatest common divisor.
pub(super) fn reduce<V, W: Weight>(entries: &mut [(V, W)], meter: &mut Meter<'_>) -> Metered<()> {
    if !W::IS_EXACT {
        return Ok(());
    }
    let mut divisor = W::of(0);
    for (_, weight) in &*entries {
        divisor = common_divisor(weight, &divisor, meter)?;
        if divisor == W::of(1) {
            return Ok(());
        }
    }
    meter.charge(Cost::quotients::<W>(entries.len(), bits(entries), divisor.bits()))?;
    entries.iter_mut().for_each(|(_, weight)| *weight = weight.over(&divisor));
    Ok(())
}
