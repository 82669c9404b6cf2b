//! Players' names, as typed in a list or kept in a file.

use std::io::Read;

use evenhand_caller::MAX_PLAYERS;

use super::limits::VALUE_LIMIT_MIB;
use super::names::{check_name, composed, from_escaped_cell};
use super::{Error, ErrorKind, MAX_NAMES_MIB, Place, Result};
use crate::text::{Row, Sheet, read_text};

/// The column keys that say that a column holds the names. The first group outranks the second,
/// because `student` beside `name` usually holds a number.
const HEADINGS: [&[&str]; 2] = [
    &["name", "names", "player", "players", "fullname", "playername", "studentname", "pupilname"],
    &["student", "students", "pupil", "pupils"],
];

/// A roster from a list of names, each without the spaces around it.
///
/// # Errors
///
/// A name is empty, too long or there twice, or there are too many.
pub fn roster_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<String>> {
    let mut roster = RosterBuilder::new(Place::Name);
    for (place, name) in (1..).zip(names) {
        roster.add(place, name.as_ref())?;
    }
    roster.finish()
}

/// Reads a class list: a table with a `name` or `player` column, or else a name on each line.
///
/// ```
/// use evenhand_records::calls::read_roster;
///
/// assert_eq!(read_roster("Class 4\nNo;Name\n1;Ann\n2;Bo\n".as_bytes())?, ["Ann", "Bo"]);
/// assert_eq!(read_roster("Ash, Ann\n\"Birch, Bo\"\n".as_bytes())?, ["Ash, Ann", "Birch, Bo"]);
/// # Ok::<(), evenhand_records::calls::Error>(())
/// ```
///
/// # Errors
///
/// The file is not text, it has columns and no such heading, or as for [`roster_of`].
pub fn read_roster(source: impl Read) -> Result<Vec<String>> {
    let text = read_text(source, MAX_NAMES_MIB)?;
    let mut roster = RosterBuilder::new(Place::Line);
    let rank =
        |keys: &[String]| (!name_columns(keys.iter().map(String::as_str)).is_empty()).then_some(0);
    // The search fails only where the first lines are too long to be a table's titles.
    match Sheet::find(text.as_bytes(), rank, VALUE_LIMIT_MIB) {
        Ok(Some(sheet)) => read_table(sheet, &mut roster)?,
        Ok(None) | Err(_) => read_lines(&text, &mut roster)?,
    }
    drop(text);
    roster.finish()
}

/// The columns whose headings best say that they hold the names.
fn name_columns<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let keys: Vec<_> = keys.collect();
    let columns_in = |group: &[&str]| {
        (0..keys.len()).filter(|&column| group.contains(&keys[column])).collect::<Vec<_>>()
    };
    HEADINGS.into_iter().map(columns_in).find(|found| !found.is_empty()).unwrap_or_default()
}

fn read_table(mut sheet: Sheet<&[u8]>, roster: &mut RosterBuilder) -> Result<()> {
    let header = sheet.header();
    let heading = |column| header.cell(Some(column)).map(|cell| cell.trim().to_owned());
    let (columns, width) = (name_columns(sheet.column_names()), header.width());
    if let [one, other, ..] = columns[..] {
        let kind = ErrorKind::TwoNameColumns(heading(one)?, heading(other)?);
        return Err(Error::on_line(header.line(), kind));
    }
    // In a plain list, the lines above a pupil called Player must not be dropped as titles.
    let is_unbroken_above = |[first, _]: &[Row; 2]| first.line() + 2 == header.line();
    if width == 1 && sheet.titles().last_chunk().is_some_and(is_unbroken_above) {
        return Err(Error::on_line(header.line(), ErrorKind::HeadingOrName(heading(0)?)));
    }
    while let Some(row) = sheet.next_row()? {
        for column in width..row.width() {
            if !row.cell(Some(column))?.trim().is_empty() {
                return Err(Error::on_line(row.line(), ErrorKind::RowTooWide));
            }
        }
        // Under a lone heading, a row that repeats it can only be told from a name by a person.
        if width > 1 && row.repeats_header() {
            continue;
        }
        let cell = row.cell(columns.first().copied())?.trim();
        let name = unquoted(cell).unwrap_or_else(|| cell.to_owned());
        if !name.is_empty() {
            roster.add(row.line(), from_escaped_cell(&name).unwrap_or(&name))?;
        }
    }
    Ok(())
}

fn read_lines(text: &str, roster: &mut RosterBuilder) -> Result<()> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines) {
        // A spreadsheet writes separators for the empty columns around the names.
        let line = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        match unquoted(line) {
            Some(name) if name.trim().is_empty() => {}
            Some(name) => roster.add(number, &name)?,
            None if line.is_empty() => {}
            None if has_columns(line) => {
                return Err(Error::on_line(number, ErrorKind::NoNameColumn(line.to_owned())));
            }
            None => roster.add(number, line)?,
        }
    }
    Ok(())
}

/// The text of a cell that is wholly between quotation marks.
fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    inside.split("\"\"").all(|part| !part.contains('"')).then(|| inside.replace("\"\"", "\""))
}

/// Whether a line is several cells. In a name such as `Ash, Ann`, a space follows each comma, and
/// no part is a number or is quoted.
fn has_columns(line: &str) -> bool {
    let is_cell = |part: &str| {
        let part = part.trim();
        part.starts_with('"') || part.starts_with(|c: char| c.is_ascii_digit())
    };
    line.contains([';', '\t'])
        || line.split(',').skip(1).any(|part| !part.starts_with(char::is_whitespace))
        || (line.contains(',') && line.split(',').any(is_cell))
}

struct RosterBuilder {
    /// Past the limit, names are only counted.
    names: Vec<String>,
    count: usize,
    /// The line or the place of each name.
    numbers: Vec<u64>,
    place: fn(u64) -> Place,
}

impl RosterBuilder {
    fn new(place: fn(u64) -> Place) -> Self {
        Self { names: Vec::new(), count: 0, numbers: Vec::new(), place }
    }

    fn add(&mut self, number: u64, name: &str) -> Result<()> {
        let name = name.trim();
        check_name(name).map_err(|kind| Error::at((self.place)(number), kind))?;
        self.count += 1;
        if self.count <= MAX_PLAYERS {
            self.names.push(name.to_owned());
            self.numbers.push(number);
        }
        Ok(())
    }

    fn finish(self) -> Result<Vec<String>> {
        if self.count > MAX_PLAYERS {
            return Err(evenhand_caller::Error::TooManyPlayers { players: self.count }.into());
        }
        // Accents that are only stored differently do not make another name.
        let mut sorted: Vec<_> =
            self.names.iter().map(|name| composed(name)).zip(self.numbers).collect();
        sorted.sort_unstable();
        let repeats = sorted.array_windows().filter(|[first, second]| first.0 == second.0);
        if let Some([(name, first), (_, second)]) = repeats.min_by_key(|[_, second]| second.1) {
            let places = [*first, *second].map(self.place);
            return Err(ErrorKind::RepeatedName { name: name.to_string(), places }.into());
        }
        Ok(self.names)
    }
}
