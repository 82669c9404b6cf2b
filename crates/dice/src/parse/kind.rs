//! One kind: its count, its die and its modifiers (Korokoro's dice behaviour, section 2).

use super::cursor::{AT_LEAST, AT_MOST, Cursor, OTHER_THAN};
use super::die::read_die;
use super::doubt;
use crate::check::{Draft, End, KindDraft, Modifier};
use crate::error::{Checked, Span};
use crate::{NotationError, Problem, Sort, Test};

/// Whether an optional count, a `d` and the start of a die come next.
#[inline]
pub(super) fn opens_kind(mut cursor: Cursor) -> bool {
    cursor.number();
    die_after(cursor.past_spaces()).is_some()
}

/// The start of a die, if this is a `d` before one.
#[inline(always)]
fn die_after(d: Cursor) -> Option<Cursor> {
    let die = (d.symbol() == b'd').then(|| d.next().past_spaces())?;
    matches!(die.symbol(), b'0'..=b'9' | b'%' | b'f' | b'[').then_some(die)
}

/// Reads a kind into the draft, if the `count` just read from `start`, or its absence, opens one.
#[inline(always)]
pub(super) fn read_kind_after(
    count: Option<u64>,
    start: usize,
    cursor: &mut Cursor,
    draft: &mut Draft,
) -> Checked<bool> {
    let (count, count_span) = (count.unwrap_or(1), cursor.span_from(start));
    let ahead = cursor.past_spaces();
    let Some(die) = die_after(ahead) else { return Ok(false) };
    let is_closed = die.symbol() != b'[' || { die }.enclosed().is_some();
    Problem::Shape.unless(is_closed, Span::new(start, die.end()), "a closing ] is missing")?;
    let d = ahead.at();
    *cursor = die;
    read_opened_kind(cursor, d, count, count_span, draft)?;
    Ok(true)
}

/// Reads on from a kind's die, whose `d` is at `d`.
fn read_opened_kind(
    cursor: &mut Cursor,
    d: usize,
    count: u64,
    count_span: Span,
    draft: &mut Draft,
) -> Checked {
    let mut ahead = *cursor;
    let count = KindDraft::count(count, count_span, draft.limits)?;

    let (sides, die) =
        read_die(&mut ahead, d, draft.limits).map_err(NotationError::opening_with_d)?;
    draft.start_kind(count, sides, die);
    let kind = &mut draft.kind;
    loop {
        let mut next = ahead.past_spaces();
        let modifier_start = next.at();
        match read_modifier(&mut next) {
            Reading::Whole(modifier) => {
                kind.apply(modifier, next.span_from(modifier_start))?;
                doubt::check(modifier, &kind.kind, ahead, next)?;
            }
            Reading::MissingItsNumber => {
                break kind.refuse_if_custom(next.span_from(modifier_start))?;
            }
            Reading::Nothing => break,
        }
        ahead = next;
    }
    *cursor = ahead;
    draft.push_kind(ahead.span_from(count_span.range().start))
}

enum Reading {
    Whole(Modifier),
    MissingItsNumber,
    Nothing,
}

