//! Advice for words before, after or between the terms of a roll.

use alloc::format;
use alloc::string::String;

use super::{Hint, Site, advise, suggest};
use crate::error::Problem;
use crate::syntax::changes::{ADVICE, doubtful_ending, is_changing_word, is_notation};
use crate::syntax::cursor::{Cursor, SPACE};
use crate::syntax::lookahead::opens_operand;
use crate::text::trim;

const AFTER_A_HASH: &str = "words go after a #";

fn starts_word(place: &Cursor) -> bool {
    place.rest().starts_with(char::is_alphabetic) && !opens_operand(*place)
}

fn joins_a_term(place: &Cursor) -> bool {
    matches!(place.symbol(), b'+' | b'-' | b'*') && opens_operand(place.next())
}

impl<'a> Site<'a> {
    pub(super) fn as_label(&self, problem: Problem) -> Option<Hint> {
        let space = Self::before(self.part).find(|place| place.symbol() == SPACE);
        let hint = match space.filter(|space| space.at() > self.body.at()) {
            Some(space) => self.words_after(self.body.moved_to(space.next().at())),
            None => self.words_before(),
        };
        // A modifier that was read and then refused, such as the `k2` of `1d8 k2`, is no word.
        hint.filter(|Hint(advice, _)| problem == Problem::Shape || *advice != ADVICE)
    }

    /// Whether a label that starts here would hide a part of the roll.
    pub(super) fn could_change_roll(label: Cursor<'a>) -> bool {
        Self::onward(label).any(|place| is_changing_word(place) || is_notation(place))
    }

    fn words_after(&self, word: Cursor<'a>) -> Option<Hint> {
        Some(word).filter(starts_word)?;
        if Self::onward(word).any(is_changing_word)
            || doubtful_ending(&self.text[..word.at()]).is_some()
        {
            return advise(ADVICE);
        }
        if Self::onward(word).any(|place| joins_a_term(&place)) {
            return suggest("label a term in square brackets", [self.with_term_labels(word)?]);
        }
        if Self::could_change_roll(word) {
            return advise(ADVICE);
        }
        let labelled = self.insert(word.at(), "# ");
        // Some rollers open a comment with a lone `!`.
        let mark = Self::last_symbol_before(word).filter(|mark| mark.symbol() == b'!');
        match mark.filter(|mark| mark.previous().is_some_and(|place| place.symbol() == SPACE)) {
            Some(mark) => suggest(AFTER_A_HASH, [self.replace(mark, "#"), labelled]),
            None => suggest(AFTER_A_HASH, [labelled]),
        }
    }

    /// The text with square brackets around the words of each term, from the first word on.
    /// There is none if the brackets would hide a part of the roll.
    fn with_term_labels(&self, first: Cursor<'a>) -> Option<String> {
        let (mut text, mut copied, mut next) = (String::new(), 0, Some(first));
        while let Some(word) = next {
            let end = Self::onward(word).find(joins_a_term).map_or(word.end(), Cursor::at);
            if Self::could_change_roll(word.ending_at(end)) {
                return None;
            }
            let words = trim(&self.text[word.at()..end]);
            text += &format!("{}[{words}]", &self.text[copied..word.at()]);
            copied = word.at() + words.len();
            let spaces = Self::onward(word.moved_to(end)).filter(|place| place.symbol() == SPACE);
            next = spaces.map(Cursor::next).find(starts_word);
        }
        Some(trim(&(text + &self.text[copied..])).into())
    }

    fn words_before(&self) -> Option<Hint> {
        let first = Some(self.body).filter(starts_word)?;
        let roll =
            Self::onward(first).find(|place| place.symbol() == SPACE && opens_operand(*place))?;
        if Self::could_change_roll(first.ending_at(roll.at())) {
            return advise(ADVICE);
        }
        let words = &self.text[first.at()..roll.at()];
        suggest(
            AFTER_A_HASH,
            [format!("{} # {words}", self.edit(first.at(), roll.next().at(), ""))],
        )
    }
}
