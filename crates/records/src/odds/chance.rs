//! What can be asked about a total, and the chance that answers it.

use std::fmt;

use evenhand_dice::Ratio;
use serde::{Deserialize, Serialize};

use super::number::percentage;

/// Which of a total's three chances is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Measure {
    /// The chance of the total itself.
    #[default]
    Exactly,
    /// The chance of the total or a greater one.
    AtLeast,
    /// The chance of the total or a lesser one.
    AtMost,
}

impl Measure {
    pub(super) const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    /// Its heading in CSV.
    pub(super) fn column(self) -> &'static str {
        match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at_least",
            Self::AtMost => "at_most",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.column().replace('_', " "))
    }
}

/// A question such as "at least 15", which is also how it is displayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    /// Whether greater or lesser totals count too.
    pub measure: Measure,
    /// The total that is asked about.
    pub total: i64,
}

impl Question {
    /// Asks for the chance of this total.
    pub fn exactly(total: i64) -> Self {
        Self { measure: Measure::Exactly, total }
    }

    /// Asks for the chance of this total or a greater one.
    pub fn at_least(total: i64) -> Self {
        Self { measure: Measure::AtLeast, total }
    }

    /// Asks for the chance of this total or a lesser one.
    pub fn at_most(total: i64) -> Self {
        Self { measure: Measure::AtMost, total }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.measure, self.total)
    }
}

/// A chance, for a program and for a person.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chance {
    /// The nearest double, from 0 to 1.
    pub probability: f64,
    /// Such as `23.1%` or `<0.001%`. Only the impossible is `0%`, and only the certain `100%`.
    pub percentage: String,
}

impl From<Ratio> for Chance {
    fn from(chance: Ratio) -> Self {
        Self { probability: chance.to_f64(), percentage: percentage(&chance) }
    }
}
