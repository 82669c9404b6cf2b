//! What follows the `d`: a number of sides, `%`, `F`, custom sides, and any weights.

use alloc::vec::Vec;

use super::cursor::Cursor;
use super::kind::DieSort;
use super::parser::Parser;
use super::{Item, Size, TypedDie};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::text::trim;
use crate::tree::Side;

impl Parser<'_> {
    /// Reads the `d` that comes next and its die, and opens a kind whose count is from `start`.
    #[inline(always)]
    pub(super) fn die(&mut self, count: Size, start: usize) -> Checked<DieSort> {
        let count_span = self.cursor.span_from(start);
        let d = self.cursor.past_spaces();
        self.cursor = d.next().past_spaces();
        let (sort, die) = match self.cursor.number() {
            Some(sides) => (DieSort::Numbered, TypedDie::Numbered(Size::Number(sides))),
            None => self.other_die(start)?,
        };
        self.push(Item::Dice { count, count_span, die }, self.cursor.span_from(d.at()));
        if sort == DieSort::Custom || self.cursor.past_spaces().symbol() == b'{' {
            self.add_lists(sort, d).map_err(NotationError::opening_with_d)?;
        }
        Ok(sort)
    }

    /// A die that is not a plain number. A custom die stands as a Fate die until its sides are read,
    /// so that its count is checked even if they cannot be.
    fn other_die(&mut self, start: usize) -> Checked<(DieSort, TypedDie)> {
        let cursor = &mut self.cursor;
        Ok(match cursor.symbol() {
            b'[' => {
                let rest = Span::new(start, cursor.end());
                Problem::Shape.unless(
                    cursor.enclosed().is_some(),
                    rest,
                    "a closing ] is missing",
                )?;
                (DieSort::Custom, TypedDie::Fate)
            }
            _ if cursor.take_adjacent(b'f') => (DieSort::Fate, TypedDie::Fate),
            _ if cursor.take_adjacent(b'%') => {
                (DieSort::Numbered, TypedDie::Numbered(Size::Number(100)))
            }
            _ => {
                let rest = cursor.rest_span();
                Problem::Name.unless(
                    self.bracket_or_name()?,
                    rest,
                    "expected a name after the @",
                )?;
                (DieSort::Numbered, TypedDie::Numbered(Size::Operand))
            }
        })
    }

    /// Gives the die that was just read, from `d`, its custom sides or its weights.
    fn add_lists(&mut self, sort: DieSort, d: Cursor) -> Checked {
        let loading = take_loading(&mut self.cursor);
        let span = self.cursor.span_from(d.at());
        let Some((Item::Dice { die, .. }, die_span)) = self.syntax.items.last_mut() else {
            unreachable!("a die has just been read")
        };
        match (sort, loading, &*die) {
            (DieSort::Custom, Some(_), _) => {
                let reason = "a custom die cannot be loaded; repeat a side instead";
                return Err(Problem::Custom.at(span, reason));
            }
            (DieSort::Custom, None, _) => {
                *die = TypedDie::Custom(custom_sides(d.next().past_spaces(), span)?);
            }
            (_, Some(loading), &TypedDie::Numbered(sides)) => {
                let weights = weights(d.over_piece(loading), span)?;
                *die = TypedDie::Loaded { sides, sides_span: *die_span, weights };
                *die_span = span;
            }
            (_, Some(_), _) => return Err(Problem::Weights.at(span, "Fate dice cannot be loaded")),
            (_, None, _) => {}
        }
        Ok(())
    }
}

#[inline]
fn take_loading<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.attempt(|ahead| (ahead.symbol() == b'{').then(|| ahead.enclosed())?)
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
