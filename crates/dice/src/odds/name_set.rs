//! A set of a roll's names, each known by the index of its `let`.

use core::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 4;

/// A `let` and a use of it take over ten characters, so the longest roll has under 200 names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NameSet([u64; WORDS]);

impl NameSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// Stands for any dice, as if they were a name that is never fixed.
    pub const DICE: Self = Self([0, 0, 0, 1 << 63]);

    #[inline]
    pub fn only(name: u16) -> Self {
        Self(core::array::from_fn(|word| u64::from(word == usize::from(name / 64)) << (name % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn last(self) -> Option<u16> {
        let words = (self - Self::DICE).0;
        let word = words.iter().rposition(|&word| word != 0)?;
        Some(64 * word as u16 + words[word].ilog2() as u16)
    }

    /// From the last name to the first.
    pub fn members(mut self) -> impl Iterator<Item = u16> {
        core::iter::from_fn(move || self.last().inspect(|&name| self = self - Self::only(name)))
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl BitOr for NameSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl BitAnd for NameSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl Sub for NameSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |mine, theirs| mine & !theirs)
    }
}
