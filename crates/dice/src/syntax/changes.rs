//! Whether some words could be meant to change a roll. A label made of such words would hide that
//! they did nothing, so a message refuses it and no hint suggests it.

use super::cursor::{Cursor, END, SPACE, UNKNOWN};
use super::lookahead::{opens_kind, opens_name, opens_operand};
use crate::text::{is_space, trim};

/// What a refusal advises for such words.
pub(super) const ADVICE: &str = "words never change a roll: use notation, as in 4d6dl1, 2d20kh1, \
    2d6r1 or 1d8+3; or, if they are only a label, put a # before them";

/// Each counts with any of the [`ENDINGS`], in any letter case.
const WORDS: &str = "adv advantage dis disad disadv disadvantage \
    keep kept take taking drop dropped dropping discard \
    highest lowest higher lower best worst better worse \
    reroll re-roll explode exploding compound penetrating \
    plus minus add subtract times multiply multiplied divide double doubling triple twice thrice \
    half halve crit critical min minimum max maximum maximize maximise successes";
const ENDINGS: [&str; 5] = ["", "s", "d", "ed", "ing"];

/// These count only before a number, as in `top 3` and `ignore ones`.
const BEFORE_A_NUMBER: [&str; 10] =
    ["top", "bottom", "high", "low", "less", "and", "no", "ignore", "ignoring", "remove"];
const NUMBERS: [&str; 7] = ["ones", "twos", "two", "three", "four", "five", "six"];

/// Modifiers, ours and other rollers', that need no number.
const BARE_MODIFIERS: [&str; 14] =
    ["k", "kh", "kl", "dh", "dl", "r", "ro", "rr", "cs", "cf", "e", "ie", "ir", "x"];
/// One or two letters before a number are some roller's modifier, unless they are one of these.
const STATISTICS: [&str; 8] = ["ac", "cr", "dc", "dr", "hp", "lv", "sr", "vs"];

/// Whether a word or a modifier that could change a roll starts here.
pub(super) fn is_changing_word(place: Cursor) -> bool {
    let previous = place.previous().map_or(SPACE, Cursor::symbol);
    let mut after = place;
    while after.symbol().is_ascii_lowercase() {
        after.advance();
    }
    let is_listed = |list: &[&str]| list.iter().any(|word| { place }.take_word(word));
    if after.at() == place.at() || is_in_word(place.previous()) {
        // The `x` of `2x`.
        return previous.is_ascii_digit() && place.symbol() == b'x' && is_listed(&["x"]);
    }
    let is_word = WORDS.split_ascii_whitespace().any(|word| {
        let mut rest = place;
        rest.take(word)
            && ENDINGS.iter().any(|ending| {
                let mut end = rest;
                ending.bytes().all(|letter| end.take_adjacent(letter))
                    && !end.rest().starts_with(char::is_alphabetic)
            })
    });
    let is_modifier = match after.symbol() {
        b'0'..=b'9' => place.next().next().at() >= after.at() && !is_listed(&STATISTICS),
        SPACE | END | b',' | b')' => matches!(previous, SPACE | b'(') && is_listed(&BARE_MODIFIERS),
        _ => false,
    };
    let next = after.past_spaces();
    let is_number = next.symbol().is_ascii_digit() || NUMBERS.iter().any(|n| { next }.take_word(n));
    is_word || is_modifier || is_number && is_listed(&BEFORE_A_NUMBER)
}

/// Whether dice, arithmetic or a test starts here.
pub(super) fn is_notation(place: Cursor) -> bool {
    let opens_dice = |cursor| opens_kind(cursor) && opens_operand(cursor);
    let (mut test, operand) = (place, place.next().past_spaces());
    match place.symbol() {
        SPACE => false,
        b'+' => true,
        b'-' | b'*' | b'/' => {
            operand.symbol().is_ascii_digit() || opens_name(operand) || opens_dice(operand)
        }
        _ if test.comparison().is_some() => test.number().is_some(),
        _ => !is_in_word(place.previous()) && opens_dice(place),
    }
}

/// Where a roll ends in a letter that could as well open the words after it, as the `w` of
/// `2d6 w bless` and the `x2` of `1d20+5 x2 attacks` do.
pub(super) fn doubtful_ending(roll: &str) -> Option<usize> {
    let rest = roll.trim_end_matches(|c: char| is_space(c) || c.is_ascii_digit());
    let (before, letter) = rest.rsplit_once(is_space)?;
    let is_numbered = roll[rest.len()..].starts_with(|c: char| c.is_ascii_digit());
    let is_doubtful = match letter {
        "x" | "X" => true,
        "×" => is_numbered,
        // `1 d 20` is a die.
        "d" | "D" => trim(&roll[rest.len()..]).is_empty(),
        _ => matches!(letter.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']) && !is_numbered,
    };
    (is_doubtful && !before.is_empty()).then_some(rest.len() - letter.len())
}

fn is_in_word(place: Option<Cursor>) -> bool {
    place.is_some_and(|place| match place.symbol() {
        UNKNOWN => place.rest().starts_with(char::is_alphabetic),
        symbol => symbol.is_ascii_alphanumeric(),
    })
}
