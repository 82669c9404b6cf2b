//! The `onProgress` of the call that is running.

use std::ops::ControlFlow;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../large/module.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64) -> bool;
}

/// Reports the share of the work that is done, and tells whether to go on.
pub fn report(share: f64) -> ControlFlow<()> {
    if report_progress(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
