//! Rows of cells, lined up for a terminal or written as CSV.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::text::{Destination, TableWriter, printable};

/// Writes rows of printable cells, each lined up on the right, except for the first `on_the_left`
/// columns.
pub fn write_columns(
    f: &mut fmt::Formatter<'_>,
    rows: &[Vec<String>],
    on_the_left: usize,
) -> fmt::Result {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    for row in rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            let padded = if column < on_the_left { [cell, &padding] } else { [&padding, cell] };
            line.extend(["  ", padded[0], padded[1]]);
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A roll's name, printable and short enough for a heading or a legend. A long one loses its
/// middle, since its end has the label.
pub fn short_name(name: &str) -> String {
    const KEPT_AT_EACH_END: usize = 24;
    let places: Vec<_> = name.char_indices().map(|(place, _)| place).collect();
    if places.len() <= 2 * KEPT_AT_EACH_END + 1 {
        return printable(name).into_owned();
    }
    let (cut, resume) = (places[KEPT_AT_EACH_END], places[places.len() - KEPT_AT_EACH_END]);
    format!("{}…{}", printable(&name[..cut]), printable(&name[resume..]))
}

/// A first cell, and then the others.
pub fn row(first: impl Into<String>, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(first.into()).chain(rest).collect()
}

pub fn write_table(
    out: impl Write,
    header: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<String>>,
    destination: Destination,
) -> io::Result<()> {
    let mut table =
        TableWriter::new(out, &Vec::from_iter(header.iter().map(AsRef::as_ref)), destination)?;
    for row in rows {
        table.row(&Vec::from_iter(row.iter().map(String::as_str)))?;
    }
    table.flush()
}
