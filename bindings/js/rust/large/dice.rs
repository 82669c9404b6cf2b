//! What dice and rolls hold.

use evenhand_api::{Details, DiceInfo, Error, Indexes};
use evenhand_dice::{Dice, Roll, Template};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Json, json};
use crate::{argument, draw, read_dice};

/// The fields of a roll from which all the others follow.
#[derive(Serialize)]
pub struct PlainRoll<'a> {
    notation: &'a Dice,
    total: i64,
    faces: Vec<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<&'a [bool]>,
}

impl<'a> From<&'a Roll> for PlainRoll<'a> {
    fn from(roll: &'a Roll) -> Self {
        let faces = roll.faces().collect();
        Self { notation: roll.dice(), total: roll.total(), faces, held: roll.held() }
    }
}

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
pub fn names_in(text: &str) -> Json {
    let template: Template =
        text.parse().map_err(|error| Error::notation(&error, text, Indexes::Utf16))?;
    json(&Vec::from_iter(template.names()))
}
