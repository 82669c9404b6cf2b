//! Throws one kind: rerolls, explosions, the keep and the total.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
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
            source.faces(kind, kind.count, stream, |face| sum += face);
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
        Some(Shortcut::ExplodingSum) if S::ONLY_DRAWS && kind.count <= kind.sides => {
            add_chain_by_chain(kind, source, stream)
        }
        Some(Shortcut::ExplodingSum) => add_exploding(kind, source, stream),
        Some(Shortcut::UnevenSum) => add_uneven(kind, source, stream),
        _ if most_dropped <= 1 || most_dropped + 1 == kind.count => {
            keep_by_ends(kind, source, stream)
        }
        _ => keep_by_rank(kind, source, stream),
    }
}

#[inline(never)]
fn add_many<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let mut sum = 0;
    source.faces(kind, kind.count, stream, |face| sum += i64::from(face));
    sum
}

/// Adds up exploding dice with a branch on each face, which is quickest where few of them explode.
#[inline(never)]
fn add_chain_by_chain<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let Some(test) = kind.rules.explosion else { unreachable!("the shortcut is for an explosion") };
    let (mut die, mut sum) = (Fair::new(kind), 0);
    for _ in 0..kind.count {
        for _ in 0..1 + MOST_EXTRA_DICE {
            let face = source.face(&mut die, stream);
            sum += i64::from(face);
            if !test.matches(face) {
                break;
            }
        }
    }
    sum
}

/// Adds up exploding dice with no branch but the one that ends the kind.
#[inline(never)]
fn add_exploding<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let Some(test) = kind.rules.explosion else { unreachable!("the shortcut is for an explosion") };
    let (mut chains, mut sum) = (Chains::new(kind.count), 0);
    // The first few faces are sure to be needed, and are too few for a chain to reach its limit.
    source.faces(kind, kind.count.min(MOST_EXTRA_DICE), stream, |face| {
        chains.add_face(test.matches(face));
        sum += i64::from(face);
    });
    let mut die = Fair::new(kind);
    while chains.unfinished > 0 {
        let face = source.face(&mut die, stream);
        chains.add_face(test.matches(face) & chains.can_explode());
        sum += i64::from(face);
    }
    sum
}

#[inline(never)]
fn add_uneven<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let mut die = AnyDie::new(kind);
    (0..kind.count).map(|_| i64::from(source.face(&mut die, stream))).sum()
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
    let (low, high) = kept_ends(dice, &kind.rules);
    dice.iter().map(|&die| value(kind, die.max(low).min(high))).sum::<i64>()
        - i64::from(drop_lowest) * value(kind, low)
        - i64::from(drop_highest) * value(kind, high)
}

/// The lowest and the highest of the dice that a keep leaves.
pub(crate) fn kept_ends(dice: &[i32], rules: &Rules) -> (i32, i32) {
    let widen = |(low, high): (i32, i32), &die: &i32| (low.min(die), high.max(die));
    let ends @ (mut low, mut high) = dice.iter().fold((i32::MAX, i32::MIN), widen);
    if rules.drop_lowest > 0 {
        low = nth_lowest(dice, ends, rules.drop_lowest);
    }
    if rules.drop_highest > 0 {
        high = nth_lowest(dice, ends, dice.len() as u32 - rules.drop_highest - 1);
    }
    (low, high)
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
    pool.reserve(kind.count as usize);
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
        source.faces(kind, kind.count, stream, |die| result = next(result, die));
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
    let (mut die, rules, mut amount) = (AnyDie::new(kind), &kind.rules, 0);
    let next_face = || source.face(&mut die, stream);
    settle(rules, kind.count, next_face, |_, outcome| {
        if let Outcome::Stands { worth, explodes } = outcome {
            amount += worth;
            if !(explodes && rules.compounds) {
                each(take(&mut amount));
            }
        }
    });
}

/// What became of one face, before any keep.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Rerolled,
    Stands { worth: i32, explodes: bool },
}

/// Settles `count` original dice in turn, each with its rerolls and extra dice, and tells `observe`
/// of every face.
#[inline(always)]
pub(crate) fn settle(
    rules: &Rules,
    count: u32,
    mut next_face: impl FnMut() -> i32,
    mut observe: impl FnMut(i32, Outcome),
) {
    let (mut chains, mut rerolls) = (Chains::new(count), 0);
    while chains.unfinished > 0 {
        let face = next_face();
        if meets(rules.reroll, face) && rerolls < rules.most_rerolls() {
            observe(face, Outcome::Rerolled);
            rerolls += 1;
            continue;
        }
        let worth = rules.worth(face, chains.extra_dice > 0);
        let explodes = meets(rules.explosion, face) & chains.can_explode();
        chains.add_face(explodes);
        observe(face, Outcome::Stands { worth, explodes });
        // Each extra die may be rerolled afresh.
        rerolls = 0;
    }
}

/// How far the throwing of a kind has come. A chain is one original die with its extra dice.
struct Chains {
    unfinished: u32,
    /// How many extra dice the current chain has brought.
    extra_dice: u32,
}

impl Chains {
    #[inline(always)]
    fn new(dice: u32) -> Self {
        Self { unfinished: dice, extra_dice: 0 }
    }

    #[inline(always)]
    fn can_explode(&self) -> bool {
        self.extra_dice < MOST_EXTRA_DICE
    }

    /// Takes in a face that stands. This has no branch, since the processor could not predict one.
    #[inline(always)]
    fn add_face(&mut self, explodes: bool) {
        self.unfinished = self.unfinished - 1 + u32::from(explodes);
        self.extra_dice = select_unpredictable(explodes, self.extra_dice + 1, 0);
    }
}
