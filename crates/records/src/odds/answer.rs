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
    /// Works out exact odds or, if they cost too much, approximate ones. One budget pays for both.
    ///
    /// # Errors
    ///
    /// Neither fits the budget, or the work was cancelled.
    pub fn work_out(dice: &Dice, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let (source, cost_of_exact) = exact_or_approximate(dice, budget)?;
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
        for (text, roll) in texts.into_iter().zip(&rolls) {
            if !known.contains_key(roll) {
                let (source, cost) =
                    exact_or_approximate(roll, budget).map_err(|error| match error {
                        Error::Work(cost) => Error::Work(cost.repeated(different)),
                        error => error,
                    })?;
                self.cost_of_exact = self.cost_of_exact.or(cost.map(|it| it.repeated(different)));
                known.insert(roll.clone(), Distribution::new(String::new(), source));
            }
            let (name, side) = (format!("{text} in {}", self.total.name), Some(text.to_owned()));
            let notes = self.total.notes.clone();
            self.sides.push(Distribution { name, side, notes, ..known[roll].clone() });
        }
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

/// The odds and, if they are approximate, the cost of exact ones.
fn exact_or_approximate(
    dice: &Dice,
    budget: &mut Budget<'_>,
) -> Result<(Source, Option<Cost>), Error> {
    let steps = budget.steps_left();
    let exact = match dice.odds_within(budget) {
        Ok(odds) => return Ok((Source::Exact(odds), None)),
        Err(OddsError::Cancelled) => return Err(Error::Cancelled),
        Err(error) => Cost::of(&error),
    };
    let took_most = budget.steps_left() < steps / 2;
    let mut approximate = match dice.approximate_odds(budget) {
        Ok(odds) => return Ok((Source::Approximate(odds), Some(exact))),
        Err(OddsError::Cancelled) => return Err(Error::Cancelled),
        // An exact attempt that is refused so late would take most of a larger budget too.
        Err(_) if took_most => return Err(Error::Work(exact)),
        Err(error) => Cost::of(&error),
    };
    // A larger budget must first pay for the exact attempt again, whose trial may take 15% of it.
    approximate.steps = approximate.steps.map(|steps| steps.saturating_add(steps / 5));
    Err(Error::Work(std::cmp::min_by_key(exact, approximate, Cost::size)))
}
