//! Where a table's header, keys and entries are (`docs/tables.md`, "Reading a book").

use evenhand_dice::Budget;

use super::key::{self, Key, unmarked};
use super::{Grid, Row, roll};
use crate::error::{Cause, Result};

/// Each column may be a table of its own, which has all the rows.
const MOST_COLUMNS: usize = 256;

/// Headings under which numbers may say how likely each row is.
const CHANCES: [&str; 8] =
    ["weight", "weights", "chance", "chances", "probability", "frequency", "odds", "%"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstColumn {
    Keys,
    Weights,
    Entries,
}

pub(super) struct Layout {
    /// It is empty if the table has none.
    pub header: Row,
    pub rows: Vec<Row>,
    pub first_column: FirstColumn,
}

impl Layout {
    pub fn of(grid: &mut Grid, budget: &mut Budget<'_>) -> Result<Self> {
        if let Some(loss) = grid.loss.take() {
            return Err(loss);
        }
        let own_header_is_empty = grid.rows.first().is_some_and(Row::is_empty);
        let mut rows = std::mem::take(&mut grid.rows);
        rows.retain(|row| !row.is_empty());
        turn_if_sideways(&mut rows);
        let has_header = rows.first().is_some_and(|row| !grid.is_list && !is_key(row.cell(0)));
        let mut header = if has_header { rows.remove(0) } else { Row::default() };

        let first = unmarked(header.cell(0));
        let first_column = if first.eq_ignore_ascii_case("weight") {
            FirstColumn::Weights
        } else if names_roll(first, budget) || grid.block.is_some() || has_mostly_keys(&rows, 0) {
            FirstColumn::Keys
        } else {
            FirstColumn::Entries
        };
        if first_column == FirstColumn::Entries && own_header_is_empty && has_header {
            rows.insert(0, std::mem::take(&mut header));
        }
        header.cells.iter_mut().for_each(|cell| *cell = unmarked(cell).into());

        let mut layout = Self { header, rows, first_column };
        match first_column {
            FirstColumn::Keys | FirstColumn::Weights => {
                layout.unfold();
                layout.refuse_second_roll(budget)?;
            }
            FirstColumn::Entries => layout.refuse_keys_elsewhere(budget)?,
        }
        if width(&layout.rows) > MOST_COLUMNS {
            return Err(Cause::Limit("256 columns").into());
        }
        let has_entries = layout.rows.iter().any(|row| layout.cells(row).next().is_some());
        if has_entries { Ok(layout) } else { Err(Cause::NoEntries.into()) }
    }

    /// A table with no keys must not look as if it had some that could not be read.
    fn refuse_keys_elsewhere(&self, budget: &mut Budget<'_>) -> Result<()> {
        let has_roll = self.header.cells.iter().any(|cell| names_roll(cell, budget));
        let unlettered = self.rows.iter().filter(|row| !row.cell(0).contains(char::is_alphabetic));
        if has_roll || 2 * unlettered.count() > self.rows.len() {
            return Err(Cause::KeysElsewhere.into());
        }
        Ok(())
    }

    /// Two tables side by side must not be read as one.
    fn refuse_second_roll(&self, budget: &mut Budget<'_>) -> Result<()> {
        let has_roll = |&column: &usize| {
            names_roll(self.header.cell(column), budget) && has_mostly_keys(&self.rows, column)
        };
        let second = (2..width(&self.rows).saturating_sub(1)).find(has_roll);
        second.map_or(Ok(()), |it| Err(Cause::SecondRoll(self.header.cell(it).into()).into()))
    }

    /// Rows that are equally likely only because no roll is named must not seem to have chances.
    pub fn refuse_unused_chances(&self) -> Result<()> {
        for (column, heading) in self.header.cells.iter().enumerate() {
            let has_words = |row: &Row| row.cell(column).contains(char::is_alphabetic);
            if CHANCES.contains(&&*heading.to_lowercase()) && !self.rows.iter().any(has_words) {
                return Err(Cause::UnusedChances(heading.clone()).into());
            }
        }
        self.refuse_keys_in_entries()
    }

    /// Entries open with keys if most open with numbers that run on from row to row. So `1-3 Sun`
    /// above `4 Rain` is refused, but `1-3 wolves` above `2-8 rats` is not.
    fn refuse_keys_in_entries(&self) -> Result<()> {
        let (ranges, rows): (Vec<_>, Vec<_>) =
            self.rows.iter().filter_map(|row| Some((opening_range(row.cell(0))?, row))).unzip();
        let are_most = rows.len() > (self.rows.len() / 2).max(1);
        let run_on = ranges.is_sorted_by(|(_, high), (next_low, _)| high + 1 == *next_low);
        // Single numbers, as in a numbered list, leave the rows equally likely.
        match ranges.iter().zip(rows).find(|((low, high), _)| low < high) {
            Some((_, row)) if are_most && run_on => {
                Err(Cause::KeyInEntry(row.cell(0).into()).on_line(row.line))
            }
            _ => Ok(()),
        }
    }

    /// If columns of keys recur, puts each block of columns below the one before.
    fn unfold(&mut self) {
        let width = width(&self.rows);
        let heading = |column| self.header.cell(column).to_lowercase();
        let could_open_block = |column: usize| {
            column > 1
                && column + 1 < width
                && (heading(column).is_empty() || heading(column) == heading(0))
                && has_mostly_keys(&self.rows, column)
        };
        let opens_block = Vec::from_iter((0..width).map(could_open_block));
        let recurs = |&step: &usize| (step..width).step_by(step).all(|column| opens_block[column]);
        let Some(step) = (2..width).find(recurs) else { return };
        let mut rows = Vec::new();
        for start in (0..width).step_by(step) {
            let cells = |row: &Row| row.cells.iter().skip(start).take(step).cloned().collect();
            rows.extend(self.rows.iter().map(|row| Row { line: row.line, cells: cells(row) }));
        }
        rows.retain(|row| !row.is_empty());
        self.header.cells.truncate(step);
        self.rows = rows;
    }

    fn first_entry(&self) -> usize {
        usize::from(self.first_column != FirstColumn::Entries)
    }

    /// The filled cells of a row's entry.
    fn cells<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        row.cells
            .iter()
            .skip(self.first_entry())
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }

    /// A row's entry, or just one column of it.
    pub fn entry(&self, row: &Row, column: Option<usize>) -> String {
        column.map_or_else(|| Vec::from_iter(self.cells(row)).join(" · "), |it| row.cell(it).into())
    }

    /// The columns that are tables of their own, with their headings.
    pub fn named_columns(&self) -> Vec<(usize, &str)> {
        let is_filled = |&column: &usize| self.rows.iter().any(|row| !row.cell(column).is_empty());
        let filled = Vec::from_iter((self.first_entry()..width(&self.rows)).filter(is_filled));
        let headed = filled.iter().map(|&column| (column, self.header.cell(column)));
        headed.filter(|(_, heading)| filled.len() > 1 && !heading.is_empty()).collect()
    }
}

