//! `cargo xtask dist js`: the npm package.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::{Build, copy, copy_licences, version};
use crate::cargo::{self, cargo};
use crate::workspace_root;

const TARGET: &str = "wasm32-unknown-unknown";
const MANIFEST: &str = "--manifest-path bindings/js/Cargo.toml";
const GENERATED: &str = "src/generated";

/// In order of name, the copies of a generic function lie together, where gzip finds them alike.
const WASM_OPT: &str = "-Os --reorder-functions-by-name --strip-debug";

/// Builds the package in target/js, where it stays unpacked, and gives the path of its archive.
pub fn run(build: &Build) -> Result<PathBuf> {
    let package = workspace_root().join("target/js");
    prepare(&package)?;
    for name in ["small", "large"] {
        add_module(&package, name, &compile_module(name, build)?)?;
    }
    bundle(&package)?;
    let mut archive = npm_command(&package, "pack --pack-destination");
    Ok(build.folder.join(cargo::run(archive.arg(&build.folder))?.trim()))
}

/// Builds the package with one module that does the work of both, for an app that always loads
/// both. Two would each hold the parser and the rolling engine.
pub fn with_one_module(package: &Path, build: &Build) -> Result<()> {
    prepare(package)?;
    add_module(package, "large", &compile_module("small,large", build)?)?;
    // Each half still runs an instance of its own, and the glue is what holds an instance.
    let generated = package.join(GENERATED);
    copy(&generated.join("large.js"), &generated.join("small.js"))?;
    copy(&generated.join("large.d.ts"), &generated.join("small.d.ts"))?;
    bundle(package)
}

/// Makes a fresh folder with the package's sources and tools.
fn prepare(package: &Path) -> Result<()> {
    copy_sources(package)?;
    cargo::run(&mut cargo(&format!("fetch {MANIFEST}")))?;
    npm(package, "ci --ignore-scripts")
}

/// Writes a compiled module and its glue among the package's sources.
fn add_module(package: &Path, name: &str, module: &Path) -> Result<()> {
    let mut bindgen = cargo(&format!("run {MANIFEST} --target-dir target --package bindgen"));
    cargo::run(bindgen.arg(module).arg(name).arg(package.join(GENERATED)))?;
    let file = format!("{GENERATED}/{name}_bg.wasm");
    npm(package, &format!("exec --no -- wasm-opt {file} {WASM_OPT} --output {file}"))
}

fn bundle(package: &Path) -> Result<()> {
    let mut schema = cargo("run --package evenhand-api --features schema --example schema");
    fs::write(package.join(GENERATED).join("schema.json"), cargo::run(&mut schema)?)?;
    npm(package, "run build")?;
    npm(package, "pkg delete scripts devDependencies")?;
    npm(package, &format!("pkg set version={}", version()?))
}

/// Runs npm in a folder. `words` are split at spaces.
pub fn npm(folder: &Path, words: &str) -> Result<()> {
    // The compiler and the linter report faults on standard output.
    cargo::run(npm_command(folder, words).stdout(std::io::stderr())).map(drop)
}

fn npm_command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(folder).args(["--loglevel=error", "--no-audit", "--no-fund"]);
    command.args(words.split_whitespace());
    command
}

fn copy_sources(package: &Path) -> Result<()> {
    let sources = workspace_root().join("bindings/js");
    if package.exists() {
        fs::remove_dir_all(package)?;
    }
    fs::create_dir_all(package)?;
    for name in [
        "README.md",
        "generate-types.js",
        "rolldown.config.js",
        "package.json",
        "package-lock.json",
        "src",
        "tsconfig.json",
    ] {
        copy(&sources.join(name), &package.join(name))?;
    }
    copy_licences(package)
}

/// Compiles the WebAssembly module that some features select, and gives its path.
fn compile_module(features: &str, build: &Build) -> Result<PathBuf> {
    let built = workspace_root().join("target/js-rust");
    let mut compile = cargo(&format!("build {MANIFEST} --release --target {TARGET}"));
    compile.args(["--features", features]);
    compile.env("CARGO_TARGET_DIR", &built).env("CARGO_ENCODED_RUSTFLAGS", path_remapping());
    compile.envs(build.rustc.iter().map(|rustc| ("RUSTC", rustc)));
    cargo::run(&mut compile).with_context(|| {
        format!("the package needs the {TARGET} target: add it with rustup, or give --rustc")
    })?;
    Ok(built.join(TARGET).join("release/evenhand_js.wasm"))
}

/// Flags that keep the builder's folders out of the package, where panics would name them.
fn path_remapping() -> String {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let registries = cargo_home.and_then(|home| fs::read_dir(home.join("registry/src")).ok());
    let registries = registries.into_iter().flatten().flatten().map(|entry| entry.path());
    let flags = registries.chain([workspace_root().to_owned()]);
    let flags: Vec<_> =
        flags.map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect();
    flags.join("\x1f")
}
