//! A JSON document of any length, read a value at a time in bounded memory.
//!
//! serde_json's own reader holds a whole string however long, and cannot tell a value's line. So
//! the outer punctuation is read here, and each value inside it is parsed from a window.
//! The streaming library struson would do this too, but at well under half the speed, and it has no
//! limit on the size of a value.

use std::borrow::Cow;
use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::{MIB, ReadCause, ReadError};

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// A reader of one JSON document.
///
/// ```
/// use evenhand_records::text::JsonStream;
///
/// let (mut json, mut sum) = (JsonStream::new(&b"[3, 4]"[..]), 0);
/// json.expect(b'[')?;
/// while json.has_item(sum == 0, b']')? {
///     sum += json.value::<u8>(1)?;
/// }
/// json.expect_end()?;
/// assert_eq!(sum, 7);
/// # Ok::<(), evenhand_records::text::ReadError>(())
/// ```
///
/// # Errors
///
/// Each method fails if the source does, or if the text is not the JSON that the method expects.
#[derive(Debug)]
pub struct JsonStream<R> {
    source: R,
    window: Vec<u8>,
    /// Where the unread part of the window starts.
    start: usize,
    source_ended: bool,
    line: u64,
}

#[expect(clippy::missing_errors_doc, reason = "the type's docs give them for all its methods")]
impl<R: Read> JsonStream<R> {
    /// Starts at the first byte of a source of UTF-8.
    pub fn new(source: R) -> Self {
        Self { source, window: Vec::new(), start: 0, source_ended: false, line: 1 }
    }

    /// The line on which the next value starts.
    pub fn next_line(&mut self) -> Result<u64> {
        self.peek()?;
        Ok(self.line)
    }

    /// Whether only white space is left.
    pub fn is_finished(&mut self) -> Result<bool> {
        Ok(self.peek()?.is_none())
    }

    /// Reads this punctuation mark, if it is next.
    pub fn eat(&mut self, mark: u8) -> Result<bool> {
        let is_next = self.peek()? == Some(mark);
        self.start += usize::from(is_next);
        Ok(is_next)
    }

    /// Reads this punctuation mark, which must be next.
    pub fn expect(&mut self, mark: u8) -> Result<()> {
        match (self.eat(mark)?, self.line) {
            (true, _) => Ok(()),
            (false, line) if self.is_finished()? => Err(ReadCause::CutShort.on_line(line)),
            (false, line) => {
                Err(ReadCause::Json(format!("expected `{}`", char::from(mark))).on_line(line))
            }
        }
    }

    /// Inside a list or an object, reads the comma before another item, or else the closing mark.
    pub fn has_item(&mut self, is_first: bool, closing_mark: u8) -> Result<bool> {
        if self.eat(closing_mark)? {
            return Ok(false);
        }
        if !is_first {
            self.expect(b',')?;
        }
        Ok(true)
    }

    /// Inside an object, reads the next field's name and its colon, and gives its line too.
    pub fn next_field(&mut self, is_first: bool) -> Result<Option<(u64, String)>> {
        if !self.has_item(is_first, b'}')? {
            return Ok(None);
        }
        let field = (self.next_line()?, self.value(1)?);
        self.expect(b':')?;
        Ok(Some(field))
    }

    /// Checks that the document is over.
    pub fn expect_end(&mut self) -> Result<()> {
        if self.is_finished()? { Ok(()) } else { Err(ReadCause::MoreAfterEnd.on_line(self.line)) }
    }

    /// Reads a value of at most `limit_mib` MiB. One that is longer is left unread.
    ///
    /// With a limit above 1 the value is scanned twice, first to learn how much of it to hold.
    pub fn value<'a, T: Deserialize<'a>>(&'a mut self, limit_mib: usize) -> Result<T> {
        let line = self.next_line()?;
        let mut reach = MIB;
        self.fill(reach)?;
        while reach < limit_mib * MIB && self.value_runs_past_window() {
            reach *= 2;
            self.fill(reach)?;
        }
        let unread = &self.window[self.start..];
        let text = &unread[..unread.len().min(limit_mib * MIB)];
        let mut values = Deserializer::from_slice(text).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                let read = &text[..values.byte_offset()];
                self.line += memchr::memchr_iter(b'\n', read).count() as u64;
                self.start += read.len();
                Ok(value)
            }
            Some(Err(error)) if error.is_eof() && text.len() == limit_mib * MIB => {
                Err(ReadCause::ValueTooLong(limit_mib).on_line(line))
            }
            Some(Err(error)) => Err(placed(&error, line)),
            None => Err(ReadCause::CutShort.on_line(line)),
        }
    }

    fn value_runs_past_window(&self) -> bool {
        let mut values =
            Deserializer::from_slice(&self.window[self.start..]).into_iter::<IgnoredAny>();
        !self.source_ended && matches!(values.next(), Some(Err(error)) if error.is_eof())
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.window.get(self.start) {
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b'\r') => {}
                Some(&byte) => return Ok(Some(byte)),
                None if self.source_ended => return Ok(None),
                None => {
                    self.fill(MIB)?;
                    continue;
                }
            }
            self.start += 1;
        }
    }

    /// Makes this many unread bytes ready, or all that are left.
    fn fill(&mut self, wanted: usize) -> Result<()> {
        if self.window.len() - self.start < wanted && !self.source_ended {
            self.window.drain(..self.start);
            self.start = 0;
            let missing = wanted + MIB - self.window.len();
            self.window.reserve_exact(missing);
            let read = self.source.by_ref().take(missing as u64).read_to_end(&mut self.window)?;
            self.source_ended = read < missing;
        }
        Ok(())
    }
}

/// The text of a JSON string, or `None` for any other value and for a lone surrogate.
pub(crate) fn string_of(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().strip_prefix('"')?.strip_suffix('"') {
        Some(plain) if !plain.bytes().any(|byte| byte == b'\\') => Some(plain.into()),
        _ => serde_json::from_str(value.get()).ok().map(Cow::Owned),
    }
}

/// The error in a value that starts on this line of the file.
fn placed(error: &serde_json::Error, line: u64) -> ReadError {
    let cause = if error.is_eof() { ReadCause::CutShort } else { ReadCause::of_json(error) };
    cause.on_line(line + error.line().saturating_sub(1) as u64)
}
