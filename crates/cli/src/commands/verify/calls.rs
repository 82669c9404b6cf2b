//! `evenhand verify calls`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use evenhand_api::{Audit, Report};
use evenhand_records::calls::{Note, Part, Verdict};
use evenhand_records::text::write_json;

use crate::commands::call::chart;
use crate::commands::call::declaration::{SessionArgs, call_number};
use crate::input;
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::terminal::note;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// CSV with a `receiver` column, what `call --json` printed, or a saved circle; - for standard input
    file: PathBuf,
    #[command(flatten)]
    session: SessionArgs,
    /// The call with which the log starts
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = call_number)]
    #[arg(allow_negative_numbers = true)]
    from: u64,
    #[command(flatten)]
    output: FormatArgs,
}

const EXAMPLES: &str = "\
Pass the seed and the roster that were declared before play. A JSON log or a saved circle holds its
own, but a check against those shows only that the file is consistent with itself.

Examples:
  evenhand verify calls log.csv --players A,B,C,D --seed 0
  evenhand verify calls log.csv --session game.json --from 101
  evenhand verify calls calls.json --seed 7 --json";

pub fn run(mut args: Args, out: &mut Output) -> Result<Report> {
    ensure!(
        !(input::is_stdin(&args.file) && args.session.reads_stdin()),
        "only one file can be standard input"
    );
    args.session.forget_session_at(&args.file);
    let audit = Audit::Calls { declared: args.session.read()?.into(), from: args.from };
    let report = super::audit(audit, &args.file)?;
    let Report::Calls(verdict) = &report else {
        unreachable!("an audit reports on its own sort of file")
    };

    match args.output.format() {
        OutputFormat::Text => {
            writeln!(out, "{}", text(verdict))?;
            if verdict.checked > 0 {
                chart::write_text(&verdict.players, out)?;
            }
        }
        OutputFormat::Csv => {
            note(text(verdict));
            chart::write_csv(&verdict.players, out)?;
        }
        OutputFormat::Json => {
            notes(verdict).for_each(note);
            write_json(out, &verdict)?;
        }
    }
    Ok(report)
}

fn text(verdict: &Verdict) -> String {
    let mut lines = vec![verdict.summary()];
    lines.extend(chart::absence_lines(&verdict.absences));
    lines.extend(notes(verdict).map(|note| format!("note: {note}")));
    lines.join("\n")
}

/// The verdict's notes, each with the option that would settle it.
fn notes(verdict: &Verdict) -> impl Iterator<Item = String> {
    let late_start = verdict.first_difference.as_ref().and_then(|difference| difference.late_start);
    let advised = verdict.notes.iter().map(|note| match note {
        Note::FromLog(_) if !verdict.is_seed_declared() => {
            format!("{note}; pass the seed declared before play, with --seed")
        }
        Note::FromLog(parts) if parts.contains(&Part::Roster) => {
            format!("{note}; pass what was declared, with --session or with --roster and --format")
        }
        Note::FromLog(_) => format!("{note}; if you kept your own copy, pass it with --session"),
        _ => note.to_string(),
    });
    late_start
        .map(|from| format!("if the log starts late, pass --from {from}"))
        .into_iter()
        .chain(advised)
}
