//! JSON output with no raw control characters.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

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
    let Some(depth) = depth else { return Ok(serde_json::to_writer(Escaping(out), value)?) };
    // serde_json indents by the number of lists that it has opened.
    let mut layout = PrettyFormatter::new();
    (0..depth).try_for_each(|_| layout.begin_array(&mut io::sink()))?;
    Ok(value.serialize(&mut Serializer::with_formatter(Escaping(out), layout))?)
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

/// A JSON list that is produced as it is written, so that it is never held whole.
pub(crate) struct Streamed<'a, T>(RefCell<Box<dyn Iterator<Item = T> + 'a>>);

pub(crate) fn streamed<'a, T>(items: impl Iterator<Item = T> + 'a) -> Streamed<'a, T> {
    Streamed(RefCell::new(Box::new(items)))
}

impl<T: Serialize> Serialize for Streamed<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// JSON itself escapes only the controls below U+0020, but terminals obey others too. serde_json
/// writes each stretch of a string in one piece, and nothing outside a string is beyond ASCII.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.iter().all(|&byte| byte < 0x7F) {
            return self.0.write_all(bytes);
        }
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        if matches!(printable(text), Cow::Borrowed(_)) {
            return self.0.write_all(bytes);
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(ascii @ ..0x7F) => self.0.write_all(&[ascii]),
            _ => write!(self.0, "\\u{unit:04x}"),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_with_a_control_in_it_is_escaped() {
        let mut written = Vec::new();
        write_json_part(&mut written, &["é", "é\u{9b}🎲"], Some(1)).unwrap();
        let expected = "[\n    \"é\",\n    \"\\u00e9\\u009b\\ud83c\\udfb2\"\n  ]";
        assert_eq!(String::from_utf8(written).unwrap(), expected);
    }
}
