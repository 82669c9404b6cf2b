//! The roll that a header or a heading names (`docs/tables.md`, "What a table throws").

use std::cmp::Reverse;
use std::ops::Range;

use evenhand_dice::{Budget, Formula};

use super::key::DASHES;
use crate::error::{Cause, Result};

/// Each stretch of words is tried as a roll, and 140 plain words have this many.
const MOST_STRETCHES: usize = 10_000;
const STEPS_PER_STRETCH: u64 = 200;
const STEPS_PER_BYTE: u64 = 100;
const TOO_MANY_WORDS: Cause = Cause::Limit("words to search for a roll; name the roll by itself");

/// Whether a text has an `@`, or a word that opens as dice do.
pub(crate) fn could_be_formula(text: &str) -> bool {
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
pub(super) fn named_in(text: &str, budget: &mut Budget<'_>) -> Result<Option<Formula>> {
    if !could_be_formula(text) {
        return Ok(None);
    }
    if let Some(roll) = roll(text) {
        return Ok(Some(roll));
    }
    for stretch in stretches(text, budget)? {
        let (before, words, after) =
            (&text[..stretch.start], &text[stretch.clone()], &text[stretch.end..]);
        budget.spend(STEPS_PER_BYTE * words.len() as u64).map_err(|_| TOO_MANY_WORDS)?;
        // The dash of `Weather - d6` stands beside the roll, and is not its sign.
        let after_sign = words.strip_prefix(DASHES).or(words.strip_prefix('+'));
        if after_sign.is_some_and(|rest| rest.starts_with(char::is_whitespace)) {
            continue;
        }
        let Some(roll) = could_be_formula(words).then(|| roll(words)).flatten() else { continue };
        // A star that touches a word is emphasis.
        let operators = ['+', '-', '−', '–', '×', '/'];
        let is_loose = before.trim_end().ends_with(operators)
            || before.ends_with(" * ")
            || after.trim_start().starts_with(operators)
            || after.starts_with(" * ");
        return if is_loose {
            Err(Cause::LooseOperator(text.into()).into())
        } else {
            Ok(Some(roll))
        };
    }
    Ok(None)
}

fn roll(text: &str) -> Option<Formula> {
    text.parse().ok().filter(|roll: &Formula| roll.has_dice() || roll.names().next().is_some())
}

/// Each stretch of whole words, from the longest down. Punctuation around a word may be a part of the
/// roll or not, so stretches start and end on both sides of it.
fn stretches(text: &str, budget: &mut Budget<'_>) -> Result<Vec<Range<usize>>> {
    let (mut starts, mut ends, mut at) = (Vec::new(), Vec::new(), 0);
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        if !word.is_empty() {
            let opening = word.len() - word.trim_start_matches(['(', '[', '*', '_', '`']).len();
            let closing =
                word.len() - word.trim_end_matches([')', ']', '*', '_', '`', ':', ',', '.']).len();
            starts.extend((0..=opening).map(|skipped| at + skipped));
            ends.extend((0..=closing).map(|skipped| at + word.len() - skipped));
        }
        at += piece.len();
    }
    let count = starts.len().saturating_mul(ends.len()) / 2;
    if count > MOST_STRETCHES || budget.spend(STEPS_PER_STRETCH * count as u64).is_err() {
        return Err(TOO_MANY_WORDS.into());
    }
    let stretches = starts.iter().flat_map(|&start| ends.iter().map(move |&end| start..end));
    let mut stretches = Vec::from_iter(stretches.filter(|stretch| !stretch.is_empty()));
    stretches.sort_by_key(|stretch| Reverse(stretch.len()));
    Ok(stretches)
}
