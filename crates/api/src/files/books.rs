//! From a file's name and bytes to a book of tables.

use std::io::Read;
use std::path::Path;

use evenhand_records::text::{LeftOut, Reason, all_rows, decoded, whole_text};
use evenhand_tables::{Book, Cause, MAX_BOOK_BYTES};
use serde::{Deserialize, Serialize};

use crate::Result;

/// How the text of a book is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum BookFormat {
    /// Pipe tables under headings.
    Markdown,
    /// One table, with commas, semicolons or tabs between its cells.
    Csv,
    /// One table, with an entry on each line.
    List,
}

/// A book, and how its file was read.
///
/// ```
/// let file = evenhand_api::BookFile::read(&b"Loot\nd2;Find\n1;Dust\n2;Gold"[..], Some("a.csv"), None)?;
/// assert_eq!(file.book.first().roll().as_deref(), Some("1d2"));
/// assert_eq!(file.titles.len(), 1);
/// # Ok::<(), evenhand_api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookFile {
    /// Its tables.
    pub book: Book,
    /// What it was read as.
    pub format: BookFormat,
    /// The file's text.
    pub text: String,
    /// The lines above a sheet's table, and the header of a single column. They are not entries.
    pub titles: Vec<LeftOut>,
}

impl BookFile {
    /// Reads a book. With no `format`, the extension decides: `.md` and `.markdown`, or `.csv` and
    /// `.tsv`. Anything else is Markdown if it has a pipe table, and otherwise a list.
    pub fn read(source: impl Read, name: Option<&str>, format: Option<BookFormat>) -> Result<Self> {
        Self::of_text(&whole_text(decoded(source), MAX_BOOK_BYTES >> 20)?, name, format)
    }

    fn of_text(text: &str, name: Option<&str>, format: Option<BookFormat>) -> Result<Self> {
        let (lone_name, mut titles) = (name.unwrap_or("Table"), Vec::new());
        let named = format.or_else(|| BookFormat::of_name(name?));
        let format = named.unwrap_or(BookFormat::Markdown);
        let book = match format {
            BookFormat::Markdown => Book::from_markdown(text, name),
            BookFormat::List => Book::from_list(text, lone_name),
            BookFormat::Csv => {
                let mut rows = all_rows(text)?;
                let left_out = |reason, (line, row): &(u64, Vec<String>)| LeftOut {
                    line: *line,
                    reason,
                    text: row.concat(),
                };
                let above = rows.drain(..count_titles(&rows));
                titles.extend(above.map(|row| left_out(Reason::Title, &row)));
                // Nothing shows whether the top of a single column is its header or an entry.
                let (count, is_column) = (rows.len(), is_one_column(&rows));
                let top = rows.first().filter(|_| is_column).map(|it| left_out(Reason::Header, it));
                Book::from_rows(rows, lone_name)
                    .inspect(|book| titles.extend(top.filter(|_| book.first().rows() < count)))
            }
        };
        match book {
            Err(error) if named.is_none() && *error.cause() == Cause::NoTables => {
                Self::of_text(text, name, Some(BookFormat::List))
            }
            book => Ok(Self { book: book?, format, text: text.into(), titles }),
        }
    }
}

impl BookFormat {
    /// The format that a file's extension names, if it does.
    pub fn of_name(name: &str) -> Option<Self> {
        match &*Path::new(name).extension()?.to_str()?.to_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "csv" | "tsv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Whether all the filled cells of a sheet are in one column, which need not be its first.
fn is_one_column(rows: &[(u64, Vec<String>)]) -> bool {
    let mut columns =
        rows.iter().flat_map(|(_, cells)| (0..cells.len()).filter(|&it| is_filled(&cells[it])));
    let first = columns.next();
    columns.all(|column| Some(column) == first)
}

fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

/// Above a table of several columns, a line with one cell is a title. Just above a number it is the
/// header, since a lone `2d6` there names the roll.
fn count_titles(rows: &[(u64, Vec<String>)]) -> usize {
    let is_lone = |row: &[String]| row.iter().filter(|cell| is_filled(cell)).count() == 1;
    let starts_with_word = |row: &[String]| {
        row.iter()
            .find(|cell| is_filled(cell))
            .is_some_and(|cell| cell.contains(char::is_alphabetic))
    };
    let lone = rows.iter().take_while(|row| is_lone(&row.1)).count();
    let below = &rows[lone..];
    if 2 * below.iter().filter(|row| !is_lone(&row.1)).count() <= below.len() {
        return 0;
    }
    rows.iter().skip(1).take(lone).take_while(|next| starts_with_word(&next.1)).count()
}
