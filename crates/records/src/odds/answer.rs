//! The odds of one roll: exact if the budget allows, and otherwise approximate.

use std::collections::{HashMap, HashSet};

use evenhand_dice::{Budget, Dice, OddsError};

use super::distribution::Source;
use super::notes::notes_on;
use super::{Chance, Cost, Distribution, Error, Question, sides};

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
    sides: Vec<Distribution>,
    cost_of_exact: Option<Cost>,
}

impl Answer {
    /// Works out exact odds or, if they cost too much, approximate ones. The steps of an exact
    /// attempt that is refused are given back to the budget.
    ///
    /// # Errors
    ///
    /// Neither fits the budget, or the work was cancelled.
    pub fn work_out(dice: &Dice, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let mut cost_of_exact = None;
        let source = exact_or_approximate(dice, &mut cost_of_exact, budget)?;
        let label = dice.label().map(|label| format!(" # {label}")).unwrap_or_default();
        let name = dice.one_throw().to_string() + &label;
        let total = Distribution { notes: notes_on(dice), ..Distribution::new(name, source) };
        let mut answer = Self { dice: dice.clone(), total, sides: Vec::new(), cost_of_exact };
        answer.count_sides(budget)?;
        Ok(answer)
    }

    /// Adds the odds of each side's count, if the dice show only words.
    fn count_sides(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        let Some(kinds) = sides::word_dice(&self.dice) else { return Ok(()) };
        // Most sides are as common as some other, and share its odds.
        let mut known: HashMap<Dice, Distribution> = HashMap::new();
        let texts = sides::texts(kinds.iter().flat_map(|&(_, sides)| sides));
        let rolls: Vec<_> = texts.iter().map(|text| sides::counting_roll(&kinds, text)).collect();
        let different = HashSet::<&Dice>::from_iter(&rolls).len() as u64;
        let mut cost = self.cost_of_exact;
        for (text, roll) in texts.into_iter().zip(&rolls) {
            if !known.contains_key(roll) {
                let source = exact_or_approximate(roll, &mut cost, budget).map_err(|error| {
                    error.cost().map_or(error, |cost| Error::Work(cost.repeated(different)))
                })?;
                known.insert(roll.clone(), Distribution::new(String::new(), source));
            }
            let (name, side) = (format!("{text} in {}", self.total.name), Some(text.to_owned()));
            let notes = self.total.notes.clone();
            self.sides.push(Distribution { name, side, notes, ..known[roll].clone() });
        }
        self.cost_of_exact = cost.map(|cost| cost.repeated(different));
        Ok(())
    }

    /// The roll.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The odds of the roll's total.
    pub fn total(&self) -> &Distribution {
        &self.total
    }

    /// The odds to show: those of the total or, for dice that show only words, those of how many
    /// dice show each side.
    pub fn distributions(&self) -> &[Distribution] {
        if self.sides.is_empty() { std::slice::from_ref(&self.total) } else { &self.sides }
    }

    /// Each side with its chance, if the roll is one die that shows only words.
    pub fn sides_of_one_die(&self) -> Option<Vec<(&str, Chance)>> {
        let [(1, _)] = sides::word_dice(&self.dice)?[..] else { return None };
        self.sides
            .iter()
            .map(|odds| Some((odds.side()?, odds.chance(Question::at_least(1)))))
            .collect()
    }

    /// What exact odds would have cost, if these are approximate.
    pub fn cost_of_exact(&self) -> Option<Cost> {
        self.cost_of_exact
    }
}

/// Exact odds until some have been refused, and from then on approximate ones.
fn exact_or_approximate(
    dice: &Dice,
    cost_of_exact: &mut Option<Cost>,
    budget: &mut Budget<'_>,
) -> Result<Source, Error> {
    let steps = budget.steps_left();
    let exact = match *cost_of_exact {
        Some(cost) => cost,
        None => match dice.odds_within(budget) {
            Ok(odds) => return Ok(Source::Exact(odds)),
            Err(OddsError::Cancelled) => return Err(Error::Cancelled),
            Err(error) => *cost_of_exact.insert(Cost::of(&error)),
        },
    };
    budget.add_steps(steps - budget.steps_left());
    match dice.approximate_odds(budget) {
        Ok(odds) => Ok(Source::Approximate(odds)),
        Err(OddsError::Cancelled) => Err(Error::Cancelled),
        Err(error) => Err(Error::Work(std::cmp::min_by_key(exact, Cost::of(&error), Cost::size))),
    }
}
