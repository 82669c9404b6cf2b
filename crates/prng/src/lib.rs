#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A seed gives the same numbers on every platform, with every feature, in every release.
//! - Wider output is built from 32-bit words: `next_u64` takes the low word first, and `fill_bytes`
//!   writes words little-endian, spending a whole word on a partial tail.
#![no_std]

#[cfg(any(feature = "rand_core_06", feature = "rand_core_09"))]
mod compat;
mod cyrb128;
mod fill;
mod mulberry32;
mod pick;
mod sfc32;

pub use cyrb128::{cyrb128, cyrb128_utf16};
pub use mulberry32::Mulberry32;
pub use pick::{Picker, scaled_pick, shuffle, weighted_pick};
pub use rand_core;
pub use sfc32::Sfc32;
