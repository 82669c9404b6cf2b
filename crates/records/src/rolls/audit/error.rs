//! Why a file could not be audited at all.

use std::fmt;

use crate::rolls::FORMAT;
use crate::text::{ReadCause, ReadError};

/// A file that cannot be read as an export of rolls. The host adds the file's name.
#[derive(Debug)]
pub struct AuditError {
    line: Option<u64>,
    cause: AuditCause,
}

impl AuditError {
    /// The line of the fault, from 1, if it is on one.
    pub fn line(&self) -> Option<u64> {
        match &self.cause {
            AuditCause::Read(error) => error.line(),
            _ => self.line,
        }
    }

    /// What is wrong.
    pub fn cause(&self) -> &AuditCause {
        &self.cause
    }
}

impl fmt::Display for AuditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for AuditError {}

/// What is wrong with a file as an export of rolls.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditCause {
    /// It cannot be read as text, as a table or as JSON.
    #[error("{0}")]
    Read(ReadError),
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
        let has_line = matches!(self, Self::Read(_));
        AuditError { line: (!has_line).then_some(line), cause: self }
    }

    pub(super) fn wrong_value(field: &'static str, reason: impl fmt::Display) -> Self {
        Self::WrongValue { field, reason: reason.to_string() }
    }
}

impl From<ReadError> for AuditCause {
    fn from(error: ReadError) -> Self {
        match error.cause() {
            ReadCause::NoHeader(_) => Self::NoHeader(error.to_string()),
            _ => Self::Read(error),
        }
    }
}

impl From<AuditCause> for AuditError {
    fn from(cause: AuditCause) -> Self {
        Self { line: None, cause }
    }
}

impl From<ReadError> for AuditError {
    fn from(error: ReadError) -> Self {
        AuditCause::from(error).into()
    }
}
