//! Exports of rolls, and the check of any file.

use boundary::{Refused, argument};
use evenhand_dice::Roll;
use evenhand_records::rolls::{Export, Occasion};
use evenhand_records::text::Destination;
use evenhand_shared::ErrorKind;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{FileFormat, Json, json, progress, try_written};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HistoryEntry {
    rolls: Vec<Roll>,
    at: i64,
    seed: Option<String>,
}

#[wasm_bindgen(js_name = exportRolls)]
pub fn export_rolls(history: JsValue, format: JsValue) -> Result<String, Refused> {
    let (history, format): (Vec<HistoryEntry>, _) =
        (argument("history", history)?, argument("format", format)?);
    let text = try_written(|out| {
        let mut export = match format {
            FileFormat::Json => Export::json(out),
            FileFormat::Csv => Export::csv(out, Destination::File)?,
        };
        for HistoryEntry { rolls, at, seed } in &history {
            export.write(Occasion { at: *at, seed: seed.as_deref() }, rolls)?;
        }
        export.finish()
    });
    Ok(text.map_err(|error| ErrorKind::Argument.because(format_args!("history: {error}")))?)
}

#[wasm_bindgen]
pub fn check(file: &[u8], options: JsValue) -> Json {
    json(&evenhand_shared::check(file, argument("options", options)?, &mut progress::report)?)
}
