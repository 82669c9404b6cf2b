//! The errors of the records, the ledger, the tables and the vectors.

use std::fmt::Display;

use evenhand_records::lists::{self, Remedy};
use evenhand_records::{calls, odds, rolls, text};
use evenhand_tables::Cause;

use crate::{Error, ErrorKind, ListRefusal, TableRefusal};

fn in_file(error: impl Display, line: Option<u64>) -> Error {
    Error { line, ..ErrorKind::File.because(error) }
}

impl From<text::ReadError> for Error {
    fn from(error: text::ReadError) -> Self {
        in_file(&error, error.line())
    }
}

impl From<lists::Error> for Error {
    fn from(error: lists::Error) -> Self {
        let Some(remedy) = error.remedy() else { return in_file(&error, error.line()) };
        let skip = |lines| format!("set `skip` to \"{lines}\"");
        let (code, advice) = match &remedy {
            Remedy::Column => ("column", "set `column` to the names' heading or number".to_owned()),
            Remedy::Tickets => ("tickets", "choose one with `tickets`".to_owned()),
            Remedy::Skip(lines) => ("skip", format!("mend it, or {} to leave it out", skip(lines))),
            Remedy::SkipOrKeep(lines) => {
                ("skipOrKeep", format!("{}, or `keep` if it is a person", skip(lines)))
            }
            Remedy::SkipOrColumn(lines) => {
                ("skipOrColumn", format!("{}, or choose the names with `column`", skip(lines)))
            }
            Remedy::Heading { above, line } => (
                "skipOrKeep",
                format!("{}, or `keep` to \"{line}\" if it is a person", skip(above)),
            ),
        };
        let skip = match remedy {
            Remedy::Column | Remedy::Tickets => None,
            Remedy::Skip(lines)
            | Remedy::SkipOrKeep(lines)
            | Remedy::SkipOrColumn(lines)
            | Remedy::Heading { above: lines, .. } => Some(lines.to_string()),
        };
        Self {
            code: Some(code.into()),
            list: Some(Box::new(ListRefusal { reason: error.to_string(), skip })),
            ..in_file(format!("{error}; {advice}"), error.line())
        }
    }
}

impl From<evenhand_caller::RaffleError> for Error {
    fn from(error: evenhand_caller::RaffleError) -> Self {
        ErrorKind::Argument.because(error)
    }
}

impl From<odds::TallyError> for Error {
    fn from(error: odds::TallyError) -> Self {
        use odds::TallyCause as Cause;
        use text::ReadCause as Read;

        let advice = match error.cause() {
            Cause::WhichColumn(_) => "name one with `column`, or set that to \"all\"",
            Cause::NumberedRows => "set `column` to a letter or \"all\", and `counts` to a letter",
            Cause::CountsUp(_) | Cause::ResultsOrCounts(_) => "use `counts` or `column`",
            Cause::Sideways => {
                "set `counts` to that row's line, use `skip`, or set `column` to \"all\""
            }
            Cause::OneOrSeveral(_) => "set `column` to \"all\" for that",
            Cause::CountedTwice(_) => "set `counts` to its heading, or to \"none\"",
            Cause::Read(Read::NoHeader(_) | Read::TwoColumns(_)) => {
                "`column` takes a heading, or a letter such as B"
            }
            Cause::AboveJson
            | Cause::BelowCounts
            | Cause::CountAlone(_)
            | Cause::NotAResult(_)
            | Cause::Ragged(_) => "`skip` leaves lines out",
            _ => return in_file(&error, error.line()),
        };
        in_file(format!("{error}; {advice}"), error.line())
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
        let lacking = |code: &str, message| Self {
            code: Some(code.into()),
            ..ErrorKind::Circle.because(message)
        };
        match (error.kind(), error.place()) {
            (calls::ErrorKind::NoPlayers, _) => lacking(
                "players",
                "this file does not say who played: give the names in their first order",
            ),
            (calls::ErrorKind::NoSeed, _) => {
                lacking("seed", "this file does not have its seed: give the one that was announced")
            }
            (_, Some(calls::Place::Line(line))) => in_file(error, Some(line)),
            _ => ErrorKind::Circle.because(error),
        }
    }
}

impl From<evenhand_tables::Error> for Error {
    fn from(error: evenhand_tables::Error) -> Self {
        Self::table_within(&error, usize::MAX)
    }
}

impl Error {
    /// The refusal of a table, whose Markdown keeps within `max_length`.
    pub(crate) fn table_within(error: &evenhand_tables::Error, max_length: usize) -> Self {
        let (kind, nearest) = match error.cause() {
            Cause::Odds(_) => (ErrorKind::Odds, Vec::new()),
            Cause::UnknownName { nearest, .. } => (ErrorKind::Table, nearest.clone()),
            _ => (ErrorKind::Table, Vec::new()),
        };
        let markdown = error.markdown(max_length);
        let refusal = TableRefusal { table: error.table().map(String::from), nearest, markdown };
        Self { table: Some(Box::new(refusal)), line: error.line(), ..kind.because(error) }
    }
}
