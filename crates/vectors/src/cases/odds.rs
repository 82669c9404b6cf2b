//! Cases of odds. They can be right in many spellings, so each result takes the file's denominator,
//! or the file's rounding, wherever that is a right one.

use std::ops::RangeInclusive;

use evenhand_dice::{BigUint, Dice};
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use super::{Case, Job, notation};
use crate::Bug;
use crate::json::Node;

/// Korokoro rounds probabilities to twelve figures, which is within this share of the truth.
const TOLERANCE: f64 = 1e-11;

/// A case of `odds`.
#[derive(Serialize, Deserialize)]
pub(super) struct Odds {
    notation: String,
    #[serde(skip_deserializing)]
    min: i64,
    #[serde(skip_deserializing)]
    max: i64,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    outcomes: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    counts: Option<Vec<String>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    probabilities: Option<Vec<f64>>,
}

impl Case for Odds {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let dice = notation::dice(&self.notation, job)?;
        let is_exact = job.fields.has("outcomes") || job.fields.has("counts");
        if is_exact {
            self.count(&dice, job)?;
        }
        if !is_exact || job.fields.has("probabilities") {
            self.weigh(&dice, job)?;
        }
        Ok(())
    }
}

impl Odds {
    fn count(&mut self, dice: &Dice, job: &Job<'_, '_>) -> Result<(), String> {
        let odds = job.budget.odds(|budget| dice.odds_within(budget))?;
        let counts = self.for_each_total(odds.range(), odds.counts(), job)?;
        let listed = job.fields.get("outcomes").and_then(Node::string);
        let listed = listed.filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let digits = listed.as_ref().map_or(0, |text| text.len()) as u64;
        let words = 1 + digits / 19 + odds.outcomes().bits() / 64;
        job.budget.spend(odds.counts().len() as u64 + 8, words * (words / 4 + 30))?;

        let listed = listed.and_then(|text| text.parse().ok()).filter(|n| *n != BigUint::ZERO);
        let outcomes = listed.unwrap_or_else(|| {
            let divisor =
                odds.counts().fold(odds.outcomes().clone(), |d, (_, count)| d.gcd(&(count % &d)));
            odds.outcomes() / divisor
        });
        let scaled = |count: &BigUint| match (count * &outcomes).div_rem(odds.outcomes()) {
            (_, rest) if rest != BigUint::ZERO => {
                format!("{count}/{} of outcomes", odds.outcomes())
            }
            (count, _) if job.has(Bug::CountsInDoubles) => through_double(&count),
            (count, _) => count.to_string(),
        };
        self.counts = Some(counts.iter().map(scaled).collect());
        self.outcomes = Some(outcomes.to_string());
        Ok(())
    }

    fn weigh(&mut self, dice: &Dice, job: &Job<'_, '_>) -> Result<(), String> {
        let listed = job.fields.items("probabilities");
        // Doubles are quick, and close enough to check by. What we write ourselves must be exact.
        let quick =
            (!listed.is_empty()).then(|| job.budget.odds(|budget| dice.approximate_odds(budget)));
        let chances = if let Some(Ok(odds)) = quick {
            self.for_each_total(odds.range(), odds.probabilities(), job)?
        } else {
            let odds = job.budget.odds(|budget| dice.odds_within(budget))?;
            self.for_each_total(odds.range(), odds.probabilities(), job)?
        };
        let spelled = |(index, chance): (usize, f64)| {
            let listed = listed.get(index).and_then(|node| node.number());
            listed.filter(|&listed| is_close(listed, chance)).unwrap_or_else(|| rounded(chance))
        };
        self.probabilities = Some(chances.into_iter().enumerate().map(spelled).collect());
        Ok(())
    }

    /// Notes the range, and spreads the possible totals' values over it.
    fn for_each_total<T: Default>(
        &mut self,
        range: RangeInclusive<i64>,
        values: impl Iterator<Item = (i64, T)>,
        job: &Job<'_, '_>,
    ) -> Result<Vec<T>, String> {
        (self.min, self.max) = (*range.start(), *range.end());
        let length = job.pay_for_items(self.max.abs_diff(self.min) + 1)?;
        job.budget.spend(length as u64, 50)?;
        let mut values = values.peekable();
        let gap = || (!job.has(Bug::GapsLeftOut)).then(T::default);
        let value = |total| values.next_if(|next| next.0 == total).map(|next| next.1).or_else(gap);
        Ok(range.take(length).filter_map(value).collect())
    }
}

/// Below the least normal double, digits are lost however the chance was worked out.
fn is_close(listed: f64, chance: f64) -> bool {
    let is_tiny = |value| (0.0..f64::MIN_POSITIVE).contains(&value);
    (listed - chance).abs() <= TOLERANCE * chance || is_tiny(listed) && is_tiny(chance)
}

fn rounded(chance: f64) -> f64 {
    format!("{chance:.11e}").parse().expect("a double reads back")
}

fn through_double(count: &BigUint) -> String {
    format!("{:.0}", count.to_string().parse::<f64>().expect("digits are a double"))
}
