//! The odds of one roll: exact if the budget allows, and otherwise approximate.

use std::collections::{HashMap, HashSet};

use evenhand_dice::{Budget, Dice, OddsError, Side};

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
        let source = exact_or_approximate(dice, None, &mut cost_of_exact, budget)?;
        let label = dice.label().map(|label| format!(" # {label}")).unwrap_or_default();
        let name = dice.one_throw().to_string() + &label;
        let chance_of_cap = dice.chance_of_cap();
        let notes = notes_on(dice, chance_of_cap);
        let total = Distribution { notes, chance_of_cap, ..Distribution::new(name, source) };
        let mut answer = Self { dice: dice.clone(), total, sides: Vec::new(), cost_of_exact };
        answer.count_sides(budget)?;
        Ok(answer)
    }

    /// Adds the odds of each side's count, if the roll comes to words.
    fn count_sides(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        let Some(kinds) = self.dice.word_kinds() else { return Ok(()) };
        let dice =
            Vec::from_iter(kinds.iter().flat_map(|&it| self.dice.kinds()[it].custom_sides()));
        let texts = sides::distinct(dice.iter().copied().flatten().flat_map(Side::symbols));
        // Most sides are as common as some other and share its odds, unless a rule tells them apart.
        let is_plain = self.dice.is_words_only();
        let likeness = |&text: &_| {
            let showing = Vec::from_iter(dice.iter().map(|die| sides::showing(die, text)));
            (showing, (!is_plain).then_some(text))
        };
        let likenesses = Vec::from_iter(texts.iter().map(likeness));
        let different = HashSet::<&_>::from_iter(&likenesses).len() as u64;
        let (mut known, mut cost) = (HashMap::new(), self.cost_of_exact);
        for (&text, likeness) in texts.iter().zip(&likenesses) {
            if !known.contains_key(likeness) {
                let source = exact_or_approximate(&self.dice, Some(text), &mut cost, budget)
                    .map_err(|error| {
                        error.cost().map_or(error, |cost| Error::Work(cost.repeated(different)))
                    })?;
                known.insert(likeness, Distribution::new(String::new(), source));
            }
            let (name, side) = (format!("{text} in {}", self.total.name), Some(text.to_owned()));
            let (notes, chance_of_cap) = (self.total.notes.clone(), self.total.chance_of_cap);
            self.sides.push(Distribution {
                name,
                side,
                notes,
                chance_of_cap,
                ..known[likeness].clone()
            });
        }
        self.cost_of_exact = cost.map(|cost| cost.repeated(different));
        Ok(())
    }

    /// The same odds under another name, such as a label, for tables and charts.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.total.name = name.to_owned();
        for odds in &mut self.sides {
            odds.name = format!("{} in {name}", odds.side().unwrap_or_default());
        }
        self
    }

    /// The roll.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The odds of the roll's total.
    pub fn total(&self) -> &Distribution {
        &self.total
    }

    /// The odds to show: those of the total or, for dice that show only words, those of how often
    /// each symbol shows.
    pub fn distributions(&self) -> &[Distribution] {
        if self.sides.is_empty() { std::slice::from_ref(&self.total) } else { &self.sides }
    }

    /// Each side with its chance, if the roll is one die that shows one word at a time.
    pub fn sides_of_one_die(&self) -> Option<Vec<(&str, Chance)>> {
        let [(1, _)] = sides::word_dice(&self.dice)?[..] else { return None };
        (!sides::has_symbols(&self.dice)).then_some(())?;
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

impl AsRef<[Distribution]> for Answer {
    fn as_ref(&self) -> &[Distribution] {
        self.distributions()
    }
}

/// The odds of the total, or of the count of a `side`. They are exact until some have been refused,
/// and from then on approximate.
fn exact_or_approximate(
    dice: &Dice,
    side: Option<&str>,
    cost_of_exact: &mut Option<Cost>,
    budget: &mut Budget<'_>,
) -> Result<Source, Error> {
    let steps = budget.steps_left();
    let exact = match *cost_of_exact {
        Some(cost) => cost,
        None => {
            let odds = match side {
                Some(text) => dice.side_odds(text, budget),
                None => dice.odds_within(budget),
            };
            match odds {
                Ok(odds) => return Ok(Source::Exact(odds)),
                Err(OddsError::Cancelled) => return Err(Error::Cancelled),
                Err(error) => *cost_of_exact.insert(Cost::from(&error)),
            }
        }
    };
    budget.add_steps(steps - budget.steps_left());
    let odds = match side {
        Some(text) => dice.approximate_side_odds(text, budget),
        None => dice.approximate_odds(budget),
    };
    match odds {
        Ok(odds) => Ok(Source::Approximate(odds)),
        Err(OddsError::Cancelled) => Err(Error::Cancelled),
        Err(error) => Err(Error::Work(std::cmp::min_by_key(exact, Cost::from(&error), Cost::size))),
    }
}
