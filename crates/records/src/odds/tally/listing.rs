//! Telling a column that lists each result once, as that of a table of counts does.

use std::collections::HashSet;

use super::possible::Possible;

/// The results that a column has named so far, by their places among the possible ones.
#[derive(Default)]
pub struct Listing(HashSet<usize>);

impl Listing {
    /// The listing with one more cell, unless that repeats a result or cannot be thrown. A word,
    /// such as the `Sum` of a last row, is passed over.
    pub fn with(mut self, cell: &str, possible: &Possible) -> Option<Self> {
        let Some(total) = possible.total_of(cell) else { return Some(self) };
        self.0.insert(possible.place(total)?).then_some(self)
    }

    /// Whether it names most of the results, and is more than the numbers of the first few rows.
    pub fn lists_results(&self, possible: &Possible) -> bool {
        let (named, all) = (self.0.len(), possible.totals.len());
        let numbers_rows =
            self.0.iter().all(|&place| (1..=named as i64).contains(&possible.totals[place]));
        named == all || (2 * named > all && !numbers_rows)
    }
}
