#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A seed and a notation give the same faces on every platform, in every release.
//! - Whatever the strict notation reads, the everyday notation reads as the same roll.
//! - A [`Dice`] has passed every check: it cannot fail to roll, its total lies within ±2^53, and
//!   its written form reads back as the same dice.
//! - One engine draws the dice, so [`Dice::roll`] and [`Dice::total`] spend a stream alike.
#![no_std]

extern crate alloc;

mod builder;
mod check;
mod dice;
mod engine;
mod error;
mod formula;
mod fraction;
mod hold;
mod kind;
mod limits;
mod odds;
mod parse;
mod printable;
mod reach;
mod roll;
#[cfg(feature = "serde")]
mod serde_impls;
mod set;
#[cfg(feature = "system-rng")]
mod system_rng;
mod test;
mod written;

pub use builder::{DiceBuilder, Explode, KindBuilder};
pub use dice::Dice;
pub use error::{NotationError, Problem};
pub use evenhand_prng::{Sfc32, rand_core};
pub use hold::{Hold, HoldError};
pub use kind::{Side, Sort};
pub use limits::{Limit, Limits};
pub use num_bigint::{BigInt, BigUint};
pub use odds::{ApproximateOdds, Budget, Odds, OddsError, Ratio};
pub use printable::printable;
pub use roll::{Mark, Roll, Status, Term, Throw};
pub use set::{Set, Summary};
#[cfg(feature = "system-rng")]
pub use system_rng::{SystemRng, SystemRngError};
pub use test::Test;
