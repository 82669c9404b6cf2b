//! What follows the `d`: a number of sides, `%`, `F`, custom sides, and any weights.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::cursor::Cursor;
use super::parser::Parser;
use super::{DieList, Size, TypedDie};
use crate::error::{Checked, Problem, Span};
use crate::text::trim;
use crate::tree::Side;

impl Parser<'_> {
    /// Reads the die that stands here, for the kind that opens at `start`.
    pub(super) fn die(&mut self, start: usize) -> Checked<TypedDie> {
        if let Some(sides) = self.cursor.number() {
            return Ok(TypedDie::Numbered(Size::Number(sides)));
        }
        let (rest, cursor) = (self.cursor.rest_span(), &mut self.cursor);
        Ok(match cursor.symbol() {
            b'[' => {
                let rest = Span::new(start, cursor.end());
                Problem::Shape.unless(
                    cursor.enclosed().is_some(),
                    rest,
                    "a closing ] is missing",
                )?;
                TypedDie::Custom
            }
            _ if cursor.take_adjacent(b'f') => TypedDie::Fate,
            _ if cursor.take_adjacent(b'%') => TypedDie::Numbered(Size::Number(100)),
            _ => match self.bracket_or_name() {
                Some(sides) => TypedDie::Numbered(Size::Worked(Box::new(sides))),
                None => return Err(Problem::Name.at(rest, "expected a name after the @")),
            },
        })
    }

    /// The custom sides or the weights of the die that was just read, whose `d` is at `d`.
    pub(super) fn list(&mut self, die: &TypedDie, d: usize) -> Checked<Option<(DieList, Span)>> {
        let loading = self.cursor.take_enclosed(b'{');
        let (span, d) = (self.cursor.span_from(d), self.cursor.moved_to(d));
        let list = match (die, loading) {
            (TypedDie::Custom, None) => DieList::Sides(custom_sides(d.next().past_spaces(), span)?),
            (TypedDie::Numbered(_), Some(list)) => {
                DieList::Weights(weights(d.over_piece(list), span)?)
            }
            (TypedDie::Numbered(_) | TypedDie::Fate, None) => return Ok(None),
            (TypedDie::Fate, Some(_)) => {
                return Err(Problem::Weights.at(span, "Fate dice cannot be loaded"));
            }
            (TypedDie::Custom, Some(_)) => {
                let reason = "a custom die cannot be loaded; repeat a side instead";
                return Err(Problem::Custom.at(span, reason));
            }
        };
        Ok(Some((list, span)))
    }
}

fn weights(mut list: Cursor, span: Span) -> Checked<Vec<(i64, i64)>> {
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

fn custom_sides(opener: Cursor, span: Span) -> Checked<Vec<Side>> {
    let list = { opener }.enclosed().unwrap_or_default();
    let commas: &[char] = if opener.is_wide() { &[',', '，', '、'] } else { &[','] };
    list.split(commas).map(|typed| read_side(opener, typed, span)).collect()
}

/// Full-width punctuation and digits are notation only between full-width brackets. Elsewhere strict
/// reads them as the side's text.
fn read_side(opener: Cursor, typed: &str, span: Span) -> Checked<Side> {
    let separator = |ascii, wide| [ascii, if opener.is_wide() { wide } else { ascii }];
    let (typed, colour) = split(trim(typed), separator('#', '＃'));
    let (text, value) = split(typed, separator('=', '＝'));
    let value = match value.map(|value| integer(opener.over_piece(value))) {
        Some(None) => {
            return Err(Problem::Custom.at(span, "the value of a side must be a whole number"));
        }
        Some(value) => value,
        None if opener.is_wide() => integer(opener.over_piece(text)),
        None => None,
    };
    let mut side = value.into_iter().fold(Side::new(text), Side::with_value);
    side.colour = colour.map(|digits| ["#", digits].concat());
    Ok(side)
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
