//! The layers of the two contracts.

use std::fmt;

use serde::{Serialize, Serializer};

/// A part of a port that can be checked on its own. A fault spoils the layers built on it, so
/// layers are ordered lowest first. It displays and is serialised as its name, such as `seed hash`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// cyrb128: a text seed to four words.
    SeedHash,
    /// The words of sfc32 and of mulberry32.
    Stream,
    /// The dice's fair whole number below a bound.
    Pick,
    /// The caller's shuffle.
    Shuffle,
    /// The bag that deals equal turns.
    Bag,
    /// Who calls whom.
    Circle,
    /// Reading, writing and refusing dice notation.
    Notation,
    /// Rolls, sets and holds.
    Roll,
    /// The distribution of a roll's total.
    Odds,
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SeedHash => "seed hash",
            Self::Stream => "stream",
            Self::Pick => "pick",
            Self::Shuffle => "shuffle",
            Self::Bag => "bag",
            Self::Circle => "circle",
            Self::Notation => "notation",
            Self::Roll => "roll",
            Self::Odds => "odds",
        })
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
