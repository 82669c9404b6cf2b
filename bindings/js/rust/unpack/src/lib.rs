//! Unpacks the other two modules. LZMA makes them a fifth smaller than a server's gzip would, and
//! dice and calls do not fit their limit of size without it.

#[cfg(not(target_family = "wasm"))]
use std::io::Read;

use lzma_rust2::LzmaReader;
#[cfg(target_family = "wasm")]
use lzma_rust2::Read;
use wasm_bindgen::prelude::*;

/// The standard allocator would be a quarter of this module.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Unpacks what `pack` wrote. `dictionary` is the module that it was packed against, or is empty.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    let (lc, lp, pb, dict_size) = include!("settings.rs");
    let (length, stream) = packed.split_first_chunk()?;
    let length = u32::from_le_bytes(*length);
    let dictionary = Some(dictionary).filter(|bytes| !bytes.is_empty());
    let mut reader =
        LzmaReader::new(stream, length.into(), lc, lp, pb, dict_size, dictionary).ok()?;
    let mut module = vec![0; length as usize];
    reader.read_exact(&mut module).ok()?;
    Some(module)
}