/// The columns up to the last that has anything in it.
fn width(rows: &[Row]) -> usize {
    let width = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty());
    rows.iter().filter_map(width).max().map_or(0, |last| last + 1)
}

/// A roll that is refused counts too, since the caller may name another.
fn names_roll(cell: &str, budget: &mut Budget<'_>) -> bool {
    !matches!(roll::named_in(cell, budget), Ok(None))
}

fn is_key(cell: &str) -> bool {
    key::read(cell, false).is_some()
}

/// The range that the first word of an entry would be, as a key.
fn opening_range(entry: &str) -> Option<(i64, i64)> {
    match key::read(entry.split_whitespace().next()?, false)? {
        Key::Numbers(ranges) => ranges.first().copied(),
        _ => None,
    }
}

fn has_mostly_keys(rows: &[Row], column: usize) -> bool {
    let filled = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    2 * filled.clone().filter(|cell| is_key(cell)).count() > filled.count()
}

fn turn_if_sideways(rows: &mut Vec<Row>) {
    let (width, [keys, entries]) = (width(rows), &rows[..]) else { return };
    let is_number = |column| matches!(key::read(keys.cell(column), false), Some(Key::Numbers(_)));
    if width >= 3 && (1..width).all(is_number) {
        let cells = |column| [keys, entries].map(|row| row.cell(column).into()).into();
        let turned = (0..width).map(|column| Row { line: keys.line, cells: cells(column) });
        *rows = turned.filter(|row| !row.is_empty()).collect();
    }
}
