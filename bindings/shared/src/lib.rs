//! What the bindings for JavaScript, Python, Kotlin and Swift would otherwise each write.
//!
//! # Invariants
//!
//! - Everything here is owned, so it can cross into a language that has no lifetimes.
//! - Nothing here knows a binding library. The heavy parts are behind features.

mod calls;
#[cfg(feature = "files")]
mod check;
mod details;
mod error;
#[cfg(feature = "files")]
mod file_errors;
mod info;
mod limits;
mod reading;
#[cfg(feature = "system-rng")]
mod stream;
mod watched;

pub use calls::{Call, MAX_BATCH, calls, check_batch, game_before, next_calls};
#[cfg(feature = "files")]
pub use check::{CheckOptions, Line, Outcome, Report, Sort, Verdict, check};
pub use details::{Details, Piece, Side, SideCount, Term, Throw};
pub use error::{Error, ErrorKind, Indexes, Refusal, Result};
#[cfg(feature = "files")]
pub use file_errors::refuse_key;
pub use info::{DiceInfo, KindInfo};
pub use limits::{limit_name, limit_named, limits_of};
pub use reading::Reading;
#[cfg(feature = "system-rng")]
pub use stream::Stream;
pub use watched::{Progress, Watched};
