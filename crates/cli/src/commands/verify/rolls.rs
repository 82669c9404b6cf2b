//! `evenhand verify rolls`.

mod csv_export;
mod json_export;
mod replay;
mod verdict;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use self::replay::Replay;
use crate::commands::Outcome;
use crate::input;
use crate::output::Output;

/// The most that one roll may take in a file. Ten thousand exploding dice take a few MiB.
const ROLL_LIMIT_MIB: usize = 64;

const EXAMPLES: &str = "\
Rolls with the same seed are thrown again, in the file's order, from one stream. Pass the seed that
was declared before play: a check against the file's own shows only that it is consistent.

Examples:
  evenhand verify rolls rolls.csv --seed table
  evenhand roll 6#4d6dl1 --seed table --json | evenhand verify rolls -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The export, JSON or CSV, from evenhand or Korokoro; - for standard input
    file: PathBuf,
    /// The seed, in place of any that the file gives
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let file_name = || input::name(&args.file);
    let (first_byte, source) = input::peek(input::open(&args.file)?).with_context(file_name)?;
    let mut replay = Replay::new(args.seed);
    match first_byte {
        None => Err(anyhow!("the file is empty")),
        Some(b'{') => json_export::read(source, &mut replay),
        Some(_) => csv_export::read(source, &mut replay),
    }
    .with_context(file_name)?;
    let verdict = replay.finish();
    verdict.write(args.json, out)?;
    Ok(if verdict.is_ok() { Outcome::Done } else { Outcome::Refused })
}
