//! `evenhand verify ledger`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use evenhand_ledger::{Hash, limits, verify_lazily};
use evenhand_records::text::write_json;

use crate::commands::Outcome;
use crate::commands::ledger::progress;
use crate::input;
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

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    // A second hash must not silently take the place of the first.
    ensure!(args.includes.len() <= 1, "give --includes once, with the latest hash");
    let text = input::read_to_string(&args.file, limits::TEXT_MIB)?;
    let verdict = verify_lazily(text, args.includes.first().copied(), progress::bar());
    let verdict = verdict.with_context(|| input::name(&args.file))?;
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
    Ok(if verdict.ok { Outcome::Done } else { Outcome::Refused })
}
