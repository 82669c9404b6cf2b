//! `evenhand verify`: the audits.

mod calls;
mod ledger;
mod port;
mod rolls;

use anyhow::Result;

use super::Outcome;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Check a log of calls against its seed and roster
    Calls(calls::Args),
    /// Throw an export of rolls again from its seeds, and compare every face
    Rolls(rolls::Args),
    /// Check every signature of a ledger, and recompute its draws
    Ledger(ledger::Args),
    /// Recompute a conformance file that a port produced
    Port(port::Args),
}

pub fn run(command: Command, out: &mut Output) -> Result<Outcome> {
    out.outlive_reader();
    match command {
        Command::Calls(args) => calls::run(args, out),
        Command::Rolls(args) => rolls::run(args, out),
        Command::Ledger(args) => ledger::run(args, out),
        Command::Port(args) => port::run(args, out),
    }
}
