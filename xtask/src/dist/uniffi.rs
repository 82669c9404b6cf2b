//! What the Kotlin and the Swift archive both start from: the native library and generated source.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cargo::{self, cargo};
use crate::workspace_root;

/// A path in the folder of the two bindings.
pub fn source(path: &str) -> PathBuf {
    workspace_root().join("bindings/uniffi").join(path)
}

/// The name of the dynamic library on this system.
pub fn dynamic_library() -> String {
    format!("{DLL_PREFIX}evenhand_uniffi{DLL_SUFFIX}")
}

/// Builds the libraries, writes the source of `language` into `folder`, and gives the folder that
/// holds the libraries.
pub fn generate(language: &str, folder: &Path) -> Result<PathBuf> {
    let target = workspace_root().join("target");
    let in_bindings = |words: &str| {
        let mut command = cargo(words);
        command.current_dir(source("")).env("CARGO_TARGET_DIR", &target);
        command
    };
    cargo::run(&mut in_bindings("build --release"))?;

    let libraries = target.join("release");
    let mut generator = in_bindings("run --package evenhand-uniffi-generator -- generate");
    generator.args(["--no-format", "--metadata-no-deps", "--language", language]);
    cargo::run(generator.arg("--out-dir").arg(folder).arg(libraries.join(dynamic_library())))?;
    Ok(libraries)
}
