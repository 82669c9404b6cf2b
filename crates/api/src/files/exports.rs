//! The command's files, as text.

use evenhand_caller::Session;
use evenhand_dice::Roll;
use evenhand_records::calls::{CallRange, Name};
use evenhand_records::odds::{self, Format, Measure, Report, Request};
use evenhand_records::rolls::{Export, Occasion};
use evenhand_records::text::Destination;
use serde::Deserialize;

use crate::writing::{try_written, written};
use crate::{ErrorKind, Odds, Result, check_batch};

/// The format of an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum FileFormat {
    Json,
    Csv,
}

/// A roll or a set, as an export records it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HistoryEntry {
    /// One roll, or those of a set.
    pub rolls: Vec<Roll>,
    /// When they were thrown, in milliseconds since 1970.
    pub at: i64,
    /// The seed of their stream.
    pub seed: Option<String>,
}

/// An export of rolls.
pub fn export_rolls(history: &[HistoryEntry], format: FileFormat) -> Result<String> {
    let text = try_written(|out| {
        let mut export = match format {
            FileFormat::Json => Export::json(out),
            FileFormat::Csv => Export::csv(out, Destination::File)?,
        };
        for HistoryEntry { rolls, at, seed } in history {
            export.write(Occasion { at: *at, seed: seed.as_deref() }, rolls)?;
        }
        export.finish()
    });
    text.map_err(|error| ErrorKind::Argument.because(format_args!("history: {error}")))
}

/// A log of the `count` calls that start with call `from`.
pub fn export_calls(
    session: Session<Name>,
    from: u64,
    count: u64,
    format: FileFormat,
) -> Result<String> {
    check_batch(count)?;
    let mut range = CallRange::new(session, from, count)?;
    Ok(written(|out| match format {
        FileFormat::Json => range.write_json(out),
        FileFormat::Csv => range.write_csv(out, Destination::File),
    }))
}

impl Odds {
    /// A file of the odds of several rolls.
    pub fn export(rolls: &[Self], format: FileFormat) -> Result<String> {
        let (answers, steps) = Self::answers(rolls)?;
        let format = match format {
            FileFormat::Json => Format::Json,
            FileFormat::Csv => Format::Csv,
        };
        let request = Request { steps, ..Request::new(format) };
        let reports = answers.into_iter().map(|answer| Report::new(answer, &request));
        let reports = reports.collect::<Result<Vec<_>, _>>()?;
        Ok(written(|out| match format {
            Format::Csv => odds::write_csv(out, &request, reports, Destination::File),
            _ => odds::write_json(out, reports.into_iter().map(Ok::<_, ()>)),
        }))
    }

    /// A comparison as CSV, with a row for every total.
    pub fn export_comparison(rolls: &[Self], measure: Measure) -> Result<String> {
        let (answers, steps) = Self::answers(rolls)?;
        let comparison = odds::Comparison::of_every_total(&answers, measure, steps)?;
        Ok(written(|out| comparison.write_csv(out, Destination::File)))
    }
}
