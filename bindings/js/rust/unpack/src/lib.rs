//! Unpacks the other two modules. Packed, they are a quarter smaller than gzip makes them, and
//! dice and calls do not fit their limit of size without it.

mod format;

#[cfg(not(target_family = "wasm"))]
use std::io::Read;

use lzma_rust2::LzmaReader;
#[cfg(target_family = "wasm")]
use lzma_rust2::Read;
use wasm_bindgen::prelude::*;

use self::format::{PILES, SETTINGS};

/// The standard allocator would be a quarter of this module.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Unpacks what `pack` wrote. `dictionary` is the packed module that it was packed against, if any.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    let dictionary = decompress(dictionary, None).map(|(_, bytes)| bytes);
    let (lengths, bytes) = decompress(packed, dictionary.as_deref())?;
    let mut rest = &bytes[..];
    let mut piles = lengths.map(|length| rest.split_off(..length).unwrap_or_default());
    let mut module = Vec::with_capacity(bytes.len());
    format::walk(&mut |pile| {
        let byte = *piles[pile as usize].split_off_first()?;
        module.push(byte);
        Some(byte)
    });
    Some(module)
}

/// The lengths of the piles, and their bytes in a row.
fn decompress(packed: &[u8], dictionary: Option<&[u8]>) -> Option<([usize; PILES], Vec<u8>)> {
    let (lc, lp, pb, dict_size) = SETTINGS;
    let (head, stream) = packed.split_at_checked(4 * PILES)?;
    let lengths = std::array::from_fn(|pile| u32::from_le_bytes(head.as_chunks().0[pile]) as usize);
    let mut bytes = vec![0; lengths.iter().sum()];
    let reader = LzmaReader::new(stream, bytes.len() as u64, lc, lp, pb, dict_size, dictionary);
    reader.ok()?.read_exact(&mut bytes).ok()?;
    Some((lengths, bytes))
}
