//! CSV output, in which users' text stays text when a spreadsheet opens it.

use std::borrow::Cow;
use std::io::{self, Write};

use super::printable;

const FORMULA_OPENERS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Where a table is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Cells keep their exact text, or the file could not be verified.
    File,
    /// Control characters are spelled out, since a terminal would obey them.
    Terminal,
}

/// A CSV table with a header, and CRLF after every row.
///
/// ```
/// use evenhand_records::text::{Destination, TableWriter};
///
/// let mut bytes = Vec::new();
/// let mut table = TableWriter::new(&mut bytes, &["name", "score"], Destination::File)?;
/// table.row(&["=Di", "-3"])?;
/// table.flush()?;
/// drop(table);
/// assert_eq!(bytes, b"name,score\r\n'=Di,-3\r\n");
/// # std::io::Result::Ok(())
/// ```
#[derive(Debug)]
pub struct TableWriter<W: Write> {
    destination: Destination,
    writer: csv::Writer<W>,
}

impl<W: Write> TableWriter<W> {
    /// Starts a table with its header.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn new(out: W, header: &[&str], destination: Destination) -> io::Result<Self> {
        let writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        let mut table = Self { destination, writer };
        table.row(header)?;
        Ok(table)
    }

    /// Adds a row.
    ///
    /// # Errors
    ///
    /// Those of the writer, or if the row is not as wide as the header.
    pub fn row(&mut self, cells: &[&str]) -> io::Result<()> {
        for &cell in cells {
            let cell = match self.destination {
                Destination::File => Cow::Borrowed(cell),
                Destination::Terminal => printable(cell),
            };
            self.writer.write_field(escape_cell(&cell).as_bytes())?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    /// Sends on the rows so far. Call it at the end, since dropping the table hides a failure.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Puts an apostrophe before a cell that a spreadsheet would take for a formula.
pub fn escape_cell(cell: &str) -> Cow<'_, str> {
    if looks_like_formula(cell) { Cow::Owned(format!("'{cell}")) } else { Cow::Borrowed(cell) }
}

/// The text that [`escape_cell`] would have turned into this cell, if it is one that it changes.
pub fn unescape_cell(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text))
}

fn looks_like_formula(cell: &str) -> bool {
    cell.starts_with(FORMULA_OPENERS) && !is_negative_number(cell)
}

fn is_negative_number(cell: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    cell.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits))
}
