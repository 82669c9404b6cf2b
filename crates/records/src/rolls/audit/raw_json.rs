//! JSON that is looked at one level at a time. A whole tree of values can take a hundred times the
//! memory of its text, so none is built from a file.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::MOST_TEXT_BYTES;
use super::claim::{Checked, Fault};
use crate::text::{shortened, string_of};

const MOST_FIELDS: usize = 1_000;

/// A value up to this long is shown whole in a mismatch.
const SHOWN_BYTES: usize = 1_000;

/// The fields of an object in the order written, with any that are given twice.
pub struct Object<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn of(value: &'a RawValue) -> Option<Self> {
        serde_json::from_str(value.get()).ok()
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find_map(|(field, value)| (field == name).then_some(*value))
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a roll")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::with_capacity(16);
        while let Some((name, value)) = map.next_entry::<&RawValue, _>()? {
            if name.get().len() > MOST_TEXT_BYTES {
                return Err(A::Error::custom("a field's name is longer than 1 MiB"));
            }
            let name = string_of(name)
                .ok_or_else(|| A::Error::custom("a field's name is not valid text"))?;
            if fields.len() == MOST_FIELDS {
                return Err(A::Error::custom(format_args!("a roll has over {MOST_FIELDS} fields")));
            }
            fields.push((name, value));
        }
        Ok(Object(fields))
    }

    // serde's own message would hold the whole text, however long.
    fn visit_str<E: Error>(self, _: &str) -> Result<Self::Value, E> {
        Err(E::custom("expected a roll, and found text"))
    }
}

/// The items of a list, or `None` if the value is no list. Past `most` items, one more is given.
pub fn items(value: &RawValue, most: usize) -> Option<Vec<&RawValue>> {
    struct Items(usize);

    impl<'de> Visitor<'de> for Items {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                if items.len() <= self.0 {
                    items.push(item);
                }
            }
            Ok(items)
        }
    }

    let is_list = value.get().starts_with('[');
    is_list.then(|| value.deserialize_seq(Items(most)).ok()).flatten()
}

/// Compares what a file has at `path` with what we would write there on one line. Layout and the
/// order of fields do not matter, and a field that we would leave out may be `null` or `false`.
pub fn compare(
    path: &dyn fmt::Display,
    expected: Option<&RawValue>,
    found: Option<&RawValue>,
) -> Checked {
    let differs = || Err(Fault::wrong_field(path, expected.map(shown), found.map(shown)));
    let (expected, found) = match (expected, found) {
        (Some(expected), Some(found)) => (expected, found),
        (None, found) if found.is_none_or(|found| matches!(found.get(), "null" | "false")) => {
            return Ok(());
        }
        _ => return differs(),
    };
    if is_same_but_for_layout(expected, found) {
        return Ok(());
    }
    if let Some(expected) = items(expected, usize::MAX) {
        let Some(found) = items(found, expected.len()) else { return differs() };
        return (0..expected.len().max(found.len())).try_for_each(|index| {
            let path = format_args!("{path}[{index}]");
            match (expected.get(index).copied(), found.get(index).copied()) {
                (None, extra) => Err(Fault::wrong_field(path, (), extra.map(shown))),
                (expected, found) => compare(&path, expected, found),
            }
        });
    }
    if let Some(expected) = Object::of(expected) {
        let Some(found) = Object::of(found) else { return differs() };
        let missing = expected.0.iter().filter(|(name, _)| found.get(name).is_none());
        let present = found.0.iter().map(|(name, value)| (name, Some(*value)));
        return present.chain(missing.map(|(name, _)| (name, None))).try_for_each(
            |(name, value)| {
                let shown_name = fmt::from_fn(|f| f.write_str(&shortened(name)));
                compare(&format_args!("{path}.{shown_name}"), expected.get(name), value)
            },
        );
    }
    // The same text can be escaped in more than one way.
    let is_short = found.get().len() <= MOST_TEXT_BYTES;
    if is_short && string_of(expected).is_some_and(|expected| Some(expected) == string_of(found)) {
        Ok(())
    } else {
        differs()
    }
}

/// Whether `found` is the one-line JSON `expected`, with only white space added outside its strings.
pub fn is_same_but_for_layout(expected: &RawValue, found: &RawValue) -> bool {
    let mut rest = found.get().as_bytes();
    let (mut is_in_string, mut is_escaped) = (false, false);
    for &byte in expected.get().as_bytes() {
        if rest.first() != Some(&byte) && !is_in_string {
            rest = rest.trim_ascii_start();
        }
        let Some(after) = rest.strip_prefix(&[byte]) else { return false };
        rest = after;
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    rest.is_empty()
}

fn shown(value: &RawValue) -> Value {
    let whole = Some(value.get()).filter(|json| json.len() <= SHOWN_BYTES);
    let whole = whole.and_then(|json| serde_json::from_str(json).ok());
    whole.unwrap_or_else(|| shortened(value.get()).into())
}
