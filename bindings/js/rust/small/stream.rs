//! New streams, shuffles and picks, and the refusals that concern streams.

use evenhand_api::Error;
use evenhand_dice::Sfc32;
use rolling::place_stream;
use wasm_bindgen::prelude::*;

use crate::{Refused, argument, draw, optional_argument};

/// Puts in place the words of a seed, which may hold a lone surrogate.
#[wasm_bindgen(js_name = seedStream)]
pub fn seed_stream(seed: &[u16]) {
    place_stream(&Sfc32::from_utf16(seed.iter().copied()));
}

/// Puts in place the words of a saved stream.
#[wasm_bindgen(js_name = resumeStream)]
pub fn resume_stream(saved: JsValue) -> Result<(), Refused> {
    place_stream(&argument("saved stream", saved)?);
    Ok(())
}

/// The places of a list of so many items, in a shuffled order.
#[wasm_bindgen]
pub fn shuffled(count: usize, is_seeded: bool) -> Result<Vec<u32>, Refused> {
    Ok(draw(is_seeded, |source| evenhand_api::shuffled(count, source))?)
}

/// A place in a list of so many items.
#[wasm_bindgen]
pub fn pick(count: usize, weights: JsValue, is_seeded: bool) -> Result<usize, Refused> {
    let weights: Option<Vec<u32>> = optional_argument("weights", weights)?;
    Ok(draw(is_seeded, |source| evenhand_api::pick(count, weights.as_deref(), source))?)
}

#[wasm_bindgen(js_name = refuseSeedAndStream)]
pub fn refuse_seed_and_stream() -> Result<(), Refused> {
    Err(Error::seed_and_stream().into())
}

#[wasm_bindgen(js_name = refuseUnseededSave)]
pub fn refuse_unseeded_save() -> Result<(), Refused> {
    Err(Error::unseeded_save().into())
}
