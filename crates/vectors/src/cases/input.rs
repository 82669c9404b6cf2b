//! Inputs that several cases share. Each is written back as the value that was read.

use std::ops::RangeInclusive;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::json::Node;
use crate::port::Id;

/// Reads a value by way of its text.
fn read<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    parse: impl FnOnce(&RawValue, Node<'_>) -> Option<T>,
) -> Result<T, D::Error> {
    let raw = <&RawValue>::deserialize(deserializer)?;
    let node = Node::trusted(raw.get());
    let refusal = || D::Error::custom(format!("expected {expected}, found {}", node.excerpt()));
    parse(raw, node).ok_or_else(refusal)
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Whole(pub i128);

impl Whole {
    pub fn within(self, field: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
        u64::try_from(self.0).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!("{field} is {}, and must be from {} to {}", self.0, range.start(), range.end())
        })
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, "a whole number", |_, node| node.whole().map(Self))
    }
}

/// The caller's seed. A port with signed integers writes the upper half as negative numbers.
#[derive(Clone, Copy, Serialize)]
pub(super) struct WordSeed(i128);

impl WordSeed {
    pub fn bits(self) -> u32 {
        self.0 as u32
    }
}

impl<'de> Deserialize<'de> for WordSeed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fits = |seed: &i128| (i32::MIN.into()..=u32::MAX.into()).contains(seed);
        read(deserializer, "a 32-bit whole number", |_, node| node.whole().filter(fits).map(Self))
    }
}

/// The dice's seed, which may hold a lone surrogate.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct TextSeed {
    json: Box<RawValue>,
    #[serde(skip)]
    pub units: Vec<u16>,
}

impl<'de> Deserialize<'de> for TextSeed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, "a string", |raw, node| {
            Some(Self { json: raw.to_owned(), units: node.code_units()? })
        })
    }
}

/// A roster: its ids, or how many of `p0`, `p1`, … it has.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Players {
    Count(u32),
    Ids(Vec<Id>),
}

impl Players {
    pub fn len(&self) -> u64 {
        match self {
            Self::Count(count) => u64::from(*count),
            Self::Ids(ids) => ids.len() as u64,
        }
    }

    pub fn ids(&self) -> Vec<Id> {
        match self {
            Self::Count(count) => (0..*count).map(|seat| format!("p{seat}").into()).collect(),
            Self::Ids(ids) => ids.clone(),
        }
    }
}

impl<'de> Deserialize<'de> for Players {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let most = evenhand_caller::MAX_PLAYERS;
        let expected = format!("a list of strings or a count of at most {most}");
        read(deserializer, &expected, |raw, node| match node.whole() {
            Some(count) => (0..=most as i128).contains(&count).then_some(Self::Count(count as u32)),
            None => serde_json::from_str(raw.get()).ok().map(Self::Ids),
        })
    }
}
