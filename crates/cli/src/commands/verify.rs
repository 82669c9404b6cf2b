//! `evenhand verify`: the audits.

mod calls;
mod ledger;
mod port;
mod rolls;

use std::path::Path;

use anyhow::Result;
use evenhand_api::{Audit, Report};

use super::Outcome;
use super::call::declaration::option_error;
use super::ledger::progress;
use crate::input;
use crate::output::Output;

/// Calls set aside are kept in memory up to this size, and beyond it in a temporary file.
const SPOOL_MEMORY: usize = 4 << 20;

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
    let report = match command {
        Command::Calls(args) => calls::run(args, out),
        Command::Rolls(args) => rolls::run(args, out),
        Command::Ledger(args) => ledger::run(args, out),
        Command::Port(args) => port::run(args, out),
    }?;
    Ok(if report.outcome().passes() { Outcome::Done } else { Outcome::Refused })
}

/// Runs an audit. An error names the options that would mend it, or else the file.
fn audit(audit: Audit, file: &Path) -> Result<Report> {
    let spool = tempfile::spooled_tempfile(SPOOL_MEMORY);
    audit.run(input::open_bytes(file)?, spool, progress::bar()).map_err(|error: anyhow::Error| {
        let in_options = error.downcast_ref().and_then(option_error);
        in_options.unwrap_or_else(|| error.context(input::name(file)))
    })
}
