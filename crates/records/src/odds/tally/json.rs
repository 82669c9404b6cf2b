//! Results in JSON: an export, JSON Lines of rolls, or a list of results.

use std::io::Read;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::counter::Counter;
use super::{TallyCause, TallyError};
use crate::text::{Json, JsonFile, ReadCause};

/// The most that one roll may take.
const LIMIT_MIB: usize = 64;
const ROLL_OR_EXPORT: &str = "expected either a roll with a `total`, or a list of `rolls`";
const TWO_LISTS: &str = "this is a second list of `rolls` or `results`; keep only one";

/// What a tally needs of a roll.
#[derive(Default, Deserialize)]
struct Roll {
    notation: Option<String>,
    total: Option<Box<RawValue>>,
    words: Option<Vec<String>>,
    held: Option<Vec<bool>>,
}

/// Reads one document, or several in a row.
pub fn read(source: &mut dyn Read, counter: &mut Counter) -> Result<(), TallyError> {
    let mut file = JsonFile::new(source, LIMIT_MIB);
    while let Some(first) = file.peek()? {
        if first == b'[' {
            file.list(LIMIT_MIB, |row| count_row(&row, counter))?;
        } else {
            read_object(&mut file, counter)?;
        }
    }
    Ok(())
}

/// Reads an export or one roll. An export may be of any length, so the fields come one at a time.
fn read_object(file: &mut JsonFile, counter: &mut Counter) -> Result<(), TallyError> {
    let (line, mut roll, mut is_export) = (file.line(), Roll::default(), false);
    file.object(|field| {
        match field.name() {
            // Both lists may tell of the same throws, which would then count twice.
            "rolls" | "results" if is_export => {
                return Err(malformed(TWO_LISTS).on_line(field.line()));
            }
            "rolls" | "results" => {
                is_export = true;
                return field.list(LIMIT_MIB, |row| count_row(&row, counter));
            }
            "total" if roll.total.is_some() => {
                return Err(malformed("a roll has two totals").on_line(field.line()));
            }
            "total" => roll.total = field.value()?.parse()?,
            "notation" => roll.notation = field.value()?.parse()?,
            "words" => roll.words = field.value()?.parse()?,
            "held" => roll.held = field.value()?.parse()?,
            _ => {}
        }
        Ok(())
    })?;
    let counted = match (is_export, &roll.total) {
        (true, None) => Ok(()),
        (true, Some(_)) => Err(malformed(ROLL_OR_EXPORT)),
        (false, _) => count_roll(roll, line, counter),
    };
    counted.map_err(|cause| cause.on_line(line))
}

/// Counts one item of a list: a roll, or a bare result.
fn count_row(row: &Json, counter: &mut Counter) -> Result<(), TallyError> {
    let counted = if row.text().starts_with('{') {
        count_roll(row.parse()?, row.line(), counter)
    } else {
        count_value(row.text(), counter)
    };
    counted.map_err(|cause| cause.on_line(row.line()))
}

fn count_roll(roll: Roll, line: u64, counter: &mut Counter) -> Result<(), TallyCause> {
    let total = roll.total.ok_or_else(|| malformed(ROLL_OR_EXPORT))?;
    let has_held_dice = roll.held.is_some_and(|held| held.contains(&true));
    if roll.notation.is_some_and(|notation| !counter.takes(&notation, has_held_dice, line)) {
        return Ok(());
    }
    match roll.words.filter(|_| counter.possible.are_words()) {
        Some(words) => words.iter().try_for_each(|word| counter.add_text(word)),
        None => count_value(total.get(), counter),
    }
}

/// Counts the contents of a string, or any other value as it is written, so that no number is
/// rounded on the way.
fn count_value(json: &str, counter: &mut Counter) -> Result<(), TallyCause> {
    let string = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok());
    counter.add_text(string.flatten().as_deref().unwrap_or(json))
}

fn malformed(reason: &str) -> TallyCause {
    TallyCause::Read(ReadCause::Json(reason.into()))
}
