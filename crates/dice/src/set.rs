//! A roll thrown several times from one stream.

use alloc::vec::{self, Vec};
use core::slice;

use evenhand_prng::rand_core::Rng;

use crate::dice::Dice;
use crate::roll::Roll;

/// The rolls of an `n#`, from [`Dice::roll_set`]. With the `serde` feature it can be stored.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
///
/// let set = "2#2d6".parse::<Dice>()?.roll_set(&mut Sfc32::from_text("table"));
/// assert_eq!(set.rolls()[1].to_string(), "2d6: 6  [1 5]");
/// assert_eq!(set.summary().sum(), 9);
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    rolls: Vec<Roll>,
    summary: Summary,
}

impl Dice {
    /// Throws the roll as many times as its `n#` asks, one after another.
    pub fn roll_set<R: Rng + ?Sized>(&self, rng: &mut R) -> Set {
        Set::new((0..self.times()).map(|_| self.roll(rng)).collect())
    }
}

impl Set {
    /// There must be at least one roll.
    pub(crate) fn new(rolls: Vec<Roll>) -> Self {
        let mut summary = Summary::new(rolls[0].total());
        rolls[1..].iter().for_each(|roll| summary.add(roll.total()));
        Self { rolls, summary }
    }

    /// The rolls, one by one.
    pub fn iter(&self) -> slice::Iter<'_, Roll> {
        self.rolls.iter()
    }

    /// The rolls in the order thrown. There is at least one.
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }

    /// The sum, the highest and the lowest of their totals.
    pub fn summary(&self) -> Summary {
        self.summary
    }
}

impl IntoIterator for Set {
    type Item = Roll;
    type IntoIter = vec::IntoIter<Roll>;

    fn into_iter(self) -> Self::IntoIter {
        self.rolls.into_iter()
    }
}

impl<'a> IntoIterator for &'a Set {
    type Item = &'a Roll;
    type IntoIter = slice::Iter<'a, Roll>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The sum, the highest and the lowest of some totals, which need not be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    sum: i128,
    highest: i64,
    lowest: i64,
}

impl Summary {
    /// The summary of one total.
    pub fn new(total: i64) -> Self {
        Self { sum: total.into(), highest: total, lowest: total }
    }

    /// Takes in another total.
    #[inline]
    pub fn add(&mut self, total: i64) {
        self.sum += i128::from(total);
        self.highest = self.highest.max(total);
        self.lowest = self.lowest.min(total);
    }

    /// The sum, which may pass 64 bits.
    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// The highest total.
    pub fn highest(&self) -> i64 {
        self.highest
    }

    /// The lowest total.
    pub fn lowest(&self) -> i64 {
        self.lowest
    }
}
