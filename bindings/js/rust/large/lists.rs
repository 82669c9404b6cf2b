//! Lists of people, and draws from them.

use evenhand_api::Drawing;
use wasm_bindgen::prelude::*;

use super::{Json, json};
use crate::{argument, optional_argument};

#[wasm_bindgen(js_name = readList)]
pub fn read_list(file: &[u8], options: JsValue) -> Json {
    json(&evenhand_api::read_list(file, optional_argument("options", options)?)?)
}

#[wasm_bindgen(js_name = readRoster)]
pub fn read_roster(file: &[u8]) -> Json {
    json(&evenhand_api::read_roster(file)?)
}

#[wasm_bindgen]
pub fn draw(names: JsValue, options: JsValue, is_seeded: bool) -> Json {
    let names: Vec<String> = argument("names", names)?;
    let drawing: Drawing = argument("options", options)?;
    json(&crate::draw(is_seeded, |source| drawing.draw(&names, source))?)
}
