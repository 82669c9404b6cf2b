//! What was read from a list, and what was left out.

use std::fmt;

use serde::Serialize;

use crate::text::{LeftOut, counted, quoted, quoted_list};

/// How many names are shown at each end of a list.
const SHOWN_AT_EACH_END: usize = 5;

/// What was read from a list. Each line that is not blank is a person, or is in `left_out`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Account {
    /// How many people were read.
    pub people: usize,
    /// The first few.
    pub first: Vec<String>,
    /// The last few of the others.
    pub last: Vec<String>,
    /// Every heading of the header, or none if there is no header.
    pub headings: Vec<String>,
    /// The columns that the names came from, as they were joined. A plain list has none.
    pub columns: Vec<String>,
    /// The column that the tickets came from.
    pub tickets_column: Option<String>,
    /// How many tickets there are in all.
    pub tickets: Option<u64>,
    /// Every line that was left out, in order.
    pub left_out: Vec<LeftOut>,
}

impl Account {
    pub(super) fn of_names(names: &[String]) -> Self {
        let (first, others) = names.split_at(names.len().min(SHOWN_AT_EACH_END));
        let last = &others[others.len().saturating_sub(SHOWN_AT_EACH_END)..];
        Self { people: names.len(), first: first.into(), last: last.into(), ..Self::default() }
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "read {} {}", self.people, if self.people == 1 { "person" } else { "people" })?;
        match &self.columns[..] {
            [] => write!(f, ", one on each line")?,
            [column] => write!(f, " from the column {}", quoted(column))?,
            columns => write!(f, " from the columns {}", quoted_list(columns))?,
        }
        if let (Some(column), Some(tickets)) = (&self.tickets_column, self.tickets) {
            write!(f, ", with {} from {}", counted(tickets, "ticket"), quoted(column))?;
        }
        let mut shown = Vec::from_iter(self.first.iter().chain(&self.last).map(|it| quoted(it)));
        if self.people > shown.len() {
            shown.insert(self.first.len(), "…".to_owned());
        }
        if !shown.is_empty() {
            write!(f, "\n  {}", shown.join(", "))?;
        }
        let used = Vec::from_iter(self.columns.iter().chain(&self.tickets_column));
        let unused = Vec::from_iter(self.headings.iter().filter(|it| !used.contains(it)).cloned());
        if !unused.is_empty() {
            write!(f, "\n  columns not used: {}", quoted_list(&unused))?;
        }
        self.left_out.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
