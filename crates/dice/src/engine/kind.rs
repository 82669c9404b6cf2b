//! Throws one kind: rerolls, explosions, the keep and the total.

use alloc::vec::Vec;
use core::mem::take;

use smallvec::SmallVec;

use super::faces::FEW;
use super::source::Source;
use super::thrower::{AnyDie, Fair};
use crate::tree::{Kind, MOST_EXTRA_DICE, Rules, Shortcut, meets};

/// A kind's dice: the faces of custom dice, and the worths of others. A compounded chain is one die,
/// and any other extra die is a die of its own.
pub(crate) type Pool = Vec<i32>;

/// Throws one kind and gives its total. If there is a `pool`, the kept dice are left in it.
#[inline(always)]
pub(crate) fn throw_kind<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    pool: Option<&mut Pool>,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    match pool {
        Some(pool) => fill_pool(kind, pool, source, stream),
        None if kind.shortcut == Some(Shortcut::Sum) && kind.count as usize <= FEW => {
            // So few faces cannot overflow, and a narrow sum saves an instruction for each.
            let mut sum = 0;
            source.faces(kind, stream, |face| sum += face);
            sum.into()
        }
        None => throw_in_full(kind, source, stream),
    }
}

// Each way is a function of its own, so that a short loop does not set up for the longest.
#[inline(never)]
fn throw_in_full<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let most_dropped = kind.rules.drop_lowest.max(kind.rules.drop_highest);
    match kind.shortcut {
        Some(Shortcut::Sum) => add_many(kind, source, stream),
        Some(Shortcut::ExplodingSum) => add_exploding(kind, source, stream),
        _ if most_dropped <= 1 || most_dropped + 1 == kind.count => {
            keep_by_ends(kind, source, stream)
        }
        _ => keep_by_rank(kind, source, stream),
    }
}

#[inline(never)]
fn add_many<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let mut sum = 0;
    source.faces(kind, stream, |face| sum += i64::from(face));
    sum
}

#[inline(never)]
fn add_exploding<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    // The compiler leaves the rules that are known to be absent out of this copy of the loop.
    let rules = Rules { explosion: kind.rules.explosion, ..Rules::NONE };
    let (mut die, mut sum) = (Fair::new(kind), 0);
    for _ in 0..kind.count {
        settle(&rules, || source.face(&mut die, stream), |face, _| sum += i64::from(face));
    }
    sum
}

/// Most keeps need only the sum, the lowest die and the highest.
#[inline(never)]
fn keep_by_ends<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let start = (0, i32::MAX, i32::MIN);
    let (sum, lowest, highest) =
        fold_dice(kind, source, stream, start, |(sum, lowest, highest), die| {
            (sum + value(kind, die), lowest.min(die), highest.max(die))
        });
    match (kind.rules.drop_lowest, kind.rules.drop_highest) {
        (0, 0) => sum,
        (2.., _) => value(kind, highest),
        (_, 2..) => value(kind, lowest),
        (low, high) => {
            sum - i64::from(low) * value(kind, lowest) - i64::from(high) * value(kind, highest)
        }
    }
}

#[inline(never)]
fn keep_by_rank<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    // Extra dice can be kept only as part of a chain, so there are as many dice as were asked for.
    let mut all = SmallVec::<[i32; 128]>::from_elem(0, kind.count as usize);
    let dice = &mut all[..];
    fold_dice(kind, source, stream, 0, |index, die| {
        dice[index] = die;
        index + 1
    });
    // Each dropped die is counted as the kept die nearest to it, and is then taken off again.
    let Rules { drop_lowest, drop_highest, .. } = kind.rules;
    let ends = |(low, high): (i32, i32), &die: &i32| (low.min(die), high.max(die));
    let ends = dice.iter().fold((i32::MAX, i32::MIN), ends);
    let low = if drop_lowest > 0 { nth_lowest(dice, ends, drop_lowest) } else { ends.0 };
    let high = if drop_highest > 0 {
        nth_lowest(dice, ends, kind.count - drop_highest - 1)
    } else {
        ends.1
    };
    dice.iter().map(|&die| value(kind, die.max(low).min(high))).sum::<i64>()
        - i64::from(drop_lowest) * value(kind, low)
        - i64::from(drop_highest) * value(kind, high)
}

