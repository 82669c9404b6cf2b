//! `cargo xtask bench`: evenhand and its peers, side by side.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Result, ensure};

use crate::cargo::{self, cargo};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Time only the rows whose name contains this text
    #[arg(default_value = "")]
    filter: String,
    /// The seed from which some rows' shapes are drawn [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<()> {
    eprintln!("Building the command and the peers. The table then takes some minutes.");
    cargo::run(&mut cargo("build --release --locked --target-dir target --package evenhand"))?;
    let mut peers = cargo(
        "run --release --locked --target-dir target --manifest-path xtask/peers/Cargo.toml --",
    );
    peers.arg(format!("target/release/evenhand{EXE_SUFFIX}")).arg(args.filter);
    peers.args(args.seed.map(|seed| seed.to_string()));
    ensure!(peers.status()?.success(), "the benchmark failed");
    Ok(())
}
