//! `cargo xtask wasm`: the libraries give the published vectors on 32-bit WebAssembly, under Node.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};
use evenhand_vectors::{changes, generate};

use crate::cargo::{self, cargo};
use crate::workspace_root;

const TARGET: &str = "wasm32-unknown-unknown";

/// Runs a module's `main` with no imports, and prints its memory even after a trap.
const HOST: &str = "
    const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
    const { main, memory } = new WebAssembly.Instance(module).exports;
    try { main(0, 0); } catch (trap) { console.error(trap); }
    process.stdout.write(Buffer.from(memory.buffer));";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A compiler that has the wasm32-unknown-unknown target, if the usual one does not
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let files = generate_in_wasm(args)?;
    for name in generate().iter().map(|file| file.name()) {
        let text = files.get(name).with_context(|| format!("{TARGET} gives no {name}"))?;
        let published = fs::read_to_string(workspace_root().join("conformance").join(name))?;
        if *text != published {
            changes(&published, text)?.iter().take(20).for_each(|change| println!("{change}"));
            bail!("{name} is not the same on {TARGET}");
        }
        println!("{name} is the same on {TARGET}");
    }
    Ok(())
}

fn generate_in_wasm(args: Args) -> Result<BTreeMap<String, String>> {
    let root = workspace_root();
    let (project, built) = (root.join("xtask/wasm"), root.join("target/wasm"));
    // The same versions of dependencies as everywhere else.
    fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock"))?;
    let mut build = cargo(&format!("build --target {TARGET}"));
    build.current_dir(project).env("CARGO_TARGET_DIR", &built);
    cargo::run(build.envs(args.rustc.map(|rustc| ("RUSTC", rustc))))?;

    let module = built.join(TARGET).join("debug/evenhand-wasm.wasm");
    let memory = cargo::run(Command::new("node").args(["-e", HOST]).arg(module))?;
    // The first mark is the program's own constant.
    let after_mark = memory.split(include_str!("../wasm/mark.txt")).nth(2);
    let answer = after_mark.and_then(|rest| rest.split('\0').next());
    let answer: Result<_, String> = serde_json::from_str(answer.context("no answer in memory")?)?;
    answer.map_err(|panic| anyhow!("on {TARGET}: {panic}"))
}
