//! Why a file could not be read, and where.

use std::{fmt, io};

use super::{MAX_COLUMNS, quoted};

/// A fault in a file, with its line. The host adds the file's name.
///
/// ```
/// use evenhand_records::text::{ReadCause, read_text};
///
/// let error = read_text(&b"Ann\nRen\xE9e"[..], 1).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(matches!(error.cause(), ReadCause::NotUtf8));
/// ```
#[derive(Debug)]
pub struct ReadError {
    line: Option<u64>,
    cause: ReadCause,
}

impl ReadError {
    /// The line of the fault, from 1, if it is on one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &ReadCause {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<ReadCause> for ReadError {
    fn from(cause: ReadCause) -> Self {
        Self { line: None, cause }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        ReadCause::Io(error).into()
    }
}

/// What is wrong with a file as text, as a table or as JSON.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadCause {
    /// The source itself failed.
    #[error("{0}")]
    Io(io::Error),
    /// The bytes are not text that we read.
    #[error("this is not UTF-8; save the file as UTF-8")]
    NotUtf8,
    /// The file is longer than this many MiB.
    #[error("the file is larger than the limit of {0} MiB")]
    FileTooLarge(usize),
    /// No line names all of these columns.
    #[error(
        "found no header row that names `{}`, between commas, semicolons or tabs, in text that is \
         UTF-8, or UTF-16 with a byte-order mark",
        .0.join("` and `")
    )]
    NoHeader(Vec<String>),
    /// Two columns have this name.
    #[error("two columns are named `{0}`")]
    TwoColumns(String),
    /// A row has more cells than [`MAX_COLUMNS`].
    #[error("the row has more cells than the limit of {MAX_COLUMNS}")]
    TooManyColumns,
    /// A row is longer than this many MiB.
    #[error("the row is longer than the limit of {0} MiB; is a quote left open?")]
    RowTooLong(usize),
    /// A quoted cell runs to the end of the file.
    #[error("a quote opens here and never closes")]
    OpenQuote,
    /// This cell should hold a whole number.
    #[error("{} is not a whole number", quoted(.0))]
    NotWhole(String),
    /// The text is not JSON, or not of the shape that is due. It holds the reason.
    #[error("{0}")]
    Json(String),
    /// The JSON ends in the middle of a value.
    #[error("the JSON stops here unfinished, so the file was cut short")]
    CutShort,
    /// Something follows the JSON document.
    #[error("there is more after the end of the JSON")]
    MoreAfterEnd,
    /// A JSON value is longer than this many MiB.
    #[error("the value is longer than the limit of {0} MiB")]
    ValueTooLong(usize),
}

impl ReadCause {
    /// This fault on a line, counted from 1.
    pub fn on_line(self, line: u64) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }
}
