//! Which sort of file some bytes are.

use std::io::BufRead;

use evenhand_records::text::{JsonStream, ReadError, Sheet, decoded, peek};
use serde::Serialize;
use serde::de::IgnoredAny;

/// Only what a file is, is decided here. Its own audit applies the limits.
const VALUE_LIMIT_MIB: usize = 1024;

/// Sections that only files of vectors have. They may have `rolls` too, as an export does.
const VECTOR_SECTIONS: [&str; 13] = [
    "random",
    "notation",
    "set",
    "sets",
    "held",
    "holds",
    "odds",
    "exactOdds",
    "everyday",
    "cases",
    "secondStreams",
    "bags",
    "circles",
];

/// A sort of file that can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    /// An export of rolls.
    Rolls,
    /// A log of calls.
    Calls,
    /// A saved circle.
    Circle,
    /// A ledger.
    Ledger,
    /// The results of a port, in the shape of the conformance vectors.
    Vectors,
}

impl Sort {
    /// Tells by the names of a file's fields or columns. A damaged file is told by what stands before
    /// the damage, so that its own audit can say what is wrong.
    pub fn of(file: &[u8]) -> Option<Self> {
        match peek(decoded(file)).ok()? {
            (Some(b'{' | b'['), json) => Self::of_json(JsonStream::new(json)),
            (_, table) => Self::of_table(table),
        }
    }

    fn of_json(mut json: JsonStream<impl BufRead>) -> Option<Self> {
        let is_list = json.eat(b'[').ok()?;
        let mut names = Vec::new();
        read_field_names(json, &mut names).ok();
        let has = |name: &str| names.iter().any(|found| found == name);
        let sorts: &[(&[&str], Self)] = if is_list {
            &[(&["receiver"], Self::Calls), (&["faces"], Self::Rolls)]
        } else {
            &[
                (&["ledger", "ask", "share"], Self::Ledger),
                (&["steps"], Self::Circle),
                (&["calls"], Self::Calls),
                (&VECTOR_SECTIONS, Self::Vectors),
                (&["rolls"], Self::Rolls),
            ]
        };
        sorts.iter().find(|(marks, _)| marks.iter().copied().any(has)).map(|&(_, sort)| sort)
    }

    fn of_table(table: impl BufRead) -> Option<Self> {
        let of_heading = |heading: &str| match heading {
            "receiver" => Some(Self::Calls),
            "faces" => Some(Self::Rolls),
            _ => None,
        };
        let rank = |headings: &[String]| headings.iter().find_map(|key| of_heading(key)).map(|_| 0);
        Sheet::find(table, rank, VALUE_LIMIT_MIB).ok()??.column_names().find_map(of_heading)
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Rolls => "an export of rolls",
            Self::Calls => "a log of calls",
            Self::Circle => "a saved circle",
            Self::Ledger => "a ledger",
            Self::Vectors => "a port's vectors",
        }
    }
}

fn read_field_names(
    mut json: JsonStream<impl BufRead>,
    names: &mut Vec<String>,
) -> Result<(), ReadError> {
    json.expect(b'{')?;
    while let Some((_, name)) = json.next_field(names.is_empty())? {
        names.push(name);
        json.value::<IgnoredAny>(VALUE_LIMIT_MIB)?;
    }
    Ok(())
}
