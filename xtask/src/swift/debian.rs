//! Debian 13's Swift, for a Linux that has none of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{cargo, workspace_root};

/// Swift's packages do not ask for the C and C++ headers that it needs, and `g++` brings both.
const PACKAGES: &str = "--include=swiftlang,swiftlang-dev,g++";

/// Installs a small Debian in `target/swift` unless it is there, and gives the path of a `swift`
/// that runs in it.
pub fn install(mirror: Option<String>) -> Result<PathBuf> {
    let folder = workspace_root().join("target/swift");
    let launcher = folder.join("bin/swift");
    // The launcher is written last, so an installation that was cut short starts again.
    if !launcher.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder.join("bin"))?;
        eprintln!("Installing Debian's Swift in {}.", folder.display());
        let mut debootstrap = Command::new("debootstrap");
        debootstrap.args(["--variant=minbase", PACKAGES, "trixie"]).arg(folder.join("debian"));
        cargo::run(debootstrap.args(mirror))?;
        fs::copy(workspace_root().join("xtask/src/swift/launcher.sh"), &launcher)?;
    }
    Ok(launcher)
}
