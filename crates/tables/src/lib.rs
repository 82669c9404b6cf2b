#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A play draws only by throwing ordinary [`Dice`](evenhand_dice::Dice), in the order written.
//! - Plays and odds choose rows and work out values by the same code, in `scope`.
//! - A table that cannot be read spoils nothing but itself, and the plays that reach it.

mod book;
mod error;
mod game;
mod message;
mod odds;
mod play;
mod read;
mod scope;
pub mod shelf;
mod table;

pub use book::{Book, MAX_BOOK_BYTES, Table};
pub use error::{Cause, Error};
pub use evenhand_dice::{Budget, Sfc32, Values};
pub use game::Game;
pub use message::BookMessage;
pub use odds::{Outcome, Outcomes};
pub use play::{Play, PlayedRoll, Step};
pub use table::Given;
