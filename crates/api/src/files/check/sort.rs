//! Which sort of file some bytes are.

use std::io::BufRead;

use evenhand_ledger::ends_post;
use evenhand_records::text::{JsonFile, ReadError, Sheet, decoded, peek};
use evenhand_vectors::is_section;
use serde::Deserialize;

/// Only what a file is, is decided here. Its own audit applies the limits.
const VALUE_LIMIT_MIB: usize = 1024;

/// A sort of file that can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// the damage, so that its own audit can say what is wrong. A ledger's post is of no sort,
    /// whatever it starts with.
    pub fn of(file: &[u8]) -> Option<Self> {
        if decoded(file).lines().map_while(Result::ok).any(|line| ends_post(&line)) {
            return None;
        }
        match peek(decoded(file)).ok()? {
            (Some(first @ (b'{' | b'[')), json) => Self::of_json(json, first == b'['),
            _ => Self::of_table(file),
        }
    }

    /// A list is told by its first row.
    fn of_json(mut json: impl BufRead, is_list: bool) -> Option<Self> {
        if is_list {
            json.skip_until(b'[').ok()?;
        }
        let mut names = Vec::new();
        let _ = JsonFile::new(json, VALUE_LIMIT_MIB).object(|field| {
            names.push(field.name().to_owned());
            Ok::<_, ReadError>(())
        });
        let has = |name: &str| names.iter().any(|found| found == name);
        // An export has `rolls` too, so only another section shows a file of vectors.
        let has_cases = names.iter().any(|name| name != "rolls" && is_section(name));
        let marks: &[(bool, Self)] = if is_list {
            &[(has("receiver"), Self::Calls), (has("faces"), Self::Rolls)]
        } else {
            &[
                (has("ledger") || has("ask") || has("share"), Self::Ledger),
                (has("steps"), Self::Circle),
                (has("calls"), Self::Calls),
                (has_cases, Self::Vectors),
                (has("rolls") || has("plays"), Self::Rolls),
            ]
        };
        marks.iter().find(|&&(is_marked, _)| is_marked).map(|&(_, sort)| sort)
    }

    fn of_table(file: &[u8]) -> Option<Self> {
        let has =
            |columns: &[&str]| Sheet::open(decoded(file), columns, &[], VALUE_LIMIT_MIB).is_ok();
        // The headers that the audits look for come first, so that a title or a remark cannot mislead.
        let marks = [
            (&["notation", "faces", "total"][..], Self::Rolls),
            (&["receiver"], Self::Calls),
            (&["faces"], Self::Rolls),
        ];
        marks.into_iter().find(|(columns, _)| has(columns)).map(|(_, sort)| sort)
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
