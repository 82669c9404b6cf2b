//! Development tasks, run as `cargo xtask`. Each is a module with its `Args` and its `run`.

mod conformance;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Development tasks for evenhand
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare conformance/ with freshly generated vectors, and check outside files
    Conformance(conformance::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Conformance(args) => conformance::run(args),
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
