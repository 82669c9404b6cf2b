//! Sessions, logs and saved circles. JavaScript holds a saved circle as its file.

use evenhand_api::{CircleState, Result, Step, Undone, written};
use evenhand_records::calls::SavedCircle;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Json, json, progress};
use crate::{Refused, Stretch, argument};

#[wasm_bindgen(js_name = readSession)]
pub fn read_session(file: &[u8]) -> Json {
    json(&evenhand_api::read_session(file)?)
}

#[wasm_bindgen(js_name = exportCalls)]
pub fn export_calls(
    session: JsValue,
    format: JsValue,
    options: JsValue,
) -> Result<String, Refused> {
    let (format, stretch): (_, Stretch) =
        (argument("format", format)?, argument("options", options)?);
    let session = argument("session", session)?;
    Ok(evenhand_api::export_calls(session, stretch.first(), stretch.count, format)?)
}

fn file_of(circle: &SavedCircle) -> String {
    written(|out| circle.write(out))
}

#[wasm_bindgen(js_name = newCircle)]
pub fn new_circle(session: JsValue) -> Result<String, Refused> {
    Ok(file_of(&SavedCircle::new(argument("session", session)?)?))
}

#[wasm_bindgen(js_name = readCircle)]
pub fn read_circle(file: &[u8]) -> Result<String, Refused> {
    Ok(file_of(&evenhand_api::read_circle(file, &mut progress::report)?))
}

#[wasm_bindgen(js_name = circleState)]
pub fn circle_state(file: &str) -> Json {
    json(&CircleState::of(&SavedCircle::read(file.as_bytes())?))
}

/// Changes a circle, and gives the result and the new file.
fn change<T: Serialize>(file: &str, work: impl FnOnce(&mut SavedCircle) -> Result<T>) -> Json {
    let mut circle = SavedCircle::read(file.as_bytes())?;
    let result = work(&mut circle)?;
    json(&(result, file_of(&circle)))
}

#[wasm_bindgen(js_name = nextInCircle)]
pub fn next_in_circle(file: &str, options: JsValue) -> Json {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        count: Option<u64>,
        #[serde(default)]
        away: Vec<String>,
        date: Option<String>,
    }
    let Options { count, away, date } = argument("options", options)?;
    change(file, |circle| {
        Ok(Step::from(circle.next(count.unwrap_or(1), &away, date.as_deref())?))
    })
}

#[wasm_bindgen(js_name = changeCircle)]
pub fn change_circle(file: &str, names: JsValue, joins: bool) -> Json {
    let names: Vec<String> = argument("names", names)?;
    change(file, |circle| Ok(if joins { circle.join(&names) } else { circle.leave(&names) }?))
}

#[wasm_bindgen(js_name = undoInCircle)]
pub fn undo_in_circle(file: &str) -> Json {
    change(file, |circle| Ok(Undone::from(circle.undo()?)))
}
