#![doc = include_str!("../README.md")]
//!
//! # Invariants
//!
//! - A seed and a notation give the same faces on every platform, in every release.
//! - Whatever the strict notation reads, the everyday notation reads as the same roll, unless it doubts
//!   that the writer meant it. Stored text is never doubted.
//! - A [`Dice`] has passed every check: it cannot fail to roll, its total lies within ±2^53, and
//!   its written form reads back as the same dice.
//! - One engine draws the dice, so [`Dice::roll`] and [`Dice::total`] spend a stream alike.
//! - The arrows run one way: `syntax` is checked by `check` into a `tree`, which `written`, `engine`
//!   and `odds` read. The public types stand on top of them all.
#![no_std]

extern crate alloc;
#[cfg(all(test, feature = "odds"))]
extern crate std;

mod builder;
mod cap;
mod check;
mod dice;
#[cfg(feature = "rand")]
mod distribution;
mod engine;
mod error;
mod expression;
mod formula;
mod hold;
mod insert;
mod limits;
mod markdown;
mod message;
#[cfg(feature = "odds")]
mod odds;
mod read;
mod roll;
#[cfg(feature = "serde")]
mod serde_impls;
mod set;
mod syntax;
#[cfg(feature = "system-rng")]
mod system_rng;
mod template;
mod text;
mod thrown;
mod tree;
mod words;
mod written;

pub use builder::{DiceBuilder, GroupBuilder, KindBuilder};
pub use check::Values;
pub use dice::Dice;
pub use error::{NotationError, Problem};
pub use evenhand_prng::{Sfc32, rand_core};
pub use expression::{Expression, Form};
pub use formula::{Formula, Names, Needs, Worked};
pub use hold::{Hold, HoldError};
pub use insert::Insert;
pub use limits::{Limit, Limits};
pub use markdown::as_markdown;
pub use message::{Message, Reply};
#[cfg(feature = "odds")]
pub use num_bigint::{BigInt, BigUint};
#[cfg(feature = "odds")]
pub use odds::{ApproximateOdds, Budget, JointOdds, Odds, OddsError, Ratio};
pub use roll::{Mark, Piece, Roll, SideTally, Status, Term, Throw};
pub use set::{Set, Summary};
#[cfg(feature = "system-rng")]
pub use system_rng::{SystemRng, SystemRngError};
pub use template::Template;
pub use text::printable;
pub use thrown::Thrown;
pub use tree::{Binary, Comparison, Explode, Keep, Kind, Question, Side, Sort, Test, Unary};
