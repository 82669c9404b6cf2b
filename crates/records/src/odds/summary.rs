//! A distribution in one line.

use std::fmt;

use serde::Serialize;

use super::distribution::{Distribution, Source};
use super::number::{ratio_of, root, with_commas};

const MOST_NAMED_MODES: usize = 3;

/// The range, mean, spread and likeliest totals of a [`Distribution`]. It is displayed as one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "OddsSummary"))]
pub struct Summary {
    /// The [name](Distribution::name) of the distribution.
    pub name: String,
    /// Whether the odds are exact rather than approximate.
    pub exact: bool,
    /// The least total.
    pub min: i64,
    /// The greatest total.
    pub max: i64,
    /// How many totals can be thrown.
    pub possible_totals: usize,
    /// The mean.
    pub expected: f64,
    /// The mean with at most two decimals.
    pub expected_text: String,
    /// The standard deviation.
    pub spread: f64,
    /// The standard deviation with at most two decimals.
    pub spread_text: String,
    /// Such as `most likely 9, 10` or `every total as likely as the next`.
    pub most_likely_text: String,
    /// The [notes](Distribution::notes) to show beside these figures.
    pub notes: Vec<String>,
}

impl Distribution {
    /// The figures that describe the odds as a whole.
    pub fn summary(&self) -> Summary {
        let (mean, spread, rounded_spread) = match &*self.source {
            Source::Exact(odds) => (odds.mean(), odds.spread(), root(&odds.variance())),
            Source::Approximate(odds) => {
                let spread = odds.spread();
                (ratio_of(odds.mean()), spread, ratio_of(spread))
            }
        };
        let (min, max) = self.range().into_inner();
        Summary {
            name: self.name.clone(),
            exact: self.exact().is_some(),
            min,
            max,
            possible_totals: self.totals().len(),
            expected: mean.to_f64(),
            expected_text: with_commas(&mean),
            spread,
            spread_text: with_commas(&rounded_spread),
            most_likely_text: self.most_likely_text(),
            notes: self.notes.clone(),
        }
    }

    /// The likeliest totals, in ascending order.
    pub fn most_likely(&self) -> Vec<i64> {
        match &*self.source {
            Source::Exact(odds) => odds.modes(),
            Source::Approximate(odds) => odds.modes(),
        }
    }

    /// The least total such that `numerator` in `denominator` rolls, or more, are at or below it.
    /// It is `None` unless that fraction is from 0 to 1.
    pub fn quantile(&self, numerator: u64, denominator: u64) -> Option<i64> {
        match &*self.source {
            Source::Exact(odds) => odds.quantile(numerator, denominator),
            Source::Approximate(odds) => odds.quantile(numerator, denominator),
        }
    }

    fn most_likely_text(&self) -> String {
        let modes = self.most_likely();
        let named: Vec<_> = modes.iter().take(MOST_NAMED_MODES).map(i64::to_string).collect();
        let (named, more) = (named.join(", "), modes.len() - named.len());
        let (first, last) = (modes[0], modes[modes.len() - 1]);
        if more == 0 {
            format!("most likely {named}")
        } else if self.exact().is_some() && modes.len() == self.totals().len() {
            "every total as likely as the next".to_owned()
        } else if last.abs_diff(first) + 1 == modes.len() as u64 {
            format!("most likely {first} to {last}")
        } else {
            format!("most likely {named} and {more} more")
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "range {} to {} · expected {} · spread {} · {}",
            self.min, self.max, self.expected_text, self.spread_text, self.most_likely_text
        )
    }
}
