//! A CSV table as people save it: with titles above its header, any usual separator, and empty rows.

mod rows;
mod whole;

use std::io::{BufRead, Chain, Cursor, Read};

use csv_core::Reader;

pub use self::rows::{MAX_COLUMNS, Row};
use self::rows::{Rows, parser};
pub use self::whole::all_rows;
use super::{LineCounter, MIB, ReadCause, ReadError, read_line, skip_line_ends};

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// The rule of [`Sheet::find`], as a reference so that the search is compiled once for all rules.
type Rank<'a> = &'a dyn Fn(&[String]) -> Option<usize>;

/// The first is a control character that text does not use. It reads a table of one column, in
/// which a comma is part of a cell.
const SEPARATORS: [u8; 4] = [0x1F, b',', b';', b'\t'];

const MAX_TITLE_LINES: usize = 1000;

/// The most that the header and the lines above it may take together.
const HEAD_LIMIT_MIB: usize = 1;

/// The rows below a header, read one at a time.
///
/// ```
/// use evenhand_records::text::Sheet;
///
/// let mut sheet = Sheet::open(&b"Class 4\nNo;Name\n1;Ann\n"[..], &["name"], &[], 1)?;
/// let names = sheet.column("name")?;
/// assert_eq!(sheet.titles()[0].cell(Some(0))?, "Class 4");
/// assert_eq!(sheet.next_row()?.unwrap().cell(names)?, "Ann");
/// # Ok::<(), evenhand_records::text::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Sheet<R> {
    rows: Rows<Chain<Cursor<Vec<u8>>, R>>,
    titles: Vec<Row>,
    header: Row,
    pub(crate) separator: u8,
    column_keys: Vec<String>,
}

impl<R: BufRead> Sheet<R> {
    /// Finds the header: the first line that names all the `required` columns, unless the line
    /// after it does too and names more of the `optional` ones. No row may be longer than
    /// `row_limit_mib` MiB.
    ///
    /// # Errors
    ///
    /// If there is no such line, or as for [`next_row`](Self::next_row).
    pub fn open(
        source: R,
        required: &[&str],
        optional: &[&str],
        row_limit_mib: usize,
    ) -> Result<Self> {
        let rank = |keys: &[String]| {
            let is_named = |name: &&&str| keys.contains(&column_key(name));
            let is_header = required.iter().all(|name| is_named(&name));
            is_header.then(|| optional.iter().filter(is_named).count())
        };
        let missing = || ReadCause::NoHeader(required.iter().map(|&name| name.into()).collect());
        Self::find(source, rank, row_limit_mib)?.ok_or_else(|| missing().into())
    }

    /// Finds the header by a rule of your own, if there is one. `rank` gets the [`column_key`] of
    /// each cell of a line, and gives `None` unless the line could be the header. The first that
    /// could be is taken, unless the line after it ranks higher.
    ///
    /// # Errors
    ///
    /// As for [`next_row`](Self::next_row).
    pub fn find(
        source: R,
        rank: impl Fn(&[String]) -> Option<usize>,
        row_limit_mib: usize,
    ) -> Result<Option<Self>> {
        Self::search(source, &rank, row_limit_mib)
    }

    fn search(mut source: R, rank: Rank<'_>, row_limit_mib: usize) -> Result<Option<Self>> {
        let (mut counter, mut room) = (LineCounter::default(), HEAD_LIMIT_MIB * MIB);
        let (mut head, mut best) = (Vec::new(), None::<Candidate>);
        let mut parsers = SEPARATORS.map(parser);
        // One more, since a header is settled only by the line after it.
        for _ in 0..=MAX_TITLE_LINES {
            let has_line = skip_line_ends(&mut source, &mut counter)?;
            let mut line = Line { number: counter.line(), text: Vec::new() };
            read_line(&mut source, &mut line.text, room)?;
            counter.count(&line.text);
            let fits = line.text.len() <= room;
            let candidate = Candidate::read(&line.text, &mut parsers, rank).filter(|_| fits);
            match (best, candidate) {
                (Some(title), Some(header)) if header.rank > title.rank => best = candidate,
                (Some(header), _) => {
                    return Self::below(head, header.separator, line, source, row_limit_mib)
                        .map(Some);
                }
                (None, _) if !fits => {
                    return Err(ReadCause::RowTooLong(HEAD_LIMIT_MIB).on_line(line.number));
                }
                (None, _) if !has_line => break,
                (None, _) => best = candidate,
            }
            room -= line.text.len();
            head.push(line);
        }
        Ok(None)
    }

