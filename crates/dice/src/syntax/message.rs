//! Finds the rolls in a chat message (`docs/notation.md`, "Messages").

mod advantage;
mod words;

use alloc::vec::Vec;
use core::iter::from_fn;
use core::ops::Range;

pub(crate) use self::advantage::{Advantage, find_advantage};
pub(crate) use self::words::Context;
use super::cursor::{Cursor, END, SPACE};
use super::lookahead::{is_in_name, opens_kind, opens_name};
use super::wrapping::{skip_chat_command, take_times};
use crate::error::{Checked, Problem};
use crate::text::{is_space, trim};

/// Where a roll stands in a message.
pub(crate) struct Place {
    /// With its `[[` and `]]`, if it has them.
    pub outer: Range<usize>,
    pub inner: Range<usize>,
}

/// The places of a text, stepping over whatever is in square brackets or is a name.
fn places(mut next: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    from_fn(move || {
        let place = next;
        match place.symbol() {
            END => return None,
            b'@' if opens_name(place) => next = past_name(place),
            b'[' if next.enclosed().is_some() => {}
            _ => next.advance(),
        }
        Some(place)
    })
}

/// The place after the name whose `@` stands here.
fn past_name(place: Cursor<'_>) -> Cursor<'_> {
    let after = place.next().rest().trim_start_matches(|c| is_in_name(c) || c == '-');
    place.moved_to(place.end() - after.len())
}

fn is_doubled(place: Cursor, symbol: u8) -> bool {
    place.symbol() == symbol && place.next().symbol() == symbol
}

/// The rolls between `[[` and `]]`.
pub(crate) fn inline_rolls(text: &str) -> Checked<Vec<Place>> {
    let (mut cursor, mut rolls) = (Cursor::over(text, 0..text.len(), false), Vec::new());
    while cursor.symbol() != END {
        if !is_doubled(cursor, b'[') {
            cursor.advance();
            continue;
        }
        let inside = cursor.next().next();
        let closer = places(inside).find(|&place| is_doubled(place, b']'));
        let closer = closer
            .ok_or_else(|| Problem::Shape.at(cursor.rest_span(), "a closing ]] is missing"))?;
        let after = closer.next().next();
        rolls.push(Place { outer: cursor.at()..after.at(), inner: inside.at()..closer.at() });
        cursor = after;
    }
    Ok(rolls)
}

/// Where the message starts, after any command such as `/roll`.
pub(crate) fn after_chat_command(text: &str) -> usize {
    let mut cursor = Cursor::over(text, 0..text.len(), false);
    skip_chat_command(&mut cursor);
    if cursor.symbol() == SPACE { cursor.past_spaces().at() } else { 0 }
}

/// The rolls between line breaks and semicolons, other than the semicolons that end a `let`.
pub(crate) fn listed_rolls(text: &str) -> Vec<Place> {
    let whole = Cursor::over(text, 0..text.len(), false);
    let (mut rolls, mut start, mut clause) = (Vec::new(), whole, whole);
    for end in places(whole)
        .filter(|place| place.symbol() == b';' || parts_lines(*place, text))
        .chain([whole.moved_to(text.len())])
    {
        let mut body = body_of(clause);
        let is_let = body.take_word("let") && opens_name(body.past_spaces()) && end.symbol() != END;
        clause = end.next();
        if !is_let {
            let first = start.past_spaces().at().min(end.at());
            let range = first..first + text[first..end.at()].trim_end_matches(is_space).len();
            rolls.extend((!range.is_empty()).then(|| Place { outer: range.clone(), inner: range }));
            start = clause;
        }
    }
    rolls
}

/// Whether this is a line break between a roll that is complete and more dice.
fn parts_lines(place: Cursor, text: &str) -> bool {
    place.rest().starts_with('\n')
        && opens_kind(body_of(place))
        && ends_operand(&text[..place.at()])
}

/// Whether a text could be complete, rather than waiting for what follows an operator.
fn ends_operand(text: &str) -> bool {
    let last_word = trim(text).rsplit(is_space).next().unwrap_or_default();
    !last_word.ends_with(|c| "+-*/(,;<=>".contains(c)) && !is_one_of(last_word, &["and", "or", "x"])
}

/// Skips a chat command, an `n#` and a front label.
fn body_of(mut cursor: Cursor<'_>) -> Cursor<'_> {
    skip_chat_command(&mut cursor);
    take_times(&mut cursor);
    cursor.take_enclosed(b'[');
    cursor
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| word.eq_ignore_ascii_case(listed))
}
