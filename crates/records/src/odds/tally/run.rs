//! Telling a column that numbers the rows, or lists the results, from a column of throws.

use std::cmp::Ordering;

/// Rows or columns whose first cells stay in order this far are no accident.
pub const NUMBERED_ROWS: usize = 4;

/// Rows whose first cells only rise or only fall, each beside another number. A long run is a table
/// of counts under an unknown heading, or a column that numbers the rows.
#[derive(Clone, Copy, Default)]
pub struct Run {
    rows: usize,
    first: i64,
    last: i64,
}

impl Run {
    /// The run with one more row, unless the row's first cell ends it.
    pub fn with(self, cell: i64) -> Option<Self> {
        let goes_on = match self.last.cmp(&self.first) {
            Ordering::Equal => self.is_empty() || cell != self.last,
            direction => cell.cmp(&self.last) == direction,
        };
        let first = if self.is_empty() { cell } else { self.first };
        goes_on.then_some(Self { rows: self.rows + 1, first, last: cell })
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0
    }

    pub fn is_long(self) -> bool {
        self.rows >= NUMBERED_ROWS
    }
}
