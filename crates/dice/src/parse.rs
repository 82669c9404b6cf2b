//! Text to [`Dice`]. One parser reads both notations, and hands each part to the checks as it goes,
//! so that the first thing wrong is the one refused.

mod cursor;
mod die;
mod doubt;
mod expression;
mod hint;
mod kind;
mod plain;
mod wrapping;

use self::cursor::Cursor;
pub(crate) use self::cursor::{is_space, trim};
use crate::check::{self, Draft, Wrapping};
use crate::error::{Checked, Span};
use crate::{Dice, Limit, Limits, Problem};

/// How many UTF-16 units of an over-long text a refusal quotes.
const QUOTED_OPENING: usize = 16;

/// A text this short cannot pass a limit by being written out in full. A minus sign grows most: it
/// becomes `-(…)`, one more level of brackets.
const SURELY_READS_BACK: usize = 64;

/// Reads a text, and gives any refusal its part and its hint.
#[inline]
pub(crate) fn parse(text: &str, limits: &Limits) -> Checked<Dice> {
    if text.len() <= SURELY_READS_BACK.min(limits.get(Limit::Length) as usize) {
        return read_short(text, limits)
            .map_err(|error| hint::add(error.in_text(text), text, limits));
    }
    parse_long(text, limits)
}

fn parse_long(text: &str, limits: &Limits) -> Checked<Dice> {
    check_length(text, limits).map_err(|error| error.in_opening(opening(text)))?;
    read_for_keeping(text, limits).map_err(|error| hint::add(error.in_text(text), text, limits))
}

/// [`read`], and a check that what is read can be stored as text.
fn read_for_keeping(text: &str, limits: &Limits) -> Checked<Dice> {
    let dice = read(text, limits)?;
    // Whatever strict reads is far inside the everyday limits.
    if !limits.strict {
        check::reads_back(&dice, Span::new(0, text.len()), &Limits::EVERYDAY)?;
    }
    Ok(dice)
}

/// Reads a text, with bare refusals.
pub(crate) fn read(text: &str, limits: &Limits) -> Checked<Dice> {
    check_length(text, limits)?;
    read_short(text, limits)
}

fn check_length(text: &str, limits: &Limits) -> Checked {
    let enough = limits.get(Limit::Length) as usize + 1;
    let length = if limits.strict {
        text.encode_utf16().take(enough).count()
    } else {
        text.chars().take(enough).count()
    };
    limits.admit(Limit::Length, length as u64, Problem::Shape, Span::NOWHERE)
}

fn opening(text: &str) -> &str {
    let mut units = 0;
    let is_past = |c: char| {
        units += c.len_utf16();
        units > QUOTED_OPENING
    };
    &text[..text.find(is_past).unwrap_or(text.len())]
}

/// Reads a text whose length has been checked.
fn read_short(text: &str, limits: &Limits) -> Checked<Dice> {
    let mut wrapping = Wrapping::bare(text);
    wrapping::read(text, &mut wrapping, limits)?;
    let body = Cursor::over(&text, wrapping.body.range(), limits);
    let mut draft = Draft::new(limits);
    if !limits.strict {
        // Every plain roll is also a formula that only adds.
        expression::read(body, &mut draft)
            .map_err(|error| plain::rename_problem(error, body, limits))?;
    } else if let Err(refusal) = plain::read(body, &mut draft) {
        if !plain::looks_like_formula(body) {
            return Err(refusal);
        }
        draft = Draft::new(limits);
        expression::read(body, &mut draft)?;
    }
    draft.finish(wrapping)
}
