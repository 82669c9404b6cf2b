//! Notation, as both modules read it.

use evenhand_api::{Indexes, Reading, Result};
use evenhand_dice::Dice;
use wasm_bindgen::JsValue;

use crate::optional_argument;

/// Reads notation with the `DiceOptions` of TypeScript.
pub fn read_dice(text: &str, options: JsValue) -> Result<Dice> {
    optional_argument::<Reading>("options", options)?.dice(text, Indexes::Utf16)
}
