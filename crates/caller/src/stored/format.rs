//! Reading a [`Format`] in any letter case, which serde's derive cannot do.

use core::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, Unexpected, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Format;

const NAMES: &[&str] = &["relay", "call", "free"];

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Format", NAMES, FormatVisitor)
    }
}

/// Visits the enum, and then the name or number of its variant.
struct FormatVisitor;

impl<'de> DeserializeSeed<'de> for FormatVisitor {
    type Value = Format;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Format, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for FormatVisitor {
    type Value = Format;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("relay, call or free")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Format, A::Error> {
        let (format, variant) = access.variant_seed(self)?;
        variant.unit_variant().map(|()| format)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Format, E> {
        let format = usize::try_from(number).ok().and_then(|place| Format::ALL.get(place));
        format.copied().ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Format, E> {
        name.parse().map_err(|_| E::unknown_variant(name, NAMES))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Format, E> {
        self.visit_str(str::from_utf8(name).map_err(E::custom)?)
    }
}
