//! `cargo xtask package`: the crates as a stranger gets them, from their archives and through git.
//!
//! The archives hold the working tree, but git gives the last commit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::cargo::{self, Package, cargo};
use crate::{stranger, workspace_root};

const FIELDS: [&str; 5] = ["description", "keywords", "license", "readme", "rust-version"];
const FILES: [&str; 3] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"];

pub fn run() -> Result<()> {
    let outside = Outside { folder: TempDir::new()?, packages: Package::all()? };
    let mut package = cargo("package --workspace --exclude xtask --locked --allow-dirty");
    cargo::run(package.env("CARGO_TARGET_DIR", outside.path("target")))?;
    outside.packages.iter().try_for_each(|package| outside.unpack(package))?;

    let url = format!("file://{}", workspace_root().display());
    for package in &outside.packages {
        let (name, unpacked) = (&package.name, outside.unpacked(package));
        // `cargo package` builds neither tests nor examples, which could reach outside the crate.
        let mut check = outside.cargo("check --all-targets --all-features", &unpacked);
        cargo::run(check.args(outside.patches(package)))?;
        println!("{name} builds from its archive");

        if package.is_library() {
            let source = format!("path = {unpacked:?}");
            cargo::run(outside.readme_example(package, &source)?.args(outside.patches(package)))?;
            cargo::run(&mut outside.readme_example(package, &format!("git = {url:?}"))?)?;
            println!("{name} runs its README example, from its archive and through git");
        }
    }
    outside.install(&url)
}

/// A scratch folder outside the checkout. Its builds share one target folder, which is new each
/// time: cargo takes an archive with a known version to be unchanged.
struct Outside {
    folder: TempDir,
    packages: Vec<Package>,
}

impl Outside {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn cargo(&self, words: &str, folder: &Path) -> Command {
        let mut command = cargo(words);
        command.current_dir(folder).env("CARGO_TARGET_DIR", self.path("target"));
        command
    }

    fn unpacked(&self, Package { name, version, .. }: &Package) -> PathBuf {
        self.path(&format!("{name}-{version}"))
    }

    fn unpack(&self, package: &Package) -> Result<()> {
        let Package { name, version, .. } = package;
        let archive = format!("target/package/{name}-{version}.crate");
        cargo::run(Command::new("tar").args(["-xzf", &archive]).current_dir(&self.folder))?;

        let unpacked = self.unpacked(package);
        for file in FILES {
            ensure!(unpacked.join(file).is_file(), "the archive of {name} has no {file}");
        }
        let manifest = fs::read_to_string(unpacked.join("Cargo.toml"))?;
        for field in FIELDS {
            let is_set = manifest.contains(&format!("\n{field} = "));
            ensure!(is_set, "the manifest of {name} has no {field}");
        }
        Ok(())
    }

    /// Arguments that put the other archives in the place of the registry.
    fn patches(&self, user: &Package) -> impl Iterator<Item = String> {
        let others = self.packages.iter().filter(|it| it.is_library() && it.name != user.name);
        others.map(|other| {
            format!("--config=patch.crates-io.{}.path={:?}", other.name, self.unpacked(other))
        })
    }

    /// Writes a new project that depends on this package, and gives the command that runs it.
    fn readme_example(&self, package: &Package, source: &str) -> Result<Command> {
        let readme = self.unpacked(package).join("README.md");
        let project = stranger::project(self.folder.path(), &package.name, &readme, source)?;
        Ok(self.cargo("run", &project))
    }

    fn install(&self, url: &str) -> Result<()> {
        let mut install = self.cargo("install --locked --root . evenhand", self.folder.path());
        cargo::run(install.args(["--git", url]))?;
        let mut evenhand = Command::new(self.path("bin/evenhand"));
        let line = cargo::run(evenhand.args(["roll", "2d20kh1+5", "--seed", "table"]))?;
        ensure!(line == "2d20kh1+5: 24  [19 (12)]\n", "the installed command printed {line:?}");
        println!("evenhand installs through git, and rolls");
        Ok(())
    }
}
