//! `evenhand verify ledger`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use evenhand_api::{Audit, Report};
use evenhand_ledger::Hash;
use evenhand_records::text::write_json;

use crate::output::Output;

const EXAMPLES: &str = "\
Pass the latest hash from the place where the asks were published. Without one, a check shows only
that the file is consistent.

Example:
  evenhand verify ledger game.jsonl --includes HASH";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The ledger; - for standard input
    file: PathBuf,
    /// The latest hash that was published. It must cover every draw
    #[arg(long, value_name = "HASH")]
    includes: Vec<Hash>,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Report> {
    // A second hash must not silently take the place of the first.
    ensure!(args.includes.len() <= 1, "give --includes once, with the latest hash");
    let report = super::audit(Audit::Ledger(args.includes.first().copied()), &args.file)?;
    let Report::Ledger(verdict) = &report else {
        unreachable!("an audit reports on its own sort of file")
    };
    if args.json {
        write_json(out, &verdict)?;
    } else {
        writeln!(out, "{verdict}")?;
        if verdict.ok && verdict.consistency_only {
            writeln!(out, "To compare a published hash, pass it with --includes.")?;
        } else if verdict.opening.is_none() {
            writeln!(out, "To make a ledger from posts or emails, use `evenhand ledger add`.")?;
        }
    }
    Ok(report)
}
