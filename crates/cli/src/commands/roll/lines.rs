//! The lines of standard input, in bounded memory however long one is.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::Result;
use evenhand_dice::{Limit, Limits, Problem};

use crate::input;
use crate::refusals::Refusal;

/// Far more than the longest notation takes, even with padding.
const MOST_LINE_BYTES: u64 = 1 << 16;
const QUOTED_CHARACTERS: usize = 16;

pub type Line<'a> = (u64, Result<&'a str, Box<Refusal>>);

pub struct Lines {
    source: BufReader<Box<dyn Read>>,
    bytes: Vec<u8>,
    number: u64,
}

impl Lines {
    pub fn from_stdin() -> Result<Self> {
        let source: Box<dyn Read> = Box::new(input::open(Path::new("-"))?);
        Ok(Self { source: BufReader::with_capacity(1 << 16, source), bytes: Vec::new(), number: 0 })
    }

    /// The next line that is not blank, trimmed, with its number.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        loop {
            if !self.source.buffer().contains(&b'\n') {
                before_waiting()?;
            }
            self.bytes.clear();
            self.number += 1;
            let size =
                (&mut self.source).take(MOST_LINE_BYTES).read_until(b'\n', &mut self.bytes)?;
            if size == 0 {
                return Ok(None);
            }
            if size as u64 == MOST_LINE_BYTES && !self.bytes.ends_with(b"\n") {
                self.source.skip_until(b'\n')?;
                let limit = Limits::EVERYDAY.get(Limit::Length);
                return Ok(Some(
                    self.refusal(&format!("this is past the limit of {limit} characters")),
                ));
            }
            if !str::from_utf8(&self.bytes).is_ok_and(|line| trim(line).is_empty()) {
                break;
            }
        }
        Ok(Some(match str::from_utf8(&self.bytes) {
            Ok(line) => (self.number, Ok(trim(line))),
            Err(_) => self.refusal("this is not UTF-8"),
        }))
    }

    fn refusal(&self, reason: &str) -> Line<'static> {
        let text = String::from_utf8_lossy(&self.bytes);
        let opening: String = trim(&text).chars().take(QUOTED_CHARACTERS).chain(['…']).collect();
        (self.number, Err(Box::new(Refusal::of_input(&opening, Problem::Shape.name(), reason))))
    }
}

/// Joined files leave a byte-order mark at the start of a line.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
}