#[inline]
fn read_modifier(cursor: &mut Cursor) -> Reading {
    let first = *cursor;
    if !matches!(
        first.symbol(),
        b'a'..=b'w' | b'!' | b'<' | b'=' | b'>' | AT_MOST | AT_LEAST | OTHER_THAN
    ) {
        return Reading::Nothing;
    }
    cursor.advance();
    let modifier = match first.symbol() {
        b'!' => {
            let (compounds, penetrates) = (cursor.take_adjacent(b'!'), cursor.take_adjacent(b'p'));
            Some(Modifier::Explosion { compounds, penetrates, test: test(cursor) })
        }
        b'r' => {
            let (once, test) = (cursor.take_adjacent(b'o'), target(cursor));
            (test.is_some() || can_stand_bare(first, *cursor))
                .then_some(Modifier::Reroll { once, test })
        }
        b'k' | b'd' | b'b' | b'w' => keep_or_drop(first, cursor),
        b'c' if cursor.take_adjacent(b's') => Some(Modifier::Critical(target(cursor))),
        b'c' if cursor.take_adjacent(b'f') => Some(Modifier::Fumble(target(cursor))),
        b'm' => {
            *cursor = first;
            let clamp = [("min", Modifier::Floor as fn(_) -> _), ("max", Modifier::Ceiling)];
            clamp
                .into_iter()
                .find(|(name, _)| cursor.take(name))
                .and_then(|(_, new)| cursor.number().map(new))
        }
        b's' if cursor.take_adjacent(b'd') => Some(Modifier::Sort(Sort::Descending)),
        b's' if cursor.take_adjacent(b'a') => Some(Modifier::Sort(Sort::Ascending)),
        b's' if !cursor.symbol().is_ascii_digit() && can_stand_bare(first, *cursor) => {
            Some(Modifier::Sort(Sort::Ascending))
        }
        b'u' => Some(Modifier::Unique { once: cursor.take_adjacent(b'o') }),
        b'f' => match target(cursor) {
            None if cursor.take("!=") || comparison(cursor).is_some() => {
                return Reading::MissingItsNumber;
            }
            test => test.map(Modifier::Failure),
        },
        _ => {
            *cursor = first;
            match test(cursor) {
                None if comparison(cursor).is_some() => return Reading::MissingItsNumber,
                test => test.map(Modifier::Success),
            }
        }
    };
    modifier.map_or(Reading::Nothing, Reading::Whole)
}

#[inline]
fn keep_or_drop(first: Cursor, cursor: &mut Cursor) -> Option<Modifier> {
    let letter = first.symbol();
    let end = if matches!(letter, b'k' | b'd') { end(cursor) } else { None };
    let number = cursor.number();
    if end.is_none() && number.is_none() && !can_stand_bare(first, *cursor) {
        return None;
    }
    let number = number.unwrap_or(1);
    Some(match letter {
        b'd' => Modifier::Drop(end.unwrap_or(End::Lowest), number),
        b'w' => Modifier::Keep(End::Lowest, number),
        _ => Modifier::Keep(end.unwrap_or(End::Highest), number),
    })
}

#[inline]
pub(super) fn end(cursor: &mut Cursor) -> Option<End> {
    [("h", End::Highest), ("l", End::Lowest)]
        .into_iter()
        .find_map(|(letter, end)| cursor.take(letter).then_some(end))
}

/// Whether a modifier with no argument, which starts at `first`, may end at `after`.
fn can_stand_bare(first: Cursor, after: Cursor) -> bool {
    match after.symbol() {
        b'_' | b'%' => false,
        b'[' | b'a'..=b'z' if after.is_strict() => false,
        // These open another die.
        b'[' | b'f' if first.symbol() == b'd' => false,
        b'a'..=b'z' => !doubt::is_in_word(after),
        _ => true,
    }
}

/// Takes an operator, and gives what makes a test of it.
#[inline]
fn comparison(cursor: &mut Cursor) -> Option<fn(i64) -> Test> {
    cursor.attempt(|ahead| -> Option<fn(i64) -> Test> {
        let operator = ahead.symbol();
        ahead.advance();
        Some(match operator {
            b'<' if ahead.take_adjacent(b'=') => Test::at_most,
            b'<' if ahead.take_adjacent(b'>') => Test::other_than,
            b'>' if ahead.take_adjacent(b'=') => Test::at_least,
            b'<' => |n| Test::at_most(n - 1),
            b'>' => |n| Test::at_least(n + 1),
            b'=' => Test::equal_to,
            AT_MOST => Test::at_most,
            AT_LEAST => Test::at_least,
            OTHER_THAN => Test::other_than,
            _ => return None,
        })
    })
}

#[inline]
pub(super) fn test(cursor: &mut Cursor) -> Option<Test> {
    cursor.attempt(|ahead| Some(comparison(ahead)?(ahead.number()? as i64)))
}

fn target(cursor: &mut Cursor) -> Option<Test> {
    test(cursor).or_else(|| {
        cursor.attempt(|ahead| {
            let new = if ahead.take("!=") { Test::other_than } else { Test::equal_to };
            Some(new(ahead.number()? as i64))
        })
    })
}
