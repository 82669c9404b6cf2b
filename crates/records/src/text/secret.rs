//! Keeping a ledger's key from every reader, any of which might repeat it in a result or an error.

use std::io::{self, Read};

use memchr::memmem;

use super::{LineCounter, ReadCause};

/// Every stored key has this just before the digits of its secret (`docs/ledger.md`).
const MARK: &str = "EVENHAND-SECRET-";

/// The mark in UTF-16 that was not decoded, as when PowerShell appends a key to another file.
const WIDE_MARK: &str = "E\0V\0E\0N\0H\0A\0N\0D\0-\0S\0E\0C\0R\0E\0T\0-";

/// Refuses a text that holds a ledger's key.
pub(crate) fn refuse_key(text: &str) -> Result<(), ReadCause> {
    if text.contains(MARK) { Err(ReadCause::SecretKey) } else { Ok(()) }
}

/// A source that fails before it gives any of a key's secret, and from then on.
#[derive(Debug)]
pub struct WithoutKeys<R> {
    source: R,
    /// The end of what was read before, since a mark may be split between two reads.
    seen: Vec<u8>,
    lines: LineCounter,
    has_met_key: bool,
}

impl<R> WithoutKeys<R> {
    /// Guards a source that has been decoded already, or needs no decoding.
    pub fn new(source: R) -> Self {
        Self { source, seen: Vec::new(), lines: LineCounter::default(), has_met_key: false }
    }

    fn inspect(&mut self, bytes: &[u8]) {
        self.seen.drain(..self.seen.len().saturating_sub(WIDE_MARK.len()));
        let counted = self.seen.len();
        self.seen.extend(bytes);
        let find = |mark: &str| memmem::find(&self.seen, mark.as_bytes());
        let start = find(MARK).or_else(|| find(WIDE_MARK));
        self.has_met_key = start.is_some();
        self.lines.count(&bytes[..start.map_or(bytes.len(), |at| at.saturating_sub(counted))]);
    }
}

impl<R: Read> Read for WithoutKeys<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_met_key {
            let length = self.source.read(buffer)?;
            self.inspect(&buffer[..length]);
            if !self.has_met_key {
                return Ok(length);
            }
        }
        Err(io::Error::other(ReadCause::SecretKey.on_line(self.lines.line())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_found_however_the_reads_split_it() {
        for mark in [MARK, WIDE_MARK] {
            let text = format!("a\r\nb\n{mark}7777");
            for size in 1..=text.len() {
                let (mut source, mut buffer) = (WithoutKeys::new(text.as_bytes()), vec![0; size]);
                let error = loop {
                    match source.read(&mut buffer) {
                        Ok(length) => assert!(length > 0 && !buffer[..length].contains(&b'7')),
                        Err(error) => break error,
                    }
                };
                assert!(error.to_string().starts_with("line 3: this holds a secret key"));
                assert!(source.read(&mut buffer).is_err());
            }
        }
    }
}
