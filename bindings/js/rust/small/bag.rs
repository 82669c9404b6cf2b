//! Bags. JavaScript holds the items, and the places of those that are left.

use evenhand_api::ShuffleBag;
use serde::de::IgnoredAny;
use wasm_bindgen::prelude::*;

use crate::{Refused, argument};

/// What is left in a full bag of so many items.
#[wasm_bindgen(js_name = fullBag)]
pub fn full_bag(count: usize) -> Result<Vec<u32>, Refused> {
    Ok(ShuffleBag::new(vec![(); count])?.left().to_vec())
}

/// What is left in a saved bag.
#[wasm_bindgen(js_name = resumeBag)]
pub fn resume_bag(saved: JsValue) -> Result<Vec<u32>, Refused> {
    Ok(argument::<ShuffleBag<IgnoredAny>>("saved bag", saved)?.left().to_vec())
}
