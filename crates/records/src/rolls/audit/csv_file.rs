//! An export in CSV (`docs/rolls.md`, "CSV"), also after a spreadsheet has saved it.

use std::collections::HashSet;
use std::io::BufRead;
use std::mem;

use evenhand_dice::{Dice, Limits, Roll};

use super::claim::{Checked, Claim, Fault, Seed};
use super::notes::Notes;
use super::replay::Replay;
use super::sets::SetClaim;
use super::{AuditCause, AuditError, MOST_TEXT_BYTES, ROLL_LIMIT_MIB, spreadsheet};
use crate::rolls::{Cause, LOADED_CELL, NoteKind};
use crate::text::{
    Cell, ReadCause, Row, Sheet, column_key, is_title, quoted, shortened, unescape_cell,
    whole_number,
};

const REQUIRED: [&str; 3] = ["notation", "faces", "total"];
const OPTIONAL: [&str; 5] = ["seed", "held", "dice", "loaded", "set"];

/// More throws than any roll has: 10,000 dice, each with 10 extra dice, each thrown 11 times.
const MOST_FACES: usize = 1_300_000;

/// Where the columns are.
struct Columns {
    /// The [`REQUIRED`] columns, and then the [`OPTIONAL`] ones.
    checked: [Option<usize>; 8],
    /// The heading of each column that is not checked, until it has been named as such.
    unchecked: Vec<Option<String>>,
    /// Whether the rolls are those of plays of tables.
    has_plays: bool,
}

impl Columns {
    /// The columns that a row names, if it is a header.
    fn of(row: &Row) -> Result<Option<Self>, AuditError> {
        let mut columns = Self { checked: [None; 8], unchecked: Vec::new(), has_plays: false };
        for column in 0..row.width() {
            let heading = row.cell(Some(column)).unwrap_or("").trim();
            let key = column_key(&heading[..heading.floor_char_boundary(MOST_TEXT_BYTES)]);
            columns.has_plays |= key == "play";
            let mut known = REQUIRED.iter().chain(&OPTIONAL).zip(&mut columns.checked);
            let place = known.find_map(|(name, place)| (*name == key).then_some(place));
            columns.unchecked.push(place.is_none().then(|| shortened(heading)));
            if place.is_some_and(|place| place.replace(column).is_some()) {
                return Err(ReadCause::TwoColumns(key).on_line(row.line()).into());
            }
        }
        Ok(columns.checked[..REQUIRED.len()].iter().all(Option::is_some).then_some(columns))
    }

    /// Names each column that is not checked and has something in this row.
    fn note_unchecked(&mut self, row: &Row, notes: &mut Notes) {
        if self.unchecked.len() < row.width() {
            self.unchecked.resize(row.width(), Some(String::new()));
        }
        let is_filled =
            |column| row.cell(Some(column)).ok().is_none_or(|cell| !cell.trim().is_empty());
        for (column, heading) in self.unchecked[..row.width()].iter_mut().enumerate() {
            match heading.take_if(|_| is_filled(column)).as_deref() {
                None => {}
                Some("") => notes.skip_field(&format!("column {}", column + 1)),
                Some(heading) => notes.skip_field(heading),
            }
        }
    }
}

pub fn read(source: &mut dyn BufRead, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    let mut sheet = Sheet::open(source, &REQUIRED, &OPTIONAL, ROLL_LIMIT_MIB)?;
    let mut columns = Columns::of(sheet.header())?.ok_or(AuditCause::NoNotation)?;
    for title in sheet.titles() {
        account_for_title(title, replay);
    }
    let mut follows_header = true;
    while let Some(row) = sheet.next_row()? {
        let starts_run = mem::take(&mut follows_header);
        if let Err(error) = check_row(row, &mut columns, starts_run, replay) {
            // A row that is no roll may be the header of a file that was appended.
            columns = Columns::of(row)?.ok_or_else(|| error.or_on_line(row.line()))?;
            follows_header = true;
        }
    }
    Ok(())
}

