//! The distribution of a roll's total (`docs/odds.md`).
//!
//! Each total has a whole weight, and its chance is that weight over the sum of them all. Every
//! method is written once over [`Weight`], and has its price beside it.
//!
//! [`job`] decides whether a roll fits its budget, and [`evaluate`] goes through the roll's tree.
//! It hands kinds to [`kind`], operators to [`combine`], [`mapping`] and [`sum`], and questions to
//! [`pool`].

mod approximate;
mod budget;
mod combine;
mod die;
mod differences;
mod error;
mod evaluate;
mod exact;
mod float;
mod job;
mod keep;
mod kind;
mod mapping;
mod meter;
mod mixture;
mod name_set;
mod names;
mod outline;
mod pool;
mod price;
mod ratio;
mod recurrence;
mod series;
mod sum;
mod table;
mod unique;
mod weight;
mod work;

pub use self::approximate::ApproximateOdds;
pub use self::budget::Budget;
pub use self::error::OddsError;
pub use self::exact::Odds;
use self::exact::Tables;
use self::job::Job;
pub use self::ratio::Ratio;
#[cfg(doc)]
use self::weight::Weight;
use crate::tree::Tree;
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
        self.job().run(budget).map(ApproximateOdds::new)
    }

    fn job(&self) -> Job<'_> {
        Job { tree: self.tree(), held: 0 }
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
        self.with_job(|job| job.run(budget)).map(ApproximateOdds::new)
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
        work(Job { tree: Tree { kinds: &kinds, ..tree }, held })
    }
}

/// Each width is a copy of all the methods, and in WebAssembly the size of the download matters
/// more.
const HAS_MIDDLE_WIDTHS: bool = !cfg!(target_family = "wasm");

/// Works in the narrowest integer that holds the sum of the weights.
fn exact_odds(job: Job<'_>, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
    let bits = if job.tree.has_rules() { pool::bits } else { die::kind_bits };
    // The margin is far wider than the rounding in a sum of logarithms.
    Ok(Odds::new(match job.tree.kinds.iter().map(bits).sum() {
        ..63.99 => Tables::Word(job.run(budget)?),
        // These leave room for the products in a recurrence.
        ..117.0 if HAS_MIDDLE_WIDTHS => Tables::Short(job.run(budget)?),
        ..178.0 if HAS_MIDDLE_WIDTHS => Tables::Medium(job.run(budget)?),
        ..350.0 if HAS_MIDDLE_WIDTHS => Tables::Long(job.run(budget)?),
        _ => Tables::Big(job.run(budget)?),
    }))
}
