#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - Everything works on [`Read`](std::io::Read) and [`Write`](std::io::Write). Nothing here opens
//!   a file, reads a clock or names a command's flag, so any program can host it.
//! - An audit accounts for the whole of a file: each part is checked, or named as unchecked.
//! - Users' text stays text in everything that is written.

pub mod calls;
pub mod lists;
pub mod odds;
pub mod rolls;
pub mod text;
