#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - Everything here is owned, so it can cross into a language that has no lifetimes.
//! - Nothing here knows a binding library. The heavy parts are behind features.

// Every job fails with the one `Error`, whose kind and message say why.
#![allow(clippy::missing_errors_doc)]

#[cfg(feature = "odds")]
mod allowance;
mod batch;
mod calls;
mod details;
mod error;
#[cfg(feature = "files")]
mod files;
mod info;
mod limits;
#[cfg(feature = "odds")]
mod odds;
mod picks;
mod reading;
mod reply;
#[cfg(feature = "system-rng")]
mod stream;
#[cfg(feature = "odds")]
mod sweeps;
#[cfg(feature = "odds")]
mod writing;

#[cfg(feature = "odds")]
pub use allowance::Allowance;
pub use batch::{BatchLimit, check_batch};
pub use calls::game_before;
pub use details::{Details, Piece, Side, SideCount, Term, Throw};
pub use error::{Error, ErrorKind, Indexes, ListRefusal, Refusal, Result, TableRefusal};
pub use evenhand_caller::ShuffleBag;
#[cfg(feature = "files")]
pub use files::*;
pub use info::{DiceInfo, KindInfo};
pub use limits::{limit_names, limits_of};
#[cfg(feature = "odds")]
pub use odds::{Chances, Distribution, ExactChance, Odds, OddsTable, quantile, ratio};
pub use picks::{pick, shuffled};
pub use reading::{Reading, single};
pub use reply::{PlainRoll, Reply, ReplyPart, Span};
#[cfg(feature = "system-rng")]
pub use stream::Stream;
#[cfg(feature = "odds")]
pub use sweeps::{Swept, SweptRoll};
#[cfg(feature = "odds")]
pub use writing::written;
