//! The errors of the records, the ledger and the vectors.

use std::fmt::Display;

use evenhand_records::{calls, odds, rolls, text};

use crate::{Error, ErrorKind};

fn in_file(error: impl Display, line: Option<u64>) -> Error {
    Error { line, ..ErrorKind::File.because(error) }
}

impl From<text::ReadError> for Error {
    fn from(error: text::ReadError) -> Self {
        in_file(&error, error.line())
    }
}

impl From<odds::TallyError> for Error {
    fn from(error: odds::TallyError) -> Self {
        in_file(&error, error.line())
    }
}

impl From<rolls::AuditError> for Error {
    fn from(error: rolls::AuditError) -> Self {
        in_file(&error, error.line())
    }
}

impl From<evenhand_vectors::FileError> for Error {
    fn from(error: evenhand_vectors::FileError) -> Self {
        in_file(&error, Some(error.line() as u64))
    }
}

impl From<evenhand_ledger::Error> for Error {
    fn from(error: evenhand_ledger::Error) -> Self {
        let code = serde_json::to_value(error.kind()).ok();
        Self {
            line: error.line().map(|line| line as u64),
            code: code.and_then(|code| code.as_str().map(str::to_owned)),
            ..ErrorKind::Ledger.because(error)
        }
    }
}

impl From<calls::Error> for Error {
    fn from(error: calls::Error) -> Self {
        match (error.kind(), error.place()) {
            (calls::ErrorKind::NoPlayers, _) => ErrorKind::Circle
                .because("this file does not say who played: give the names in their first order"),
            (calls::ErrorKind::NoSeed, _) => ErrorKind::Circle
                .because("this file does not have its seed: give the one that was announced"),
            (_, Some(calls::Place::Line(line))) => in_file(error, Some(line)),
            _ => ErrorKind::Circle.because(error),
        }
    }
}
