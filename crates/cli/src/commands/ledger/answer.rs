//! `evenhand ledger answer`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use evenhand_ledger::{Added, Key};

use super::advised;
use super::files::Files;
use super::report::Report;
use crate::commands::Outcome;
use crate::output::Output;
use crate::{input, terminal};

const ROUND_LIMIT_MIB: usize = 1;

const EXAMPLES: &str = "\
Examples:
  evenhand ledger answer game.jsonl --key bo.key --dry-run
  evenhand ledger answer game.jsonl --key bo.key
  evenhand ledger answer raffle.jsonl --beacon round.json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("shares").args(["key", "rounds"]).multiple(true).required(true))]
pub struct Args {
    /// The ledger
    file: PathBuf,
    /// Sign every ask that lacks this key's share
    #[arg(short, long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
    /// A round as drand serves it; - for standard input. Repeat it for each
    #[arg(long = "beacon", value_name = "ROUNDFILE")]
    rounds: Vec<PathBuf>,
    /// Only show what the key would sign
    #[arg(long, conflicts_with_all = ["rounds", "abandon"])]
    dry_run: bool,
    /// Give up an ask that the key signed and the ledger lacks, after two asks crossed. The other
    /// keepers may know its result. Asking again then gives them another chance, with no trace in
    /// the ledger
    #[arg(long, requires = "key")]
    abandon: bool,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let rounds = args.rounds.iter().map(|path| input::read_to_string(path, ROUND_LIMIT_MIB));
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let mut files = Files::open(&args.file, args.key.as_deref())?;
    let mut added = Added::default();
    for (path, round) in args.rounds.iter().zip(rounds) {
        added.extend(files.ledger.add_round(&round).with_context(|| input::name(path))?);
    }
    let abandoned = if args.abandon { files.abandon()? } else { None };
    match files.key().filter(|_| args.dry_run) {
        Some(key) => added.asks = key.due(&files.ledger).map_err(advised)?,
        None => added.extend(files.save_and_sign()?),
    }
    if let Some(ask) = abandoned {
        let cost = Key::COST_OF_ABANDONING;
        terminal::note(format_args!("the key abandoned its ask {ask}. Tell the others. {cost}"));
    }
    let headline = if added.asks.is_empty() {
        "No share is due. `evenhand ledger show --post` prints earlier lines again."
    } else if args.dry_run {
        "The key would sign:"
    } else {
        "Added shares for:"
    };
    let report = Report::new(&files.ledger, &added.asks, added.lines);
    drop(files);
    report.print(Some(headline), args.json, out)
}
