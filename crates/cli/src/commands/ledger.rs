//! `evenhand ledger`: draws that nobody can choose or foresee.

mod add;
mod answer;
mod ask;
mod files;
mod key;
mod new;
pub mod progress;
mod report;
mod show;
mod time;

use anyhow::{Result, anyhow};
use evenhand_ledger::{ErrorKind, Key};

use super::Outcome;
use crate::output::Output;

pub const EXAMPLES: &str = "\
You write down what you want drawn, and the signatures on those words decide the result. They come
from the ledger's keepers, the public beacon drand, or both.
The design has had no outside audit.

A game master:
  evenhand ledger new game.jsonl --title Friday --as Ana --key ana.key
  evenhand ledger ask game.jsonl --key ana.key '1d20+5 # attack'
Another player, with what was posted:
  evenhand ledger add game.jsonl post.txt
A raffle:
  evenhand ledger new raffle.jsonl --title 'Spring fair' --beacon
  evenhand ledger ask raffle.jsonl --by Ana --roster names.txt --take 3 --in 2h
  evenhand ledger answer raffle.jsonl --beacon round.json
Anyone:
  evenhand verify ledger game.jsonl --includes HASH";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Make a keeper's key, and print its public half
    Key(key::Args),
    /// Start a ledger
    New(new::Args),
    /// Ask for rolls, winners, prizes, teams or a circle
    Ask(Box<ask::Args>),
    /// Add the shares that are due: a keeper's, or the beacon's
    Answer(answer::Args),
    /// Add the lines that others posted
    Add(add::Args),
    /// List the asks and their results, or print lines to post again
    Show(show::Args),
}

pub fn run(command: Command, out: &mut Output) -> Result<Outcome> {
    match command {
        Command::Key(args) => key::run(args, out),
        Command::New(args) => new::run(args, out),
        Command::Ask(args) => ask::run(*args, out),
        Command::Answer(args) => answer::run(args, out),
        Command::Add(args) => add::run(args, out),
        Command::Show(args) => show::run(args, out),
    }
}

/// An error of the library, with the options that get past it.
fn advised(error: evenhand_ledger::Error) -> anyhow::Error {
    let cost = Key::COST_OF_ABANDONING;
    match error.kind() {
        ErrorKind::Crossed => anyhow!(
            "{error}\nWhen two asks cross, the one that was published first stands. If that is the \
             post's, run this again with --abandon, which takes yours out. If it is the ledger's, \
             add the whole thread at once, oldest post first.\n{cost}"
        ),
        ErrorKind::SignedAskMissing => anyhow!(
            "{error}\nAdd the missing lines, or use the latest copy of the ledger. Only if that ask \
             crossed with one that was published first, run `evenhand ledger answer` with \
             --abandon.\n{cost}"
        ),
        ErrorKind::Time => {
            anyhow!("{error}\nName a time with --at, or with --in, such as --in 1h.")
        }
        _ => error.into(),
    }
}
