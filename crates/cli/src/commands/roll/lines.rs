//! The lines of standard input, in bounded memory however long one is.

use std::io;
use std::path::Path;

use anyhow::Result;
use evenhand_dice::Problem;

use crate::input;
use crate::input::lines::{LineCounter, is_line_end, read_line, skip_line_ends};
use crate::refusals::Refusal;

/// Far more than the longest notation takes, even with padding.
const MOST_LINE_BYTES: usize = 1 << 16;
const QUOTED_CHARACTERS: usize = 16;

pub type Line<'a> = (u64, Result<&'a str, Box<Refusal>>);

pub struct Lines {
    source: input::Text,
    bytes: Vec<u8>,
    counter: LineCounter,
}

impl Lines {
    pub fn from_stdin() -> Result<Self> {
        let source = input::open(Path::new("-"))?;
        Ok(Self { source, bytes: Vec::new(), counter: LineCounter::default() })
    }

    /// The next line that is not blank, trimmed, with its number.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        loop {
            let mut unread = self.source.buffer().iter().skip_while(|&&byte| is_line_end(byte));
            if !unread.any(|&byte| is_line_end(byte)) {
                before_waiting()?;
            }
            if !skip_line_ends(&mut self.source, &mut self.counter)? {
                return Ok(None);
            }
            read_line(&mut self.source, &mut self.bytes, MOST_LINE_BYTES)?;
            self.counter.count(&self.bytes[..1]);
            if self.bytes.len() > MOST_LINE_BYTES {
                let refusal = self.refusal("this is past the limit of 64 KiB for a line");
                while self.bytes.len() > MOST_LINE_BYTES {
                    read_line(&mut self.source, &mut self.bytes, MOST_LINE_BYTES)?;
                }
                return Ok(Some(refusal));
            }
            if !str::from_utf8(&self.bytes).is_ok_and(|line| trim(line).is_empty()) {
                break;
            }
        }
        Ok(Some(match str::from_utf8(&self.bytes) {
            Ok(line) => (self.counter.line(), Ok(trim(line))),
            Err(_) => self.refusal("this is not UTF-8"),
        }))
    }

    fn refusal(&self, reason: &str) -> Line<'static> {
        let text = String::from_utf8_lossy(&self.bytes);
        let opening: String = trim(&text).chars().take(QUOTED_CHARACTERS).chain(['…']).collect();
        (
            self.counter.line(),
            Err(Box::new(Refusal::of_input(&opening, Problem::Shape.name(), reason))),
        )
    }
}

/// Korokoro trims JavaScript's white space, which has the byte-order mark and lacks U+0085.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c == '\u{FEFF}' || (c.is_whitespace() && c != '\u{85}'))
}
