//! CSV output, in which users' text stays text when a spreadsheet opens it.

use std::borrow::Cow;

use crate::output::Output;
use crate::terminal::printable;

const FORMULA_OPENERS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A CSV table with a header, and CRLF after every row.
#[derive(Debug)]
pub struct TableWriter<'a> {
    on_terminal: bool,
    writer: csv::Writer<&'a mut Output>,
}

impl<'a> TableWriter<'a> {
    pub fn new(out: &'a mut Output, header: &[&str]) -> csv::Result<Self> {
        let on_terminal = out.is_terminal();
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        writer.write_record(header)?;
        Ok(Self { on_terminal, writer })
    }

    pub fn row(&mut self, cells: &[&str]) -> csv::Result<()> {
        for cell in cells {
            // A file must keep the exact text, or it could not be verified.
            let cell = if self.on_terminal { printable(cell) } else { Cow::Borrowed(*cell) };
            self.writer.write_field(escape_cell(&cell).as_bytes())?;
        }
        self.writer.write_record(None::<&[u8]>)
    }

    pub fn flush(&mut self) -> std::io::Result<()> {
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
