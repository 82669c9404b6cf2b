//! `cargo xtask dist`: the command, the page, and the archives for other languages.

mod command;
mod js;
pub mod kotlin;
mod python;
pub mod swift;
pub mod uniffi;
mod web;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, Package};
use crate::workspace_root;

#[derive(Debug, clap::Args)]
pub struct Args {
    archive: Archive,
    /// A compiler that has the wasm32-unknown-unknown target, if the usual one does not
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Archive {
    /// The command, for this system
    Command,
    /// The npm package. Needs node and npm
    Js,
    /// The page, evenhand.html. Needs node and npm
    Web,
    /// The jar for Kotlin. Needs kotlinc, a JDK and JNA
    Kotlin,
    /// The wheel for Python. Needs Python 3.10 or later
    Python,
    /// The Swift package
    Swift,
}

/// What the builder of each archive is told.
#[derive(Debug)]
pub struct Build {
    /// The compiler for WebAssembly, if it is not the usual one.
    rustc: Option<PathBuf>,
    /// Where the archive goes. It exists.
    folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    // The builders work in other folders, where a relative path would be wrong. A bare name is
    // looked up on the PATH.
    let located = |rustc: PathBuf| {
        if rustc.components().count() > 1 { path::absolute(rustc) } else { Ok(rustc) }
    };
    let rustc = args.rustc.map(located).transpose()?;
    let build = Build { rustc, folder: workspace_root().join("target/dist") };
    fs::create_dir_all(&build.folder)?;
    let archive = match args.archive {
        Archive::Command => command::run(&build.folder)?,
        Archive::Js => js::run(&build)?,
        Archive::Web => web::run(&build)?,
        Archive::Kotlin => kotlin::run(&build.folder)?,
        Archive::Python => python::run(&build)?,
        Archive::Swift => swift::run(&build.folder)?,
    };
    println!("{}", archive.display());
    Ok(())
}

/// Copies a file, or a folder with all that it holds.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return fs::copy(from, to)
            .map(drop)
            .with_context(|| format!("cannot write {}", to.display()));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

/// Packs a folder into the file `to`, a gzipped tar, and gives that path back.
fn archive(package: &Path, to: PathBuf) -> Result<PathBuf> {
    let (parent, name) = package.parent().zip(package.file_name()).context("no folder to pack")?;
    // The tar of Git for Windows would take the drive in a path for the name of a host.
    let mut tar = Command::new("tar");
    cargo::run(
        tar.args(["-czf", "-"]).arg(name).current_dir(parent).stdout(fs::File::create(&to)?),
    )?;
    Ok(to)
}

fn copy_licences(folder: &Path) -> Result<()> {
    let licences = ["LICENSE-APACHE", "LICENSE-MIT"];
    licences.iter().try_for_each(|name| copy(&workspace_root().join(name), &folder.join(name)))
}

/// The version of the crates, which the archives share.
fn version() -> Result<String> {
    Ok(Package::all()?.pop().context("cargo lists no package")?.version)
}
