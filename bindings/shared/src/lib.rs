//! What the bindings for JavaScript, Python, Kotlin and Swift would otherwise each write.
//!
//! # Invariants
//!
//! - Everything here is owned, so it can cross into a language that has no lifetimes.
//! - Nothing here knows a binding library. The heavy parts are behind features.

mod calls;
mod error;
mod limits;
#[cfg(feature = "system-rng")]
mod stream;

pub use calls::{Call, MAX_BATCH, calls, check_batch, next_calls};
pub use error::{Error, ErrorKind, Indexes, Refusal, Result};
pub use limits::{limit_name, limit_named, limits_of};
#[cfg(feature = "system-rng")]
pub use stream::Stream;
