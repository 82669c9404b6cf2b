//! Why a file could not be read, and where.

use std::fmt::Display;
use std::io;

use super::{FileSort, MAX_COLUMNS, Placed, printable, quoted};

/// A fault in a file as text, as a table or as JSON, with its line.
pub type ReadError = Placed<ReadCause>;

impl From<io::Error> for ReadError {
    /// A source of ours, such as [`WithoutKeys`](super::WithoutKeys), fails with an error of this
    /// type inside an `io::Error`.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| ReadCause::Io(error).into())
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
    /// The file is a workbook, a picture or the like.
    #[error(transparent)]
    NotText(FileSort),
    /// The file holds a ledger's key, which must not be taken for anything else or shown.
    #[error("this holds a secret key, which nobody may see")]
    SecretKey,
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
    /// This cell should hold a count, and its mark may stand for thousands or for decimals.
    #[error("{} may be a fraction; write a count with digits alone", quoted(.0))]
    MayBeFraction(String),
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
        Placed::on_line(line, self)
    }

    /// An error of serde_json's, less the place that it adds, which is not the place in the file.
    pub(crate) fn of_json(error: &dyn Display) -> Self {
        let message = error.to_string();
        Self::Json(abridged(message.rsplit_once(" at line ").map_or(&message, |(start, _)| start)))
    }
}

/// serde quotes a wrong value whole, however long it is. The words at both ends are what matter.
fn abridged(message: &str) -> String {
    const KEPT_BYTES: usize = 200;
    if message.len() <= 2 * KEPT_BYTES {
        return printable(message).into_owned();
    }
    let start = &message[..message.floor_char_boundary(KEPT_BYTES)];
    let end = &message[message.ceil_char_boundary(message.len() - KEPT_BYTES)..];
    format!("{}…{}", printable(start), printable(end))
}
