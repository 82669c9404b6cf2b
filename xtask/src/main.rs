//! Development tasks, run as `cargo xtask`. Each is a module with a `run`.

mod bench;
mod cargo;
mod conformance;
mod consumer;
mod dist;
mod features;
mod kotlin;
mod package;
mod stranger;
mod swift;
mod wasm;
mod weigh;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Development tasks for evenhand
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time evenhand and its peers side by side, and print a table
    Bench(bench::Args),
    /// Compare conformance/ with freshly generated vectors, and check outside files
    Conformance(conformance::Args),
    /// Build the command, the page or a package for another language into target/dist
    Dist(dist::Args),
    /// Build each library alone with each feature, and prove what it does without
    Features,
    /// Build the jar for Kotlin, and test it from outside the checkout
    Kotlin(consumer::Args),
    /// Use the crates from their archives and through git, from outside the checkout
    Package,
    /// Build the Swift package, and test it from outside the checkout
    Swift(swift::Args),
    /// Generate the vectors on WebAssembly under Node, and compare them with conformance/
    Wasm(wasm::Args),
    /// Build each crate from nothing as a stranger would, and print the time and the size
    Weigh,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Conformance(args) => conformance::run(args),
        Task::Dist(args) => dist::run(args),
        Task::Features => features::run(),
        Task::Kotlin(args) => kotlin::run(args),
        Task::Package => package::run(),
        Task::Swift(args) => swift::run(args),
        Task::Wasm(args) => wasm::run(args),
        Task::Weigh => weigh::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
