//! Exports of rolls, and the check of any file.

use evenhand_api::HistoryEntry;
use wasm_bindgen::prelude::*;

use super::{Json, json, progress};
use crate::{Refused, argument};

#[wasm_bindgen(js_name = exportRolls)]
pub fn export_rolls(history: JsValue, format: JsValue) -> Result<String, Refused> {
    let history: Vec<HistoryEntry> = argument("history", history)?;
    Ok(evenhand_api::export_rolls(&history, argument("format", format)?)?)
}

#[wasm_bindgen]
pub fn check(file: &[u8], options: JsValue) -> Json {
    json(&evenhand_api::check(file, argument("options", options)?, &mut progress::report)?)
}
