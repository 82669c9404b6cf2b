//! `cargo xtask weigh`: what each crate adds to a stranger's build.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cargo::{self, Package, cargo};
use crate::{stranger, workspace_root};

pub fn run() -> Result<()> {
    let scratch = TempDir::new()?;
    println!("| Crate | Crates built | Build | Program |\n| --- | ---: | ---: | ---: |");
    for package in Package::all()? {
        let (name, folder) = (&package.name, package.manifest_path.parent().context("no folder")?);
        let figures = if package.is_library() {
            let (readme, source) = (folder.join("README.md"), format!("path = {folder:?}"));
            let project = stranger::project(scratch.path(), name, &readme, &source)?;
            // The same versions of dependencies as everywhere else.
            fs::copy(workspace_root().join("Cargo.lock"), project.join("Cargo.lock"))?;
            weigh(&project, "stranger")?
        } else {
            weigh(folder, name)?
        };
        println!("| `{name}` | {figures} |");
    }
    Ok(())
}

/// Builds a project from nothing, and gives the cells of its row.
fn weigh(project: &Path, program: &str) -> Result<String> {
    let target = TempDir::new()?;
    let in_project = |words| {
        let mut command = cargo(words);
        command.current_dir(project).env("CARGO_TARGET_DIR", target.path());
        command.env("CARGO_PROFILE_RELEASE_LTO", "thin");
        cargo::run(command.env("CARGO_PROFILE_RELEASE_STRIP", "true"))
    };
    in_project("fetch")?;
    let tree = in_project("tree --edges no-dev --prefix none --no-dedupe")?;
    let crates = BTreeSet::from_iter(tree.lines().filter(|line| !line.starts_with("stranger")));

    let start = Instant::now();
    in_project("build --release")?;
    let seconds = start.elapsed().as_secs_f64();
    let built = target.path().join(format!("release/{program}{EXE_SUFFIX}"));
    let kilobytes = fs::metadata(built)?.len() / 1000;
    Ok(format!("{} | {seconds:.0} s | {kilobytes} kB", crates.len()))
}
