//! What the bindings for JavaScript, Python, Kotlin and Swift would otherwise each write.
//!
//! # Invariants
//!
//! - Everything here is owned, so it can cross into a language that has no lifetimes.
//! - Nothing here knows a binding library. The heavy parts are behind features.

// Every job fails with the one `Error`, whose kind and message say why.
#![allow(clippy::missing_errors_doc)]

#[cfg(feature = "files")]
mod addition;
#[cfg(feature = "files")]
mod allowance;
mod batch;
mod calls;
#[cfg(feature = "files")]
mod check;
mod details;
mod error;
#[cfg(feature = "files")]
mod exports;
#[cfg(feature = "files")]
mod file_errors;
mod info;
mod limits;
mod reading;
#[cfg(feature = "files")]
mod saved_circle;
#[cfg(feature = "system-rng")]
mod stream;
mod watched;

#[cfg(feature = "files")]
pub use addition::Addition;
#[cfg(feature = "files")]
pub use allowance::Allowance;
pub use batch::{BatchLimit, check_batch};
pub use calls::game_before;
#[cfg(feature = "files")]
pub use check::{CheckOptions, Line, Outcome, Report, Sort, Verdict, check};
pub use details::{Details, Piece, Side, SideCount, Term, Throw};
pub use error::{Error, ErrorKind, Indexes, Refusal, Result};
#[cfg(feature = "files")]
pub use exports::{FileFormat, HistoryEntry, export_calls, export_odds, export_rolls, written};
#[cfg(feature = "files")]
pub use file_errors::refuse_key;
pub use info::{DiceInfo, KindInfo};
pub use limits::limits_of;
pub use reading::{Reading, single};
#[cfg(feature = "files")]
pub use saved_circle::{CircleState, Step};
#[cfg(feature = "system-rng")]
pub use stream::Stream;
#[cfg(feature = "files")]
pub use watched::ledger_progress;
pub use watched::{Progress, Watched};
