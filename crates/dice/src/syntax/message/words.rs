//! The words around one roll of a message: where they start, and whether they can be its label.

use alloc::format;
use alloc::string::String;

use super::{body_of, ends_operand, is_one_of, places};
use crate::error::{Checked, Problem};
use crate::syntax::IsGiven;
use crate::syntax::cursor::{Cursor, SPACE, UNKNOWN};
use crate::syntax::lookahead::{is_name, opens_kind, opens_name, opens_operand};
use crate::syntax::wrapping::find_label_marker;
use crate::text::{is_space, trim};

/// The modifiers that need no number, and the letters that a spaced roll such as `4 d F k h` has.
const BARE_MODIFIERS: [&str; 20] = [
    "k", "kh", "kl", "d", "dh", "dl", "b", "w", "r", "ro", "s", "sa", "sd", "u", "cs", "cf", "f",
    "df", "h", "l",
];
/// Other rollers' modifiers as well as ours, when a number follows at once.
const NUMBERED_MODIFIERS: [&str; 8] = ["min", "max", "x", "t", "e", "ie", "mi", "ma"];
/// As a label, these would hide that they were meant to change the roll.
const RULES_IN_WORDS: [&str; 8] =
    ["keep", "drop", "reroll", "explode", "exploding", "plus", "minus", "times"];

/// The body of a roll, up to any `#` label, whose words are the user's own.
pub(super) fn unlabelled_body(text: &str) -> Cursor<'_> {
    let body = body_of(Cursor::over(text, 0..text.len(), false));
    body.ending_at(find_label_marker(body).at())
}

/// The letters from here on.
pub(super) fn letters(place: Cursor<'_>) -> &str {
    place.rest().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// Makes the words after a roll its label, by turning the space before them into a `#`.
/// `is_read` says whether a text is a roll.
pub(crate) fn mark_label(
    text: &mut String,
    is_read: &dyn Fn(&str) -> bool,
    is_given: IsGiven,
) -> Checked {
    let body = unlabelled_body(text).past_spaces();
    let mut open_brackets = 0;
    let space = places(body).find(|place| {
        open_brackets += i32::from(place.symbol() == b'(') - i32::from(place.symbol() == b')');
        open_brackets == 0
            && place.symbol() == SPACE
            && (opens_words(place.next(), text, is_read)
                || is_mention(place.next(), text, is_given))
    });
    let Some(space) = space else { return Ok(()) };
    let (mut range, words) = (space.at()..space.next().at(), space.next());
    range.start -= usize::from(text[..range.start].ends_with([',', ':']));
    if !ends_operand(&text[..range.start]) {
        return Ok(());
    }
    let is_after_mark = trim(&text[..range.start]).ends_with(" !");
    let reason = "the ! before these words could explode the dice; put a # before a label";
    Problem::Shape.unless(!is_after_mark, words.rest_span(), reason)?;
    if let Some(place) =
        places(words).find(|&place| could_change_roll(place, place.at() == words.at()))
    {
        let reason =
            "this looks like part of the roll; put it before the words, or a # before a label";
        return Err(Problem::Shape.at(place.rest_span(), reason));
    }
    text.replace_range(range.clone(), &format!("{:1$}", "#", range.len()));
    Ok(())
}

/// Whether words start here, straight after a space, rather than more notation.
fn opens_words(place: Cursor, text: &str, is_read: &dyn Fn(&str) -> bool) -> bool {
    let token = place.rest().split(is_space).next().unwrap_or_default();
    let digits = token.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if digits > 0 && is_one_of(&token[digits..], &["st", "nd", "rd", "th"]) {
        return true;
    }
    // A word can open with a quote, a bracket or markup. A lone `*` multiplies.
    let is_starred = token.starts_with('*') && token.matches('*').count() > 1;
    let opened = token.trim_start_matches(|c| "(\"'_~`|".contains(c) || (c == '*' && is_starred));
    let first = place.moved_to(place.at() + token.len() - opened.len());
    let (word, after) = (letters(first), first.moved_to(first.at() + letters(first).len()));
    let takes_operand = is_one_of(word, &["and", "or", "x", "min", "max"]) && opens_operand(after);
    let is_let = is_one_of(word, &["let"]) && opens_name(after.past_spaces());
    // Modifiers can run together, as in `khcs`. A run with an `a` or a `u`, such as `saw`, is more
    // likely to be a word.
    let is_modifiers =
        || !word.is_empty() && !word.contains(['a', 'u', 'A', 'U']) && is_read(&text[..after.at()]);
    (first.symbol().is_ascii_lowercase() || first.symbol() == UNKNOWN)
        && !token.contains(|c: char| c.is_numeric() || "@<=>".contains(c))
        && !(opens_operand(first)
            || takes_operand
            || is_let
            || is_one_of(word, &BARE_MODIFIERS)
            || is_modifiers())
}

/// Whether `<@123>` stands here, or a name such as `@everyone` that has no value and that nothing
/// before it could take.
fn is_mention(place: Cursor, text: &str, is_given: IsGiven) -> bool {
    let token = place.rest().split(is_space).next().unwrap_or_default();
    let is_tag = token.starts_with("<@") && token.ends_with('>');
    let is_free_name = token.strip_prefix('@').is_some_and(|name| is_name(name) && !is_given(name));
    (is_tag || is_free_name)
        && trim(&text[..place.at()]).ends_with(|c: char| c.is_ascii_digit() || ")]%".contains(c))
}

/// Whether dice, a bonus, a test or a modifier stands here among the words.
fn could_change_roll(place: Cursor, is_first: bool) -> bool {
    let previous = place.previous().map_or(SPACE, Cursor::symbol);
    let opens_dice = |cursor| opens_kind(cursor) && opens_operand(cursor);
    let mut ahead = place;
    match place.symbol() {
        b'+' | b'-' | b'*' => {
            ahead = place.next().past_spaces();
            ahead.symbol().is_ascii_digit() || opens_name(ahead) || opens_dice(ahead)
        }
        b'<' | b'=' | b'>' => ahead.comparison().is_some() && ahead.number().is_some(),
        _ if previous.is_ascii_alphanumeric() || previous == UNKNOWN => false,
        _ => {
            let word = letters(place);
            let is_modifier = (is_one_of(word, &BARE_MODIFIERS)
                || is_one_of(word, &NUMBERED_MODIFIERS))
                && place.moved_to(place.at() + word.len()).symbol().is_ascii_digit();
            is_modifier || opens_dice(place) || (is_first && is_one_of(word, &RULES_IN_WORDS))
        }
    }
}
