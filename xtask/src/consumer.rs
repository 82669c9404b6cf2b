//! What `cargo xtask kotlin` and `cargo xtask swift` share. Each builds its archive, and uses it as
//! an app would, in a folder outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::code_blocks;

use crate::dist::uniffi;
use crate::workspace_root;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of vectors to run, besides those of the dice and the caller in conformance/
    vectors: Vec<PathBuf>,
    /// Run this program of one file, instead of the tests
    #[arg(long, value_name = "FILE", conflicts_with = "vectors")]
    pub run: Option<PathBuf>,
}

impl Args {
    /// Puts the vectors where the tests look for them: in `vectors`, under their working folder.
    pub fn copy_vectors(&self, project: &Path) -> Result<()> {
        let folder = project.join("vectors");
        fs::create_dir(&folder)?;
        let published = workspace_root().join("conformance");
        let ours = ["dice.json", "everyday.json", "caller.json"].map(|name| published.join(name));
        for (number, file) in ours.iter().chain(&self.vectors).enumerate() {
            // The number keeps files of the same name apart.
            let name = format!("{number}-{}", file.file_name().unwrap_or_default().display());
            fs::copy(file, folder.join(name))
                .with_context(|| format!("cannot read {}", file.display()))?;
        }
        Ok(())
    }
}

/// All the examples in the README of a language, one after another.
pub fn readme_examples(language: &str) -> Result<String> {
    let readme = fs::read_to_string(uniffi::source(language).join("README.md"))?;
    let examples = code_blocks(&readme, language);
    ensure!(!examples.is_empty(), "the README for {language} has no example");
    Ok(examples.into_iter().map(|(_, code)| code).collect())
}

/// Runs a command that must succeed, on our own input and output.
pub fn run_attached(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}
