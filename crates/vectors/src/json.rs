//! JSON as ports write it. `serde_json::Value` would refuse a lone surrogate, hide a repeated key,
//! and forget where a value stood, so we keep each value as its text and open it on demand.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 16;

pub(crate) const MAX_ITEMS: usize = 1_000_000;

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
        let root: &RawValue =
            serde_json::from_str(text).map_err(|error| FileError::malformed(text, &error))?;
        let root = Self(root.get());
        root.check_shape(text, 0).map(|()| root)
    }

    /// Refuses a value of the file `text` that repeats a key or is past a limit.
    fn check_shape(self, text: &str, depth: usize) -> Result<(), FileError> {
        let refuse = |node: Self, reason| Err(FileError::at(text, node.offset_in(text), reason));
        let (items, Fields(mut fields)) = (self.items(), self.fields());
        if depth > MAX_DEPTH {
            return refuse(self, format!("this is nested past the limit of {MAX_DEPTH} levels"));
        } else if items.len() + fields.len() > MAX_ITEMS {
            return refuse(self, format!("this has more than the limit of {MAX_ITEMS} items"));
        }
        let mut parts = items.into_iter().chain(fields.iter().map(|&(_, value)| value));
        parts.try_for_each(|part| part.check_shape(text, depth + 1))?;
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        match fields.array_windows().find(|[a, b]| a.0 == b.0) {
            Some([_, (key, value)]) => {
                refuse(*value, format!("the key {:?} is in this object twice", shortened(key, 80)))
            }
            None => Ok(()),
        }
    }

    /// Wraps text that serde_json wrote or has read.
    pub fn trusted(text: &'a str) -> Self {
        Self(text)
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
        if self.is_array() { self.parts() } else { Vec::new() }
    }

    /// The fields of an object, in order. Anything else has none.
    pub fn fields(self) -> Fields<'a> {
        let parts = if self.is_object() { self.parts() } else { Vec::new() };
        let pairs = parts.as_chunks().0.iter();
        Fields(pairs.filter_map(|&[key, value]| Some((key.string()?, value))).collect())
    }

    fn parts(self) -> Vec<Self> {
        let mut reader = serde_json::Deserializer::from_str(self.0);
        reader.deserialize_any(Parts).expect("a node holds valid JSON")
    }

    /// A string, with U+FFFD for a lone surrogate.
    pub fn string(self) -> Option<Cow<'a, str>> {
        match self.0.strip_prefix('"')?.strip_suffix('"') {
            Some(plain) if !plain.contains('\\') => Some(plain.into()),
            _ => Some(String::from_utf16_lossy(&self.code_units()?).into()),
        }
    }

    /// A string as JavaScript holds it.
    pub fn code_units(self) -> Option<Vec<u16>> {
        let read = || serde_json::from_str(self.0).expect("a node holds valid JSON");
        let Wtf8(bytes) = self.is_string().then(read)?;
        let (mut units, mut surrogate) = (Vec::new(), Vec::new());
        for chunk in bytes.utf8_chunks() {
            units.extend(chunk.valid().encode_utf16());
            // A lone surrogate comes as three invalid bytes. The last two hold six bits each.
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

/// Gives the items of an array, or the keys and values of an object by turns. It keeps only one more
/// than the limit, which is enough to refuse the file.
struct Parts;

impl<'de> Visitor<'de> for Parts {
    type Value = Vec<Node<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some(item) = array.next_element::<&RawValue>()? {
            if parts.len() <= MAX_ITEMS {
                parts.push(Node(item.get()));
            }
        }
        Ok(parts)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            if parts.len() / 2 <= MAX_ITEMS {
                parts.extend([Node(key.get()), Node(value.get())]);
            }
        }
        Ok(parts)
    }
}

/// Asked for bytes, serde_json gives a string's UTF-8, with three bytes for a lone surrogate.
#[derive(Deserialize)]
#[serde(transparent)]
struct Wtf8<'a>(#[serde(borrow)] Cow<'a, [u8]>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_have_as_many_items_as_the_limit() {
        let list = |items: usize| format!("[{}0]", "0,".repeat(items - 1));
        assert!(Node::parse(&list(MAX_ITEMS)).is_ok());
        assert!(Node::parse(&list(MAX_ITEMS + 1)).is_err());
    }

    #[test]
    fn a_key_may_hold_a_lone_surrogate() {
        let fields = Node::parse(r#" { "\ud800" : [ ] } "#).unwrap().fields();
        assert_eq!(fields.get("\u{FFFD}").map(Node::raw), Some("[ ]"));
    }
}
