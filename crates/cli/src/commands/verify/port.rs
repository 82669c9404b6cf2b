//! `evenhand verify port`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use evenhand_api::{Audit, Report};
use evenhand_records::text::{TableWriter, write_json};

use crate::input;
use crate::output::{FormatArgs, Output, OutputFormat};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A conformance file in our shape, Korokoro's, sey's or B-Called's; - for standard input
    file: PathBuf,
    #[command(flatten)]
    output: FormatArgs,
}

const EXAMPLES: &str = "\
Every value is recomputed from the file's own inputs. The report leads with the lowest layer that
differs, and names the bug where a known wrong port gives the same values.

Examples:
  evenhand verify port conformance/dice.json
  node my-port.js | evenhand verify port - --json";

pub fn run(args: Args, out: &mut Output) -> Result<Report> {
    let whole = super::audit(Audit::Vectors, &args.file)?;
    let Report::Vectors(report) = &whole else {
        unreachable!("an audit reports on its own sort of file")
    };
    match args.output.format() {
        OutputFormat::Text => writeln!(out, "{report}")?,
        OutputFormat::Json => write_json(out, &report)?,
        OutputFormat::Csv => write_table(report, out)?,
    }
    if report.checked() == 0 && args.output.format() == OutputFormat::Csv {
        crate::terminal::note(format_args!("{} has nothing to check", input::name(&args.file)));
    }
    Ok(whole)
}

/// A row for each difference, then for each thing skipped, then for each layer's agreeing cases.
fn write_table(report: &evenhand_vectors::Report, out: &mut Output) -> Result<()> {
    let header = ["result", "layer", "count", "case", "line", "detail", "likely_bug"];
    let destination = out.destination();
    let mut table = TableWriter::new(out, &header, destination)?;
    for found in report.differences() {
        let (layer, line) = (found.layer().to_string(), found.line().to_string());
        let bug = found.likely_bug().map(|bug| bug.to_string()).unwrap_or_default();
        table.row(&["differs", &layer, "1", found.case(), &line, found.detail(), &bug])?;
    }
    for skipped in report.skipped() {
        table.row(&["skipped", "", "1", skipped.name(), "", skipped.reason(), ""])?;
    }
    for tally in report.layers() {
        let (layer, count) = (tally.layer().to_string(), tally.agree().to_string());
        table.row(&["agrees", &layer, &count, "", "", "", ""])?;
    }
    Ok(table.flush()?)
}
