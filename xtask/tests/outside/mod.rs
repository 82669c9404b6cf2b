//! Other people's vectors and the corpus, which lie beside the checkout in `../shared`.
//! Tests that read them are `#[ignore]`d, and CI runs them with `--ignored`.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::path::Path;

use serde_json::Value;

pub fn text(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn json(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

/// The cases of a file with one JSON object a line. There is at least one.
pub fn cases(name: &str) -> Vec<Value> {
    let cases: Vec<_> =
        text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}
