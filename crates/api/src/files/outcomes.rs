//! The odds of a table or a game, by name.

use std::sync::Arc;

use evenhand_dice::Ratio;
use evenhand_records::odds::{self, Format, Measure, Request, lowest_terms};
use evenhand_records::text::Destination;
use evenhand_tables::{Game, Outcomes};
use serde::Serialize;

use crate::allowance::OddsProgress;
use crate::{Allowance, Distribution, Result, written};

/// The exact odds of each result of a game. A clone shares them.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let craps = evenhand_tables::shelf::find("craps")?.book().first().game()?;
/// let go_on = &mut |_| ControlFlow::Continue(());
/// let odds = evenhand_api::GameOdds::work_out(&craps, Default::default(), go_on)?;
/// assert_eq!(odds.within(1, go_on)?.to_string(), "1/3");
/// # Ok::<(), evenhand_api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameOdds {
    table: Arc<str>,
    outcomes: Arc<Outcomes>,
    report: Arc<odds::NamedOdds>,
    allowance: Allowance,
}

/// The odds of a table, written out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NamedOdds {
    /// The table's name.
    pub table: String,
    /// Each way for a play to end, in the order of the tables as they are reached and of their rows.
    pub outcomes: Vec<NamedChance>,
    /// How many tables a play visits by go-tos, on average. The first is included.
    pub steps: MeanSteps,
    /// The chance that a play ends within the steps that were asked about, if any were.
    pub within: Option<FractionalChance>,
    /// The same as ordinary odds, if all the outcomes are whole numbers.
    pub numbers: Option<Distribution>,
    /// A table with bars, for a terminal.
    pub text: String,
}

/// One way for a play to end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NamedChance {
    /// The entry, with whatever needs no dice filled in.
    pub text: String,
    /// Its chance.
    #[serde(flatten)]
    pub chance: FractionalChance,
}

/// A chance that is known exactly.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FractionalChance {
    /// As a number, and as a percentage.
    #[serde(flatten)]
    pub chance: odds::Chance,
    /// In lowest terms, such as `244/495` or `1`.
    pub fraction: String,
}

/// A mean number of steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MeanSteps {
    /// The nearest double.
    pub mean: f64,
    /// In lowest terms, such as `557/165` or `1`.
    pub fraction: String,
}

impl From<Ratio> for FractionalChance {
    fn from(ratio: Ratio) -> Self {
        Self { fraction: lowest_terms(&ratio), chance: ratio.into() }
    }
}

impl GameOdds {
    /// Works out the odds. `progress` is told the share that is done, and can stop the work.
    pub fn work_out(game: &Game, allowance: Allowance, progress: OddsProgress<'_>) -> Result<Self> {
        let (table, outcomes) = (game.table().name(), game.odds(&mut allowance.budget(progress))?);
        let named = outcomes.outcomes().iter().map(|it| (it.text.clone(), it.chance.clone()));
        let report =
            odds::NamedOdds::new(table, named, outcomes.steps().clone(), outcomes.numbers());
        Ok(Self {
            table: table.into(),
            outcomes: outcomes.into(),
            report: report.into(),
            allowance,
        })
    }

    /// The table's name.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// Each outcome with its chance, and the mean number of steps.
    pub fn outcomes(&self) -> &Outcomes {
        &self.outcomes
    }

    /// The same as ordinary odds, if all the outcomes are whole numbers.
    pub fn numbers(&self) -> Option<&odds::Distribution> {
        self.report.numbers()
    }

    /// The chance that a play ends within so many steps. It may cost as much again as the odds.
    pub fn within(&self, steps: u64, progress: OddsProgress<'_>) -> Result<Ratio> {
        Ok(self.outcomes.within(steps, &mut self.allowance.budget(progress))?)
    }

    /// The odds as plain data, with the chance of ending `within` so many steps if that is given.
    pub fn written_out(
        &self,
        within: Option<u64>,
        progress: OddsProgress<'_>,
    ) -> Result<NamedOdds> {
        let chance = within.map(|steps| self.within(steps, progress)).transpose()?;
        let (outcomes, steps) = (self.outcomes.outcomes().iter(), self.outcomes.steps());
        Ok(NamedOdds {
            table: self.table().into(),
            outcomes: outcomes
                .map(|it| NamedChance { text: it.text.clone(), chance: it.chance.clone().into() })
                .collect(),
            steps: MeanSteps { mean: steps.to_f64(), fraction: lowest_terms(steps) },
            within: chance.map(Into::into),
            numbers: self.numbers().map(|odds| Distribution::of(odds, usize::MAX)),
            text: self.text()?,
        })
    }

    /// The table that the command prints.
    pub fn text(&self) -> Result<String> {
        Ok(self.report.text(&self.request(Format::Text))?)
    }

    /// An SVG chart. A `narrow` one is for a phone.
    pub fn chart(&self, narrow: bool) -> Result<String> {
        Ok(odds::NamedOdds::chart(std::slice::from_ref(&self.report), Measure::Exactly, narrow)?)
    }

    /// The CSV that the command writes.
    pub fn csv(&self) -> Result<String> {
        let (report, request) = (std::slice::from_ref(&*self.report), self.request(Format::Csv));
        Ok(written(|out| odds::NamedOdds::write_csv(out, report, &request, Destination::File)))
    }

    fn request(&self, format: Format) -> Request {
        Request { steps: self.allowance.steps(), ..Request::new(format) }
    }
}
