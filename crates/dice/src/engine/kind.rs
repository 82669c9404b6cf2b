//! Throws one kind: rerolls, explosions, the keep and the total.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter::repeat;
use core::mem::take;

use smallvec::SmallVec;

use super::{Event, Source, Thrower};
use crate::tree::{Deck, Kind, MOST_EXTRA_DICE, Rules, Shown, meets};

/// The worths of a kind's dice. A compounded chain is one die, and any other extra die is a die of
/// its own.
type Worths = SmallVec<[i32; 16]>;

/// Throws the kind with this index, and gives its total. `count` is what a rolled count came to.
/// The kept dice are left sorted in `kept`.
#[inline]
pub(super) fn throw_kind<'a>(
    (index, written): (usize, &'a Kind),
    count: Option<u32>,
    kept: Option<&mut Vec<Shown<'a>>>,
    source: &mut impl Source<'a>,
) -> i64 {
    let recounted;
    let kind = match count {
        None => written,
        Some(count) => {
            recounted = written.with_count(count);
            &recounted
        }
    };
    let total = if kept.is_none() && adds_its_faces(kind) {
        source.faces(&mut Thrower::new(kind), kind.count).map(i64::from).sum()
    } else {
        throw_pool(kind, written.deck(), kept, source)
    };
    source.watch(Event::Kind { index, count: kind.count, total });
    total
}

/// Whether a kind's total is just the sum of one face for each die, so that it needs no list.
#[inline]
fn adds_its_faces(kind: &Kind) -> bool {
    let rules = &kind.rules;
    rules.takes_faces_as_thrown()
        && rules.success.is_none()
        && !rules.drops()
        && kind.custom_sides().is_none()
}

/// Throws any dice under any rules, and gives their total.
fn throw_pool<'a>(
    kind: &Kind,
    deck: Option<&'a Deck>,
    kept: Option<&mut Vec<Shown<'a>>>,
    source: &mut impl Source<'a>,
) -> i64 {
    let (mut die, rules, mut amount) = (Thrower::new(kind), &kind.rules, 0);
    let (mut pool, mut texts) = (Worths::with_capacity(kind.count as usize), Vec::new());
    if let Some(deck) = deck {
        // Where some are dropped, ties would decide the texts, so the dice go by their worth alone.
        let has_texts = kept.is_some() && !rules.drops();
        for side in source.faces(&mut die, kind.count).map(|face| deck.side(face)) {
            pool.push(side.worth());
            texts.extend(has_texts.then_some(side.text()));
        }
    } else if rules.takes_faces_as_thrown() {
        pool.extend(source.faces(&mut die, kind.count));
    } else {
        settle(
            rules,
            kind.count,
            || source.face(&mut die),
            |_, outcome| {
                if let Outcome::Stands { worth, explodes } = outcome {
                    amount += worth;
                    if !(explodes && rules.compounds) {
                        pool.push(take(&mut amount));
                    }
                }
            },
        );
    }
    leave_out_dropped(&mut pool, rules);
    if let Some(kept) = kept {
        let dice = pool.iter().zip(texts.into_iter().chain(repeat("")));
        *kept = Shown::sorted(dice.map(|(&worth, text)| Shown { worth: worth.into(), text }));
    }
    pool.iter().map(|&worth| i64::from(rules.value_of_die(worth))).sum()
}

/// The dice to drop are moved to the end, which takes less than sorting them all.
fn leave_out_dropped(pool: &mut Worths, rules: &Rules) {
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