/// The die at index `n` if they were sorted. Bisection between their ends is quicker than sorting,
/// because its comparisons need no branches.
fn nth_lowest(dice: &[i32], (mut found, highest): (i32, i32), n: u32) -> i32 {
    let mut step = (highest.abs_diff(found) + 1).next_power_of_two() as i32 / 2;
    while step > 0 {
        let below: u32 = dice.iter().map(|&die| u32::from(die < found + step)).sum();
        found += step * i32::from(below <= n);
        step /= 2;
    }
    found
}

#[inline(never)]
fn fill_pool<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    pool: &mut Pool,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    settle_each(kind, source, stream, &mut |die| pool.push(die));
    pool.sort_unstable();
    pool.truncate(pool.len() - kind.rules.drop_highest as usize);
    pool.drain(..kind.rules.drop_lowest as usize);
    pool.iter().map(|&die| value(kind, die)).sum()
}

/// What a kept die of a pool adds to its kind's total.
#[inline(always)]
fn value(kind: &Kind, die: i32) -> i64 {
    match kind.side(die) {
        Some(side) => side.worth().into(),
        None if kind.rules.success.is_some() => kind.rules.score(die).into(),
        None => die.into(),
    }
}

/// Goes through the dice of a kind as a [`Pool`] holds them, before any keep.
#[inline(always)]
fn fold_dice<S: Source<R>, R: ?Sized, T: Copy>(
    kind: &Kind,
    source: &mut S,
    stream: &mut R,
    start: T,
    mut next: impl FnMut(T, i32) -> T,
) -> T {
    // Each branch has its own variable, so that the first can keep it in registers.
    if kind.shortcut == Some(Shortcut::SimpleDice) {
        let mut result = start;
        source.faces(kind, stream, |die| result = next(result, die));
        result
    } else {
        let mut result = start;
        let shared = &mut result;
        settle_each(kind, source, stream, &mut move |die| *shared = next(*shared, die));
        result
    }
}

/// Throws any dice under any rules, and gives them to `each` as a [`Pool`] holds them.
#[inline(never)]
fn settle_each<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    source: &mut S,
    stream: &mut R,
    each: &mut dyn FnMut(i32),
) {
    let (mut die, rules) = (AnyDie::new(kind), &kind.rules);
    for _ in 0..kind.count {
        let mut amount = 0;
        let next_face = || source.face(&mut die, stream);
        settle(rules, next_face, |_, outcome| {
            if let Outcome::Stands { worth, explodes } = outcome {
                amount += worth;
                if !(explodes && rules.compounds) {
                    each(take(&mut amount));
                }
            }
        });
    }
}

/// What became of one face, before any keep.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Rerolled,
    Stands { worth: i32, explodes: bool },
}

/// Settles one original die with its rerolls and extra dice, telling `observe` of every face.
#[inline(always)]
pub(crate) fn settle(
    rules: &Rules,
    mut next_face: impl FnMut() -> i32,
    mut observe: impl FnMut(i32, Outcome),
) {
    let (mut extra_dice, mut rerolls) = (0, 0);
    loop {
        let face = next_face();
        if meets(rules.reroll, face) && rerolls < rules.most_rerolls() {
            observe(face, Outcome::Rerolled);
            rerolls += 1;
            continue;
        }
        let explodes = meets(rules.explosion, face) && extra_dice < MOST_EXTRA_DICE;
        observe(face, Outcome::Stands { worth: rules.worth(face, extra_dice > 0), explodes });
        if !explodes {
            return;
        }
        // Each extra die may be rerolled afresh, but the extra dice are counted for the original.
        (extra_dice, rerolls) = (extra_dice + 1, 0);
    }
}
