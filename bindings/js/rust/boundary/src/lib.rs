//! How values cross between JavaScript and either WebAssembly module.
//!
//! # Invariants
//!
//! - Arguments are read by the libraries' own `Deserialize`, so they are checked as files are.
//! - No JavaScript object owns memory here. What is kept between calls is a cache in [`Slots`], so
//!   nothing needs freeing, and a module can be restarted after a trap.
//! - Reading an argument may run a user's getter, so that comes before anything is borrowed.

mod argument;
mod dice;
mod refused;
mod slots;
mod source;
mod stretch;

pub use self::argument::{argument, optional_argument};
pub use self::dice::read_dice;
pub use self::refused::Refused;
pub use self::slots::Slots;
pub use self::source::{Source, draw, fill_randomly, place_stream};
pub use self::stretch::Stretch;

/// The standard allocator is twice the size, and slower.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
