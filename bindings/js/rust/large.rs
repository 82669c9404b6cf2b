//! The module behind all that `evenhand/full` adds to dice and calls. Its results are JSON.

mod calls;
mod chat;
mod dice;
mod files;
mod key;
mod ledger;
mod lists;
mod odds;
mod progress;
mod tables;

use serde::Serialize;

use crate::Refused;

/// JSON, or an exception.
type Json = Result<String, Refused>;

fn json(value: &impl Serialize) -> Json {
    Ok(serde_json::to_string(value).expect("results have only text for keys"))
}
