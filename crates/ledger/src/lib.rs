#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A [`Ledger`] has no line in error. Only it gives results, and only in it does a [`Key`] sign.
//! - A call that fails leaves the ledger as it was.
//! - A key hands over its new state to be stored before its signatures can be read.
//! - A secret leaves its key only in the key's stored form, and is wiped when the key is dropped.
//! - Nothing but [`Key::from_stored`] takes a text that holds a secret, and no error quotes one.
//!
//! The protocol is in the project's `docs/ledger.md`.

mod ask;
mod beacon;
mod bls;
mod draw;
mod entrant;
mod entry;
mod error;
mod hash;
mod hex;
mod key;
mod ledger;
pub mod limits;
mod line;
mod opening;
mod post;
mod transcript;
mod verdict;
mod wording;

pub use evenhand_caller::{Format, Session, Teams};
pub use evenhand_dice::{Dice, Set};

pub use crate::ask::{Ask, Request};
pub use crate::beacon::{Round, Timing};
pub use crate::bls::{Progress, PublicKey};
pub use crate::draw::{Draw, Outcome, winner_lines};
pub use crate::entrant::Entrant;
pub use crate::entry::Entry;
pub use crate::error::{Error, ErrorKind};
pub use crate::hash::Hash;
pub use crate::key::{Key, refuse_secret};
pub use crate::ledger::Ledger;
pub use crate::opening::{Keeper, Opening};
pub use crate::post::ends_post;
pub use crate::transcript::{Added, Transcript};
pub use crate::verdict::{
    Lazy, LazyVerdict, Owed, Standing, Verdict, verify, verify_lazily, verify_with,
};
