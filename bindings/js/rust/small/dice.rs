//! Reading dice.

use evenhand_api::{BatchLimit, single};
use wasm_bindgen::prelude::*;

use super::rolling;
use crate::{Refused, argument, read_dice};

/// Reads dice into a slot, and gives their written form.
#[wasm_bindgen(js_name = openDice)]
pub fn open_dice(slot: usize, text: &str, options: JsValue) -> Result<String, Refused> {
    let dice = read_dice(text, options)?;
    let written = dice.to_string();
    rolling::keep(slot, dice);
    Ok(written)
}

/// The written form of one roll. A set is refused.
#[wasm_bindgen(js_name = readSingle)]
pub fn read_single(text: &str, options: JsValue) -> Result<String, Refused> {
    Ok(single(&read_dice(text, options)?, "rollSet")?.to_string())
}

/// Refuses a count of totals that cannot be given.
#[wasm_bindgen(js_name = admitTotals)]
pub fn admit_totals(count: JsValue) -> Result<usize, Refused> {
    Ok(BatchLimit::TOTALS.admit(argument("count", count)?)?)
}
