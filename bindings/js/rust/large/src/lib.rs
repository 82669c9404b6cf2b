//! The module behind all that `evenhand/full` adds to dice and calls. Its results are JSON.

mod calls;
mod chat;
mod dice;
mod ledger;
mod odds;
mod progress;
mod rolls;

use std::io;

use boundary::Refused;
use serde::{Deserialize, Serialize};

/// JSON, or an exception.
type Json = Result<String, Refused>;

fn json(value: &impl Serialize) -> Json {
    Ok(serde_json::to_string(value).expect("results have only text for keys"))
}

/// The text that `write` gives, unless it refuses what it is to write.
fn try_written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("files are written in UTF-8"))
}

/// The text of a `write` that fails only if its writer does.
fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    try_written(write).expect("memory takes any bytes")
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileFormat {
    Json,
    Csv,
}
