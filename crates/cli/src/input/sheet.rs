//! A CSV table as people save it: with titles above its header, any usual separator, and empty rows.
//!
//! Errors name the line, and leave the file's name to the caller.

use std::io::{BufRead, Chain, Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use csv_core::{ReadRecordResult, ReaderBuilder};

use super::lines::{LineCounter, read_line, skip_line_ends};

/// The first stands for a table of one column, in which a comma is part of a cell.
const SEPARATORS: [u8; 4] = [0x1F, b',', b';', b'\t'];

const MAX_TITLE_LINES: usize = 1000;

/// The rows below a header, read one at a time.
#[derive(Debug)]
pub struct Sheet<R> {
    rows: Rows<Chain<Cursor<Vec<u8>>, R>>,
    header: Vec<String>,
    header_line: u64,
}

impl<R: BufRead> Sheet<R> {
    /// Finds the header: the first line that names all the `required` columns, unless the line
    /// after it does too and names more of the `optional` ones. No row may be longer than
    /// `row_limit_mib` MiB.
    pub fn open(
        mut source: R,
        required: &[&str],
        optional: &[&str],
        row_limit_mib: usize,
    ) -> Result<Self> {
        let mut lines = LineCounter::default();
        let mut found: Option<Header> = None;
        // One more, since a header is settled only by the line after it.
        for _ in 0..=MAX_TITLE_LINES {
            let mut line = Vec::new();
            let has_line = skip_line_ends(&mut source, &mut lines)?;
            let number = lines.line();
            read_line(&mut source, &mut line, row_limit_mib << 20)?;
            check_size(line.len(), number, row_limit_mib)?;
            lines.count(&line);
            let candidate = Header::read(&line, number, required, optional, row_limit_mib);
            match (found.take(), candidate) {
                (Some(title), Some(header)) if header.optional_columns > title.optional_columns => {
                    found = Some(header)
                }
                (Some(header), _) => {
                    return Self::below(header, (number, line), source, row_limit_mib);
                }
                (None, _) if !has_line => break,
                (None, candidate) => found = candidate,
            }
        }
        bail!(
            "found no header row that names `{}`, between commas, semicolons or tabs, in text that \
             is UTF-8, or UTF-16 with a byte-order mark",
            required.join("` and `")
        )
    }

    /// Starts reading at a header, of which the next line has been read too.
    fn below(
        header: Header,
        (number, next_line): (u64, Vec<u8>),
        source: R,
        row_limit_mib: usize,
    ) -> Result<Self> {
        let Header { mut text, line: header_line, separator, .. } = header;
        // Blank lines are counted rather than put back, since there may be any number of them.
        text.extend(b"\n".iter().chain(&next_line));
        let lines = LineCounter::at(header_line);
        let mut rows = Rows::new(Cursor::new(text).chain(source), separator, lines, row_limit_mib);
        rows.advance()?;
        rows.lines.pass_lines(number.saturating_sub(header_line + 1));
        Ok(Self { header: rows.row.column_names(), rows, header_line })
    }

    /// The headings, as they are compared.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.header.iter().map(String::as_str)
    }

    /// The column of this name, whatever its letter case, spaces, hyphens, underscores and colons.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let key = column_key(name);
        let mut places = (0..self.header.len()).filter(|&place| self.header[place] == key);
        let place = places.next();
        ensure!(
            places.next().is_none(),
            "line {}: two columns are named `{name}`",
            self.header_line
        );
        Ok(place)
    }

    /// The next row that has anything but spaces in it.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        while self.rows.advance()? {
            if !self.rows.row.is_blank() {
                return Ok(Some(&self.rows.row));
            }
        }
        Ok(None)
    }
}

/// One row of a [`Sheet`].
#[derive(Debug)]
pub struct Row {
    line: u64,
    /// The cells one after another, and spare room.
    bytes: Vec<u8>,
    /// Where each cell ends, and spare room.
    ends: Vec<usize>,
    cells: usize,
}

impl Row {
    /// The line on which the row starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A cell with its spaces, or `""` if the sheet has no such column or the row ends before it.
    pub fn cell(&self, column: Option<usize>) -> Result<&str> {
        let bytes =
            column.filter(|&column| column < self.cells).map(|column| self.bytes_of(column));
        str::from_utf8(bytes.unwrap_or_default()).ok().with_context(|| {
            format!("line {}: this is not UTF-8; save the file as UTF-8", self.line)
        })
    }

    fn bytes_of(&self, column: usize) -> &[u8] {
        let start = column.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.bytes[start..self.ends[column]]
    }

    fn is_blank(&self) -> bool {
        (0..self.cells)
            .all(|column| self.cell(Some(column)).is_ok_and(|cell| cell.trim().is_empty()))
    }

    fn column_names(&self) -> Vec<String> {
        (0..self.cells).map(|column| column_key(self.cell(Some(column)).unwrap_or(""))).collect()
    }
}

fn column_key(name: &str) -> String {
    let letters =
        name.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-' | '"' | ':'));
    letters.flat_map(char::to_lowercase).collect()
}

/// A line that names all the required columns.
struct Header {
    text: Vec<u8>,
    line: u64,
    separator: u8,
    optional_columns: usize,
}

