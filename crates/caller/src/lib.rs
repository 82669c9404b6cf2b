#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A session gives the same calls on every platform and in every release.
//! - Replay defines the answer: after a seek, the whole state is what making each call would leave.
//! - A call allocates nothing and clones no id, unless a [`Game`] must first make a roster change.
//! - A method that returns an error has changed nothing.
#![no_std]

extern crate alloc;

mod audit;
mod bag;
mod call;
mod circle;
mod error;
mod format;
mod game;
mod raffle;
mod roster;
mod seat_bag;
mod seat_circle;
mod seek;
mod session;
mod shuffle_bag;
mod state;
#[cfg(feature = "serde")]
mod stored;

pub use audit::{Audit, Cause, Difference, Entry, Field, OwnedReport, Report, Tally};
pub use bag::{Bag, Turn};
pub use call::{Call, OwnedCall};
pub use circle::Circle;
pub use error::Error;
pub use format::Format;
pub use game::Game;
pub use raffle::{MAX_TICKETS, Raffle, RaffleError, Teams};
pub use roster::MAX_PLAYERS;
pub use seek::MAX_REPLAY;
pub use session::{Change, Session};
pub use shuffle_bag::{BagError, ShuffleBag};
