//! `cargo xtask features`: each library on its own, and what it must do without.
//!
//! Every check of an absence is also run on a package that must fail it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, Package, cargo};
use crate::workspace_root;

/// The features of the `no_std` crates that are documented as needing `std`.
const NEED_STD: [&str; 2] = ["simd", "system-rng"];

const ALL: &str = "--all-features";

pub fn run() -> Result<()> {
    let packages = Package::all()?;
    for package in packages.iter().filter(|package| package.is_library()) {
        lint_each_feature(package)?;
    }

    let with_alloc = Sysroot::without("std", &["core", "compiler_builtins", "alloc"])?;
    with_alloc.builds("evenhand-dice", &packages)?;
    with_alloc.builds("evenhand-caller", &packages)?;
    with_alloc.refuses("evenhand-vectors")?;

    let core_only = Sysroot::without("alloc", &["core", "compiler_builtins"])?;
    core_only.builds("evenhand-prng", &packages)?;
    core_only.refuses("evenhand-caller")?;

    for heavy in ["evenhand-dice", "clap"] {
        keeps_out("evenhand-caller", heavy, "evenhand")?;
    }
    needs_feature("evenhand-caller", "serde_json")?;
    keeps_out("evenhand-dice", "evenhand-caller", "evenhand")?;
    keeps_out("evenhand-records", "clap", "evenhand")?;
    keeps_out("evenhand-ledger", "evenhand-records", "evenhand")?;
    needs_feature("evenhand-dice", "num-bigint")?;
    needs_feature("evenhand-prng", "pulp")?;
    // prng's `simd` feature is its dependency on pulp.
    keeps_out("evenhand-dice", "pulp", "evenhand-prng")?;
    keeps_out("evenhand-caller", "pulp", "evenhand-prng")
}

fn lint_each_feature(Package { name, features, .. }: &Package) -> Result<()> {
    let alone = features.keys().map(|name| format!("--no-default-features --features {name}"));
    let choices =
        ["--no-default-features", "--all-features", "--no-default-features --all-targets"];
    for choice in alone.chain(choices.map(String::from)) {
        cargo::run(&mut cargo(&format!("clippy --locked -p {name} {choice} -- -D warnings")))?;
        println!("{name} builds with {choice}");
    }
    Ok(())
}

/// A copy of the toolchain's libraries with some left out, as on a bare-metal target. No crate can
/// use those, however deep among the dependencies it is.
struct Sysroot {
    folder: PathBuf,
    target: String,
    missing: &'static str,
}

impl Sysroot {
    fn without(missing: &'static str, kept: &[&str]) -> Result<Self> {
        let print = |what| cargo::run(Command::new("rustc").args(["--print", what]));
        let target = print("host-tuple")?.trim().to_owned();
        let folder = workspace_root().join("target").join(format!("without-{missing}"));
        let libraries = folder.join("lib/rustlib").join(&target).join("lib");
        if libraries.exists() {
            fs::remove_dir_all(&libraries)?;
        }
        fs::create_dir_all(&libraries)?;
        for file in Path::new(print("target-libdir")?.trim()).read_dir()? {
            let file = file?;
            let name = file.file_name();
            if kept.iter().any(|kept| name.to_string_lossy().starts_with(&format!("lib{kept}-"))) {
                fs::copy(file.path(), libraries.join(name))?;
            }
        }
        Ok(Self { folder, target, missing })
    }

    fn check(&self, package: &str, features: &str) -> Command {
        // With `--target`, build scripts and macros keep the whole toolchain.
        let target = &self.target;
        let mut check = cargo(&format!("check --locked -p {package} {features} --target {target}"));
        check.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", self.folder.display()));
        check
    }

    fn builds(&self, package: &str, packages: &[Package]) -> Result<()> {
        let own = packages.iter().filter(|it| it.name == package).flat_map(|it| it.features.keys());
        let own: Vec<_> = own.map(String::as_str).filter(|name| !NEED_STD.contains(name)).collect();
        for features in ["--no-default-features", &format!("--features={}", own.join(","))] {
            cargo::run(&mut self.check(package, features))?;
            println!("{package} needs no {} with {features}", self.missing);
        }
        Ok(())
    }

    fn refuses(&self, package: &str) -> Result<()> {
        let missing = self.missing;
        let messages = self.check(package, "--no-default-features").output()?.stderr;
        let messages = String::from_utf8_lossy(&messages);
        ensure!(
            messages.contains(&format!("can't find crate for `{missing}`")),
            "{package} needs {missing}, but the check did not notice:\n{messages}"
        );
        Ok(())
    }
}

fn keeps_out(package: &str, dependency: &str, known_user: &str) -> Result<()> {
    ensure!(pulls_in(known_user, ALL, dependency)?, "{known_user} no longer shows {dependency}");
    ensure!(!pulls_in(package, ALL, dependency)?, "{package} pulls in {dependency}");
    println!("{package} does not pull in {dependency}");
    Ok(())
}

fn needs_feature(package: &str, dependency: &str) -> Result<()> {
    ensure!(pulls_in(package, ALL, dependency)?, "{package} no longer shows {dependency}");
    let is_always_there = pulls_in(package, "--no-default-features", dependency)?;
    ensure!(!is_always_there, "{package} pulls in {dependency} with no feature");
    println!("{package} pulls in {dependency} only with a feature");
    Ok(())
}

fn pulls_in(package: &str, features: &str, dependency: &str) -> Result<bool> {
    let tree = format!("tree --locked -p {package} {features} --edges no-dev --prefix none");
    let tree = cargo::run(&mut cargo(&tree))?;
    Ok(tree.lines().any(|line| line.split(' ').next() == Some(dependency)))
}
