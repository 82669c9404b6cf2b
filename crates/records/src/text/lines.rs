//! Lines that end in LF, CRLF or CR, read in bounded memory.

use std::io::{self, BufRead};

/// Counts lines that end in LF, CRLF or CR.
#[derive(Debug, Default)]
pub struct LineCounter {
    ended: u64,
    previous: u8,
}

impl LineCounter {
    pub(super) fn at(line: u64) -> Self {
        Self { ended: line - 1, previous: 0 }
    }

    pub(super) fn pass_lines(&mut self, lines: u64) {
        self.ended += lines;
    }

    /// The line that the next byte is on, from 1.
    pub fn line(&self) -> u64 {
        self.ended + 1
    }

    /// Passes over these bytes.
    pub fn count(&mut self, bytes: &[u8]) {
        for end in memchr::memchr2_iter(b'\r', b'\n', bytes) {
            let previous = end.checked_sub(1).map_or(self.previous, |before| bytes[before]);
            self.ended += u64::from(bytes[end] == b'\r' || previous != b'\r');
        }
        self.previous = bytes.last().copied().unwrap_or(self.previous);
    }
}

/// Whether the byte is a CR or an LF.
pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Passes over any line ends, and tells whether anything follows.
///
/// # Errors
///
/// Those of the source.
pub fn skip_line_ends(source: &mut impl BufRead, lines: &mut LineCounter) -> io::Result<bool> {
    loop {
        let buffer = source.fill_buf()?;
        let ends = buffer.iter().take_while(|&&byte| is_line_end(byte)).count();
        if ends == 0 {
            return Ok(!buffer.is_empty());
        }
        lines.count(&buffer[..ends]);
        source.consume(ends);
    }
}

/// Reads up to the next line end into `line`, but stops soon after that holds more than `limit` bytes.
///
/// # Errors
///
/// Those of the source.
pub fn read_line(source: &mut impl BufRead, line: &mut Vec<u8>, limit: usize) -> io::Result<()> {
    line.clear();
    while line.len() <= limit {
        let buffer = source.fill_buf()?;
        let length = buffer.iter().take_while(|&&byte| !is_line_end(byte)).count();
        if length == 0 {
            break;
        }
        line.extend_from_slice(&buffer[..length]);
        source.consume(length);
    }
    Ok(())
}
