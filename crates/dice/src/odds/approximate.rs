//! Odds in floating point.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::float::Float;
use super::table::{self, Table};

/// Chances whose ratio is this close to 1 cannot be told apart.
const TOLERANCE: f64 = 1e-12;

/// The odds of a roll's total in doubles, for rolls whose exact [`Odds`](super::Odds) cost too
/// much.
///
/// Which totals can be thrown is still exact. Each chance is good to about ten digits, however
/// far out in a tail, until it is too small for a double and becomes 0.
///
/// ```
/// use evenhand_dice::{Budget, Dice};
///
/// let dice: Dice = "10d100r<50!>50".parse()?;
/// assert!(dice.odds().is_err());
/// let odds = dice.approximate_odds(&mut Budget::default())?;
/// assert_eq!(odds.range(), 10..=11_000);
/// assert!(odds.chance(11_000) > 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ApproximateOdds {
    table: Table<i64, f64>,
}

impl ApproximateOdds {
    pub(super) fn new(table: Table<i64, Float>) -> Self {
        let sum = table::weight(&table);
        Self { table: table.into_iter().map(|(total, w)| (total, w.share_of(sum))).collect() }
    }

    /// The least and the greatest total. Both can be thrown.
    pub fn range(&self) -> RangeInclusive<i64> {
        self.table[0].0..=self.table[self.table.len() - 1].0
    }

    /// Each total that can be thrown, in ascending order, with its chance.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = (i64, f64)> + DoubleEndedIterator {
        self.table.iter().copied()
    }

    /// The chance of exactly this total.
    pub fn chance(&self, total: i64) -> f64 {
        self.chance_between(total, total)
    }

    /// The chance of this total or a greater one.
    pub fn at_least(&self, total: i64) -> f64 {
        self.chance_between(total, i64::MAX)
    }

    /// The chance of this total or a lesser one.
    pub fn at_most(&self, total: i64) -> f64 {
        self.chance_between(i64::MIN, total)
    }

    fn chance_between(&self, low: i64, high: i64) -> f64 {
        match table::between(&self.table, low, high) {
            all if all.len() == self.table.len() => 1.0,
            some => expectation(some, &|_| 1.0).min(1.0),
        }
    }

    /// The expected total.
    pub fn mean(&self) -> f64 {
        let (centre, offset) = self.mean_in_parts();
        centre as f64 + offset
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        let (centre, offset) = self.mean_in_parts();
        let distance = |total| (total - centre) as f64 - offset;
        libm::sqrt(expectation(&self.table, &|total| distance(total) * distance(total)))
    }

    /// A whole number near the mean and the rest, so that large totals lose no digits.
    fn mean_in_parts(&self) -> (i64, f64) {
        let centre = libm::round(expectation(&self.table, &|total| total as f64)) as i64;
        (centre, expectation(&self.table, &|total| (total - centre) as f64))
    }

    /// The totals that cannot be told from the likeliest, in ascending order.
    pub fn modes(&self) -> Vec<i64> {
        let greatest = self.probabilities().map(|(_, chance)| chance).fold(0.0, f64::max);
        let modes =
            self.probabilities().filter(|&(_, chance)| chance >= greatest * (1.0 - TOLERANCE));
        modes.map(|(total, _)| total).collect()
    }

    /// The least total whose [`at_most`](Self::at_most) reaches `numerator / denominator`, as far
    /// as can be told. It is `None` unless that fraction is from 0 to 1.
    pub fn quantile(&self, numerator: u64, denominator: u64) -> Option<i64> {
        let rest = denominator.checked_sub(numerator).filter(|_| denominator > 0)?;
        let share = |part: u64| part as f64 / denominator as f64;
        // The nearer tail has the more digits.
        let index = self.table.partition_point(|&(total, _)| {
            if numerator <= rest {
                self.at_most(total) < share(numerator) * (1.0 - TOLERANCE)
            } else {
                rest == 0 || self.at_least(total + 1) > share(rest) * (1.0 + TOLERANCE)
            }
        });
        Some(self.table[index.min(self.table.len() - 1)].0)
    }
}

/// Adds by halves, which keeps rounding from building up.
fn expectation(entries: &[(i64, f64)], value: &impl Fn(i64) -> f64) -> f64 {
    if entries.len() <= 32 {
        return entries.iter().fold(0.0, |sum, &(total, chance)| sum + chance * value(total));
    }
    let (first, second) = entries.split_at(entries.len() / 2);
    expectation(first, value) + expectation(second, value)
}
