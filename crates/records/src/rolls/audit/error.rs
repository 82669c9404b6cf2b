//! Why a file could not be audited at all.

use std::fmt;

use crate::rolls::FORMAT;
use crate::text::{Placed, ReadCause, ReadError};

/// A file that cannot be read as an export of rolls, with the line of the fault.
pub type AuditError = Placed<AuditCause>;

/// What is wrong with a file as an export of rolls.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditCause {
    /// It cannot be read as text, as a table or as JSON.
    #[error("{0}")]
    Read(ReadCause),
    /// It holds nothing.
    #[error("the file is empty")]
    Empty,
    /// It is not JSON, and no line has the columns of an export.
    #[error("read as CSV, since it does not start with `{{`: {0}")]
    NoHeader(String),
    /// It is JSON with no list of rolls.
    #[error("this JSON has no `rolls`, so it is not an export of rolls")]
    NoRolls,
    /// It is of a later format than this release knows.
    #[error("this is format {0}, and only format {FORMAT} is known")]
    UnknownFormat(u64),
    /// A row has no notation.
    #[error("the row has no notation; is it separated as the header is?")]
    NoNotation,
    /// A roll lacks this field.
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    /// This field is given twice, so readers may not agree on its value.
    #[error("`{0}` is there twice")]
    FieldTwice(&'static str),
    /// A field is spelled like another but for its letter case. Some readers take it for that one.
    #[error("`{found}` must be spelled `{expected}`")]
    FieldCase {
        /// The field as the file spells it.
        found: String,
        /// The field that it resembles.
        expected: &'static str,
    },
    /// A field or a cell does not hold what it must.
    #[error("in `{field}`, {reason}")]
    WrongValue {
        /// The field or the column.
        field: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// This field or cell is too long.
    #[error("`{0}` is past the limit of size for one roll")]
    TooLong(&'static str),
    /// There are more seeds than this limit.
    #[error("the file has more seeds than the limit of {0}; check it in parts")]
    TooManySeeds(usize),
}

impl AuditCause {
    pub(super) fn on_line(self, line: u64) -> AuditError {
        Placed::on_line(line, self)
    }

    pub(super) fn wrong_value(field: &'static str, reason: impl fmt::Display) -> Self {
        Self::WrongValue { field, reason: reason.to_string() }
    }
}

impl From<ReadCause> for AuditCause {
    fn from(cause: ReadCause) -> Self {
        match cause {
            ReadCause::NoHeader(_) => Self::NoHeader(cause.to_string()),
            _ => Self::Read(cause),
        }
    }
}

impl From<ReadError> for AuditError {
    fn from(error: ReadError) -> Self {
        error.map(AuditCause::from)
    }
}
