//! JSON output with no raw control characters.

use std::borrow::Cow;
use std::io::{self, Write};
use std::mem;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::printable;

/// Writes a document, indented by two spaces, and its final newline. Sequences are written as they
/// are produced.
///
/// # Errors
///
/// Those of the writer.
pub fn write_json(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    write_json_part(out, document, Some(0))?;
    out.write_all(b"\n")
}

/// Writes a value that stands `depth` levels inside a document whose outer punctuation the caller
/// writes. It is indented as by [`write_json`], or with `None` all on one line.
pub(crate) fn write_json_part(
    out: &mut impl Write,
    value: &impl Serialize,
    depth: Option<usize>,
) -> io::Result<()> {
    let layout = Layout { depth, has_items: false };
    Ok(value.serialize(&mut Serializer::with_formatter(out, layout))?)
}

/// How many bytes [`write_json_part`] writes for an indented value. The count stops past `most`.
pub(crate) fn written_bytes(value: &impl Serialize, depth: usize, most: usize) -> usize {
    struct Counter {
        bytes: usize,
        most: usize,
    }

    impl Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.bytes += bytes.len();
            Ok(if self.bytes > self.most { 0 } else { bytes.len() })
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter { bytes: 0, most };
    let _ = write_json_part(&mut counter, value, Some(depth));
    counter.bytes
}

/// Either of serde_json's two layouts, in one type so that each value's writer is compiled once.
struct Layout {
    /// How many arrays and objects are open, or `None` to keep to one line.
    depth: Option<usize>,
    /// Whether the innermost of them has an item yet.
    has_items: bool,
}

impl Layout {
    #[inline]
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        (self.depth, self.has_items) = (self.depth.map(|depth| depth + 1), false);
        out.write_all(&[bracket])
    }

    #[inline]
    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        self.depth = self.depth.map(|depth| depth - 1);
        // What closes here is itself an item of the array or object around it.
        if mem::replace(&mut self.has_items, true) {
            self.new_line(out)?;
        }
        out.write_all(&[bracket])
    }

    #[inline]
    fn start_item(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if mem::replace(&mut self.has_items, true) {
            out.write_all(b",")?;
        }
        self.new_line(out)
    }

    #[inline]
    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let Some(depth) = self.depth else { return Ok(()) };
        // One write serves the usual depths.
        let levels = depth.min(8);
        out.write_all(&b"\n                "[..1 + 2 * levels])?;
        (levels..depth).try_for_each(|_| out.write_all(b"  "))
    }
}

impl Formatter for Layout {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.start_item(out)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.start_item(out)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.depth.is_some() { out.write_all(b": ") } else { out.write_all(b":") }
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
    }

    /// JSON itself escapes only the controls below U+0020, but terminals obey others too.
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7F) || matches!(printable(text), Cow::Borrowed(_)) {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(ascii @ ..0x7F) => out.write_all(&[ascii]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_layouts_are_those_of_serde_json() {
        let value = json!([[], {}, [[1], {"a": [], "b": {"c": [null, "é\n"]}, "d": {}}], 2]);
        let value = (0..8).fold(value, |inner, _| json!([inner]));
        for (depth, expected) in [(None, value.to_string()), (Some(0), format!("{value:#}"))] {
            let mut written = Vec::new();
            write_json_part(&mut written, &value, depth).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), expected);
        }
    }
}
