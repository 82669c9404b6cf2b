//! Throws one kind: rerolls, explosions, the keep and the total.

use smallvec::SmallVec;

use super::source::Source;
use super::thrower::{AnyDie, Fair};
use crate::tree::{Kind, MOST_EXTRA_DICE, Rules, meets};

/// A kind's dice, in any order: the faces of custom dice, and the worths of others. A compounded
/// chain is one die, and any other extra die is a die of its own.
pub(crate) type Pool = SmallVec<[i32; 128]>;

/// Throws one kind and gives its total. If there is a `pool`, the kept dice are left in it.
#[inline(always)]
pub(crate) fn throw_kind<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    pool: Option<&mut Pool>,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    match pool {
        Some(pool) => throw_pool(kind, pool, source, stream),
        None if kind.only_adds => {
            let mut sum = 0;
            source.faces(kind.count, Fair::new(kind), stream, |face| sum += i64::from(face));
            sum
        }
        None => throw_modified(kind, source, stream),
    }
}

/// Most keeps need only the sum, the lowest die and the highest.
#[inline(never)]
fn throw_modified<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let Rules { drop_lowest, drop_highest, .. } = kind.rules;
    let most_dropped = drop_lowest.max(drop_highest);
    if most_dropped > 1 && most_dropped + 1 < kind.count {
        return throw_pool(kind, &mut Pool::new(), source, stream);
    }
    let (mut sum, mut lowest, mut highest) = (0, i32::MAX, i32::MIN);
    for_each_die(kind, source, stream, |die| {
        sum += value(kind, die);
        (lowest, highest) = (lowest.min(die), highest.max(die));
    });
    match (drop_lowest, drop_highest) {
        (0, 0) => sum,
        (2.., _) => value(kind, highest),
        (_, 2..) => value(kind, lowest),
        _ => {
            sum - i64::from(drop_lowest) * value(kind, lowest)
                - i64::from(drop_highest) * value(kind, highest)
        }
    }
}

#[inline(never)]
fn throw_pool<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    pool: &mut Pool,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    pool.reserve(kind.count as usize);
    for_each_die(kind, source, stream, |die| pool.push(die));
    keep_and_add(kind, pool)
}

/// The total does not depend on which of two equal dice is dropped, so no full sort is needed.
fn keep_and_add(kind: &Kind, pool: &mut Pool) -> i64 {
    let (lowest, highest) = (kind.rules.drop_lowest as usize, kind.rules.drop_highest as usize);
    if highest > 0 {
        let kept = pool.len() - highest;
        pool.select_nth_unstable(kept);
        pool.truncate(kept);
    }
    if lowest > 0 {
        pool.select_nth_unstable(lowest);
        pool.drain(..lowest);
    }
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

/// Gives `each` the dice of a kind as a [`Pool`] holds them, before any keep.
#[inline(always)]
fn for_each_die<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    source: &mut S,
    stream: &mut R,
    mut each: impl FnMut(i32),
) {
    if kind.has_simple_dice() {
        return source.faces(kind.count, Fair::new(kind), stream, each);
    }
    let (mut die, rules) = (AnyDie::new(kind), &kind.rules);
    for _ in 0..kind.count {
        let mut amount = 0;
        let next_face = || source.face(&mut die, stream);
        settle(rules, next_face, |_, outcome| {
            if let Outcome::Stands { worth, explodes } = outcome {
                amount += worth;
                if !(explodes && rules.compounds) {
                    each(core::mem::take(&mut amount));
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
