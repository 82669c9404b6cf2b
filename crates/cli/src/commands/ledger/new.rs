//! `evenhand ledger new`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use evenhand_ledger::{Keeper, Ledger, Opening};

use super::key;
use super::report::Report;
use crate::commands::Outcome;
use crate::output::Output;
use crate::store::{self, Access};

const EXAMPLES: &str = "\
Examples:
  evenhand ledger new game.jsonl --title Friday --as Ana --key ana.key
  evenhand ledger new game.jsonl --title Duel --as Ana --key ana.key --keeper Bo=PUBLIC_KEY
  evenhand ledger new raffle.jsonl --title 'Spring fair' --beacon";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to make. It is never overwritten
    file: PathBuf,
    /// What the ledger is called
    #[arg(long, value_name = "TEXT")]
    title: String,
    /// Your name, to be the first keeper
    #[arg(long = "as", value_name = "NAME", requires = "key")]
    own_name: Option<String>,
    /// Your key, which is made if it does not exist
    #[arg(short, long, value_name = "KEYFILE", requires = "own_name")]
    key: Option<PathBuf>,
    /// A keeper, with the public key that `ledger key` printed for them. Repeat it for each
    #[arg(long = "keeper", value_name = "NAME=KEY")]
    keepers: Vec<String>,
    /// Have the public beacon drand sign every draw
    #[arg(long)]
    beacon: bool,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let (mut keepers, mut new_key) = (Vec::new(), None);
    if let Some((name, path)) = args.own_name.zip(args.key) {
        let key = if path.exists() { key::open(&path)? } else { key::generate()? };
        keepers.push(key.keeper(keeper_name(&name)?).with_context(|| path.display().to_string())?);
        // A new key is saved only after the checks below, and not if the ledger's name is taken.
        new_key = (!path.exists() && !args.file.exists()).then_some((path, key));
    }
    for (place, text) in (1..).zip(&args.keepers) {
        keepers.push(keeper(text).with_context(|| format!("--keeper number {place}"))?);
    }
    let is_signed = args.beacon || !keepers.is_empty();
    ensure!(is_signed, "somebody must sign: give --as with --key, or --keeper, or --beacon");
    let ledger = Ledger::new(Opening { title: args.title, keepers, beacon: args.beacon })?;
    if let Some((path, key)) = new_key {
        key::create(&path, &key)?;
    }
    store::create(&args.file, ledger.text().as_bytes(), Access::Usual)?;
    let report = Report::new(&ledger, &[], ledger.lines_from(0));
    report.print(Some(&ledger.opening().to_string()), args.json, out)
}

/// No error quotes the text, in case it holds the wrong half of a key.
fn keeper(text: &str) -> Result<Keeper> {
    let (name, key) = text.rsplit_once('=').context("it must be NAME=KEY")?;
    Ok(Keeper { name: keeper_name(name)?.to_owned(), key: key.trim().parse()? })
}

fn keeper_name(name: &str) -> Result<&str> {
    ensure!(!name.trim().is_empty(), "a keeper's name is empty");
    Ok(name)
}
