//! Results in JSON: an export, JSON Lines of rolls, or a list of results.

use std::borrow::Cow;
use std::io::Read;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::TallyError;
use super::reader::Counter;
use crate::text::{JsonStream, ReadCause};

/// The most that one field of a roll may take.
const LIMIT_MIB: usize = 64;

/// Reads one document, or several in a row.
pub fn read(source: &mut dyn Read, counter: &mut Counter) -> Result<(), TallyError> {
    let mut json = JsonStream::new(source);
    while !json.is_finished()? {
        if json.eat(b'[')? {
            read_list(&mut json, counter)?;
        } else {
            json.expect(b'{')?;
            read_object(&mut json, counter, true)?;
        }
    }
    Ok(())
}

/// Reads rolls or bare results, from just after the opening bracket.
fn read_list(json: &mut JsonStream<impl Read>, counter: &mut Counter) -> Result<(), TallyError> {
    let mut is_first = true;
    while json.has_item(std::mem::take(&mut is_first), b']')? {
        if json.eat(b'{')? {
            read_object(json, counter, false)?;
            continue;
        }
        let line = json.next_line()?;
        counter.add_text(&result(json)?).map_err(|cause| cause.on_line(line))?;
    }
    Ok(())
}

/// The next value as it is written, or the contents of a string.
fn result(json: &mut JsonStream<impl Read>) -> Result<Cow<'_, str>, TallyError> {
    let value = json.value::<&RawValue>(1)?.get();
    let string = value.starts_with('"').then(|| serde_json::from_str::<String>(value).ok());
    Ok(string.flatten().map_or(Cow::Borrowed(value), Cow::Owned))
}

/// Reads a roll or, at the top of a document, an export. It starts just after the opening brace.
fn read_object(
    json: &mut JsonStream<impl Read>,
    counter: &mut Counter,
    is_outermost: bool,
) -> Result<(), TallyError> {
    let line = json.next_line()?;
    let (mut notation, mut total, mut held) = (None::<String>, None, None::<Vec<bool>>);
    let mut words = None::<Vec<String>>;
    let (mut is_first, mut is_export) = (true, false);
    while let Some((line, field)) = json.next_field(std::mem::take(&mut is_first))? {
        match &*field {
            "rolls" | "results" if is_outermost => {
                json.expect(b'[')?;
                read_list(json, counter)?;
                is_export = true;
            }
            "notation" => notation = json.value(1)?,
            "total" if total.is_none() => total = Some((line, result(json)?.into_owned())),
            "total" => {
                return Err(ReadCause::Json("a roll has two totals".into()).on_line(line).into());
            }
            "words" if counter.possible.are_words() => words = json.value(LIMIT_MIB)?,
            "held" => held = json.value(1)?,
            _ => drop(json.value::<IgnoredAny>(LIMIT_MIB)?),
        }
    }
    let (line, total) = match (is_export, total) {
        (true, None) => return Ok(()),
        (false, Some(total)) => total,
        _ => {
            let reason = "expected either a roll with a `total`, or a list of `rolls`";
            return Err(ReadCause::Json(reason.into()).on_line(line).into());
        }
    };
    let has_held_dice = held.is_some_and(|held| held.contains(&true));
    if notation.is_some_and(|notation| !counter.takes(&notation, has_held_dice)) {
        return Ok(());
    }
    let results = words.unwrap_or_else(|| vec![total]);
    let counted = results.iter().try_for_each(|result| counter.add_text(result).map(drop));
    counted.map_err(|cause| cause.on_line(line))
}
