//! A call and a roll through the Kotlin and Swift packages.
//!
//! These rows have no target. They show what crossing into Rust costs, and what a batch saves.

use std::process::Command;

use crate::race::Table;
use crate::worker::{Worker, Workers};

/// Each row's name and work, and then the name and the work that it is compared with.
const ROWS: [(&str, &str, &str, &str); 3] = [
    ("a call among 12 players, in batches of 1,000", "calls", "one at a time", "call"),
    ("a total of `4d6kh3`, in batches of 1,000", "totals", "one at a time", "total"),
    ("one total of `4d6kh3`", "total", "one roll with its record", "roll"),
];

pub fn race(table: &Table, workers: &Workers) {
    for (language, worker) in [("Kotlin", &workers.kotlin), ("Swift", &workers.swift)] {
        for (name, work, peer, peer_work) in ROWS {
            let name = format!("{language}: {name}");
            if table.wants(&name)
                && let Some(worker) = &**worker
            {
                table.row(&name, None, worker.entrant("", work), [worker.entrant(peer, peer_work)]);
            }
        }
    }
}

/// Builds a package with the `xtask` of its language, and starts a program on it.
pub fn start(language: &str, compiler: &str, program: &str) -> Option<Worker> {
    if Command::new(compiler).arg("-version").output().is_err() {
        eprintln!("The rows for {language} are left out, because `{compiler}` is not on the path.");
        return None;
    }
    let program = format!("xtask/peers/workers/{program}");
    Some(Worker::start(Command::new("cargo").args(["xtask", language, "--run", &program])))
}
