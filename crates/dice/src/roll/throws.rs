//! What became of each face (`docs/dice-algorithm.md`, "Records").

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::Roll;
use super::replay::{Thrown, dropped};
use crate::engine::{Outcome, settle};
use crate::tree::{Kind, Rules, Side, Sort, meets};

/// Whether a face counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Status {
    /// It counts.
    Kept,
    /// A keep or a drop left it out, or left out the member of a group that it is part of.
    Dropped,
    /// The die was thrown again.
    Rerolled,
}

/// The mark that `cs` or `cf` puts on a die. It does not change the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Mark {
    /// `cs`
    Success,
    /// `cf`
    Failure,
}

/// One throw of one die, from [`Roll::throws`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw<'a> {
    side: Option<&'a Side>,
    sides: u32,
    face: i32,
    worth: i32,
    die: u32,
    kind: u32,
    status: Status,
    exploded: bool,
    score: i8,
    mark: Option<Mark>,
    sort: Option<Sort>,
}

impl<'a> Throw<'a> {
    /// The face shown. For a custom die, its place among all the copies of the sides, from 1.
    pub fn face(&self) -> i32 {
        self.face
    }

    /// How many sides its die has. Its [`kind`](Self::kind) tells the rest.
    pub fn sides(&self) -> u32 {
        self.sides
    }

    /// The side shown, for a custom die.
    pub fn side(&self) -> Option<&'a Side> {
        self.side
    }

    /// The face after `min`, `max` and penetration, or the value of a custom side. For a rerolled
    /// throw it is the face.
    pub fn worth(&self) -> i32 {
        self.worth
    }

    /// Whether the face counts.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it brought an extra die.
    pub fn exploded(&self) -> bool {
        self.exploded
    }

    /// The index of the original die, from 0 and across kinds. Rerolls and extra dice share it.
    pub fn die(&self) -> usize {
        self.die as usize
    }

    /// The index of its kind in [`Dice::kinds`](crate::Dice::kinds).
    pub fn kind(&self) -> usize {
        self.kind as usize
    }

    /// 1 for a success, −1 for a failure, otherwise 0. A compounding chain scores on its last throw.
    pub fn score(&self) -> i8 {
        self.score
    }

    /// Its mark, if `cs` or `cf` matched. A compounding chain is marked on its last throw.
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// The order in which its kind asks to be shown.
    pub fn sort(&self) -> Option<Sort> {
        self.sort
    }

    fn stands(&self) -> bool {
        self.status != Status::Rerolled
    }

    fn leave_out(&mut self) {
        if self.stands() {
            (self.status, self.score, self.mark) = (Status::Dropped, 0, None);
        }
    }

    fn judge(&mut self, rules: &Rules, amount: i32) {
        self.score = rules.score(amount) as i8;
        self.mark = if meets(rules.critical, amount) {
            Some(Mark::Success)
        } else {
            meets(rules.fumble, amount).then_some(Mark::Failure)
        };
    }
}

impl Roll {
    /// Every throw in the order thrown, with what became of it.
    pub fn throws(&self) -> impl ExactSizeIterator<Item = Throw<'_>> + DoubleEndedIterator + Clone {
        self.all_throws().into_iter()
    }

    pub(super) fn all_throws(&self) -> Vec<Throw<'_>> {
        let (mut throws, mut first_die) = (Vec::with_capacity(self.faces.len()), 0);
        for Thrown { kind: index, count, is_dropped, .. } in self.replay().thrown {
            let (kind, first_throw) = (&self.dice.kinds()[index], throws.len());
            let dice = first_die..first_die + count;
            push_dice(&mut throws, &self.faces[first_throw..], kind, index as u32, dice);
            if is_dropped {
                throws[first_throw..].iter_mut().for_each(Throw::leave_out);
            } else if kind.rules.drops() {
                drop_dice(&kind.with_count(count), &mut throws[first_throw..]);
            }
            first_die += count;
        }
        throws
    }
}

/// Adds the throws of the original `dice` of the kind with this index, which `faces` open with.
fn push_dice<'a>(
    throws: &mut Vec<Throw<'a>>,
    mut faces: &[i32],
    kind: &'a Kind,
    index: u32,
    dice: Range<u32>,
) {
    let (rules, mut die, mut amount) = (&kind.rules, dice.start, 0);
    let next_face = || *faces.split_off_first().expect("a record has a face for every throw");
    settle(rules, dice.end - dice.start, next_face, |face, outcome| {
        let side = kind.side(face);
        let mut throw = Throw {
            side,
            sides: kind.sides,
            face,
            worth: face,
            die,
            kind: index,
            status: Status::Rerolled,
            exploded: false,
            score: 0,
            mark: None,
            sort: rules.sort,
        };
        if let Outcome::Stands { worth, explodes } = outcome {
            let worth = side.map_or(worth, Side::worth);
            (throw.worth, throw.status, throw.exploded) = (worth, Status::Kept, explodes);
            amount += worth;
            if !rules.compounds {
                throw.judge(rules, worth);
            } else if !explodes {
                throw.judge(rules, amount);
            }
            if !explodes {
                (die, amount) = (die + 1, 0);
            }
        }
        throws.push(throw);
    });
}

/// Drops whole dice: numbered ones by face, compounding ones by their sums, and custom ones by worth.
fn drop_dice(kind: &Kind, throws: &mut [Throw]) {
    let goes_by_worth = kind.rules.compounds || kind.deck().is_some();
    let rank = |throw: &Throw| i64::from(if goes_by_worth { throw.worth } else { throw.face });
    let mut dice = SmallVec::<[_; 8]>::from_iter(throws.chunk_by_mut(|a, b| a.die == b.die));
    let ranks = dice.iter().map(|die| die.iter().filter(|throw| throw.stands()).map(rank).sum());
    for die in SmallVec::<[usize; 8]>::from_iter(dropped(ranks, &kind.rules)) {
        dice[die].iter_mut().for_each(Throw::leave_out);
    }
}
