//! A saved [`ShuffleBag`].

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ShuffleBag;
use crate::state::Version;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "ShuffleBag", expecting = "a saved bag")]
struct Saved<Items, Left> {
    version: Version,
    items: Items,
    left: Left,
}

impl<T: Serialize> Serialize for ShuffleBag<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { version: Version, items: self.items(), left: self.left() }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ShuffleBag<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved::<Vec<T>, Vec<u32>> { items, left, .. } = Saved::deserialize(deserializer)?;
        Self::resume(items, left).map_err(D::Error::custom)
    }
}
