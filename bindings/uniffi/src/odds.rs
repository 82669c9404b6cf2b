//! Odds.

use evenhand_api::{Error, ExactChance};
use evenhand_records::odds::{Measure, Question};

/// The odds of a roll's total: exact ones or, if those cost too much, approximate ones.
#[derive(Debug, uniffi::Object)]
pub struct Odds(pub evenhand_api::Odds);

/// The figures that sum up a roll's odds.
#[derive(Debug, uniffi::Record)]
pub struct OddsSummary {
    /// The least total that can be thrown.
    min: i64,
    /// The greatest total that can be thrown.
    max: i64,
    /// The expected total.
    mean: f64,
    /// The standard deviation.
    spread: f64,
    /// The least total such that half of the rolls or more are at or below it.
    median: i64,
    /// The likeliest totals, in ascending order.
    modes: Vec<i64>,
    /// Whether the odds are exact, and not approximate.
    exact: bool,
    /// What to show beside the mean, such as that a cap on extra dice has lowered it.
    notes: Vec<String>,
}

/// How likely something is.
#[derive(Debug, uniffi::Record)]
pub struct Chance {
    /// The double nearest to the chance, from 0 to 1.
    probability: f64,
    /// The exact chance in lowest terms, such as `25/108`. Approximate odds have none.
    fraction: Option<String>,
}

#[uniffi::export]
impl Odds {
    /// The range, the averages and the spread.
    pub fn summary(&self) -> Result<OddsSummary, Error> {
        let odds = self.0.distribution();
        let summary = odds.summary();
        Ok(OddsSummary {
            min: summary.min,
            max: summary.max,
            mean: summary.expected,
            spread: summary.spread,
            median: self.0.quantile(1, 2)?,
            modes: odds.most_likely(),
            exact: summary.exact,
            notes: summary.notes,
        })
    }

    /// The chance of exactly this total.
    pub fn exactly(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.ask(Measure::Exactly, total))
    }

    /// The chance of this total or a greater one.
    pub fn at_least(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.ask(Measure::AtLeast, total))
    }

    /// The chance of this total or a lesser one.
    pub fn at_most(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.ask(Measure::AtMost, total))
    }
}

impl Odds {
    fn ask(&self, measure: Measure, total: i64) -> Chance {
        let ExactChance { chance, fraction } = self.0.chance(Question { measure, total });
        Chance { probability: chance.probability, fraction }
    }
}
