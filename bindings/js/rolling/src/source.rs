//! Where dice are drawn from.

use std::cell::RefCell;
use std::convert::Infallible;

use evenhand_dice::Sfc32;
use evenhand_dice::rand_core::{TryRng, utils};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Fills the bytes from the host's cryptographic generator, which gives 65,536 at most.
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    pub fn fill_randomly(bytes: &mut [u8]);
}

/// A call to `crypto` costs as much as hundreds of dice, so words are fetched in blocks.
const BLOCK_WORDS: usize = 4096;

/// The generator of every roll: a seeded stream, or else words from `crypto`.
///
/// A JavaScript `Stream` keeps its own four words. It writes them to `state` before a roll, and
/// reads them back afterwards.
pub struct Source {
    state: [u32; 4],
    is_seeded: bool,
    block: [[u8; 4]; BLOCK_WORDS],
    unused: usize,
}

thread_local! {
    static SOURCE: RefCell<Source> = const {
        RefCell::new(Source { state: [0; 4], is_seeded: false, block: [[0; 4]; BLOCK_WORDS], unused: 0 })
    };
}

/// Draws from the seeded stream whose words are in place, or else from `crypto`.
#[inline]
pub fn draw<T>(is_seeded: bool, work: impl FnOnce(&mut Source) -> T) -> T {
    SOURCE.with_borrow_mut(|source| {
        source.is_seeded = is_seeded;
        work(source)
    })
}

impl Source {
    #[cold]
    fn refill(&mut self) {
        fill_randomly(self.block.as_flattened_mut());
        self.unused = BLOCK_WORDS;
    }
}

impl TryRng for Source {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        if self.is_seeded {
            let mut rng = Sfc32::from_state(self.state);
            let word = rng.try_next_u32();
            self.state = rng.state();
            return word;
        }
        if self.unused == 0 {
            self.refill();
        }
        self.unused -= 1;
        Ok(u32::from_le_bytes(self.block[self.unused]))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

/// Where the seeded stream's four words are, for as long as the module runs.
#[wasm_bindgen(js_name = streamAddress)]
pub fn stream_address() -> *mut u32 {
    SOURCE.with_borrow_mut(|source| source.state.as_mut_ptr())
}

/// The memory in which addresses are to be looked up.
#[wasm_bindgen(js_name = moduleMemory)]
pub fn module_memory() -> JsValue {
    wasm_bindgen::memory()
}

/// Puts a generator's words in place, for a new `Stream` to read.
pub fn place_stream(rng: &Sfc32) {
    SOURCE.with_borrow_mut(|source| source.state = rng.state());
}
