//! Players' names, as typed in a list or kept in a file.

mod title;

use std::io::Read;

use evenhand_caller::MAX_PLAYERS;

use self::title::{could_be_names, is_fence, is_marked, is_total, starts_with_title};
use super::names::{check_name, composed, from_escaped_cell};
use super::{Error, ErrorKind, MAX_NAMES_MIB, Place, ROW_LIMIT_MIB, Result};
use crate::text::{Sheet, column_key, decoded, whole_text};

/// The column keys that say that a column holds the names. Each group is sought only if the file
/// has none of the group before, because a word such as `Players` also serves as a title.
const HEADINGS: [&[&str]; 3] = [
    &["name", "fullname", "playername", "studentname", "pupilname"],
    &["player"],
    &["names", "players", "student", "students", "pupil", "pupils"],
];

/// Column keys that are surely headings, though they do not say that a column holds whole names.
const OTHER_HEADINGS: [&str; 27] = [
    "firstname",
    "lastname",
    "givenname",
    "familyname",
    "forename",
    "surname",
    "nickname",
    "first",
    "id",
    "number",
    "email",
    "member",
    "members",
    "participant",
    "participants",
    "attendees",
    "entrant",
    "entrants",
    "entries",
    "ticket",
    "tickets",
    "ticketnumber",
    "username",
    "roster",
    "register",
    "class",
    "team",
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
/// The file is not text, it has columns or a title and no such heading, or as for [`roster_of`].
pub fn read_roster(source: impl Read) -> Result<Vec<String>> {
    let text = whole_text(decoded(source), MAX_NAMES_MIB)?;
    let mut roster = RosterBuilder::new(Place::Line);
    match find_header(&text) {
        Some((sheet, group)) if sheet.header().width() > 1 => {
            read_table(sheet, group, &mut roster)?
        }
        Some((sheet, group)) => read_lines(&text, Some(lone_heading(&sheet, group)?), &mut roster)?,
        None => read_lines(&text, None, &mut roster)?,
    }
    drop(text);
    roster.finish()
}

/// The table, and the group of [`HEADINGS`] that its header has.
fn find_header(text: &str) -> Option<(Sheet<&[u8]>, &'static [&'static str])> {
    HEADINGS.into_iter().find_map(|group| {
        let rank = |keys: &[String]| {
            keys.iter().any(|key| group.contains(&key.as_str())).then_some(keys.len())
        };
        // The search fails where the first lines are too long to be titles. That is no table.
        Some((Sheet::find(text.as_bytes(), rank, ROW_LIMIT_MIB).ok()??, group))
    })
}

/// The line and the text of the heading over a plain list.
fn lone_heading<'s>(sheet: &'s Sheet<&[u8]>, group: &[&str]) -> Result<(u64, &'s str)> {
    let (line, heading) = (sheet.header().line(), sheet.header().cell(Some(0))?.trim());
    // The names above a pupil who is called Player, or above a part of the list that is headed
    // Students, must not be dropped as titles.
    let titles = sheet.titles().iter().map(|row| row.cell(Some(0)).unwrap_or("").trim());
    let titles = Vec::from_iter(titles);
    let follows_list =
        sheet.titles().last_chunk().is_some_and(|[above, _]| above.line() + 2 == line)
            && !titles.iter().rev().take(2).all(|title| is_marked(title));
    if follows_list || could_be_names(&titles, group != HEADINGS[0]) {
        return Err(Error::on_line(line, ErrorKind::HeadingOrName(heading.to_owned())));
    }
    Ok((line, heading))
}

