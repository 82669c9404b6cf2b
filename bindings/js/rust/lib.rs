//! The two WebAssembly modules of the npm package. The feature `small` builds the one behind
//! `evenhand`, and `large` the one that `evenhand/full` adds. The page has one module with both.
//!
//! # Invariants
//!
//! - Arguments cross as JSON and are read by the libraries' own `Deserialize`, so they are checked
//!   as files are.
//! - No JavaScript object owns memory here. What is kept between calls is a cache in `Slots`, so
//!   nothing needs freeing, and a module can be restarted after a trap.
//! - Reading an argument may run a user's getter, so that comes before anything is borrowed.

#![cfg(any(feature = "small", feature = "large"))]

mod argument;
mod dice;
#[cfg(feature = "large")]
mod large;
mod refused;
mod slots;
#[cfg(feature = "small")]
mod small;
mod stretch;

use rolling::draw;

use self::argument::{argument, optional_argument};
use self::dice::read_dice;
use self::refused::Refused;
use self::slots::Slots;
use self::stretch::Stretch;

/// The standard allocator is twice the size, and slower.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
