//! Finds `adv` and `dis` among the words of a roll.

use alloc::string::String;
use alloc::vec::Vec;

use super::words::{letters, unlabelled_body};
use super::{is_one_of, places};
use crate::error::{Checked, Problem, Span};
use crate::syntax::cursor::Cursor;
use crate::text::{is_space, trim};
use crate::tree::End;

/// After these, or a word that ends in `n't`, the player does not have the advantage.
const DENIALS: [&str; 12] = [
    "no", "not", "without", "w/o", "never", "cannot", "cant", "dont", "lose", "loses", "losing",
    "lost",
];
/// These can stand between a denial and what it denies, as in `no longer have any advantage`.
const FILLERS: [&str; 16] = [
    "with", "w/", "at", "have", "has", "get", "gets", "use", "roll", "longer", "more", "any", "a",
    "an", "the", "my",
];
/// The verb of `take advantage of`, which is not about dice.
const TAKING: [&str; 4] = ["take", "takes", "taking", "took"];

/// A word that asks for advantage or disadvantage.
pub(crate) struct Advantage {
    pub keeps: End,
    pub span: Span,
}

/// Turns each `adv` and `dis` in a roll into spaces, so that everything else keeps its place. Those
/// after a `#` are taken only with `in_label_too`.
pub(crate) fn take_advantages(text: &mut String, in_label_too: bool) -> Checked<Vec<Advantage>> {
    let unlabelled = unlabelled_body(text);
    let body = if in_label_too {
        Cursor::over(text, unlabelled.at()..text.len(), false)
    } else {
        unlabelled
    };
    let (marker, mut found, mut blanks) = (unlabelled.end(), Vec::new(), Vec::new());
    let mut earlier = body;
    let opens_word = |place: &Cursor| {
        place.rest().starts_with(char::is_alphabetic)
            && !text[..place.at()].ends_with(char::is_alphabetic)
    };
    for place in places(body).filter(opens_word) {
        let (word, before) = (letters(place), core::mem::replace(&mut earlier, place));
        let (mut start, mut end) = (place.at(), place.at() + word.len());
        let keeps = match word {
            _ if text[end..]
                .strip_prefix('-')
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic)) =>
            {
                continue;
            }
            _ if is_one_of(word, &["adv", "advantage"]) => End::Highest,
            _ if is_one_of(word, &["dis", "disadv", "disadvantage"]) => End::Lowest,
            _ => continue,
        };
        let (span, word_before) = (Span::new(start, end), trim(&text[before.at()..start]));
        if is_only_mentioned(&text[..start], &text[end..]) {
            let reason = "this word changes the roll; to use it in a label, put a # first";
            Problem::Label.unless(start > marker, span, reason)?;
            continue;
        }
        if is_one_of(word_before, &["with", "w/", "at"]) {
            start = before.at();
        }
        if text[..start].ends_with('(') && text[end..].starts_with(')') {
            (start, end) = (start - 1, end + 1);
        }
        end += usize::from(text[end..].starts_with([',', '.', ':']));
        found.push(Advantage { keeps, span });
        blanks.push(start..end);
    }
    for blank in blanks {
        text.replace_range(blank.clone(), &" ".repeat(blank.len()));
    }
    if !found.is_empty() && trim(text[marker..].trim_start_matches(['#', '＃', '/'])).is_empty() {
        // Nothing is left of the label.
        text.truncate(marker);
    }
    Ok(found)
}

/// Whether the text on either side of an `adv` or a `dis` shows that it asks for nothing.
fn is_only_mentioned(before: &str, after: &str) -> bool {
    // Punctuation stays on its word, so the `no` of `no, adv` denies nothing.
    let words = before.rsplit(|c| is_space(c) || "(#＃".contains(c));
    let mut words = words.map(|word| word.trim_start_matches('/')).filter(|word| !word.is_empty());
    let word = words.find(|word| !is_one_of(word, &FILLERS)).unwrap_or_default();
    let ending = word.rsplit_once(['\'', '’']).map_or("", |(_, ending)| ending);
    let next_word = trim(after).split(is_space).next().unwrap_or_default();
    is_one_of(word, &DENIALS)
        || is_one_of(ending, &["t"])
        || is_one_of(word, &TAKING) && is_one_of(next_word, &["of"])
}
