//! What dice and rolls hold.

use evenhand_api::{Details, DiceInfo, Indexes, PlainRoll, Reading};
use evenhand_dice::Roll;
use wasm_bindgen::prelude::*;

use super::{Json, json};
use crate::{argument, draw, optional_argument, read_dice};

#[wasm_bindgen]
pub fn describe(text: &str, options: JsValue) -> Json {
    json(&DiceInfo::of(&read_dice(text, options)?))
}

#[wasm_bindgen]
pub fn details(roll: JsValue) -> Json {
    json(&Details::of(&argument("roll", roll)?))
}

#[wasm_bindgen]
pub fn reroll(roll: JsValue, held: JsValue, is_seeded: bool) -> Json {
    let hold = argument::<Roll>("roll", roll)?.hold(&argument::<Vec<bool>>("held", held)?)?;
    json(&PlainRoll::from(&draw(is_seeded, |source| hold.roll(source))))
}

#[wasm_bindgen(js_name = namesIn)]
pub fn names_in(text: &str, options: JsValue) -> Json {
    let template =
        optional_argument::<Reading>("options", options)?.template(text, Indexes::Utf16)?;
    json(&Vec::from_iter(template.names()))
}
