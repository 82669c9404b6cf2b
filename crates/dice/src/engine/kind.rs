//! Throws one kind: rerolls, explosions, the keep and the total.

use core::cmp::Reverse;
use core::mem::take;

use smallvec::SmallVec;

use super::{Event, Source, Thrower};
use crate::tree::{Kind, MOST_EXTRA_DICE, Rules, meets};

/// A kind's dice: the faces of custom dice, and the worths of others. A compounded chain is one die,
/// and any other extra die is a die of its own.
pub(super) type Pool = SmallVec<[i32; 16]>;

/// Throws the kind with this index, and gives its total. If there is a `pool`, the kept dice are
/// left in it.
#[inline]
pub(super) fn throw_kind<'a>(
    index: usize,
    kind: &Kind,
    pool: Option<&mut Pool>,
    source: &mut impl Source<'a>,
) -> i64 {
    let total = match pool {
        Some(pool) => fill_pool(kind, pool, source),
        None if adds_its_faces(kind) => {
            let mut die = Thrower::new(kind);
            (0..kind.count).map(|_| i64::from(source.face(&mut die))).sum()
        }
        None => fill_pool(kind, &mut Pool::new(), source),
    };
    source.watch(Event::Kind { index, count: kind.count, total });
    total
}

/// Whether a kind's total is just the sum of one face for each die, so that it needs no [`Pool`].
#[inline]
fn adds_its_faces(kind: &Kind) -> bool {
    let rules = &kind.rules;
    rules.takes_faces_as_thrown()
        && rules.success.is_none()
        && !rules.drops()
        && kind.custom_sides().is_none()
}

/// Throws any dice under any rules, leaves those that are kept in the pool, and gives their total.
fn fill_pool<'a>(kind: &Kind, pool: &mut Pool, source: &mut impl Source<'a>) -> i64 {
    let (mut die, rules, mut amount) = (Thrower::new(kind), &kind.rules, 0);
    pool.reserve(kind.count as usize);
    let next_face = || source.face(&mut die);
    settle(rules, kind.count, next_face, |_, outcome| {
        if let Outcome::Stands { worth, explodes } = outcome {
            amount += worth;
            if !(explodes && rules.compounds) {
                pool.push(take(&mut amount));
            }
        }
    });
    // The dice to drop are moved to the end, which takes less than sorting them all.
    if rules.drop_highest > 0 {
        let left = pool.len() - rules.drop_highest as usize;
        pool.select_nth_unstable(left);
        pool.truncate(left);
    }
    if rules.drop_lowest > 0 {
        let left = pool.len() - rules.drop_lowest as usize;
        pool.select_nth_unstable_by_key(left, |&die| Reverse(die));
        pool.truncate(left);
    }
    let value = |&die: &i32| match kind.side(die) {
        Some(side) => side.worth(),
        None if kind.rules.success.is_some() => kind.rules.score(die),
        None => die,
    };
    pool.iter().map(value).map(i64::from).sum()
}

/// What became of one face, before any keep.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Rerolled,
    Stands { worth: i32, explodes: bool },
}

/// Settles `count` original dice in turn, each with its rerolls and extra dice, and tells `observe`
/// of every face.
#[inline]
pub(crate) fn settle(
    rules: &Rules,
    count: u32,
    mut next_face: impl FnMut() -> i32,
    mut observe: impl FnMut(i32, Outcome),
) {
    for _ in 0..count {
        for extra_dice in 0.. {
            // Each extra die may be rerolled afresh.
            let (mut face, mut rerolls) = (next_face(), 0);
            while meets(rules.reroll, face) && rerolls < rules.most_rerolls() {
                observe(face, Outcome::Rerolled);
                (face, rerolls) = (next_face(), rerolls + 1);
            }
            let worth = rules.worth(face, extra_dice > 0);
            let explodes = meets(rules.explosion, face) && extra_dice < MOST_EXTRA_DICE;
            observe(face, Outcome::Stands { worth, explodes });
            if !explodes {
                break;
            }
        }
    }
}
