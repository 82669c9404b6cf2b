//! Telling a title above a table from a row that stands in the wrong place.

/// What a reader makes of one cell. It leaves out cells that are empty, or that may hold any text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    /// What the table is about: dice, a player or a result.
    Known,
    /// A number, several numbers, or a yes or a no.
    Number,
    /// Anything else.
    Word,
}

/// A line is a title unless it could be taken for a row. A row has a known cell, at least `least`
/// cells that are known or numbers, and more of those than of words.
pub(crate) fn is_title(cells: impl IntoIterator<Item = Cell>, least: usize) -> bool {
    let cells = Vec::from_iter(cells);
    let words = cells.iter().filter(|&&cell| cell == Cell::Word).count();
    let values = cells.len() - words;
    !(cells.contains(&Cell::Known) && values >= least && values > words)
}
