//! Reading dice. Rolling them is in a crate of its own.

use boundary::{Refused, optional_argument};
use evenhand_shared::{Indexes, Reading};
use wasm_bindgen::prelude::*;

/// Reads dice into a slot, and gives their written form.
#[wasm_bindgen(js_name = readDice)]
pub fn read_dice(slot: usize, text: &str, options: JsValue) -> Result<String, Refused> {
    let dice = optional_argument::<Reading>("options", options)?.dice(text, Indexes::Utf16)?;
    let written = dice.to_string();
    rolling::keep(slot, dice);
    Ok(written)
}
