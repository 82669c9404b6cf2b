//! The distribution of a roll's total (`docs/odds.md`).
//!
//! Each total has a whole weight, and its chance is that weight over the sum of them all. Every
//! method is written once over [`Weight`], and pays the [`meter`] as it works.
//!
//! [`evaluate`] works out a value whose parts are independent. It hands dice to [`kind`], groups
//! to [`group`], questions to [`pool`] and operators to [`term`]. Where parts share names, [`joint`]
//! throws the names first.

mod approximate;
mod big;
mod budget;
mod cost;
mod die;
mod error;
mod evaluate;
mod exact;
mod float;
mod group;
mod job;
mod joint;
mod joint_odds;
mod keep;
mod kind;
mod lower;
mod meter;
mod mixture;
mod pairs;
mod pool;
mod ratio;
mod reading;
mod recurrence;
mod results;
mod rows;
mod rule;
mod series;
mod sum;
mod table;
mod term;
#[cfg(test)]
mod tests;
mod unique;
mod value;
mod weight;

use alloc::vec::Vec;

pub use self::approximate::ApproximateOdds;
use self::big::Big;
pub use self::budget::Budget;
pub use self::error::OddsError;
pub use self::exact::Odds;
use self::exact::Tables;
use self::job::Job;
pub use self::joint_odds::JointOdds;
pub use self::ratio::Ratio;
#[cfg(doc)]
use self::weight::Weight;
use crate::{Dice, Hold};

impl Dice {
    /// The exact odds of one roll's total, within the default [`Budget`]. An `n#` plays no part.
    ///
    /// # Errors
    ///
    /// The work would take more than about a second or 150 MB. The dice can still be thrown.
    pub fn odds(&self) -> Result<Odds, OddsError> {
        self.odds_within(&mut Budget::default())
    }

    /// The exact odds, paid for from a budget of your own.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn odds_within(&self, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
        exact_odds(self.job(), budget)
    }

    /// The odds in floating point, which reaches rolls whose exact weights are too long.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn approximate_odds(&self, budget: &mut Budget<'_>) -> Result<ApproximateOdds, OddsError> {
        self.job().total(budget).map(ApproximateOdds::new)
    }

    /// The exact odds of some of the roll's `let` names and its total, all together. The names are
    /// given without their `@`.
    ///
    /// # Errors
    ///
    /// No `let` has one of the names, or the work would pass what is left of the budget.
    pub fn joint_odds(
        &self,
        names: &[&str],
        budget: &mut Budget<'_>,
    ) -> Result<JointOdds, OddsError> {
        let job = self.job();
        let find = |(index, name): (usize, &&str)| {
            let place = job.tree.bindings.iter().position(|bound| bound.name == *name);
            place.ok_or(OddsError::UnknownName { index })
        };
        let names = names.iter().enumerate().map(find).collect::<Result<Vec<_>, _>>()?;
        Ok(match job.outcomes() {
            Some(_) => JointOdds::new(job.joint::<u128>(&names, budget)?),
            None => JointOdds::new(job.joint::<Big>(&names, budget)?),
        })
    }

    /// The exact odds of how often a symbol shows, among the [`word_kinds`](Self::word_kinds).
    /// For a roll that has none, they are the odds of its total.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn side_odds(&self, text: &str, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
        self.with_side_job(text, |job| exact_odds(job, budget))
    }

    /// The [`side_odds`](Self::side_odds) in floating point.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn approximate_side_odds(
        &self,
        text: &str,
        budget: &mut Budget<'_>,
    ) -> Result<ApproximateOdds, OddsError> {
        self.with_side_job(text, |job| job.total(budget)).map(ApproximateOdds::new)
    }

    /// Does `work` on a job in which each word of the result is worth how often it shows a symbol.
    /// In a words-only roll these are just added up, whatever its formula is.
    fn with_side_job<T>(&self, text: &str, work: impl FnOnce(Job<'_>) -> T) -> T {
        let mut kinds = self.kinds().to_vec();
        for index in self.word_kinds().unwrap_or_default() {
            kinds[index] = kinds[index].counting(text);
        }
        work(Job { tree: self.tree(), kinds: &kinds, constant: self.is_words_only().then_some(0) })
    }

    fn job(&self) -> Job<'_> {
        Job { tree: self.tree(), kinds: self.kinds(), constant: None }
    }
}

impl Hold {
    /// The exact odds of the total, held dice included, within the default [`Budget`].
    ///
    /// # Errors
    ///
    /// As for [`Dice::odds`].
    pub fn odds(&self) -> Result<Odds, OddsError> {
        self.odds_within(&mut Budget::default())
    }

    /// The exact odds, paid for from a budget of your own.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn odds_within(&self, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
        self.with_job(|job| exact_odds(job, budget))
    }

    /// The odds in floating point, which reaches rolls whose exact weights are too long.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn approximate_odds(&self, budget: &mut Budget<'_>) -> Result<ApproximateOdds, OddsError> {
        self.with_job(|job| job.total(budget)).map(ApproximateOdds::new)
    }

    /// A roll that can be held only adds, so its held dice leave their kinds and become a constant.
    fn with_job<T>(&self, work: impl FnOnce(Job<'_>) -> T) -> T {
        let (tree, mut faces, mut held) = (self.dice.tree(), self.faces.iter(), 0);
        let mut kinds = tree.kinds.to_vec();
        for kind in &mut kinds {
            for &face in faces.by_ref().take(kind.count as usize).flatten() {
                held += i64::from(kind.side(face).map_or(face, |side| side.worth()));
                kind.count -= 1;
            }
        }
        work(Job { tree, kinds: &kinds, constant: tree.constant.map(|constant| constant + held) })
    }
}

/// Works in the narrowest integer that holds the sum of the weights.
fn exact_odds(job: Job<'_>, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
    Ok(Odds::new(match job.outcomes().map(u64::try_from) {
        Some(Ok(_)) => Tables::Word(job.total(budget)?),
        Some(Err(_)) => Tables::TwoWords(job.total(budget)?),
        None => Tables::Big(job.total(budget)?),
    }))
}
