//! The audit's result, as text, JSON or CSV.

use std::io::Write;

use anyhow::Result;
use evenhand_caller::{Call, Cause, Difference, Field, Report, Tally};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::log::Record;
use crate::commands::call::DEVICE;
use crate::json::write_document;
use crate::output::{Output, OutputFormat};
use crate::table::TableWriter;
use crate::terminal::{note, quoted, shortened};

const CHART_ROWS: usize = 60;
const BAR_WIDTH: u64 = 20;

/// The first record that differs.
pub struct Found {
    pub line: u64,
    pub record: Record<'static>,
    pub unknown_name: Option<String>,
}

pub struct Verdict<'s> {
    pub report: Report<'s, String>,
    pub found: Option<Found>,
    pub from: u64,
    pub consistency_only: bool,
    pub notes: Vec<String>,
}

impl Verdict<'_> {
    pub fn is_ok(&self) -> bool {
        self.report.first_difference().is_none()
    }

    pub fn write(&self, format: OutputFormat, out: &mut Output) -> Result<()> {
        match format {
            OutputFormat::Text => {
                writeln!(out, "{}", self.summary())?;
                self.write_chart(out)
            }
            OutputFormat::Csv => {
                note(self.summary());
                self.write_table(out)
            }
            OutputFormat::Json => {
                self.notes.iter().for_each(note);
                Ok(write_document(out, &self.document())?)
            }
        }
    }

    fn summary(&self) -> String {
        let agreeing = match self.report.checked() {
            0 => None,
            1 => Some(format!("call {} agrees", self.from)),
            calls => Some(format!("calls {} to {} agree", self.from, self.from + (calls - 1))),
        };
        let mut lines = Vec::new();
        match (self.report.first_difference(), &self.found) {
            (None, _) => lines
                .extend(agreeing.map(|calls| format!("ok: {calls} with the seed and the roster"))),
            (Some(_), None) => {
                lines.push("not verified: the log is empty, with no calls to check".into())
            }
            (Some(difference), Some(found)) => {
                lines.push(format!("call {} differs, on line {}", difference.index(), found.line));
                lines.extend(comparison(difference, &found.record));
                lines.extend(
                    self.explanation(difference).map(|cause| format!("  cause:    {cause}")),
                );
                lines.extend(agreeing.map(|calls| format!("before it, {calls}")));
            }
        }
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        lines.join("\n")
    }

    fn explanation(&self, difference: &Difference<'_, String>) -> Option<String> {
        let unknown_name = self.found.as_ref().and_then(|found| found.unknown_name.as_deref());
        Some(match (difference.cause()?, unknown_name) {
            (_, Some("")) => "the receiver is missing".to_owned(),
            (_, Some(name)) => format!("unknown name: {} is not in the roster", quoted(name)),
            (cause @ Cause::Missed { calls }, _)
                if self.report.checked() == 0 && !self.is_numbered_from_the_start() =>
            {
                format!("{cause}; if the log starts late, pass --from {}", self.from + calls)
            }
            (cause, _) => cause.to_string(),
        })
    }

    fn is_numbered_from_the_start(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.record.index == Some(self.from))
    }

    fn write_chart(&self, out: &mut Output) -> Result<()> {
        if self.report.checked() == 0 {
            return Ok(());
        }
        let tallies = self.report.tallies();
        let shown = &tallies[..tallies.len().min(CHART_ROWS)];
        let names: Vec<_> = shown.iter().map(|tally| shortened(tally.player())).collect();
        let width = names.iter().map(|name| name.width()).fold("player".len(), usize::max);
        let most = tallies.iter().map(Tally::as_receiver).fold(BAR_WIDTH, u64::max);
        let bold = out.bold();
        writeln!(out, "\n{bold}{:width$}  as caller  longest wait  as receiver{bold:#}", "player")?;
        for (tally, name) in shown.iter().zip(&names) {
            let padding = " ".repeat(width - name.width());
            let (called, wait, received) =
                (tally.as_caller(), tally.longest_wait(), tally.as_receiver());
            let bar = "#".repeat((received * BAR_WIDTH).div_ceil(most) as usize);
            let row = format!("{name}{padding}  {called:9}  {wait:12}  {received:11} {bar}");
            writeln!(out, "{}", row.trim_end())?;
        }
        if tallies.len() > shown.len() {
            writeln!(out, "and {} more, whom --csv and --json list", tallies.len() - shown.len())?;
        }
        Ok(())
    }

    fn write_table(&self, out: &mut Output) -> Result<()> {
        let mut table =
            TableWriter::new(out, &["player", "as_caller", "as_receiver", "longest_wait"])?;
        for tally in self.report.tallies() {
            let counts = [tally.as_caller(), tally.as_receiver(), tally.longest_wait()];
            let [called, received, wait] = counts.map(|count| count.to_string());
            table.row(&[tally.player(), &called, &received, &wait])?;
        }
        Ok(table.flush()?)
    }

    fn document(&self) -> Document<'_> {
        let first_difference = self.report.first_difference().map(|difference| FirstDifference {
            index: difference.index(),
            line: self.found.as_ref().map(|found| found.line),
            field: difference.field(),
            expected: difference.expected(),
            found: self.found.as_ref().map(|found| &found.record),
            cause: difference.cause(),
            explanation: self.explanation(difference),
        });
        Document {
            ok: self.is_ok(),
            checked: self.report.checked(),
            first_difference,
            consistency_only: self.consistency_only,
            notes: &self.notes,
            players: self.report.tallies(),
        }
    }
}

/// What was expected and what was found, each with the detail in which they differ.
fn comparison(difference: &Difference<'_, String>, record: &Record<'_>) -> [String; 2] {
    let describe = |caller: Option<&str>, receiver: &str, index: u64, round_start: bool| {
        let receiver = if receiver.is_empty() { "nobody".to_owned() } else { shortened(receiver) };
        let call = match caller {
            Some(caller) => format!("{} calls {receiver}", shortened(caller)),
            None => receiver,
        };
        match difference.field() {
            Some(Field::Index) => format!("{call}, with index {index}"),
            Some(Field::RoundStart) if round_start => format!("{call}, starting a round"),
            Some(Field::RoundStart) => format!("{call}, not starting a round"),
            _ => call,
        }
    };
    let expected = difference.expected().map_or("no call".to_owned(), |call| {
        let caller = call.caller().map_or(DEVICE, String::as_str);
        let caller = record.caller.as_ref().map(|_| caller);
        describe(caller, call.receiver(), call.index(), call.round_start())
    });
    let found = describe(
        record.caller.as_ref().map(|caller| caller.as_ref().map_or(DEVICE, |name| name.0.trim())),
        record.receiver.0.trim(),
        record.index.unwrap_or_default(),
        record.round_start.unwrap_or_default(),
    );
    [format!("  expected: {expected}"), format!("  found:    {found}")]
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    ok: bool,
    checked: u64,
    first_difference: Option<FirstDifference<'a>>,
    consistency_only: bool,
    notes: &'a [String],
    players: &'a [Tally<'a, String>],
}

#[derive(Serialize)]
struct FirstDifference<'a> {
    index: u64,
    line: Option<u64>,
    field: Option<Field>,
    expected: Option<Call<'a, String>>,
    found: Option<&'a Record<'a>>,
    cause: Option<Cause>,
    explanation: Option<String>,
}
