//! The Swift package, with this system's static library inside it. Packing it needs no Swift.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::{archive, copy, copy_licences, uniffi, version};

const LIBRARY: &str = "libevenhand_uniffi.a";

pub fn run(folder: &Path) -> Result<PathBuf> {
    let scratch = TempDir::new()?;
    let libraries = uniffi::generate("swift", scratch.path())?;

    let package = scratch.path().join("Evenhand");
    copy(&uniffi::source("swift/package"), &package)?;
    for (module, file) in [("Evenhand", "Evenhand.swift"), ("EvenhandFFI", "EvenhandFFI.h")] {
        fs::rename(scratch.path().join(file), package.join("Sources").join(module).join(file))?;
    }
    fs::create_dir(package.join("lib"))?;
    fs::copy(libraries.join(LIBRARY), package.join("lib").join(LIBRARY))?;
    copy_licences(&package)?;

    archive(&package, folder.join(format!("evenhand-swift-{}.tar.gz", version()?)))
}
