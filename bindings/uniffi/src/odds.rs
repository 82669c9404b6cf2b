//! Exact odds.

use evenhand_api::Error;
use evenhand_dice::Ratio;

/// The exact odds of a roll's total.
#[derive(Debug, uniffi::Object)]
pub struct Odds(pub evenhand_dice::Odds);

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
}

/// How likely something is.
#[derive(Debug, uniffi::Record)]
pub struct Chance {
    /// The double nearest to the chance, from 0 to 1.
    probability: f64,
    /// The exact chance in lowest terms, such as `25/108`.
    fraction: String,
}

#[uniffi::export]
impl Odds {
    /// The range, the averages and the spread.
    pub fn summary(&self) -> Result<OddsSummary, Error> {
        let (min, max) = self.0.range().into_inner();
        Ok(OddsSummary {
            min,
            max,
            mean: self.0.mean().to_f64(),
            spread: self.0.spread(),
            median: self.0.quantile(1, 2).expect("a half is from 0 to 1"),
            modes: self.0.modes(),
        })
    }

    /// The chance of exactly this total.
    pub fn exactly(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.0.chance(total).into())
    }

    /// The chance of this total or a greater one.
    pub fn at_least(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.0.at_least(total).into())
    }

    /// The chance of this total or a lesser one.
    pub fn at_most(&self, total: i64) -> Result<Chance, Error> {
        Ok(self.0.at_most(total).into())
    }
}

impl From<Ratio> for Chance {
    fn from(chance: Ratio) -> Self {
        Self { probability: chance.to_f64(), fraction: chance.to_string() }
    }
}
