//! The words around one roll of a message: where they start, and whether they can be its label.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{body_of, ends_operand, is_one_of, places};
use crate::error::{Checked, Problem};
use crate::syntax::IsGiven;
use crate::syntax::changes::{ADVICE, doubtful_ending, is_changing_word, is_notation};
use crate::syntax::cursor::{Cursor, SPACE, UNKNOWN};
use crate::syntax::lookahead::{is_name, opens_name, opens_operand};
use crate::syntax::wrapping::find_label_marker;
use crate::text::{is_space, trim};

/// The modifiers that need no number, and the letters that a spaced roll such as `4 d F k h` has.
const BARE_MODIFIERS: [&str; 20] = [
    "k", "kh", "kl", "d", "dh", "dl", "b", "w", "r", "ro", "s", "sa", "sd", "u", "cs", "cf", "f",
    "df", "h", "l",
];

/// The body of a roll, up to any `#` label, whose words are the user's own.
pub(super) fn unlabelled_body(text: &str) -> Cursor<'_> {
    let body = body_of(Cursor::over(text, 0..text.len(), false));
    body.ending_at(find_label_marker(body).at())
}

/// The letters from here on.
fn letters(place: Cursor<'_>) -> &str {
    place.rest().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// What it takes to tell a roll from the words after it.
pub(crate) struct Context<'a> {
    /// Whether a text is a roll.
    pub is_read: &'a dyn Fn(&str) -> bool,
    pub is_given: IsGiven<'a>,
}

impl Context<'_> {
    /// The space between a roll and its words, if it has any before a `#`.
    pub(super) fn space_before_words<'a>(&self, text: &'a str) -> Option<Cursor<'a>> {
        let mut open_brackets = 0;
        places(unlabelled_body(text).past_spaces()).find(|place| {
            open_brackets += i32::from(matches!(place.symbol(), b'(' | b'{'));
            open_brackets -= i32::from(matches!(place.symbol(), b')' | b'}'));
            open_brackets == 0
                && place.symbol() == SPACE
                && (opens_words(place.next(), text, self.is_read)
                    || is_mention(place.next(), text, self.is_given))
        })
    }

    /// Makes the words after a roll its label, by turning the space before them into a `#`.
    pub fn mark_label(&self, text: &mut String) -> Checked {
        let Some(space) = self.space_before_words(text) else { return Ok(()) };
        let (mut range, words) = (space.at()..space.next().at(), space.next());
        range.start -= usize::from(text[..range.start].ends_with([',', ':']));
        let roll = &text[..range.start];
        if let Some(letter) = doubtful_ending(roll) {
            let reason = "this could be a part of the roll or of its label";
            let advice = "put a # where the label starts, or join this to the roll with no space";
            let refusal = Problem::Shape.at(words.moved_to(letter).rest_span(), reason);
            return Err(refusal.with_hint(advice, Vec::new()));
        }
        if !ends_operand(roll) {
            return Ok(());
        }
        let reason = "the ! before these words could explode the dice; put a # before a label";
        Problem::Shape.unless(!trim(roll).ends_with(" !"), words.rest_span(), reason)?;
        if let Some(change) = places(words).find(|&it| is_changing_word(it) || is_notation(it)) {
            let refusal = Problem::Shape.at(change.rest_span(), "this could change the roll");
            return Err(refusal.with_hint(advice_for(change), Vec::new()));
        }
        text.replace_range(range.clone(), &format!("{:1$}", "#", range.len()));
        Ok(())
    }
}

fn advice_for(mut change: Cursor) -> &'static str {
    if change.take("adv") || change.take("disad") || change.take_word("dis") {
        "put adv or dis straight after the roll, as in 1d20+5 adv Stealth; or, if this is only a \
         label, put a # before it"
    } else {
        ADVICE
    }
}

/// Whether words start here, straight after a space, rather than more notation.
fn opens_words(place: Cursor, text: &str, is_read: &dyn Fn(&str) -> bool) -> bool {
    let token = place.rest().split(is_space).next().unwrap_or_default();
    let digits = token.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if digits > 0 && is_one_of(&token[digits..], &["st", "nd", "rd", "th"]) {
        return true;
    }
    // `w/` is short for `with`, and no modifier.
    if { place }.take("w/") && !opens_operand(place.next().next()) {
        return place.symbol() != SPACE;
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
        && trim(&text[..place.at()]).ends_with(|c: char| c.is_ascii_digit() || ")]}%".contains(c))
}
