//! `evenhand ledger show`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use evenhand_ledger::{Ledger, Outcome as Drawn, limits};
use evenhand_records::text::write_json;

use super::progress;
use super::report::Report;
use crate::commands::Outcome;
use crate::input;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  evenhand ledger show game.jsonl --from 12
  evenhand ledger show game.jsonl --from 12 --post
  evenhand ledger show game.jsonl --session 3 | evenhand call --session -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The ledger; - for standard input
    file: PathBuf,
    /// Start at this ask
    #[arg(long, value_name = "N")]
    from: Option<u64>,
    /// Print the lines themselves, to post them again
    #[arg(long, conflicts_with = "json")]
    post: bool,
    /// Print the session that this ask's circle got, for `call --session`
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "post"])]
    session: Option<u64>,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let text = input::read_to_string(&args.file, limits::TEXT_MIB)?;
    let ledger = Ledger::read_with(&text, None, progress::bar());
    drop(text);
    let ledger = ledger.with_context(|| input::name(&args.file))?;
    let (first, last) = (args.session.or(args.from).unwrap_or(0), ledger.asks().len() as u64);
    ensure!(first <= last, "there is no ask {first}: the ledger has {last}");
    if let Some(ask) = args.session {
        match ledger.draw(ask).map(|draw| draw.outcome) {
            Some(Drawn::Session(session)) => write_json(out, &session)?,
            Some(_) => bail!("ask {ask} is not for a circle"),
            None => bail!("ask {ask} has no result"),
        }
    } else if args.post {
        write!(out, "{}", ledger.post(&ledger.lines_from(first)))?;
    } else if args.json {
        write_json(out, &Report::new(&ledger, &Vec::from_iter(first..=last), Vec::new()))?;
    } else {
        writeln!(out, "{}", ledger.opening())?;
        let mut entries = (first..=last).filter_map(|ask| ledger.entry(ask));
        entries.try_for_each(|entry| writeln!(out, "{entry}"))?;
        write!(out, "{}", ledger.post(&[]))?;
    }
    Ok(Outcome::Done)
}