fn read_table(mut sheet: Sheet<&[u8]>, group: &[&str], roster: &mut RosterBuilder) -> Result<()> {
    // Beside `name`, a `student` column holds a number, but `player` may as well hold the names.
    let holds_names = |key: &str| group.contains(&key) || key == "player";
    let columns = (0..).zip(sheet.column_names()).filter(|&(_, key)| holds_names(key));
    let columns: Vec<_> = columns.map(|(column, _)| column).collect();
    let (header, width) = (sheet.header(), sheet.header().width());
    if let [one, other, ..] = columns[..] {
        let heading = |column| header.cell(Some(column)).map(|cell| cell.trim().to_owned());
        let kind = ErrorKind::TwoNameColumns(heading(one)?, heading(other)?);
        return Err(Error::on_line(header.line(), kind));
    }
    while let Some(row) = sheet.next_row()? {
        for column in width..row.width() {
            if !row.cell(Some(column))?.trim().is_empty() {
                return Err(Error::on_line(row.line(), ErrorKind::RowTooWide));
            }
        }
        // CSV leaves the quotation marks on a cell that starts with a space.
        let cell = row.cell(columns.first().copied())?;
        let name = unquoted(cell.trim()).filter(|_| cell.starts_with(' '));
        let name = name.as_deref().unwrap_or(cell).trim();
        if !name.is_empty() && !is_fence(name) && !row.repeats_header() {
            check_for_total(row.line(), row.cell(Some(0)).unwrap_or(""))?;
            check_for_total(row.line(), name)?;
            roster.add(row.line(), from_escaped_cell(name).unwrap_or(name))?;
        }
    }
    Ok(())
}

/// Reads a name from each line, or from each below a `heading`, which is its line and its text.
fn read_lines(text: &str, heading: Option<(u64, &str)>, roster: &mut RosterBuilder) -> Result<()> {
    let (heading_line, heading_text) = heading.unwrap_or_default();
    let lines = text.lines().flat_map(|line| line.split('\r')).map(without_empty_cells);
    let lines = (1..).zip(lines).skip_while(|&(number, line)| match heading {
        Some(_) => number <= heading_line,
        // Excel names its separator in a first line, `sep=;`.
        None => line.is_empty() || line == "sep=",
    });
    if let Some((number, first)) = lines.clone().next().filter(|_| heading.is_none()) {
        check_for_heading(first).map_err(|kind| Error::on_line(number, kind))?;
        if !has_columns(first) && starts_with_title(lines.clone().map(|(_, line)| line)) {
            return Err(Error::on_line(number, ErrorKind::TitleOrName(first.to_owned())));
        }
    }
    for (number, line) in lines {
        let quoted_name = unquoted(line);
        if quoted_name.is_none() && has_columns(line) {
            let kind = match heading {
                Some(_) => ErrorKind::RowTooWide,
                None => ErrorKind::NoNameColumn(line.to_owned()),
            };
            return Err(Error::on_line(number, kind));
        }
        let name = quoted_name.as_deref().unwrap_or(line).trim();
        if !name.is_empty() && !is_fence(name) && name != heading_text {
            check_for_total(number, name)?;
            roster.add(number, name)?;
        }
    }
    Ok(())
}

/// A spreadsheet writes separators for the empty columns around the names, and `""` for an empty row.
fn without_empty_cells(line: &str) -> &str {
    let line = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    if line == "\"\"" { "" } else { line }
}

/// Refuses a first line that is a header, and would be called as a player.
fn check_for_heading(line: &str) -> Result<(), ErrorKind> {
    let is_heading = |part: &str| {
        let key = column_key(part);
        HEADINGS.into_iter().flatten().chain(&OTHER_HEADINGS).any(|heading| *heading == key)
    };
    if is_heading(line) {
        Err(ErrorKind::HeadingOrName(line.to_owned()))
    } else if unquoted(line).is_none() && line.split([',', '|']).any(is_heading) {
        Err(ErrorKind::NoNameColumn(line.to_owned()))
    } else {
        Ok(())
    }
}

/// Refuses a row that sums the list up, and would be called as a player.
fn check_for_total(line: u64, cell: &str) -> Result<()> {
    if is_total(cell) {
        return Err(Error::on_line(line, ErrorKind::TotalOrName(cell.trim().to_owned())));
    }
    Ok(())
}

/// The text of a cell that is wholly between quotation marks.
fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    inside.split("\"\"").all(|part| !part.contains('"')).then(|| inside.replace("\"\"", "\""))
}

/// Whether a line is several cells. In a name such as `Ash, Ann`, a space follows each comma, no
/// part is a number, an email address or quoted, and only a suffix such as `Jr.` makes a third part.
fn has_columns(line: &str) -> bool {
    let is_cell = |part: &str| {
        let part = part.trim();
        part.starts_with('"')
            || part.contains('@')
            || part.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_suffix =
        |part: &str| part.ends_with('.') || ["Jr", "Sr", "II", "III", "IV"].contains(&part.trim());
    line.contains([';', '\t'])
        || line.split(',').filter(|part| !is_suffix(part)).count() > 2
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
