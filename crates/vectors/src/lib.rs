#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A case that is recognised either agrees in every value or is a [`Difference`]. Whatever is not
//!   checked is listed as [`Skipped`].
//! - Expected values come from the three core crates. The wrong ports only name bugs.
//! - Generated files are the same bytes on every platform, and a case's id never changes meaning.
//! - Work is counted in steps, so a file gets the same report on every machine.

mod budget;
mod bug;
mod cases;
mod changes;
mod check;
mod compare;
mod find;
mod generate;
mod json;
mod layer;
mod layout;
mod port;
mod report;

pub use bug::Bug;
pub use changes::{Change, changes};
pub use check::check;
pub use find::is_section;
pub use generate::{VectorFile, generate};
pub use json::FileError;
pub use layer::Layer;
pub use report::{Difference, Report, Skipped, Tally};
