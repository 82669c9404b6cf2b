//! `cargo xtask swift`: the Swift package passes the vectors, its tests and its README's examples.

mod debian;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::consumer::{self, readme_examples, run_attached};
use crate::dist::{copy, swift, uniffi};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    consumer: consumer::Args,
    /// Use Debian 13's Swift, installing it in target/swift first (3 GB). Needs root, debootstrap
    /// and bubblewrap
    #[arg(long)]
    debian: bool,
    /// The mirror of Debian to install it from, if not debootstrap's own
    #[arg(long, value_name = "URL", requires = "debian")]
    mirror: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let program = if args.debian { debian::install(args.mirror)? } else { "swift".into() };
    let outside = TempDir::new()?;
    let project = unpack(outside.path())?;
    let swift = |task: &str| {
        let mut command = Command::new(&program);
        command.args([task, "-Xswiftc", "-warnings-as-errors"]).current_dir(&project);
        command
    };

    let main = project.join("Sources/Program/main.swift");
    if let Some(file) = &args.consumer.run {
        fs::copy(file, main).with_context(|| format!("cannot read {}", file.display()))?;
        return run_attached(swift("run").args(["--configuration", "release"]));
    }
    fs::write(main, readme_examples("swift")?)?;
    args.consumer.copy_vectors(&project)?;
    run_attached(&mut swift("run"))?;
    println!("The README's examples have passed.");
    run_attached(&mut swift("test"))
}

/// Unpacks a fresh archive beside a project that depends on it, and gives that project's folder.
fn unpack(outside: &Path) -> Result<PathBuf> {
    let archive = swift::run(outside)?;
    run_attached(Command::new("tar").arg("-xzf").arg(archive).current_dir(outside))?;
    let project = outside.join("consumer");
    copy(&uniffi::source("swift/consumer"), &project)?;
    fs::create_dir_all(project.join("Sources/Program"))?;
    Ok(project)
}
