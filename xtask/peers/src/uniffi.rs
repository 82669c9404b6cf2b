//! A call and a roll through the Kotlin and Swift packages.
//!
//! These rows have no target. They show what crossing into Rust costs, and what a batch saves.

use std::cell::LazyCell;
use std::process::Command;

use crate::race::Table;
use crate::worker::Worker;

/// Each row's name and work, and then the name and the work that it is compared with.
const ROWS: [(&str, &str, &str, &str); 3] = [
    ("a call among 12 players, in batches of 1,000", "calls", "one at a time", "call"),
    ("a total of `4d6kh3`, in batches of 1,000", "totals", "one at a time", "total"),
    ("one total of `4d6kh3`", "total", "one roll with its record", "roll"),
];

pub fn race(table: &Table) {
    race_in(table, "Kotlin", "kotlinc", "Worker.kt");
    race_in(table, "Swift", "swift", "worker.swift");
}

fn race_in(table: &Table, language: &str, compiler: &str, worker: &str) {
    // Building a package takes a while, so that waits until a row needs it.
    let worker = LazyCell::new(|| {
        if Command::new(compiler).arg("-version").output().is_err() {
            eprintln!("{language} is left out, because `{compiler}` is not on the path.");
            return None;
        }
        let (task, program) = (language.to_lowercase(), format!("xtask/peers/workers/{worker}"));
        Some(Worker::start(Command::new("cargo").args(["xtask", &task, "--run", &program])))
    });
    for (name, work, peer, peer_work) in ROWS {
        let name = format!("{language}: {name}");
        if table.wants(&name)
            && let Some(worker) = &*worker
        {
            table.row(&name, None, worker.entrant("", work), [worker.entrant(peer, peer_work)]);
        }
    }
}
