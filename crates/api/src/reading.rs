//! The options with which notation is read.

#[cfg(feature = "schema")]
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use evenhand_dice::{Dice, Limits, Message, Template, Values};
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Error, ErrorKind, Indexes, Result, limits_of};

/// How to read notation. As JSON, `limits` and `values` are maps by name, and every field may be left out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reading {
    /// Read only Korokoro's notation, which has limits of its own.
    pub strict: bool,
    /// The text is one that a program wrote, such as a saved roll's. Nobody can be asked what it
    /// meant, so it is read as it always was, even where typed text would be refused as doubtful.
    pub stored: bool,
    /// The limits of the everyday notation.
    #[serde(deserialize_with = "limits_by_name")]
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, u32>"))]
    pub limits: Limits,
    /// Values for the names in the roll. As JSON, each is a whole number or a text.
    #[serde(deserialize_with = "values_by_name")]
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, Given>"))]
    pub values: Values,
}

fn limits_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Limits, D::Error> {
    limits_of(deserializer.deserialize_map(Entries::<u32>(PhantomData))?).map_err(D::Error::custom)
}

pub(crate) fn values_by_name<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Values, D::Error> {
    let entries = deserializer.deserialize_map(Entries(PhantomData))?;
    Ok(entries.into_iter().map(|(name, Given(text))| (name, text)).collect())
}

/// The value of a name: a whole number, or the text of a roll.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("type" = ["integer", "string"])))]
pub(crate) struct Given(String);

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GivenVisitor).map(Self)
    }
}

struct GivenVisitor;

impl Visitor<'_> for GivenVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number or the text of a roll")
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }
}

/// Reads a map as a list, since a map's code would count against the npm package's size.
struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Vec<(String, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Refuses a set where one roll is wanted, since throwing only its first roll would be a silent
/// misreading. `set_method` is what the language calls the way to throw a set.
#[inline]
pub fn single<'a>(dice: &'a Dice, set_method: &str) -> Result<&'a Dice> {
    if dice.times() > 1 {
        let reason = format_args!("this is a set of rolls: use `{set_method}`");
        return Err(ErrorKind::Argument.because(reason));
    }
    Ok(dice)
}

impl Reading {
    /// Reads a roll. The span of a refusal is in `indexes`.
    #[inline]
    pub fn dice(&self, text: &str, indexes: Indexes) -> Result<Dice> {
        let has_values = self.values.iter().len() > 0;
        let dice = if self.strict {
            if has_values || self.limits != Limits::EVERYDAY {
                let reason = "the strict notation takes no limits or values";
                return Err(ErrorKind::Argument.because(reason));
            }
            Dice::parse_strict(text)
        } else if self.stored && !has_values {
            Dice::parse_stored(text, &self.limits)
        } else if self.stored {
            Template::parse_stored(text, &self.limits).and_then(|stored| stored.with(&self.values))
        } else {
            Dice::parse_with(text, &self.values, &self.limits)
        };
        dice.map_err(|error| Error::notation(&error, text, indexes))
    }

    /// Reads a roll whose names are given their values later.
    pub fn template(&self, text: &str, indexes: Indexes) -> Result<Template> {
        let read = if self.stored { Template::parse_stored } else { Template::parse_within };
        read(text, &self.limits).map_err(|error| Error::notation(&error, text, indexes))
    }

    /// Reads a chat message. The Markdown of a refusal keeps within `max_length`.
    pub fn message_within(
        &self,
        text: &str,
        indexes: Indexes,
        max_length: usize,
    ) -> Result<Message> {
        if self.strict {
            return Err(ErrorKind::Argument.because("the strict notation has no messages"));
        }
        let message = Message::parse_with(text, &self.values, &self.limits);
        message.map_err(|error| Error::notation_within(&error, text, indexes, max_length))
    }
}
