//! A roll in words.

use evenhand_dice::{Roll, Status};
use wasm_bindgen::prelude::*;

use crate::{Refused, argument};

#[wasm_bindgen(js_name = plainText)]
pub fn plain_text(roll: JsValue) -> Result<String, Refused> {
    Ok(argument::<Roll>("roll", roll)?.to_string())
}

/// The text of each kept custom die's side, in the order thrown.
#[wasm_bindgen]
pub fn words(roll: JsValue) -> Result<Vec<String>, Refused> {
    let roll: Roll = argument("roll", roll)?;
    let kept = roll.throws().filter(|throw| throw.status() == Status::Kept);
    Ok(kept.filter_map(|throw| Some(throw.side()?.text().to_owned())).collect())
}
