//! JSON output with no raw control characters.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter, Serializer};

use super::printable;

/// Writes a document, indented by two spaces, and its final newline. Sequences are written as they
/// are produced.
///
/// # Errors
///
/// Those of the writer.
pub fn write_json(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    write_laid_out(out, document, PrettyFormatter::new())
}

/// Writes a value as one line of JSON Lines.
///
/// # Errors
///
/// Those of the writer.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write_laid_out(out, value, CompactFormatter)
}

/// Writes a value that stands `depth` levels inside a document whose outer punctuation the caller
/// writes. It is indented as by [`write_json`], or with `None` all on one line.
///
/// # Errors
///
/// Those of the writer.
pub fn write_json_part(
    out: &mut impl Write,
    value: &impl Serialize,
    depth: Option<usize>,
) -> io::Result<()> {
    let Some(depth) = depth else { return write_value(out, value, CompactFormatter) };
    let mut layout = PrettyFormatter::new();
    (0..depth).try_for_each(|_| layout.begin_array(&mut io::sink()))?;
    write_value(out, value, layout)
}

fn write_value(
    out: &mut impl Write,
    value: &impl Serialize,
    layout: impl Formatter,
) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, ControlEscaping(layout)))?)
}

fn write_laid_out(
    out: &mut impl Write,
    value: &impl Serialize,
    layout: impl Formatter,
) -> io::Result<()> {
    write_value(out, value, layout)?;
    out.write_all(b"\n")
}

/// JSON itself escapes only the controls below U+0020, but terminals obey others too.
struct ControlEscaping<F>(F);

macro_rules! forward_layout {
    ($($method:ident($($first:ident)?)),*) => {$(
        #[inline]
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $first)?)
        }
    )*};
}

impl<F: Formatter> Formatter for ControlEscaping<F> {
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
