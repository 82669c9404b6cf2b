//! The rows of a CSV table, each with its line, in bounded memory.

use std::borrow::{BorrowMut, Cow};
use std::io::BufRead;
use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::Result;
use crate::text::{CELL_SEPARATORS, LineCounter, MIB, ReadCause, is_line_end, skip_line_ends};

/// The most cells in a row, which is as many as a spreadsheet has.
pub const MAX_COLUMNS: usize = 16_384;

/// One row of a [`Sheet`](super::Sheet).
#[derive(Clone, Debug)]
pub struct Row {
    line: u64,
    /// The cells one after another, and spare room.
    bytes: Vec<u8>,
    /// Where each cell ends, and spare room.
    ends: Vec<usize>,
    width: usize,
    pub(super) repeats_header: bool,
}

impl Row {
    /// The cells of one line, as far as they can be read. A quote that is left open ends with it.
    pub(super) fn of_line(text: &[u8], line: u64, parser: &mut Reader) -> Self {
        parser.reset();
        let mut rows = Rows::new(text, parser, line, text.len() / MIB + 1);
        let _ = rows.advance();
        rows.row
    }

    /// The line on which the row starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many cells the row has, which may be more or fewer than the header's.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the row is the header again, as where one file was appended to another.
    pub fn repeats_header(&self) -> bool {
        self.repeats_header
    }

    /// A cell with its spaces, or `""` if the sheet has no such column or the row ends before it.
    ///
    /// # Errors
    ///
    /// If the cell is not UTF-8.
    pub fn cell(&self, column: Option<usize>) -> Result<&str> {
        str::from_utf8(&self.bytes[self.span(column)])
            .map_err(|_| ReadCause::NotUtf8.on_line(self.line))
    }

    /// A cell, with U+FFFD in place of any bytes that are not UTF-8.
    pub(crate) fn lossy_cell(&self, column: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes[self.span(Some(column))])
    }

    /// Whether a quoted cell runs on to another line.
    pub(crate) fn has_line_ends(&self) -> bool {
        let end = self.span(self.width.checked_sub(1)).end;
        self.bytes[..end].iter().copied().any(is_line_end)
    }

    /// The cells of a line above a header of `width` columns, which may have another separator.
    pub(crate) fn title_cells(&self, width: usize) -> Vec<&str> {
        let cell = |column| self.cell(Some(column)).unwrap_or("");
        if self.width == 1 && width > 1 {
            return cell(0).split(CELL_SEPARATORS).collect();
        }
        (0..self.width).map(cell).collect()
    }

    fn span(&self, column: Option<usize>) -> Range<usize> {
        let Some(column) = column.filter(|&column| column < self.width) else { return 0..0 };
        column.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[column]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_blank_from(0)
    }

    pub(super) fn is_blank_from(&self, first_column: usize) -> bool {
        (first_column..self.width)
            .all(|column| self.cell(Some(column)).is_ok_and(|cell| cell.trim().is_empty()))
    }
}

/// Building a parser takes far longer than reading a line, so keep it for the next.
pub(super) fn parser(separator: u8) -> Reader {
    ReaderBuilder::new().delimiter(separator).build()
}

#[derive(Debug)]
pub(super) struct Rows<R, P = Reader> {
    source: R,
    parser: P,
    limit_mib: usize,
    pub lines: LineCounter,
    /// The row that was read last.
    pub row: Row,
}

impl<R: BufRead, P: BorrowMut<Reader>> Rows<R, P> {
    pub fn new(source: R, parser: P, line: u64, limit_mib: usize) -> Self {
        let row =
            Row { line, bytes: vec![0; 256], ends: vec![0; 16], width: 0, repeats_header: false };
        Self { source, parser, limit_mib, lines: LineCounter::at(line), row }
    }

    /// Reads the next row, and tells whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        if !skip_line_ends(&mut self.source, &mut self.lines)? {
            return Ok(false);
        }
        let (row, limit) = (&mut self.row, self.limit_mib * MIB);
        (row.line, row.width) = (self.lines.line(), 0);
        let (mut size, mut filled) = (0, 0);
        loop {
            let buffer = self.source.fill_buf()?;
            let at_end = buffer.is_empty();
            // A line end closes the last row, unless a quote is open.
            let input = if at_end { b"\n" } else { buffer };
            let (result, read, written, cells) = self.parser.borrow_mut().read_record(
                input,
                &mut row.bytes[filled..],
                &mut row.ends[row.width..],
            );
            if !at_end {
                self.lines.count(&buffer[..read]);
                self.source.consume(read);
            }
            (size, filled, row.width) = (size + read, filled + written, row.width + cells);
            let fault = match result {
                _ if size > limit => ReadCause::RowTooLong(self.limit_mib),
                ReadRecordResult::Record | ReadRecordResult::End => return Ok(true),
                _ if row.width == MAX_COLUMNS => ReadCause::TooManyColumns,
                ReadRecordResult::InputEmpty if at_end => ReadCause::OpenQuote,
                ReadRecordResult::InputEmpty => continue,
                ReadRecordResult::OutputFull => {
                    row.bytes.resize((row.bytes.len() * 2).min(limit + 1), 0);
                    continue;
                }
                ReadRecordResult::OutputEndsFull => {
                    row.ends.resize(row.ends.len() * 2, 0);
                    continue;
                }
            };
            if filled > 0 && row.width < row.ends.len() {
                // What was read of an unfinished cell still shows, where the row is only a title.
                row.ends[row.width] = filled;
                row.width += 1;
            }
            return Err(fault.on_line(row.line));
        }
    }
}