/// A line above the header is only a title, unless a reader could take it for a roll.
fn account_for_title(title: &Row, replay: &mut Replay<'_>) {
    let cells = title.title_cells(REQUIRED.len());
    let cells = Vec::from_iter(cells.into_iter().map(text_of).filter(|cell| !cell.is_empty()));
    let reading = |cell: &str| {
        let first_word = cell.split(' ').next().unwrap_or(cell);
        if read_numbers("faces", cell).is_ok() {
            Some(Cell::Number)
        } else {
            Dice::parse_stored(first_word, &Limits::EVERYDAY).is_ok().then_some(Cell::Known)
        }
    };
    // A roll needs its dice and its faces. Any other cell may be a label or a seed.
    if is_title(cells.iter().copied().filter_map(reading), 2) {
        let first = quoted(cells.first().unwrap_or(&""));
        replay.notes().describe(NoteKind::Titles, || format!("line {} ({first})", title.line()));
    } else {
        let notation = cells.iter().find(|cell| reading(cell) == Some(Cell::Known));
        let fault =
            Fault::new(Cause::AboveHeader, "it stands above the header, where only titles belong");
        replay.add_difference(fault.at(1, title.line(), notation.unwrap_or(&"")));
    }
}

fn check_row(
    row: &Row,
    columns: &mut Columns,
    follows_header: bool,
    replay: &mut Replay<'_>,
) -> Result<(), AuditError> {
    let mut cells = [""; 8];
    for (cell, column) in cells.iter_mut().zip(columns.checked) {
        *cell = row.cell(column)?;
    }
    let [notation, faces, total, seed, held, dice, loaded, set] = cells;
    let (notation, set) = (text_of(notation), text_of(set));
    for (name, cell) in [("notation", notation), ("total", total), ("seed", seed), ("set", set)] {
        if cell.len() > MOST_TEXT_BYTES {
            return Err(AuditCause::TooLong(name).into());
        }
    }
    replay.notes().has_plays |= columns.has_plays;
    if columns.has_plays && cells.iter().all(|cell| cell.trim().is_empty()) {
        // A play may throw no dice.
        columns.note_unchecked(row, replay.notes());
        return Ok(());
    } else if notation.is_empty() {
        return Err(AuditCause::NoNotation.into());
    }
    // No export pads a number, so where one is padded the seed's spaces are padding too.
    let is_padded = [faces, total].iter().any(|cell| cell.trim().len() != cell.len());
    let faces = read_numbers("faces", text_of(faces))?;
    let held = held_mask(text_of(held), faces.len())?;
    let total =
        Some(text_of(total)).filter(|total| !total.is_empty()).map(whole_number).transpose();
    let claim = Claim {
        line: row.line(),
        notation,
        seed: read_seed(if is_padded { seed.trim() } else { seed }),
        faces: &faces,
        total: total.map_err(|cause| AuditCause::wrong_value("total", cause))?,
        held: held.as_deref(),
        set: read_set(set)?,
        starts_run: follows_header,
    };
    columns.note_unchecked(row, replay.notes());
    let [.., loaded_column, _] = columns.checked;
    Ok(replay.check(&claim, &mut |_, roll, notes| {
        check_dice(roll, dice.trim(), notes)?;
        check_loaded(roll, loaded_column.map(|_| text_of(loaded)), notes)
    })?)
}

/// A cell without its padding, or the apostrophe that keeps it text.
fn text_of(cell: &str) -> &str {
    let text = cell.trim();
    unescape_cell(text).unwrap_or(text)
}

fn read_seed(cell: &str) -> Seed<'_> {
    match unescape_cell(cell) {
        Some(_) => Seed::Escaped(cell),
        None if cell.is_empty() => Seed::Blank,
        None => Seed::Given(cell),
    }
}

