//! Messages, and rolls as text or Markdown.

use evenhand_api::{Indexes, Reading, Result};
use evenhand_dice::Roll;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::dice::PlainRoll;
use super::{Json, json};
use crate::{Refused, argument, draw, optional_argument};

/// The longest message that Discord takes.
const USUAL_LENGTH: u32 = 2000;

/// The most that the Markdown may have, by the option `maxLength`.
fn max_length(options: JsValue) -> Result<usize> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, rename_all = "camelCase")]
    struct Options {
        max_length: Option<u32>,
    }
    let Options { max_length } = optional_argument("options", options)?;
    Ok(max_length.unwrap_or(USUAL_LENGTH) as usize)
}

#[wasm_bindgen(js_name = plainText)]
pub fn plain_text(roll: JsValue) -> Result<String, Refused> {
    Ok(argument::<Roll>("roll", roll)?.to_string())
}

#[wasm_bindgen]
pub fn markdown(roll: JsValue, options: JsValue) -> Result<String, Refused> {
    Ok(argument::<Roll>("roll", roll)?.markdown(max_length(options)?))
}

#[wasm_bindgen(js_name = rollMessage)]
pub fn roll_message(text: &str, reading: JsValue, writing: JsValue, is_seeded: bool) -> Json {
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
    let length = max_length(writing)?;
    let message =
        optional_argument::<Reading>("options", reading)?.message(text, Indexes::Utf16)?;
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
