//! What a tally read, and what it left out.

use std::fmt;

use serde::Serialize;

use super::text::count_with_commas;
use crate::text::{LeftOut, Reason, counted, quoted, quoted_list, shortened};

/// More lines than this are only counted, so that memory does not grow with the file.
const MOST_LEFT_OUT: usize = 1000;
const MOST_NOTES: usize = 50;
const MOST_TEXT_BYTES: usize = 200;

/// What was read from a file of results. It is displayed as one sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TallyAccount {
    /// How many results were counted.
    pub results: u64,
    /// The first three results. From a table of counts, each is such as `6 (12 times)`.
    pub first: Vec<String>,
    /// The last three, less any that are among the first.
    pub last: Vec<String>,
    /// All the headings of the header, if there is one.
    pub headings: Vec<String>,
    /// The headings or letters of the columns of results. A list has none.
    pub columns: Vec<String>,
    /// The column or row that said how often each result came up.
    pub counts: Option<String>,
    /// The first thousand lines, or rolls of an export, that were left out.
    pub left_out: Vec<LeftOut>,
    /// How many were left out in all.
    pub left_out_count: u64,
}

impl TallyAccount {
    pub(super) fn leave_out(&mut self, line: u64, reason: Reason, text: &str) {
        self.left_out_count += 1;
        if self.left_out.len() < MOST_LEFT_OUT {
            let start = &text[..text.floor_char_boundary(MOST_TEXT_BYTES)];
            self.left_out.push(LeftOut::new(line, reason, start));
        }
    }

    /// Takes in the lines that another account left out.
    pub(super) fn merge_left_out(&mut self, other: Self) {
        self.left_out_count += other.left_out_count;
        self.left_out.extend(other.left_out);
        self.left_out.sort_by_key(|it| it.line);
        self.left_out.truncate(MOST_LEFT_OUT);
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let note = |LeftOut { line, reason, text }: &LeftOut| {
            // A list has titles too, and no header for them to stand above.
            let reason: &dyn fmt::Display =
                if *reason == Reason::Title { &"a title" } else { reason };
            format!("Not counted: line {line} ({reason}), {}.", quoted(text))
        };
        let mut notes = Vec::from_iter(self.left_out.iter().take(MOST_NOTES).map(note));
        let more = self.left_out_count - notes.len() as u64;
        notes.extend((more > 0).then(|| format!("Not counted: {}.", counted(more, "more line"))));
        notes
    }
}

impl fmt::Display for TallyAccount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "Read {} result{}", count_with_commas(self.results), plural(self.results))?;
        if !self.columns.is_empty() {
            let ending = plural(self.columns.len() as u64);
            write!(f, " from the column{ending} {}", quoted_list(&self.columns))?;
        }
        if let Some(counts) = &self.counts {
            write!(f, ", with counts from {}", quoted(counts))?;
        }
        let [first, last] = [&self.first, &self.last]
            .map(|results| Vec::from_iter(results.iter().map(|it| shortened(it))).join(", "));
        if last.is_empty() { write!(f, ": {first}.") } else { write!(f, ": {first} … {last}.") }
    }
}
