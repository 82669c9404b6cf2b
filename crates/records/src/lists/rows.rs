//! The lines of a list, and the cells of its rows.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::names::trimmed;
use crate::calls::ROW_LIMIT_MIB;
use crate::text::{MAX_COLUMNS, ReadCause};

/// What may part the cells of a row. With `|`, a table in Markdown reads as any other.
pub(super) const SEPARATORS: [u8; 4] = *b"\t;,|";

/// A line of a file, which ends in LF, CRLF or CR.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub number: u64,
    pub text: &'t str,
    /// The file from the start of this line, since a quoted cell may run on.
    pub onward: &'t str,
}

pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).map_while(move |number| {
        // Where one file was appended to another, its byte-order mark starts a line.
        rest = rest.trim_start_matches('\u{FEFF}');
        let onward = rest;
        let (text, end) =
            rest.split_at(memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len()));
        rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or("");
        (!onward.is_empty()).then_some(Line { number, text, onward })
    })
}

impl<'t> Line<'t> {
    /// The text without the separators that a spreadsheet writes for empty columns around it.
    pub fn content(&self) -> &'t str {
        trimmed(self.text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';')))
    }

    /// Whether it has only empty cells, which may be quoted.
    pub fn is_blank(&self) -> bool {
        !self.text.starts_with(char::is_alphanumeric)
            && self
                .content()
                .split([',', ';', '\t'])
                .all(|cell| matches!(trimmed(cell), "" | "\"\""))
    }

    /// Whether it is a rule, the fence of a block of code, or Excel's note of its separator.
    pub fn is_decoration(&self) -> bool {
        let text = self.content();
        let is_rule = text.len() >= 3 && text.chars().all(|c| "-=_*|:+ ".contains(c));
        is_rule || text.starts_with("```") || text == "sep="
    }

    /// Whether it is several cells. In a name such as `Ash, Ann`, a space follows each comma, no part
    /// is a number, an email address or quoted, and only a suffix such as `Jr.` makes a third part.
    pub fn has_columns(&self) -> bool {
        let text = self.content();
        let text = unnumbered(text).unwrap_or(text);
        let is_cell = |part: &str| {
            part.contains('@') || part.trim().starts_with(|c: char| c == '"' || c.is_ascii_digit())
        };
        let is_suffix = |part: &str| {
            part.ends_with('.') || ["Jr", "Sr", "II", "III", "IV"].contains(&part.trim())
        };
        let has_commas = || {
            text.split(',').filter(|part| !is_suffix(part)).count() > 2
                || text.split(',').skip(1).any(|part| !part.starts_with(char::is_whitespace))
                || text.split(',').any(is_cell)
        };
        unquoted(text).is_none()
            && (text.contains([';', '\t']) || text.contains(',') && has_commas())
    }
}

/// What follows the number or the bullet in `1. Ann`, `2) Bo` or `- Cy`.
pub(super) fn unnumbered(text: &str) -> Option<&str> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < text.len() {
        after_digits.strip_prefix(['.', ')'])?
    } else {
        text.strip_prefix(['-', '*', '•'])?
    };
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// The text of a cell that is wholly between quotation marks.
pub(super) fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    inside.split("\"\"").all(|part| !part.contains('"')).then(|| inside.replace("\"\"", "\""))
}

/// Splits rows at one separator, and holds the cells of the last.
pub(super) struct Splitter {
    pub separator: u8,
    parser: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

/// The cells of a row.
pub(super) struct Row<'s> {
    pub cells: Vec<&'s str>,
    /// How many more lines its quoted cells take.
    pub more_lines: u64,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, parser, bytes: vec![0; ROW_LIMIT_MIB << 20], ends: vec![0; MAX_COLUMNS] }
    }

    /// The row that starts on a line that is not blank.
    pub fn row<'s>(&'s mut self, line: Line<'s>) -> Result<Row<'s>, ReadCause> {
        if self.has_ditto_marks(line) {
            let cells = line.text.split(char::from(self.separator)).collect();
            return Ok(Row { cells, more_lines: 0 });
        }
        self.parser.reset();
        let (mut read, mut written, mut width) = (0, 0, 0);
        loop {
            let input = &line.onward.as_bytes()[read..];
            let (result, more_read, more_written, cells) =
                self.parser.read_record(input, &mut self.bytes[written..], &mut self.ends[width..]);
            (read, written, width) = (read + more_read, written + more_written, width + cells);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => return Err(ReadCause::RowTooLong(ROW_LIMIT_MIB)),
                ReadRecordResult::OutputEndsFull => return Err(ReadCause::TooManyColumns),
                ReadRecordResult::Record | ReadRecordResult::End => break,
            }
        }
        let text = str::from_utf8(&self.bytes[..written]).map_err(|_| ReadCause::NotUtf8)?;
        let mut start = 0;
        let cells =
            self.ends[..width].iter().map(|&end| &text[std::mem::replace(&mut start, end)..end]);
        let (cells, raw) = (Vec::from_iter(cells), &line.onward[..read]);
        let more_lines = lines(raw).count() as u64 - 1;
        // The parser forgives a stray quotation mark, which would swallow the rest of the file, or
        // the rows as far as the next mark.
        if (more_lines > 0 || read == line.onward.len()) && !is_well_quoted(raw, &cells) {
            return Err(ReadCause::OpenQuote);
        }
        Ok(Row { cells, more_lines })
    }

    /// Whether each quotation mark on the line is a cell of its own. Such a mark opens a quoted cell
    /// only if the next one in the file closes it, which it does by following some text.
    fn has_ditto_marks(&self, line: Line<'_>) -> bool {
        let separator = char::from(self.separator);
        let closes_later = || {
            let before = line.onward[line.text.len()..].split_once('"').map(|(before, _)| before);
            before.is_some_and(|it| !it.trim_end_matches(' ').ends_with([separator, '\r', '\n']))
        };
        line.text.contains('"')
            && line.text.split(separator).all(|cell| cell.trim() == "\"" || !cell.contains('"'))
            && !closes_later()
    }
}

/// Whether each cell of the row that opens with a quotation mark closes with one.
fn is_well_quoted(row: &str, cells: &[&str]) -> bool {
    let rest = cells.iter().try_fold(row, |rest, cell| {
        let after = match rest.strip_prefix('"') {
            Some(inside) => inside.strip_prefix(&cell.replace('"', "\"\""))?.strip_prefix('"')?,
            None => rest.strip_prefix(cell)?,
        };
        Some(after.get(1..).unwrap_or(""))
    });
    rest.is_some()
}
