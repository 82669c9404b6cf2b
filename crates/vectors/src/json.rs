//! JSON as ports write it. `serde_json::Value` would refuse a lone surrogate, hide a repeated key,
//! and forget where a value stood, so we keep each value as its text and open it on demand.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 16;
pub(crate) const MAX_ITEMS: usize = 1_000_000;

const VALID: &str = "a node holds valid JSON";

/// Why a text cannot be used as a vector file: it is not JSON, repeats a key, is of another format,
/// or is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
pub struct FileError {
    line: usize,
    column: usize,
    reason: String,
}

impl FileError {
    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    pub(crate) fn at(text: &str, offset: usize, reason: impl fmt::Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Self { line: 1 + line_breaks(before), column, reason: reason.to_string() }
    }

    fn malformed(text: &str, error: &serde_json::Error) -> Self {
        let line: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let offset = line + error.column().saturating_sub(1);
        Self::at(text, offset, format_args!("this is not JSON: {}", without_position(error)))
    }
}

pub(crate) fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

pub(crate) fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&position).unwrap_or(&message).to_owned()
}

/// At most `most` characters of a text, and `…` if there were more.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The text of one valid JSON value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a>(&'a str);

impl<'a> Node<'a> {
    /// Reads a whole file.
    pub fn parse(text: &'a str) -> Result<Self, FileError> {
        let root: Self =
            serde_json::from_str(text).map_err(|error| FileError::malformed(text, &error))?;
        root.inspect(0)
            .map_err(|(node, reason)| FileError::at(text, node.offset_in(text), reason))?;
        Ok(root)
    }

    /// Wraps text that serde_json wrote or has read.
    pub fn trusted(text: &'a str) -> Self {
        Self(text)
    }

    fn inspect(self, depth: usize) -> Result<(), (Self, String)> {
        if depth > MAX_DEPTH {
            return Err((self, format!("this is nested past the limit of {MAX_DEPTH} levels")));
        }
        let (items, mut fields) = (self.items(), self.fields().0);
        if items.len() + fields.len() > MAX_ITEMS {
            return Err((self, format!("this has more than the limit of {MAX_ITEMS} items")));
        }
        let mut children = items.into_iter().chain(fields.iter().map(|(_, node)| *node));
        children.try_for_each(|child| child.inspect(depth + 1))?;
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields.windows(2).find(|pair| pair[0].0 == pair[1].0).map_or(Ok(()), |pair| {
            let (key, node) = &pair[1];
            Err((*node, format!("the key {:?} is in this object twice", shortened(key, 80))))
        })
    }

    pub fn raw(self) -> &'a str {
        self.0
    }

    /// Where this starts in the text that it was read from.
    pub fn offset_in(self, text: &str) -> usize {
        self.0.as_ptr().addr() - text.as_ptr().addr()
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_object() && !self.is_array()
    }

    /// The items of an array. Anything else has none.
    pub fn items(self) -> Vec<Self> {
        if self.is_array() { serde_json::from_str(self.0).expect(VALID) } else { Vec::new() }
    }

    /// The fields of an object, in order. Anything else has none.
    pub fn fields(self) -> Fields<'a> {
        if self.is_object() {
            serde_json::from_str(self.0).expect(VALID)
        } else {
            Fields::default()
        }
    }

    /// A string, with U+FFFD for a lone surrogate.
    pub fn string(self) -> Option<String> {
        self.code_units().map(|units| String::from_utf16_lossy(&units))
    }

    /// A string as JavaScript holds it.
    pub fn code_units(self) -> Option<Vec<u16>> {
        let Wtf8(bytes) = self.is_string().then(|| serde_json::from_str(self.0).expect(VALID))?;
        let (mut units, mut surrogate) = (Vec::new(), Vec::new());
        for chunk in bytes.utf8_chunks() {
            units.extend(chunk.valid().encode_utf16());
            surrogate.extend(chunk.invalid().iter().map(|&byte| u16::from(byte & 0x3F)));
            if let [_, middle, low] = surrogate[..] {
                units.push(0xD000 | middle << 6 | low);
                surrogate.clear();
            }
        }
        Some(units)
    }

    pub fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    /// A whole number, which a port may write as `6.0` or `1.0E9` while a double holds it exactly.
    pub fn whole(self) -> Option<i128> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64;
        self.0.parse().ok().or_else(|| self.number().filter(is_exact).map(|number| number as i128))
    }

    /// The start of the value on one line, for a message.
    pub fn excerpt(self) -> String {
        let start = &self.0[..self.0.floor_char_boundary(1000)];
        shortened(&start.lines().map(str::trim).collect::<String>(), 80)
    }
}

impl<'de> Deserialize<'de> for Node<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

/// The fields of an object, in the order written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields<'a>(pub Vec<(Cow<'a, str>, Node<'a>)>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.iter().find(|(name, _)| *name == key).map(|(_, node)| node)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The items of a field, if it is an array.
    pub fn items(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.0.iter().map(|(key, node)| (key.as_ref(), *node))
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Wtf8(key), node)) = map.next_entry()? {
            let key = match key {
                Cow::Borrowed(key) => String::from_utf8_lossy(key),
                Cow::Owned(key) => String::from_utf8_lossy(&key).into_owned().into(),
            };
            self.0.push((key, node));
        }
        Ok(self)
    }
}

/// Asked for bytes, serde_json gives a string's UTF-8, with three bytes for a lone surrogate.
#[derive(Deserialize)]
#[serde(transparent)]
struct Wtf8<'a>(#[serde(borrow)] Cow<'a, [u8]>);
