//! What questions are asked about: the kept dice of a kind, or the kept members of a group.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::group::Group;
use super::kind::Kind;
use super::rules::{MOST_EXTRA_DICE, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pool<'a> {
    Kind(&'a Kind),
    Group(&'a Group),
}

impl<'a> Pool<'a> {
    pub fn rules(self) -> &'a Rules {
        match self {
            Self::Kind(kind) => &kind.rules,
            Self::Group(group) => &group.rules,
        }
    }

    /// The fewest and the most dice that it keeps.
    pub fn sizes(self) -> (u32, u32) {
        match self {
            Self::Kind(kind) if kind.rules.judges_each_throw() => {
                (kind.fewest_kept(), kind.kept() * (1 + MOST_EXTRA_DICE))
            }
            Self::Kind(kind) => (kind.fewest_kept(), kind.kept()),
            Self::Group(group) => (group.kept(), group.kept()),
        }
    }

    /// Bounds on the worth of any of its dice.
    pub fn worths(self) -> (i64, i64) {
        match self {
            Self::Kind(kind) if kind.rules.judges_each_throw() => kind.throw_worths().ends(),
            Self::Kind(kind) => kind.amounts().ends(),
            Self::Group(group) => group.worths,
        }
    }
}

/// One die of a pool that has been thrown. Dice are ordered by their worth.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Shown<'a> {
    pub worth: i64,
    /// The text of a custom side. It is empty where dice go by their worth alone.
    pub text: &'a str,
}

impl From<i64> for Shown<'_> {
    fn from(worth: i64) -> Self {
        Self { worth, text: "" }
    }
}

impl Ord for Shown<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // On some processors, the C library is very slow to compare two empty texts.
        let key = |die: &Self| (die.worth, (!die.text.is_empty()).then_some(die.text));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Shown<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shown<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<'a> Shown<'a> {
    /// The dice from the lowest up.
    pub fn sorted(dice: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut dice = Vec::from_iter(dice);
        dice.sort_unstable();
        dice
    }

    /// What dice share if they match: their text or, if they have none, their worth.
    pub fn likeness(self) -> Self {
        if self.text.is_empty() { self } else { Self { worth: 0, ..self } }
    }
}

/// Pairs off two sorted pools from the highest, and counts the pairs that the first one wins.
pub(crate) fn beats(own: &[Shown<'_>], other: &[Shown<'_>]) -> i64 {
    let pairs = own.iter().rev().zip(other.iter().rev());
    pairs.filter(|(own, other)| own.worth > other.worth).count() as i64
}
