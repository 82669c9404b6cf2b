//! Storing with serde. Dice and templates are their text, and values are a map of texts.

mod at_most;
mod roll;

use alloc::collections::BTreeMap;
use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::check::Values;
use crate::dice::Dice;
use crate::limits::Limits;
use crate::template::Template;

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse_stored(&text, &Limits::EVERYDAY).map_err(D::Error::custom)
    }
}

impl Serialize for Template {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse_stored(&text, &Limits::EVERYDAY).map_err(D::Error::custom)
    }
}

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
