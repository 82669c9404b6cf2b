//! One owned error, from which each binding makes an exception of its own language.

use std::fmt;
use std::ops::Range;

use evenhand_dice::{HoldError, NotationError};

use crate::limits::limit_name;

/// The result of anything that a binding offers.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Which exception to raise.
    pub kind: ErrorKind,
    /// The cause and its place, in one line.
    pub message: String,
    /// The particulars, if notation was refused.
    pub notation: Option<Box<Refusal>>,
    /// The particulars, if a book, a table or a play was refused.
    pub table: Option<Box<TableRefusal>>,
    /// The particulars, if a list was refused and an option would settle that.
    pub list: Option<Box<ListRefusal>>,
    /// The line at fault, from 1, if a file was refused.
    pub line: Option<u64>,
    /// For a program to act on: the sort of a ledger's error, such as `crossed`, or the option that
    /// settles a list's: `column`, `tickets`, `skip`, `skipOrKeep` or `skipOrColumn`. A log that
    /// cannot be checked without them has `players` or `seed`. `check` gives `unreadable` to a file
    /// of no known sort, and `earlierPosts` to a post that needs those.
    pub code: Option<String>,
}

/// The part of the product that refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// Dice notation.
    Notation,
    /// A hold that does not fit its roll.
    Hold,
    /// A session, a roster or a seek.
    Circle,
    /// Odds past their budget, or stopped.
    Odds,
    /// A file that cannot be read.
    File,
    /// A ledger, one of its lines, or a key.
    Ledger,
    /// A book, one of its tables, or a play.
    Table,
    /// An argument of the wrong shape or size.
    Argument,
    /// The system's random generator.
    System,
}

/// The particulars of refused notation. See [`NotationError`] for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Korokoro's name for the problem, such as `keep`.
    pub problem: &'static str,
    /// The text at fault.
    pub part: String,
    /// Where that text stands, in the language's own [`Indexes`].
    pub span: Range<usize>,
    /// Advice, where the intent is plain.
    pub hint: Option<String>,
    /// The whole texts that the hint suggests instead.
    pub suggestions: Vec<String>,
    /// The name of the limit that was passed, in camel case.
    pub limit: Option<&'static str>,
    /// The message, the text with a caret under the part, and the hint.
    pub annotated: String,
    /// The message and the hint as Markdown, in which what the user typed stays text.
    pub markdown: String,
}

/// The particulars of a refused book, table or play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRefusal {
    /// The name of the table at fault.
    pub table: Option<String>,
    /// If nothing has the name that was asked for, those that are most like it.
    pub nearest: Vec<String>,
    /// The message as Markdown, in which the book's text stays text.
    pub markdown: String,
}

/// The particulars of a refused list, for a host that offers the remedy in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListRefusal {
    /// The message, without its advice about options.
    pub reason: String,
    /// The lines that the advice would skip, as in `2-3,9`.
    pub skip: Option<String>,
}

/// What a language counts when it indexes a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexes {
    /// UTF-16 code units, as JavaScript and Kotlin do.
    Utf16,
    /// Code points, as Python does.
    Characters,
}

impl Indexes {
    /// Converts a range of bytes in `text`.
    pub fn span(self, text: &str, bytes: Range<usize>) -> Range<usize> {
        let index = |offset| {
            let before = text.char_indices().take_while(|&(start, _)| start < offset);
            match self {
                Self::Utf16 => before.map(|(_, character)| character.len_utf16()).sum(),
                Self::Characters => before.count(),
            }
        };
        index(bytes.start)..index(bytes.end)
    }
}

impl ErrorKind {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Notation => "notation",
            Self::Hold => "hold",
            Self::Circle => "circle",
            Self::Odds => "odds",
            Self::File => "file",
            Self::Ledger => "ledger",
            Self::Table => "table",
            Self::Argument => "argument",
            Self::System => "system",
        }
    }

    /// An error of this kind, with only a message.
    pub fn because(self, message: impl fmt::Display) -> Error {
        Error {
            kind: self,
            message: message.to_string(),
            notation: None,
            table: None,
            list: None,
            line: None,
            code: None,
        }
    }
}

impl Error {
    /// The refusal of a roll that was given both a seed and a stream.
    pub fn seed_and_stream() -> Self {
        ErrorKind::Argument.because("give a seed or a stream, not both")
    }

    /// The refusal to save a stream that has no seed.
    pub fn unseeded_save() -> Self {
        ErrorKind::Argument.because("only a seeded stream can be saved")
    }

    /// The refusal of `text`.
    pub fn notation(error: &NotationError, text: &str, indexes: Indexes) -> Self {
        Self::notation_within(error, text, indexes, usize::MAX)
    }

    /// The refusal of `text`, whose Markdown keeps within `max_length`.
    pub(crate) fn notation_within(
        error: &NotationError,
        text: &str,
        indexes: Indexes,
        max_length: usize,
    ) -> Self {
        let refusal = Refusal {
            problem: error.kind().name(),
            part: error.part().to_owned(),
            span: indexes.span(text, error.span()),
            hint: error.hint().map(str::to_owned),
            suggestions: error.suggestions().to_vec(),
            limit: error.limit().and_then(limit_name),
            annotated: error.annotated().to_string(),
            markdown: error.markdown(max_length),
        };
        Self { notation: Some(Box::new(refusal)), ..ErrorKind::Notation.because(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<HoldError> for Error {
    fn from(error: HoldError) -> Self {
        ErrorKind::Hold.because(error)
    }
}

impl From<evenhand_caller::Error> for Error {
    fn from(error: evenhand_caller::Error) -> Self {
        ErrorKind::Circle.because(error)
    }
}

impl From<evenhand_caller::BagError> for Error {
    fn from(error: evenhand_caller::BagError) -> Self {
        ErrorKind::Argument.because(error)
    }
}

#[cfg(feature = "odds")]
impl From<evenhand_records::odds::Error> for Error {
    fn from(error: evenhand_records::odds::Error) -> Self {
        ErrorKind::Odds.because(error)
    }
}

#[cfg(feature = "system-rng")]
impl From<evenhand_dice::SystemRngError> for Error {
    fn from(error: evenhand_dice::SystemRngError) -> Self {
        ErrorKind::System.because(error)
    }
}

#[cfg(test)]
mod tests {
    use evenhand_dice::Dice;

    use super::*;

    #[test]
    fn a_span_is_in_the_indexes_of_the_language() {
        let text = "1d6[🎲é]+2d0";
        let error = text.parse::<Dice>().unwrap_err();
        let span = |indexes| Error::notation(&error, text, indexes).notation.unwrap().span;
        assert_eq!(error.span(), 13..15);
        assert_eq!(span(Indexes::Utf16), 10..12);
        assert_eq!(span(Indexes::Characters), 9..11);
    }
}
