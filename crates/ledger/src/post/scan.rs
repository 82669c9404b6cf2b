//! Finds a ledger's lines among prose, and undoes what forums and mail programs do to them.

use crate::beacon::Served;
use crate::error::{ensure, error};
use crate::line::{self, FIELD_NAMES, Line};
use crate::transcript::admit;
use crate::{Error, Hash};

/// Prose that has one of these fields is what is left of a damaged line.
const TELLING_FIELDS: [&str; 5] = ["ledger", "ask", "share", "keeper", "signature"];

/// What a line break inside a text stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    /// One space.
    BetweenWords,
    /// Nothing.
    Anywhere,
}

/// How a ledger's line was spread over the lines of a post.
#[derive(Clone, Copy)]
struct Layout {
    wrapping: Wrapping,
    /// The `>` marks before its first piece. Any more before a later piece are part of the text.
    quote_marks: usize,
}

impl Layout {
    /// A later piece without the marks that quote it, and the space after them.
    fn unquoted(self, mut piece: &str) -> &str {
        for _ in 0..self.quote_marks {
            let Some(rest) = piece.trim_start_matches([' ', '\t']).strip_prefix('>') else { break };
            piece = rest.strip_prefix(' ').unwrap_or(rest);
        }
        piece
    }

    fn unwrapped(self, text: &str) -> String {
        let mut pieces = text.split('\n');
        let mut joined = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces.map(|piece| self.unquoted(piece)) {
            if self.wrapping == Wrapping::Anywhere {
                joined.push_str(piece);
            } else {
                joined.truncate(joined.trim_end().len());
                joined.extend([" ", piece.trim_start()]);
            }
        }
        joined
    }
}

/// What a post holds, in the order of its text.
#[derive(Default)]
pub struct Post {
    pub lines: Vec<Found>,
    pub hashes: Vec<Stated>,
}

/// A ledger's line in a post.
pub struct Found {
    pub line: Line,
    /// The line of the post on which it starts.
    pub origin: usize,
    /// Whether it is an ask or an opening with a text that had to be guessed at.
    pub is_guess: bool,
}

/// A hash that a post states.
pub struct Stated {
    pub hash: Hash,
    /// The number of its ask, or 0 for the opening.
    pub number: u64,
    /// How many of the ledger's lines stand above it.
    pub lines_above: usize,
}

impl Post {
    pub fn scan(text: &str, wrapping: Wrapping) -> Result<Self, Error> {
        admit(text)?;
        let text: String = line::numbered(text).flat_map(|(_, line)| ["\n", line]).collect();
        let (mut post, mut prose) = (Self::default(), String::new());
        let (mut rest, mut line_number) = (text.as_str(), 0);
        let mut layout = Layout { wrapping, quote_marks: 0 };
        while let Some(c) = rest.chars().next() {
            let mut length = c.len_utf8();
            if c == '\n' {
                let margin = rest[1..].chars().take_while(|c| matches!(c, '>' | ' ' | '\t'));
                layout.quote_marks = margin.filter(|&c| c == '>').count();
            } else if c == '{' && starts_with_field(&rest[1..], FIELD_NAMES) {
                post.take_hashes(&std::mem::take(&mut prose));
                length = post.take_line(rest, line_number, layout)?;
            } else if is_quote(c) && starts_with_field(rest, &TELLING_FIELDS) {
                return Err(error!(Malformed, "this is only part of a line").on_line(line_number));
            } else if !is_gap(c) {
                prose.push(c);
            }
            line_number += rest[..length].matches('\n').count();
            rest = &rest[length..];
        }
        ensure!(!post.lines.is_empty(), Unreadable, "there is no line of a ledger in this text");
        post.take_hashes(&prose);
        Ok(post)
    }

    /// Takes the hashes from the prose that follows the latest line.
    fn take_hashes(&mut self, prose: &str) {
        let lines_above = self.lines.len();
        let hashes = prose.split("Hashof").skip(1).filter_map(stated_hash);
        self.hashes.extend(hashes.map(|(number, hash)| Stated { hash, number, lines_above }));
    }

