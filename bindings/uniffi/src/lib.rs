//! evenhand for Kotlin and Swift. UniFFI copies the doc comments into both languages.
//!
//! # Invariants
//!
//! - This crate only converts, and bounds the size of a batch.
//! - Whatever does real work returns a `Result`. In Swift, only a function that throws survives a
//!   panic.
//! - Every object can be shared between threads.

mod batch;
mod calls;
mod circle;
mod dice;
mod error;
mod odds;
mod roll;
mod session;
mod stream;
mod types;

use std::sync::{Mutex, MutexGuard, PoisonError};

uniffi::setup_scaffolding!("evenhand");

/// Locks an object's state. A panic has reached its caller as an exception already, so it does not
/// also leave the object unusable.
fn locked<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
