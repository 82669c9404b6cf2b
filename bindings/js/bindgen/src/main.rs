//! `bindgen MODULE NAME FOLDER` runs wasm-bindgen on a compiled module, and writes the module and
//! its glue to the folder.
//!
//! wasm-bindgen's own command must have the crate's exact version, and takes minutes to install.
//! Its library is pinned by our lock file, and builds in a fraction of the time.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, name, folder] = &arguments[..] else { bail!("usage: bindgen MODULE NAME FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .reset_state_function(true)
        .generate(folder)
}
