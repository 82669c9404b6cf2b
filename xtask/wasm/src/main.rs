//! Generates and checks the vectors inside WebAssembly, for `cargo xtask wasm`.
//!
//! The target has no output, and exporting a function takes `unsafe`. So `main` leaves its answer
//! in memory, behind a mark, for the host to find.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::panic;

use evenhand_vectors::{check, generate};

fn main() {
    panic::set_hook(Box::new(|panic| answer(Err(panic.to_string()))));
    let files = generate();
    for file in &files {
        let report = check(file.text()).unwrap();
        assert!(report.ok(), "{}: {report}", file.name());
    }
    answer(Ok(files.iter().map(|file| (file.name(), file.text())).collect()));
}

fn answer(files: Result<BTreeMap<&str, &str>, String>) {
    let json = serde_json::to_string(&files).unwrap();
    black_box([include_str!("../mark.txt"), &json, "\0"].concat().leak());
}