impl Header {
    fn read(
        text: &[u8],
        line: u64,
        required: &[&str],
        optional: &[&str],
        limit_mib: usize,
    ) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = Rows::new(text, separator, LineCounter::default(), limit_mib);
            // A quoted heading may go on to the next line. The cells before it are enough.
            let _ = rows.advance();
            let names = rows.row.column_names();
            let is_named = |name: &&&str| names.contains(&column_key(name));
            // A tab counts as a space in a name, so it must not hide in the one column's.
            let hides_tab = separator != b'\t' && names.len() == 1 && text.contains(&b'\t');
            (!hides_tab && required.iter().all(|name| is_named(&name))).then(|| Self {
                text: text.to_vec(),
                line,
                separator,
                optional_columns: optional.iter().filter(is_named).count(),
            })
        })
    }
}

#[derive(Debug)]
struct Rows<R> {
    source: R,
    parser: csv_core::Reader,
    lines: LineCounter,
    limit_mib: usize,
    row: Row,
}

impl<R: BufRead> Rows<R> {
    fn new(source: R, separator: u8, lines: LineCounter, limit_mib: usize) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        let row = Row { line: 0, bytes: vec![0; 256], ends: vec![0; 16], cells: 0 };
        Self { source, parser, lines, limit_mib, row }
    }

    /// Reads the next row, and tells whether there was one.
    fn advance(&mut self) -> Result<bool> {
        if !skip_line_ends(&mut self.source, &mut self.lines)? {
            return Ok(false);
        }
        let row = &mut self.row;
        (row.line, row.cells) = (self.lines.line(), 0);
        let (mut size, mut filled) = (0, 0);
        loop {
            let buffer = self.source.fill_buf()?;
            let at_end = buffer.is_empty();
            // A line end closes the last row, unless a quote is open.
            let input = if at_end { b"\n" } else { buffer };
            let (result, read, written, cells) = self.parser.read_record(
                input,
                &mut row.bytes[filled..],
                &mut row.ends[row.cells..],
            );
            if !at_end {
                self.lines.count(&buffer[..read]);
                self.source.consume(read);
            }
            (size, filled, row.cells) = (size + read, filled + written, row.cells + cells);
            check_size(size, row.line, self.limit_mib)?;
            match result {
                ReadRecordResult::Record | ReadRecordResult::End => return Ok(true),
                ReadRecordResult::OutputFull => row.bytes.resize(row.bytes.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => row.ends.resize(row.ends.len() * 2, 0),
                ReadRecordResult::InputEmpty => {
                    ensure!(!at_end, "line {}: a quote opens here and never closes", row.line);
                }
            }
        }
    }
}

fn check_size(size: usize, line: u64, limit_mib: usize) -> Result<()> {
    ensure!(
        size <= limit_mib << 20,
        "line {line}: the row is longer than the limit of {limit_mib} MiB; is a quote left open?"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    /// Each row as `line:b`, where `b` is the one required column.
    fn read(text: &[u8], buffer_size: usize) -> Result<String> {
        let mut sheet =
            Sheet::open(BufReader::with_capacity(buffer_size, text), &["b"], &["c"], 1)?;
        let (column, mut rows) = (sheet.column("b")?, Vec::new());
        while let Some(row) = sheet.next_row()? {
            rows.push(format!("{}:{}", row.line(), row.cell(column)?));
        }
        Ok(rows.join("|"))
    }

    #[track_caller]
    fn check(text: impl AsRef<[u8]>, expected: Result<&str, &str>) {
        for buffer_size in [1, 4096] {
            match (read(text.as_ref(), buffer_size), expected) {
                (Err(error), Err(start)) => {
                    assert!(error.to_string().starts_with(start), "{error}")
                }
                (found, _) => assert_eq!(found.as_deref().ok(), expected.ok(), "{found:?}"),
            }
        }
    }

    #[test]
    fn tables_as_people_save_them() {
        check("a,b\n1,x\n2, y ", Ok("2:x|3: y "));
        check("A; \"B\" \r\n\r\n1,5;x\r\n ; \r\n2;y\r\n", Ok("3:x|5:y"));
        check("a\tb\r1\tx\r\r2\r", Ok("2:x|4:"));
        check("\tb\n1\tx\n", Ok("2:x"));
        check("Friday, b\n\nc;B:\n\n\n1;x\n2;y", Ok("6:x|7:y"));
        check("b\nb\n", Ok("2:b"));
        check("b", Ok(""));
        check("Friday, \"late\n\nsep=;\n;b;\n;x;\n", Ok("5:x"));
        check("b\nSmith, J\n\"a\"\"b\"\n", Ok("2:Smith, J|3:a\"b"));
        check("b,\"two\nlines\"\n\"x\ny\",1\nz,2\n", Ok("3:x\ny|5:z"));
        check(b"caf\xE9\nb,note\nx,caf\xE9\n", Ok("3:x"));
        check(
            format!("{0}b\n{0}{1}", ",".repeat(32), "x".repeat(256)),
            Ok(&format!("2:{}", "x".repeat(256))),
        );
    }

    #[test]
    fn a_header_is_found_below_fewer_than_a_thousand_titles() {
        let below = |titles| format!("{}b\nx\n", "title\n".repeat(titles));
        check(below(999), Ok("1001:x"));
        check(below(1000), Err("found no header row"));
    }

    #[test]
    fn what_cannot_be_read_is_placed() {
        check("", Err("found no header row"));
        check("a,c\n1,2\n", Err("found no header row"));
        check("title\nb,B\n", Err("line 2: two columns"));
        check("b\nx\n\"y\nz\n", Err("line 3: a quote opens"));
        check(b"b\n\xE9\n", Err("line 2: this is not UTF-8"));
        check("x".repeat(1 << 21), Err("line 1: the row is longer"));
        check(format!("b\n{}", "x".repeat(1 << 21)), Err("line 2: the row is longer"));
    }
}
