//! `evenhand roll`.

use anyhow::{Result, bail};

use crate::commands::Outcome;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut Output) -> Result<Outcome> {
    bail!("this command is not built yet")
}
