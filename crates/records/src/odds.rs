//! Answers to questions about odds: as values, as text, JSON and CSV, and as SVG charts.
//!
//! An [`Answer`] holds the odds of one roll. A [`Report`], a [`Comparison`], a [`Sweep`], a
//! [`chart()`] and a [`Tally`] are made from answers. [`NamedOdds`] are those of a table or a game.

mod answer;
mod chance;
mod chart;
mod columns;
mod comparison;
mod distribution;
mod document;
mod error;
mod named;
mod notes;
mod number;
mod outline;
mod report;
mod sides;
mod summary;
mod sweep;
mod tally;

pub use self::answer::Answer;
pub use self::chance::{Chance, Measure, Question};
pub use self::chart::{chart, narrow_chart};
pub use self::comparison::{Comparison, ComparisonRow, Contest};
pub use self::distribution::{Distribution, Luck, Row};
pub use self::document::write_document;
pub use self::error::{Cost, Error};
pub use self::named::{NamedOdds, lowest_terms};
pub use self::outline::Outline;
pub use self::report::{Format, Report, Request, write_csv, write_json};
pub use self::summary::Summary;
pub use self::sweep::{Figure, Sweep, SweepColumn, SweptName};
pub use self::tally::{
    Tally, TallyAccount, TallyCause, TallyError, TallyOptions, TallyRow, Verdict,
};

/// The most rolls in one table or chart.
pub const MOST_ROLLS: usize = 12;
