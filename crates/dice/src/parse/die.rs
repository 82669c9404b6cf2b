//! What follows the `d`: a number of sides, `%`, `F`, custom sides, and any weights.

use alloc::vec::Vec;

use super::cursor::{Cursor, trim};
use crate::check;
use crate::error::{Checked, Span};
use crate::kind::Die;
use crate::{Limits, Problem, Side};

/// Reads the die here, whose `d` is at `start`, and gives its number of sides too.
#[inline(always)]
pub(super) fn read_die(cursor: &mut Cursor, start: usize, limits: &Limits) -> Checked<(u32, Die)> {
    if cursor.symbol() == b'[' {
        return read_custom(cursor, start, limits);
    }
    let is_fate = cursor.take_adjacent(b'f');
    let sides = if is_fate {
        3
    } else {
        let sides = if cursor.take_adjacent(b'%') { Some(100) } else { cursor.number() };
        check::numbered_die(sides.unwrap_or(0), cursor.span_from(start), limits)?
    };
    let Some(loading) = take_loading(cursor) else {
        return Ok((sides, if is_fate { Die::Fate } else { Die::Numbered }));
    };
    let span = cursor.span_from(start);
    Problem::Weights.unless(!is_fate, span, "Fate dice cannot be loaded")?;
    Ok((sides, check::loaded_die(sides, &weights(cursor.over_piece(&loading), span)?, span)?))
}

#[inline]
fn take_loading<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.attempt(|ahead| (ahead.symbol() == b'{').then(|| ahead.enclosed())?)
}

fn weights(mut list: Cursor, span: Span) -> Checked<Vec<(u64, u64)>> {
    let malformed =
        || Problem::Weights.at(span, "weights are written as {face:weight,face:weight}");
    let mut weights = Vec::new();
    loop {
        let face = list.number().filter(|_| list.take(":"));
        weights.push(face.zip(list.number()).ok_or_else(malformed)?);
        if list.is_blank() {
            return Ok(weights);
        }
        if !list.take(",") {
            return Err(malformed());
        }
    }
}

fn read_custom(cursor: &mut Cursor, start: usize, limits: &Limits) -> Checked<(u32, Die)> {
    let opener = *cursor;
    let list = cursor.enclosed().unwrap_or_default();
    let is_loaded = take_loading(cursor).is_some();
    let span = cursor.span_from(start);
    Problem::Custom.unless(
        !is_loaded,
        span,
        "a custom die cannot be loaded; repeat a side instead",
    )?;
    let commas: &[char] = if opener.is_wide() { &[',', '，', '、'] } else { &[','] };
    let sides = list
        .split(commas)
        .map(|typed| read_side(opener, typed, span))
        .collect::<Checked<Vec<_>>>()?;
    Ok((sides.len() as u32, check::custom_die(sides, span, limits)?))
}

/// Full-width punctuation and digits are notation only between full-width brackets. Elsewhere strict
/// reads them as the side's text.
fn read_side(opener: Cursor, typed: &str, span: Span) -> Checked<Side> {
    let separator = |ascii, wide| [ascii, if opener.is_wide() { wide } else { ascii }];
    let (typed, colour) = split(trim(typed), separator('#', '＃'));
    let (text, value) = split(typed, separator('=', '＝'));
    let value = match value.map(|value| integer(opener.over_piece(&value))) {
        Some(None) => {
            return Err(Problem::Custom.at(span, "the value of a side must be a whole number"));
        }
        Some(value) => value,
        None if opener.is_wide() => integer(opener.over_piece(&text)),
        None => None,
    };
    Ok(Side { value, colour: colour.map(|digits| ["#", digits].concat()), ..Side::new(text) })
}

fn split(text: &str, separator: [char; 2]) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn integer(mut text: Cursor) -> Option<i32> {
    text = text.past_spaces();
    let sign = if text.take_adjacent(b'-') { -1 } else { 1 };
    let magnitude = text.symbol().is_ascii_digit().then(|| text.number())??;
    text.is_blank().then(|| sign * i32::try_from(magnitude).unwrap_or(i32::MAX))
}
