//! The distribution of a roll's total (Korokoro's dice behaviour, section 8).
//!
//! Each total has a whole weight, and its chance is that weight over the sum of them all. Every
//! algorithm is written once over [`Weight`], and has its price beside it. [`work`] goes through a
//! roll twice: first adding up prices alone, and then, if they fit the budget, for real.

mod approximate;
mod budget;
mod combine;
mod die;
mod error;
mod exact;
mod fair;
mod float;
mod keep;
mod pool;
mod price;
mod ratio;
mod recurrence;
mod series;
mod shape;
mod table;
mod unique;
mod walk;
mod weight;
mod work;

use alloc::borrow::Cow;

pub use self::approximate::ApproximateOdds;
pub use self::budget::Budget;
pub use self::error::OddsError;
pub use self::exact::Odds;
use self::exact::Tables;
pub use self::ratio::Ratio;
#[cfg(doc)]
use self::weight::Weight;
use self::work::Job;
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
        exact_odds(&self.job(), budget)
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
        Job { kinds: self.kinds().into(), formula: self.formula(), bonus: self.bonus.into() }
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
        exact_odds(&self.job(), budget)
    }

    /// The odds in floating point, which reaches rolls whose exact weights are too long.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn approximate_odds(&self, budget: &mut Budget<'_>) -> Result<ApproximateOdds, OddsError> {
        self.job().run(budget).map(ApproximateOdds::new)
    }

    /// A roll that can be held only adds, so its held dice become part of the bonus.
    fn job(&self) -> Job<'_> {
        let constant = self.dice.formula().map(|formula| formula.evaluate(|_| 0, |_, _| {}));
        let mut bonus = constant.unwrap_or(self.dice.bonus.into());
        let mut kinds = self.dice.kinds().to_vec();
        let mut faces = self.faces.iter();
        for kind in &mut kinds {
            for &face in faces.by_ref().take(kind.count as usize).flatten() {
                bonus += i64::from(kind.side(face).map_or(face, |side| side.worth()));
                kind.count -= 1;
            }
        }
        Job { kinds: Cow::Owned(kinds), formula: None, bonus }
    }
}

/// Works in the narrowest integer that holds the sum of the weights.
fn exact_odds(job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Odds, OddsError> {
    // The margin is far wider than the rounding in a sum of logarithms.
    Ok(Odds::new(match job.kinds.iter().map(die::kind_bits).sum() {
        ..63.99 => Tables::Word(job.run(budget)?),
        ..127.99 => Tables::DoubleWord(job.run(budget)?),
        // This leaves room for the products in a recurrence.
        ..350.0 => Tables::Long(job.run(budget)?),
        _ => Tables::Big(job.run(budget)?),
    }))
}
