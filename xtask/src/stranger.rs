//! A stranger's first program: the example in a crate's README, as a project of its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xtask::code_blocks;

/// Writes the project in a new folder inside `parent`, and gives that folder. `source` says where
/// Cargo gets the crate, such as `git = "…"`.
pub fn project(parent: &Path, name: &str, readme: &Path, source: &str) -> Result<PathBuf> {
    let example = code_blocks(&fs::read_to_string(readme)?, "rust").into_iter().next();
    let (_, mut code) = example.with_context(|| format!("{name}'s README has no example"))?;
    if !code.contains("fn main(") {
        code = format!("fn main() {{\n{code}}}\n");
    }

    let project = TempDir::new_in(parent)?.keep();
    fs::create_dir(project.join("src"))?;
    let randomness = if code.contains("getrandom::") { "getrandom = \"0.4\"\n" } else { "" };
    fs::write(project.join("src/main.rs"), code)?;
    let manifest = format!(
        "[package]\nname = \"stranger\"\nedition = \"2024\"\n\n\
         [dependencies]\n{name} = {{ {source} }}\n{randomness}"
    );
    fs::write(project.join("Cargo.toml"), manifest)?;
    Ok(project)
}
