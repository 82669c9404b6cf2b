//! The roll that a header or a heading names (`docs/tables.md`, "What a table throws").

use evenhand_dice::Formula;

use crate::error::{Cause, Result};

/// No roll is looked for past so many words, since each stretch of them is tried.
const MOST_WORDS: usize = 24;

/// Whether a text has an `@`, or a word that opens as dice do.
pub(super) fn could_be_formula(text: &str) -> bool {
    let opens_dice = |(at, _): (usize, &str)| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        let mut after = text[at + 1..].chars();
        let opens_die = match after.next() {
            Some('f' | 'F') => !after.next().is_some_and(char::is_alphabetic),
            next => next.is_some_and(|c| c.is_ascii_digit() || "%[(".contains(c)),
        };
        opens_die && !before.ends_with(char::is_alphabetic)
    };
    text.contains('@') || text.match_indices(['d', 'D']).any(opens_dice)
}

/// The longest stretch of whole words that reads as a roll or a value, and has dice or a name.
pub(super) fn named_in(text: &str) -> Result<Option<Formula>> {
    if !could_be_formula(text) {
        return Ok(None);
    }
    // Punctuation around a word may be a part of the roll, or not.
    let (mut starts, mut ends, mut at) = (Vec::new(), Vec::new(), 0);
    for piece in text.split_inclusive(char::is_whitespace).take(4 * MOST_WORDS) {
        let word = piece.trim_end();
        if !word.is_empty() && starts.len() < 2 * MOST_WORDS {
            let opening = word.len() - word.trim_start_matches(['(', '[', '*', '_', '`']).len();
            let closing =
                word.len() - word.trim_end_matches([')', ']', '*', '_', '`', ':', ',', '.']).len();
            starts.extend((0..=opening.min(3)).map(|skipped| at + skipped));
            ends.extend((0..=closing.min(3)).map(|skipped| at + word.len() - skipped));
        }
        at += piece.len();
    }
    let mut stretches =
        Vec::from_iter(starts.iter().flat_map(|&start| ends.iter().map(move |&end| start..end)));
    stretches.retain(|it| !it.is_empty() && could_be_formula(&text[it.clone()]));
    stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.len()));
    let is_roll = |roll: &Formula| roll.has_dice() || roll.names().next().is_some();
    let found = stretches
        .into_iter()
        .find_map(|it| Some((text[it.clone()].parse().ok().filter(is_roll)?, it)));
    let Some((roll, stretch)) = found else { return Ok(None) };

    // A star that touches a word is emphasis.
    let (before, after) = (&text[..stretch.start], &text[stretch.end..]);
    let operators = ['+', '-', '−', '×', '/'];
    let is_loose = before.trim_end().ends_with(operators)
        || before.ends_with(" * ")
        || after.trim_start().starts_with(operators)
        || after.starts_with(" * ");
    if is_loose { Err(Cause::LooseOperator(text.into()).into()) } else { Ok(Some(roll)) }
}
