//! Messages, and rolls as Markdown.

use evenhand_api::{Indexes, Reading, Reply, Result};
use evenhand_dice::Roll;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Json, json, tables};
use crate::{Refused, argument, draw, optional_argument};

/// The longest message that Discord takes.
const USUAL_LENGTH: u32 = 2000;

/// The most that the Markdown may have, by the option `maxLength`.
pub fn max_length(options: JsValue) -> Result<usize> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, rename_all = "camelCase")]
    struct Options {
        max_length: Option<u32>,
    }
    let Options { max_length } = optional_argument("options", options)?;
    Ok(max_length.unwrap_or(USUAL_LENGTH) as usize)
}

#[wasm_bindgen]
pub fn markdown(roll: JsValue, options: JsValue) -> Result<String, Refused> {
    Ok(argument::<Roll>("roll", roll)?.markdown(max_length(options)?))
}

#[wasm_bindgen(js_name = rollMessage)]
pub fn roll_message(
    text: &str,
    book: Option<usize>,
    reading: JsValue,
    writing: JsValue,
    is_seeded: bool,
) -> Json {
    let length = max_length(writing)?;
    let reading: Reading = optional_argument("options", reading)?;
    let book = book.map(tables::book);
    let reply = draw(is_seeded, |source| {
        reading.reply(text, book.as_ref(), Indexes::Utf16, length, source)
    });
    json(&Reply::of(&reply?, Indexes::Utf16, length))
}