    /// Takes the line with which `text` starts, and gives its length there.
    fn take_line(&mut self, text: &str, origin: usize, layout: Layout) -> Result<usize, Error> {
        let Mended { json, length, is_guess } = Mended::object(text, layout).ok_or_else(|| {
            error!(Malformed, "the line that starts here is cut short").on_line(origin)
        })?;
        // A raffle's post may well show the round as drand served it.
        let is_round = !json.contains(r#""share":"#) && Served::read(&json).is_ok();
        if !is_round && let Some(line) = Line::read(&json).map_err(|fault| fault.on_line(origin))? {
            let is_guess = is_guess && !matches!(line, Line::Share { .. });
            self.lines.push(Found { line, origin, is_guess });
        }
        Ok(length)
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“'..='‟' | '″')
}

/// White space, a `>` mark, or an unseen mark that lets a browser break a long word.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '\u{ad}' | '\u{200b}' | '\u{feff}')
}

fn without_gaps(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_gap(c))
}

/// Whether the text starts with one of these names, in quotes and with a colon after it.
fn starts_with_field(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| {
        let mut found = without_gaps(text).map(|c| if is_quote(c) { '"' } else { c });
        ["\"", name, "\":"].iter().flat_map(|it| it.chars()).all(|c| found.next() == Some(c))
    })
}

/// Reads what follows "Hash of", with the spaces gone.
fn stated_hash(text: &str) -> Option<(u64, Hash)> {
    let (what, rest) = text.split_once(':')?;
    let number = if what == "theopening" { 0 } else { what.strip_prefix("ask")?.parse().ok()? };
    Some((number, rest.get(..64)?.parse().ok()?))
}

/// An object from a post, as plain JSON on one line.
struct Mended {
    json: String,
    /// Its length in the post.
    length: usize,
    /// Whether a text in it may have been written in another way.
    is_guess: bool,
}

impl Mended {
    /// The object with which `text` starts, if it ends.
    fn object(text: &str, layout: Layout) -> Option<Self> {
        let mut mended = Self { json: String::new(), length: 0, is_guess: false };
        let (mut rest, mut depth) = (text, 0_usize);
        loop {
            let mut chars = rest.chars();
            let c = chars.next()?;
            rest = chars.as_str();
            match c {
                _ if is_quote(c) => rest = mended.push_string(rest, c != '"', layout)?,
                '\n' => rest = layout.unquoted(rest),
                // A line break may have split a number, but a space between digits is an error.
                ' ' if mended.json.ends_with(|c: char| c.is_ascii_digit()) => mended.json.push(c),
                _ if is_gap(c) => {}
                _ => mended.json.push(c),
            }
            depth = depth + usize::from(c == '{') - usize::from(c == '}');
            if depth == 0 {
                return Some(Self { length: text.len() - rest.len(), ..mended });
            }
        }
    }

    /// Takes the string that `text` is inside of, and gives what follows it.
    fn push_string<'a>(
        &mut self,
        text: &'a str,
        is_curly: bool,
        layout: Layout,
    ) -> Option<&'a str> {
        let mut is_escaped = false;
        let (content, rest) = text.split_once(|c| {
            let is_end = !is_escaped && (c == '"' || is_curly && is_quote(c));
            // No escape goes on with a gap, so one here comes from a line break.
            is_escaped = if is_gap(c) { is_escaped } else { !is_escaped && c == '\\' };
            is_end
        })?;
        // Names of fields, and these values, never have a space of their own.
        let is_word = without_gaps(rest).next() == Some(':')
            || ["key", "signature", "beacon", "format"].iter().any(|field| {
                self.json.strip_suffix("\":").is_some_and(|json| json.ends_with(field))
            });
        self.json.push('"');
        if is_word {
            self.json.extend(without_gaps(content));
        } else {
            self.is_guess |= content.contains('\n') || is_curly && content.contains(['‘', '’']);
            let joined = layout.unwrapped(content);
            self.json.extend(joined.chars().map(|c| if is_curly { straightened(c) } else { c }));
        }
        self.json.push('"');
        Some(rest)
    }
}

fn straightened(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        _ if is_quote(c) => '"',
        _ => c,
    }
}
