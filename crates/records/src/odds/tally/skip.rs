//! Leaving out the lines that the user named, before any reader sees them.

use std::io::{self, BufRead, Read};

use super::TallyAccount;
use crate::text::{LineCounter, LineSet, Reason, is_line_end, read_line};

const PART_BYTES: usize = 1 << 10;

/// A source in which each of some lines is one space, so that the others keep their numbers.
pub struct Skipping<'a, R> {
    source: R,
    skip: &'a LineSet,
    lines: LineCounter,
    /// The latest line with anything on it.
    reached: u64,
    pub skipped: TallyAccount,
}

impl<'a, R> Skipping<'a, R> {
    pub fn new(source: R, skip: &'a LineSet) -> Self {
        Self { source, skip, lines: Default::default(), reached: 0, skipped: Default::default() }
    }

    /// The last line to leave out, unless the source has come that far.
    pub fn awaited(&self) -> Option<u64> {
        self.skip.last().filter(|&last| last > self.reached)
    }
}

impl<R: BufRead> Read for Skipping<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.awaited().is_none() || buffer.is_empty() {
            return self.source.read(buffer);
        }
        let (line, ahead) = (self.lines.line(), self.source.fill_buf()?);
        let text_length = ahead.iter().take_while(|&&byte| !is_line_end(byte)).count();
        if text_length > 0 {
            self.reached = line;
        }
        let length = if text_length > 0 && self.skip.contains(line) {
            let mut part = Vec::new();
            read_line(&mut self.source, &mut part, PART_BYTES)?;
            self.skipped.leave_out(line, Reason::Skipped, &String::from_utf8_lossy(&part));
            while !part.is_empty() {
                read_line(&mut self.source, &mut part, PART_BYTES)?;
            }
            (&b" "[..]).read(buffer)?
        } else {
            self.source.by_ref().take(text_length as u64 + 1).read(buffer)?
        };
        self.lines.count(&buffer[..length]);
        Ok(length)
    }
}
