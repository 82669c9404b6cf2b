//! The exact odds of several values together.

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::ratio::Ratio;

/// The exact odds of several values that share dice, from
/// [`Dice::joint_odds`](crate::Dice::joint_odds).
///
/// ```
/// use evenhand_dice::{Budget, Dice};
///
/// let dice: Dice = "let @a=1d6; let @b=1d6; let @doubles=@a=@b; @a+@b+@doubles".parse()?;
/// let odds = dice.joint_odds(&["doubles"], &mut Budget::default())?;
/// // Each row has the names that were asked for, and then the total.
/// assert_eq!(odds.chance(|row| row == [1, 7]).to_string(), "1/36");
/// assert_eq!(odds.chance(|row| row == [0, 7]).to_string(), "1/6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct JointOdds {
    rows: Vec<(Vec<i64>, BigUint)>,
    outcomes: BigUint,
}

impl JointOdds {
    pub(super) fn new(rows: Vec<(Vec<i64>, impl Into<BigUint>)>) -> Self {
        let rows = rows.into_iter().map(|(row, count)| (row, count.into()));
        let mut rows = Vec::from_iter(rows);
        rows.sort_unstable();
        Self { outcomes: rows.iter().map(|(_, count)| count).sum(), rows }
    }

    /// Each way in which the values can fall together, in ascending order, with its count. The
    /// counts are in lowest terms.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (&[i64], &BigUint)> {
        self.rows.iter().map(|(row, count)| (&row[..], count))
    }

    /// The sum of all the counts.
    pub fn outcomes(&self) -> &BigUint {
        &self.outcomes
    }

    /// The chance that the values meet a test.
    pub fn chance(&self, mut test: impl FnMut(&[i64]) -> bool) -> Ratio {
        let count: BigUint = self.counts().filter(|(row, _)| test(row)).map(|(_, n)| n).sum();
        Ratio::new(count, self.outcomes.clone())
    }
}