    /// Starts reading at the header, which ends `head`. The line after it has been started too.
    fn below(
        mut head: Vec<Line>,
        separator: u8,
        next: Line,
        source: R,
        row_limit_mib: usize,
    ) -> Result<Self> {
        let Line { number, mut text } = head.pop().unwrap_or_default();
        // Blank lines are counted rather than put back, since there may be any number of them.
        text.extend(b"\n".iter().chain(&next.text));
        let mut rows =
            Rows::new(Cursor::new(text).chain(source), parser(separator), number, row_limit_mib);
        rows.advance()?;
        rows.lines.pass_lines(next.number.saturating_sub(number + 1));
        let mut parser = parser(separator);
        let titles = head.iter().map(|line| Row::of_line(&line.text, line.number, &mut parser));
        Ok(Self {
            titles: titles.filter(|row| !row.is_blank()).collect(),
            column_keys: column_keys(&rows.row),
            header: rows.row.clone(),
            separator,
            rows,
        })
    }

    /// The lines above the header that are not blank, split as the header is. An audit must
    /// account for them, since a reader may take one for a row.
    pub fn titles(&self) -> &[Row] {
        &self.titles
    }

    /// The header as it was typed.
    pub fn header(&self) -> &Row {
        &self.header
    }

    /// The [`column_key`] of each heading.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.column_keys.iter().map(String::as_str)
    }

    /// The place of the column that has the [`column_key`] of this name.
    ///
    /// # Errors
    ///
    /// If two columns have it.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let key = column_key(name);
        let mut places = (0..).zip(&self.column_keys).filter(|&(_, found)| *found == key);
        match (places.next(), places.next()) {
            (first, None) => Ok(first.map(|(place, _)| place)),
            _ => Err(ReadCause::TwoColumns(name.to_owned()).on_line(self.header.line())),
        }
    }

    /// The next row that has anything but spaces in it.
    ///
    /// # Errors
    ///
    /// If the source fails, a quote is left open, or the row is past a limit of size.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        while self.rows.advance()? {
            let row = &mut self.rows.row;
            if !row.is_blank() {
                row.repeats_header = (0..).zip(&self.column_keys).all(|(column, key)| {
                    row.cell(Some(column)).is_ok_and(|cell| key_letters(cell).eq(key.chars()))
                }) && row.is_blank_from(self.column_keys.len());
                return Ok(Some(&self.rows.row));
            }
        }
        Ok(None)
    }
}

/// A heading as it is compared: in lower case, and without spaces, hyphens, underscores, colons,
/// quotation marks or the byte-order mark of a file that was appended.
pub fn column_key(name: &str) -> String {
    key_letters(name).collect()
}

fn key_letters(name: &str) -> impl Iterator<Item = char> {
    let is_ignored = |c: char| c.is_whitespace() || matches!(c, '_' | '-' | '"' | ':' | '\u{FEFF}');
    name.chars().filter(move |&c| !is_ignored(c)).flat_map(char::to_lowercase)
}

fn column_keys(row: &Row) -> Vec<String> {
    (0..row.width()).map(|column| column_key(row.cell(Some(column)).unwrap_or(""))).collect()
}

#[derive(Default)]
struct Line {
    number: u64,
    text: Vec<u8>,
}

/// What is known of a line that could be the header.
#[derive(Clone, Copy)]
struct Candidate {
    separator: u8,
    rank: usize,
}

impl Candidate {
    fn read(text: &[u8], parsers: &mut [Reader], rank: Rank<'_>) -> Option<Self> {
        SEPARATORS.into_iter().zip(parsers).find_map(|(separator, parser)| {
            let keys = column_keys(&Row::of_line(text, 1, parser));
            // A tab counts as a space in a name, so it must not hide in the one column's.
            let hides_tab = separator != b'\t' && keys.len() == 1 && text.contains(&b'\t');
            rank(&keys).filter(|_| !hides_tab).map(|rank| Self { separator, rank })
        })
    }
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
    fn titles_and_a_second_header_are_told_apart_from_rows() {
        let text = "Friday\n;\n1;x\nA;B\n2;y\n\u{FEFF}a; b\na;b;z\n";
        let mut sheet = Sheet::open(text.as_bytes(), &["b"], &[], 1).unwrap();
        let titles = sheet.titles().iter().map(|row| (row.line(), row.cell(Some(1)).unwrap()));
        assert_eq!(titles.collect::<Vec<_>>(), [(1, ""), (3, "x")]);
        let repeats = std::iter::from_fn(|| sheet.next_row().unwrap().map(Row::repeats_header));
        assert_eq!(repeats.collect::<Vec<_>>(), [false, true, false]);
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
        check(format!("a,b\n{}", ",".repeat(MAX_COLUMNS)), Err("line 2: the row has more cells"));
        check("b\nx\n\"y\nz\n", Err("line 3: a quote opens"));
        check(b"b\n\xE9\n", Err("line 2: this is not UTF-8"));
        check("x".repeat(1 << 21), Err("line 1: the row is longer"));
        check(format!("b\n{}", "x".repeat(1 << 21)), Err("line 2: the row is longer"));
    }
}
