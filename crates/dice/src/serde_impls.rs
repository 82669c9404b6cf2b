//! Storing with serde. Dice and templates are their text, and values are a map of texts.

mod at_most;
mod roll;

use alloc::collections::BTreeMap;
use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::check::Values;
use crate::dice::Dice;
use crate::template::Template;

macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

stored_as_text!(Dice, Template);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// A value as people write it in JSON or TOML.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a value is a whole number or a text")]
enum NumberOrText {
    Number(i64),
    Text(String),
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return BTreeMap::<String, String>::deserialize(deserializer).map(Self::from_iter);
        }
        let mut values = Self::new();
        for (name, value) in BTreeMap::<String, NumberOrText>::deserialize(deserializer)? {
            match value {
                NumberOrText::Number(number) => values.insert(name, number),
                NumberOrText::Text(text) => values.insert(name, text),
            }
        }
        Ok(values)
    }
}
