//! What follows the `d`: a number of sides, `%`, `F`, custom sides, and any weights.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::cursor::Cursor;
use super::parser::Parser;
use super::{DieList, Number, Size, TypedDie, TypedSide};
use crate::error::{Checked, Problem, Span};
use crate::text::{is_space, trim};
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
            (TypedDie::Custom, None) => {
                DieList::Sides(self.custom_sides(d.next().past_spaces(), span)?)
            }
            (TypedDie::Numbered(_), Some(list)) => {
                DieList::Weights(weights(d.over_piece(list), span)?)
            }
            (TypedDie::Numbered(_) | TypedDie::Fate, None) => return Ok(None),
            (TypedDie::Fate, Some(_)) => {
                return Err(Problem::Weights.at(span, "Fate dice cannot be loaded"));
            }
            (TypedDie::Custom, Some(_)) => {
                let reason =
                    "a custom die cannot be loaded; give a side copies, as in d[Rain{3},Sun]";
                return Err(Problem::Custom.at(span, reason));
            }
        };
        Ok(Some((list, span)))
    }

    fn custom_sides(&mut self, opener: Cursor, span: Span) -> Checked<Vec<TypedSide>> {
        let list = { opener }.enclosed().unwrap_or_default();
        let commas: &[char] = if opener.is_wide() { &[',', '，', '、'] } else { &[','] };
        let (mut sides, mut start) = (Vec::new(), opener.next().at());
        for typed in list.split(commas) {
            let braced = typed.trim_end_matches(is_space).strip_suffix('}');
            sides.push(match braced.and_then(|braced| braced.rsplit_once('{')) {
                Some((side, copies)) if !opener.is_strict() => {
                    let first = start + side.len() + 1;
                    let copies = self.copies(first..first + copies.len(), span)?;
                    (read_side(opener, side, span)?, Some(copies))
                }
                None if typed.contains('{') && typed.contains('}') && !opener.is_strict() => {
                    let reason = "copies come last in a side, as in d[Hit=1#2a7{3},Miss]";
                    return Err(Problem::Custom.at(span, reason));
                }
                _ => (read_side(opener, typed, span)?, None),
            });
            start = opener.moved_to(start + typed.len()).next().at();
        }
        Ok(sides)
    }

    /// Reads what stands between the braces of a side.
    fn copies(&mut self, inside: Range<usize>, span: Span) -> Checked<Number> {
        let after_die = self.cursor;
        self.cursor = after_die.moved_to(inside.start).ending_at(inside.end);
        let copies = self.number().filter(|_| self.cursor.is_blank());
        self.cursor = after_die;
        copies.ok_or_else(|| Problem::Custom.at(span, "copies are written as {3} or {@name}"))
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
    let has_plus = !text.is_strict() && text.take_adjacent(b'+');
    let sign = if !has_plus && text.take_adjacent(b'-') { -1 } else { 1 };
    let magnitude = text.symbol().is_ascii_digit().then(|| text.number())??;
    text.is_blank().then(|| sign * i32::try_from(magnitude).unwrap_or(i32::MAX))
}
