//! The odds of outcomes that have names, as those of a table or a game do.

mod output;

use std::cmp::Reverse;

use evenhand_dice::{Odds, Ratio};

use super::distribution::Source;
use super::{Distribution, Error, Question};
use crate::text::counted;

/// A text with its chance.
type Share = (String, Ratio);

/// The exact odds of a table or a game, and what has been asked about them. In text, CSV and
/// charts, the answers to any questions stand in place of the outcomes.
///
/// ```
/// use evenhand_dice::Ratio;
/// use evenhand_records::odds::{Format, NamedOdds, Request};
///
/// let thirds = |count: u32| Ratio::new(count, 3u32.into());
/// let outcomes = [("Rain".into(), thirds(1)), ("Sun".into(), thirds(2))];
/// let mut odds = NamedOdds::new("Weather", outcomes, thirds(3), None);
/// assert!(odds.add_outcome("sun"));
/// assert_eq!(odds.text(&Request::new(Format::Text))?, "Weather\n  sun: 66.7% (2/3)\n");
/// # Ok::<(), evenhand_records::odds::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedOdds {
    name: String,
    outcomes: Vec<Share>,
    steps: Ratio,
    numbers: Option<Distribution>,
    asked: Vec<Share>,
}

impl NamedOdds {
    /// Takes each outcome with its chance, and the mean number of steps in a play. `numbers` is the
    /// same odds again, where the outcomes are all whole numbers.
    pub fn new(
        name: &str,
        outcomes: impl IntoIterator<Item = (String, Ratio)>,
        steps: Ratio,
        numbers: Option<Odds>,
    ) -> Self {
        let numbers = numbers.map(|odds| Distribution::new(name.into(), Source::Exact(odds)));
        let outcomes = outcomes.into_iter().collect();
        Self { name: name.into(), outcomes, steps, numbers, asked: Vec::new() }
    }

    /// The ordinary odds, if the outcomes are all whole numbers.
    pub fn numbers(&self) -> Option<&Distribution> {
        self.numbers.as_ref()
    }

    /// Adds the chance that a play ends within so many steps.
    pub fn add_within(&mut self, steps: u64, chance: Ratio) {
        self.asked.push((format!("ends within {}", counted(steps, "step")), chance));
    }

    /// Asks for the chance of one outcome, in any letter case, and tells whether there is such a one.
    pub fn add_outcome(&mut self, text: &str) -> bool {
        let (outcomes, lower) = (|| self.outcomes.iter(), text.to_lowercase());
        let found = outcomes().find(|outcome| outcome.0 == text);
        let found = found.or_else(|| outcomes().find(|it| it.0.to_lowercase() == lower));
        let chance = found.map_or_else(|| Ratio::new(0, 1u32.into()), |found| found.1.clone());
        self.asked.push((text.into(), chance));
        found.is_some()
    }

    /// Checks that these questions about totals can be answered.
    ///
    /// # Errors
    ///
    /// There are some, and the outcomes are not all whole numbers.
    pub fn admit(&self, questions: &[Question]) -> Result<(), Error> {
        if questions.is_empty() || self.numbers.is_some() { Ok(()) } else { Err(Error::NotNumbers) }
    }

    /// The answers to these questions about totals, and then to whatever else was asked.
    pub(super) fn answers(&self, questions: &[Question]) -> Result<Vec<Share>, Error> {
        self.admit(questions)?;
        let answers = self.numbers.iter().flat_map(|numbers| {
            questions.iter().map(|&question| (question.to_string(), numbers.ratio(question)))
        });
        Ok(answers.chain(self.asked.iter().cloned()).collect())
    }

    /// The answers or, if nothing was asked, the outcomes.
    pub(super) fn shown(&self, questions: &[Question]) -> Result<Vec<Share>, Error> {
        let answers = self.answers(questions)?;
        Ok(if answers.is_empty() { self.outcomes.clone() } else { answers })
    }

    /// The ordinary odds, unless something else was asked for.
    pub(super) fn shown_numbers(&self) -> Option<&Distribution> {
        self.numbers.as_ref().filter(|_| self.asked.is_empty())
    }
}

impl AsRef<[Distribution]> for NamedOdds {
    fn as_ref(&self) -> &[Distribution] {
        self.numbers.as_slice()
    }
}

/// Keeps the `most` rows that weigh most, in their order, and gives the others, heaviest first.
fn keep_likeliest<T>(rows: &mut Vec<T>, most: usize, weight: impl Fn(&T) -> f64) -> Vec<T> {
    let mut ranked = Vec::from_iter(rows.drain(..).enumerate());
    // Doubles that are not negative have the order of their bits.
    ranked.sort_by_cached_key(|(_, row)| Reverse(weight(row).to_bits()));
    let left_out = ranked.split_off(ranked.len().min(most));
    ranked.sort_by_key(|&(place, _)| place);
    rows.extend(ranked.into_iter().map(|(_, row)| row));
    left_out.into_iter().map(|(_, row)| row).collect()
}

/// A fraction in lowest terms, such as `244/495`, or a whole number such as `1`.
pub fn lowest_terms(ratio: &Ratio) -> String {
    let text = ratio.to_string();
    text.strip_suffix("/1").map(str::to_owned).unwrap_or(text)
}
