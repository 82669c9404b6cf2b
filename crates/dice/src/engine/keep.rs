//! The total of the dice that a kind keeps. It depends on the amounts alone, not on which of two
//! equal dice is dropped, so nothing here needs a full sort.

use smallvec::SmallVec;

use super::{Amounts, Source};
use crate::kind::Kind;

/// Up to this many sides, counting each face beats ranking the dice.
const MOST_COUNTED_SIDES: usize = 32;

#[inline(always)]
pub(super) fn total<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    let rules = &kind.rules;
    if rules.success.is_some() && !rules.judges_each_throw() {
        total_by(kind, amounts, source, stream, |amount| rules.score(amount).into())
    } else {
        total_by(kind, amounts, source, stream, i64::from)
    }
}

#[inline(always)]
fn total_by<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
    value: impl Fn(i32) -> i64,
) -> i64 {
    let rules = &kind.rules;
    if !rules.drops() {
        by_adding(kind, amounts, source, stream, value)
    } else if rules.drop_lowest.max(rules.drop_highest) == 1 || keeps_one_end(kind) {
        by_extremes(kind, amounts, source, stream, value)
    } else if rules.explosion.is_none() && kind.sides as usize <= MOST_COUNTED_SIDES {
        by_counting(kind, amounts, source, stream, value)
    } else {
        by_ranking(kind, amounts, source, stream, value)
    }
}

#[inline]
fn keeps_one_end(kind: &Kind) -> bool {
    kind.rules.drop_lowest.max(kind.rules.drop_highest) == kind.count - 1
}

// Each way is a function of its own, so that a short loop does not set up for the longest.
#[inline(never)]
pub(super) fn by_adding<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
    value: impl Fn(i32) -> i64,
) -> i64 {
    let mut sum = 0;
    amounts.for_each(kind, source, stream, |amount| sum += value(amount));
    sum
}

#[inline(never)]
fn by_extremes<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
    value: impl Fn(i32) -> i64,
) -> i64 {
    let (mut sum, mut lowest, mut highest) = (0, i32::MAX, i32::MIN);
    amounts.for_each(kind, source, stream, |amount| {
        sum += value(amount);
        (lowest, highest) = (lowest.min(amount), highest.max(amount));
    });
    let rules = &kind.rules;
    if keeps_one_end(kind) {
        value(if rules.drop_lowest > 0 { highest } else { lowest })
    } else {
        sum - i64::from(rules.drop_lowest) * value(lowest)
            - i64::from(rules.drop_highest) * value(highest)
    }
}

#[inline(never)]
fn by_counting<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
    value: impl Fn(i32) -> i64,
) -> i64 {
    let lowest_face = kind.lowest_face();
    let mut counts = [0u16; MOST_COUNTED_SIDES];
    amounts.for_each(kind, source, stream, |amount| {
        counts[(amount - lowest_face) as usize % MOST_COUNTED_SIDES] += 1
    });
    let (first_kept, past_kept) = (kind.rules.drop_lowest, kind.count - kind.rules.drop_highest);
    let (mut sum, mut ranked, mut position) = (0, 0, first_kept);
    for (amount, &count) in (lowest_face..).zip(&counts[..kind.sides as usize]) {
        ranked += u32::from(count);
        let next_position = ranked.max(first_kept).min(past_kept);
        sum += i64::from(next_position - position) * value(amount);
        position = next_position;
    }
    sum
}

#[inline(never)]
fn by_ranking<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    amounts: impl Amounts,
    source: &mut S,
    stream: &mut R,
    value: impl Fn(i32) -> i64,
) -> i64 {
    let mut all = SmallVec::<[i32; 128]>::with_capacity(kind.count as usize);
    amounts.for_each(kind, source, stream, |amount| all.push(amount));
    let mut kept = &mut all[..];
    if let Some(last_dropped) = (kind.rules.drop_lowest as usize).checked_sub(1) {
        kept = kept.select_nth_unstable(last_dropped).2;
    }
    if kind.rules.drop_highest > 0 {
        kept = kept.select_nth_unstable(kind.kept() as usize).0;
    }
    kept.iter().map(|&amount| value(amount)).sum()
}
