//! The odds of one roll: exact if the budget allows, and otherwise approximate.

use evenhand_dice::{Budget, Dice, OddsError};

use super::distribution::Source;
use super::{Cost, Distribution, Error};

/// The odds of a roll.
///
/// ```
/// use evenhand_dice::Budget;
/// use evenhand_records::odds::Answer;
///
/// let answer = Answer::work_out(&"4d6dl1".parse()?, &mut Budget::default())?;
/// let summary = answer.distributions()[0].summary();
/// assert_eq!(summary.to_string(), "range 3 to 18 · expected 12.24 · spread 2.85 · most likely 13");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    dice: Dice,
    total: Distribution,
    cost_of_exact: Option<Cost>,
}

impl Answer {
    /// Works out exact odds or, if they cost too much, approximate ones. One budget pays for both.
    ///
    /// # Errors
    ///
    /// Neither fits the budget, or the work was cancelled.
    pub fn work_out(dice: &Dice, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let (source, cost_of_exact) = exact_or_approximate(dice, budget)?;
        let total = Distribution::new(dice.to_string(), source);
        Ok(Self { dice: dice.clone(), total, cost_of_exact })
    }

    /// The roll.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The odds of the roll's total.
    pub fn total(&self) -> &Distribution {
        &self.total
    }

    /// The odds that are worth showing.
    pub fn distributions(&self) -> &[Distribution] {
        std::slice::from_ref(&self.total)
    }

    /// What exact odds would have cost, if these are approximate.
    pub fn cost_of_exact(&self) -> Option<Cost> {
        self.cost_of_exact
    }
}

/// The odds and, if they are approximate, the cost of exact ones.
fn exact_or_approximate(
    dice: &Dice,
    budget: &mut Budget<'_>,
) -> Result<(Source, Option<Cost>), Error> {
    let exact = match dice.odds_within(budget) {
        Ok(odds) => return Ok((Source::Exact(odds), None)),
        Err(OddsError::Cancelled) => return Err(Error::Cancelled),
        Err(error) => Cost::of(&error),
    };
    let mut approximate = match dice.approximate_odds(budget) {
        Ok(odds) => return Ok((Source::Approximate(odds), Some(exact))),
        Err(OddsError::Cancelled) => return Err(Error::Cancelled),
        Err(error) => Cost::of(&error),
    };
    // A larger budget must first pay for the exact attempt again, whose trial may take 15% of it.
    approximate.steps = approximate.steps.map(|steps| steps.saturating_add(steps / 5));
    Err(Error::Work(std::cmp::min_by_key(exact, approximate, Cost::size)))
}
