//! A JSON value that is held whole, and knows its place in its file.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{ReadCause, ReadError};

/// A row or a field's value, from a [`JsonFile`](super::JsonFile). It is kept as text, since a tree
/// of values can take a hundred times the memory.
#[derive(Debug)]
pub struct Json {
    line: u64,
    value: Box<RawValue>,
    /// The last offset whose line was asked for, and that line. Counting goes on from there.
    counted: Cell<(usize, u64)>,
}

impl Json {
    pub(super) fn ending_on(last_line: u64, value: Box<RawValue>) -> Self {
        let line = last_line - line_ends(value.get());
        Self { line, value, counted: Cell::new((0, line)) }
    }

    /// An object of these fields, which are in the order of their file. Their names need no escapes.
    pub(crate) fn object(fields: Vec<(String, Self)>) -> Self {
        let mut object = Collage::new(Vec::from(b"{"));
        for (name, value) in fields {
            object.add(&format!("\"{name}\":"), &value).expect("memory takes any bytes");
        }
        object.out.push(b'}');
        let text = String::from_utf8(object.out).expect("each part is text");
        Self::ending_on(object.line, RawValue::from_string(text).expect("each part is JSON"))
    }

    /// The line on which the value starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The value as it is written.
    pub fn text(&self) -> &str {
        self.value.get()
    }

    /// Reads the value as a `T`.
    ///
    /// # Errors
    ///
    /// It is not of that shape.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ReadError> {
        self.parse_part(&self.value)
    }

    /// Reads a part that was borrowed from this value.
    pub(crate) fn parse_part<'a, T: Deserialize<'a>>(
        &self,
        part: &'a RawValue,
    ) -> Result<T, ReadError> {
        serde_json::from_str(part.get()).map_err(|error| {
            let lines_in = error.line().saturating_sub(1) as u64;
            ReadCause::of_json(&error).on_line(self.line_of(part) + lines_in)
        })
    }

    /// The line on which a part that was borrowed from this value starts.
    pub(crate) fn line_of(&self, part: &RawValue) -> u64 {
        let offset = part.get().as_ptr().addr() - self.text().as_ptr().addr();
        let (from, line) = self.counted.get();
        let line = match offset >= from {
            true => line + line_ends(&self.text()[from..offset]),
            false => line - line_ends(&self.text()[offset..from]),
        };
        self.counted.set((offset, line));
        line
    }
}

/// Values of a file, copied with commas between. Each stays on the line that it had, so that messages
/// about the copy are true of the file.
pub(crate) struct Collage<W> {
    pub out: W,
    line: u64,
    is_empty: bool,
}

impl<W: Write> Collage<W> {
    pub fn new(out: W) -> Self {
        Self { out, line: 1, is_empty: true }
    }

    pub fn add(&mut self, prefix: &str, value: &Json) -> io::Result<()> {
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        let padding = (self.line..value.line).map(|_| "\n");
        self.line = value.line + line_ends(value.text());
        let mut parts = [comma].into_iter().chain(padding).chain([prefix, value.text()]);
        parts.try_for_each(|part| self.out.write_all(part.as_bytes()))
    }
}

fn line_ends(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

/// A JSON string, borrowed unless it has escapes. serde borrows a `Cow` only where it is a field.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The fields of an object in the order written, with any that are given twice.
pub(crate) struct Object<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find_map(|(field, value)| (field == name).then_some(*value))
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::with_capacity(16)))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(name), value)) = map.next_entry()? {
            self.0.push((name, value));
        }
        Ok(self)
    }
}
