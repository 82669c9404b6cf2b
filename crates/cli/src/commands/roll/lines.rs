//! The lines of standard input, in bounded memory however long one is.

use std::io::{self, BufRead, BufReader, Read};

use evenhand_dice::Problem;
use evenhand_records::rolls::Refusal;
use evenhand_records::text::{WithoutKeys, decoded, is_line_end, read_line};

/// Far more than the longest notation takes, even with padding.
const MOST_LINE_BYTES: usize = 1 << 16;
const QUOTED_CHARACTERS: usize = 16;

pub type Line<'a> = (u64, Result<&'a str, Box<Refusal>>);

pub struct Lines {
    source: BufReader<Box<dyn Read>>,
    bytes: Vec<u8>,
    number: u64,
    /// After a CR, an LF is still part of the same line end.
    follows_cr: bool,
}

impl Lines {
    pub fn from_stdin() -> io::Result<Self> {
        let mut stdin = io::stdin().lock();
        // Looking for a byte-order mark waits for three bytes, and a first line may be shorter.
        let may_have_mark = !stdin.fill_buf()?.first().is_none_or(u8::is_ascii);
        let source: Box<dyn Read> = if may_have_mark {
            Box::new(decoded(stdin))
        } else {
            Box::new(WithoutKeys::new(stdin))
        };
        let source = BufReader::with_capacity(MOST_LINE_BYTES, source);
        Ok(Self { source, bytes: Vec::new(), number: 0, follows_cr: false })
    }

    /// Whether the next line can be read without waiting.
    pub fn has_line_ready(&self) -> bool {
        let unread = self.source.buffer();
        let unread = unread.strip_prefix(b"\n").filter(|_| self.follows_cr).unwrap_or(unread);
        unread.iter().copied().any(is_line_end)
    }

    /// The next line, trimmed, with its number.
    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        if self.follows_cr && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        if self.source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        read_line(&mut self.source, &mut self.bytes, MOST_LINE_BYTES)?;
        let too_long = (self.bytes.len() > MOST_LINE_BYTES)
            .then(|| self.refusal("this is past the limit of 64 KiB for a line"));
        while self.bytes.len() > MOST_LINE_BYTES {
            read_line(&mut self.source, &mut self.bytes, MOST_LINE_BYTES)?;
        }
        let line_end = self.source.buffer().first().copied();
        self.follows_cr = line_end == Some(b'\r');
        self.source.consume(usize::from(line_end.is_some()));
        let line = match too_long {
            Some(refusal) => Err(refusal),
            None => str::from_utf8(&self.bytes).map_err(|_| self.refusal("this is not UTF-8")),
        };
        Ok(Some((self.number, line.map(trim))))
    }

    fn refusal(&self, reason: &str) -> Box<Refusal> {
        let text = String::from_utf8_lossy(&self.bytes);
        let opening: String = trim(&text).chars().take(QUOTED_CHARACTERS).chain(['…']).collect();
        Box::new(Refusal::of_input(&opening, Problem::Shape.name(), reason))
    }
}

/// Korokoro trims JavaScript's white space, which has the byte-order mark and lacks U+0085.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c == '\u{FEFF}' || (c.is_whitespace() && c != '\u{85}'))
}