fn read_set(cell: &str) -> Result<SetClaim<'_>, AuditCause> {
    // No export writes a leading zero, so `01/06` is a date.
    let number = |text: &str| text.trim().parse().ok().filter(|_| !text.starts_with('0'));
    match cell.split_once('/').map(|(place, of)| (number(place), number(of))) {
        _ if cell.is_empty() => Ok(SetClaim::Alone),
        Some((Some(place), Some(of))) => Ok(SetClaim::Member { place, of, id: None }),
        _ if spreadsheet::is_value(cell) => Ok(SetClaim::Lost),
        _ => {
            let reason = format!("{} is not a place in a set, such as 2/6", quoted(cell));
            Err(AuditCause::wrong_value("set", reason))
        }
    }
}

fn read_numbers(column: &'static str, cell: &str) -> Result<Vec<i64>, AuditCause> {
    let mut numbers = Vec::new();
    for piece in cell.split_whitespace() {
        if numbers.len() == MOST_FACES || piece.len() > MOST_TEXT_BYTES {
            return Err(AuditCause::TooLong(column));
        }
        numbers.push(whole_number(piece).map_err(|cause| AuditCause::wrong_value(column, cause))?);
    }
    Ok(numbers)
}

fn held_mask(cell: &str, dice: usize) -> Result<Option<Vec<bool>>, AuditCause> {
    if cell.is_empty() {
        return Ok(None);
    }
    let mut mask = vec![false; dice];
    for place in read_numbers("held", cell)? {
        if !(1..=dice as i64).contains(&place) {
            return Err(AuditCause::wrong_value(
                "held",
                format!("there is no die {place} to hold"),
            ));
        }
        mask[place as usize - 1] = true;
    }
    Ok(Some(mask))
}

/// The `dice` column repeats the faces for the reader, so whatever it shows must agree too.
fn check_dice(roll: &Roll, shown: &str, notes: &mut Notes) -> Checked {
    if shown.is_empty() {
        return Ok(());
    }
    let written = &*roll.throws_text().to_string();
    let is_written = |text: &str| text.split_whitespace().eq(written.split_whitespace());
    let is_short = shown.len() <= MOST_TEXT_BYTES;
    let is_same_number =
        || is_short && whole_number::<i64>(shown).is_ok_and(|face| face.to_string() == written);
    if shown == written || is_written(shown) || is_written(text_of(shown)) || is_same_number() {
        return Ok(());
    }
    let is_rewritten = || {
        has_rewritten_sides(roll, written, shown) || spreadsheet::is_taken_for_debt(written, shown)
    };
    if is_short && is_rewritten() || spreadsheet::has_damaged_arrows(written, text_of(shown)) {
        notes.count(NoteKind::RewrittenDice, 1);
        return Ok(());
    }
    Err(Fault::wrong_field("dice", shortened(written), shortened(shown)))
}

/// The side of a custom die can be taken for a value. It cannot turn into another side.
fn has_rewritten_sides(roll: &Roll, written: &str, shown: &str) -> bool {
    let sides = roll.dice().kinds().iter().flat_map(|kind| kind.custom_sides().unwrap_or_default());
    let sides: HashSet<_> = sides.map(|side| side.text()).collect();
    let is_rewritten = |written: &str, shown: &str| {
        sides.contains(written)
            && spreadsheet::could_rewrite(written, shown)
            && !sides.contains(shown)
    };
    let (each_written, each_shown) = (written.split_whitespace(), shown.split_whitespace());
    is_rewritten(written, shown)
        || each_written.clone().count() == each_shown.clone().count()
            && each_written.zip(each_shown).all(|(was, is)| was == is || is_rewritten(was, is))
}

/// `cell` is `None` where the file has no such column.
fn check_loaded(roll: &Roll, cell: Option<&str>, notes: &mut Notes) -> Checked {
    let is_loaded = roll.dice().is_loaded();
    let expected = if is_loaded { LOADED_CELL } else { "" };
    match cell {
        None => notes.count(NoteKind::UnmarkedLoaded, is_loaded.into()),
        Some(cell) if cell.eq_ignore_ascii_case(expected) => {}
        Some(cell) => return Err(Fault::wrong_field("loaded", expected, shortened(cell))),
    }
    Ok(())
}
