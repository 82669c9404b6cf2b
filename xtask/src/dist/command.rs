//! `cargo xtask dist command`: the command for this system, in an archive with its licences.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::{archive, copy, copy_licences, version};
use crate::cargo::{self, cargo};
use crate::workspace_root;

pub fn run(folder: &Path) -> Result<PathBuf> {
    cargo::run(&mut cargo("build --release --locked --target-dir target --package evenhand"))?;

    let scratch = TempDir::new()?;
    let name = format!("evenhand-{}-{OS}-{ARCH}", version()?);
    let package = scratch.path().join(&name);
    let program = format!("evenhand{EXE_SUFFIX}");
    fs::create_dir(&package)?;
    copy(&workspace_root().join("target/release").join(&program), &package.join(&program))?;
    copy_licences(&package)?;
    archive(&package, folder.join(format!("{name}.tar.gz")))
}
