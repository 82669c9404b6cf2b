//! Running cargo and other programs, and what cargo says of the workspace.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::workspace_root;

/// A quiet cargo at the top of the checkout. `words` are split at spaces.
pub fn cargo(words: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command
        .current_dir(workspace_root())
        .env("CARGO_TERM_QUIET", "true")
        .args(words.split_whitespace());
    command
}

/// Runs a command that must succeed, and gives its standard output.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A package that we publish.
#[derive(Debug, Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub manifest_path: PathBuf,
    pub features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
    publish: Option<Vec<String>>,
}

#[derive(Debug, Deserialize)]
struct Target {
    kind: Vec<String>,
}

impl Package {
    pub fn all() -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Metadata {
            packages: Vec<Package>,
        }
        let metadata = run(&mut cargo("metadata --no-deps --format-version 1"))?;
        let Metadata { mut packages } = serde_json::from_str(&metadata)?;
        packages.retain(|package| package.publish.is_none());
        ensure!(packages.iter().any(Self::is_library), "cargo lists no library to publish");
        Ok(packages)
    }

    pub fn is_library(&self) -> bool {
        self.targets.iter().any(|target| target.kind == ["lib"])
    }
}
