//! Messages and Markdown.

use boundary::{Refused, argument, draw, optional_argument};
use evenhand_dice::Roll;
use evenhand_shared::{Indexes, Reading, Result};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dice::PlainRoll;
use crate::{Json, json};

/// The longest message that Discord takes.
const LENGTH: usize = 2000;

fn length_of(length: JsValue) -> Result<usize> {
    let length: Option<u32> = argument("maxLength", length)?;
    Ok(length.map_or(LENGTH, |length| length as usize))
}

#[wasm_bindgen]
pub fn markdown(roll: JsValue, length: JsValue) -> Result<String, Refused> {
    Ok(argument::<Roll>("roll", roll)?.markdown(length_of(length)?))
}

#[wasm_bindgen(js_name = rollMessage)]
pub fn roll_message(text: &str, options: JsValue, length: JsValue, is_seeded: bool) -> Json {
    #[derive(Serialize)]
    struct Part<'a> {
        span: std::ops::Range<usize>,
        rolls: Vec<PlainRoll<'a>>,
    }
    #[derive(Serialize)]
    struct Reply<'a> {
        text: String,
        markdown: String,
        parts: Vec<Part<'a>>,
    }
    let length = length_of(length)?;
    let message =
        optional_argument::<Reading>("options", options)?.message(text, Indexes::Utf16)?;
    let reply = draw(is_seeded, |source| message.roll(source));
    let parts = reply.sets().iter().zip(message.spans()).map(|(set, span)| Part {
        span: Indexes::Utf16.span(text, span.clone()),
        rolls: set.rolls().iter().map(PlainRoll::from).collect(),
    });
    json(&Reply {
        text: reply.to_string(),
        markdown: reply.markdown(length),
        parts: parts.collect(),
    })
}
