//! Keepers' keys. JavaScript holds each in its stored form.

use evenhand_api::Result;
use evenhand_ledger::Key;
use rolling::fill_randomly;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use super::{Json, json};
use crate::{Refused, argument};

/// Reads a stored key. It takes the text so as to wipe it afterwards.
pub fn key_of(stored: String) -> Result<Key> {
    Ok(Key::from_stored(&Zeroizing::new(stored))?)
}

#[wasm_bindgen(js_name = generateKey)]
pub fn generate_key() -> Result<String, Refused> {
    let mut random = Zeroizing::new([0; 64]);
    fill_randomly(&mut *random);
    Ok(Key::from_random(&random)?.to_stored().to_string())
}

#[wasm_bindgen(js_name = readKey)]
pub fn read_key(file: Vec<u8>) -> Result<String, Refused> {
    Ok(evenhand_api::read_key(&Zeroizing::new(file))?.to_stored().to_string())
}

#[wasm_bindgen(js_name = keyInfo)]
pub fn key_info(stored: String) -> Json {
    let key = key_of(stored)?;
    json(&(key.public(), key.last_signed().map(|(ask, _)| ask)))
}

#[wasm_bindgen]
pub fn keeper(stored: String, name: JsValue) -> Json {
    json(&key_of(stored)?.keeper(&argument::<String>("name", name)?)?)
}

#[wasm_bindgen(js_name = costOfAbandoning)]
pub fn cost_of_abandoning() -> String {
    Key::COST_OF_ABANDONING.to_owned()
}
