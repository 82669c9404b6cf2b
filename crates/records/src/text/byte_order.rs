//! What a byte-order mark asks for.
//!
//! encoding_rs does this too, but always brings its tables for East Asian encodings, which would be
//! a quarter of the npm package.

use std::io::{self, Cursor, Read};

const CHUNK_BYTES: usize = 1 << 13;

/// A source without its byte-order mark, and in UTF-8 if the mark was UTF-16's.
#[derive(Debug)]
pub struct Unmarked<R> {
    source: R,
    encoding: Encoding,
    /// Bytes that are to be handed out before any more are read.
    ready: Cursor<Vec<u8>>,
    /// UTF-16 that has been read and not converted: part of a character.
    pending: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Unmarked<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, encoding: Encoding::Unknown, ready: Cursor::default(), pending: Vec::new() }
    }

    /// Reads only as far as could still be a mark, so that a pipe's short first line is not held up.
    fn read_mark(&mut self) -> io::Result<()> {
        while matches!(self.pending[..], [] | [0xEF | 0xFE | 0xFF] | [0xEF, 0xBB])
            && self.source.by_ref().take(1).read_to_end(&mut self.pending)? > 0
        {}
        let head = std::mem::take(&mut self.pending);
        self.encoding = match head[..] {
            [0xFF, 0xFE] => Encoding::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] => Encoding::Utf16(u16::from_be_bytes),
            [0xEF, 0xBB, 0xBF] => Encoding::Bytes,
            _ => {
                self.ready = Cursor::new(head);
                Encoding::Bytes
            }
        };
        Ok(())
    }

    /// Converts what one read brings, and tells whether there can be more.
    fn convert(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<bool> {
        let mut chunk = [0; CHUNK_BYTES];
        let length = self.source.read(&mut chunk)?;
        self.pending.extend(&chunk[..length]);
        let mut units: Vec<u16> = self.pending.as_chunks().0.iter().copied().map(unit).collect();
        if length > 0 {
            // The first half of a surrogate pair waits for the second.
            units.pop_if(|last| (0xD800..0xDC00).contains(last));
        }
        self.pending.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if length == 0 && self.pending.pop().is_some() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.ready = Cursor::new(text.into_bytes());
        Ok(length > 0)
    }
}

impl<R: Read> Read for Unmarked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.ready.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match self.encoding {
                Encoding::Unknown => self.read_mark()?,
                Encoding::Bytes => return self.source.read(buffer),
                Encoding::Utf16(unit) => {
                    if !self.convert(unit)? {
                        return self.ready.read(buffer);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads the bytes as they would come in two parts, for each place at which they can be cut.
    #[track_caller]
    fn check(bytes: &[u8], expected: &[u8]) {
        for cut in 0..=bytes.len() {
            let mut read = Vec::new();
            Unmarked::new(bytes[..cut].chain(&bytes[cut..])).read_to_end(&mut read).unwrap();
            assert_eq!(read, expected, "cut at {cut}");
        }
    }

    #[test]
    fn a_mark_is_followed_and_dropped() {
        let units = || "\u{FEFF}é🎲,b".encode_utf16();
        check(&Vec::from_iter(units().flat_map(u16::to_le_bytes)), "é🎲,b".as_bytes());
        check(&Vec::from_iter(units().flat_map(u16::to_be_bytes)), "é🎲,b".as_bytes());
        check(b"\xEF\xBB\xBFa\xFF", b"a\xFF");
    }

    #[test]
    fn other_bytes_pass_unchecked() {
        for bytes in [&b""[..], b"a", b"\xEF\xBB", b"\xEF\xBBa", b"\xFF\xFF\xFE"] {
            check(bytes, bytes);
        }
    }

    #[test]
    fn broken_utf16_is_replaced() {
        check(b"\xFF\xFE\x3C\xD8a\0\x3C\xD8", "\u{FFFD}a\u{FFFD}".as_bytes());
        check(b"\xFF\xFEa\0b", "a\u{FFFD}".as_bytes());
    }
}
