//! `cargo xtask dist python`: the wheel.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::Build;
use crate::{cargo, workspace_root};

const MATURIN: &str = "maturin==1.17.3";
const ZIG: &str = "ziglang==0.15.2";

/// Builds the wheel, and gives its path.
pub fn run(build: &Build) -> Result<PathBuf> {
    let target = workspace_root().join("target");
    let (tools, wheels) = (target.join("maturin"), target.join("maturin/wheels"));
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let program = |name| Command::new(tools.join(programs).join(name));

    cargo::run(Command::new(python).args(["-m", "venv"]).arg(&tools))
        .context("the wheel needs Python 3.10 or later, with its venv module")?;
    let install = |tool| cargo::run(program("python").args(["-m", "pip", "install", "-q", tool]));
    install(MATURIN)?;

    // The wheel's name depends on the platform, so it is built in a folder where it is alone.
    if wheels.exists() {
        fs::remove_dir_all(&wheels)?;
    }
    let mut maturin = program("maturin");
    maturin.current_dir(workspace_root().join("bindings/python"));
    maturin.args(["build", "--release", "--locked", "--quiet", "--out"]).arg(&wheels);
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        // Zig links against an old glibc, so the wheel also serves systems older than this one.
        install(ZIG)?;
        maturin.args(["--zig", "--compatibility", "manylinux2014"]);
        maturin.env("CARGO_ZIGBUILD_PYTHON_PATH", tools.join(programs).join("python"));
    }
    cargo::run(maturin.arg("--target-dir").arg(&target))?;

    let built = fs::read_dir(&wheels)?.next().context("maturin wrote no wheel")??;
    let wheel = build.folder.join(built.file_name());
    fs::rename(built.path(), &wheel)?;
    Ok(wheel)
}
