//! Reads JavaScript's plain data, by way of JSON.
//!
//! serde-wasm-bindgen passes over a misspelt field, so `{ sede: "x" }` would roll with no seed.

use evenhand_api::{Error, ErrorKind, Result};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../arguments.js")]
extern "C" {
    /// The error is a string, which says why the value is not plain data.
    #[wasm_bindgen(js_name = jsonOf, catch)]
    fn json_of(value: &JsValue) -> Result<String, JsValue>;
}

/// Reads the argument that has this name.
pub fn argument<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T> {
    let json = json_of(&value);
    let json = json.map_err(|reason| refusal(name, &reason.as_string().unwrap_or_default()))?;
    serde_json::from_str(&json).map_err(|error| refusal(name, &reworded(&error)))
}

/// Reads an argument that may be left out.
pub fn optional_argument<T: DeserializeOwned + Default>(name: &str, value: JsValue) -> Result<T> {
    if value.is_undefined() { Ok(T::default()) } else { argument(name, value) }
}

fn refusal(name: &str, reason: &str) -> Error {
    ErrorKind::Argument.because(format_args!("{name}: {reason}"))
}

/// serde's message for somebody who has seen neither the JSON nor Rust's types.
fn reworded(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    let message = message.strip_suffix(&place).unwrap_or(&message);
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    let expected = match expected {
        "u32" | "u64" | "usize" => "a whole number from 0",
        "i32" | "i64" => "a whole number",
        "a sequence" => "an array",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    format!("{found}, expected {expected}")
}
