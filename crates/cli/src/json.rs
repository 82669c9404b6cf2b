//! JSON output: one document, indented by two spaces, with no raw control characters.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use crate::terminal::printable;

/// Writes a document and its final newline. Sequences are written as they are produced.
pub fn write_document(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    let formatter = ControlEscaping(PrettyFormatter::new());
    document.serialize(&mut Serializer::with_formatter(&mut *out, formatter))?;
    out.write_all(b"\n")
}

/// JSON itself escapes only the controls below U+0020, but terminals obey others too.
struct ControlEscaping(PrettyFormatter<'static>);

macro_rules! forward_layout {
    ($($method:ident($($first:ident)?)),*) => {$(
        #[inline]
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $first)?)
        }
    )*};
}

impl Formatter for ControlEscaping {
    forward_layout!(begin_array(), begin_array_value(first), end_array_value(), end_array());
    forward_layout!(begin_object(), begin_object_key(first), end_object());
    forward_layout!(begin_object_value(), end_object_value());

    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if let Cow::Borrowed(_) = printable(text) {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(ascii @ ..0x7F) => out.write_all(&[ascii]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}
