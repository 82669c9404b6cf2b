//! Cases of reading and refusing notation, in the strict form or the everyday one.

use evenhand_dice::{Dice, Limits, NotationError};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Case, Job};
use crate::json::Node;
use crate::layout::quoted;

/// Steps for reading one byte of notation.
const BYTE: u64 = 50;

fn parse(
    text: &str,
    read: fn(&str) -> Result<Dice, NotationError>,
    job: &Job<'_, '_>,
) -> Result<Result<Dice, NotationError>, String> {
    job.budget.spend(text.len() as u64, BYTE)?;
    let text = job.port.unwrap_or_default().misread(text);
    Ok(read(&text))
}

fn reader(is_strict: bool) -> fn(&str) -> Result<Dice, NotationError> {
    if is_strict { Dice::parse_strict } else { str::parse }
}

fn refused(error: &NotationError) -> String {
    format!("the notation is refused ({}): {error}", error.kind().name())
}

/// The dice of a roll or of odds, in either notation. A program wrote it, so it is in no doubt.
pub(super) fn dice(notation: &str, job: &Job<'_, '_>) -> Result<Dice, String> {
    let read = |text: &str| Dice::parse_stored(text, &Limits::EVERYDAY);
    parse(notation, read, job)?.map_err(|error| refused(&error))
}

/// A case of `reads`.
#[derive(Serialize, Deserialize)]
pub(super) struct Read<const STRICT: bool> {
    text: String,
    /// Null where a port refuses the text.
    #[serde(skip_deserializing)]
    written: Option<String>,
}

impl<const STRICT: bool> Case for Read<STRICT> {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        match parse(&self.text, reader(STRICT), job)? {
            Ok(dice) => self.written = Some(dice.to_string()),
            Err(error) if job.port.is_none() => return Err(refused(&error)),
            Err(_) => {}
        }
        Ok(())
    }
}

/// A case of `refuses`.
#[derive(Serialize, Deserialize)]
pub(super) struct Refusal<const STRICT: bool> {
    text: String,
    #[serde(skip_deserializing)]
    problem: &'static str,
    #[serde(skip_deserializing)]
    part: Box<RawValue>,
}

impl<const STRICT: bool> Case for Refusal<STRICT> {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let error = match parse(&self.text, reader(STRICT), job)? {
            Ok(dice) => return Err(format!("the text is not refused: it reads as {dice}")),
            Err(error) => error,
        };
        self.problem = error.kind().name();
        let json = match job.fields.get("part").filter(|&part| self.is_cut_short(part)) {
            Some(part) => part.raw().to_owned(),
            None => quoted(error.part()),
        };
        self.part = RawValue::from_string(json).expect("both are JSON");
        Ok(())
    }
}

impl<const STRICT: bool> Refusal<STRICT> {
    /// Korokoro blames the first 16 code units of an over-long text, even if that halves a
    /// character. We never do, and a port may follow either.
    fn is_cut_short(&self, part: Node<'_>) -> bool {
        let theirs = self.text.encode_utf16().take(16).chain("…".encode_utf16());
        let is_over_long = STRICT && self.text.encode_utf16().nth(400).is_some();
        is_over_long && part.code_units().is_some_and(|units| theirs.eq(units))
    }
}
