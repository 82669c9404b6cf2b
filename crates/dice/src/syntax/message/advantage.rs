//! Finds `adv` and `dis`, in the few forms and places where they apply. Anywhere else they are
//! words that could change the roll, and so the label is refused.

use core::iter::successors;
use core::ops::Range;

use super::places;
use super::words::{Context, unlabelled_body};
use crate::error::Span;
use crate::syntax::cursor::{Cursor, END, SPACE};
use crate::text::is_space;
use crate::tree::End;

/// The long forms are ordinary English too, so they do not apply as the bare end of a label.
const SHORT_FORMS: [(&str, End); 4] =
    [("adv", End::Highest), ("dis", End::Lowest), ("disad", End::Lowest), ("disadv", End::Lowest)];
const LONG_FORMS: [(&str, End); 2] = [("advantage", End::Highest), ("disadvantage", End::Lowest)];

/// The most words in a name, such as `Sleight of Hand`, that `adv` may follow.
const LONGEST_NAME: usize = 3;
/// With one of these, a label is a remark about advantage and not a name.
const NOT_IN_A_NAME: &str = "no not never without sans cannot cant dont ignore ignores ignoring \
    lose loses losing lost avoid avoids cancel cancels negate negates remove removes \
    gain gains get gets give gives grant grants impose imposes has have had for if";

/// A request for advantage or disadvantage.
pub(crate) struct Advantage {
    pub keeps: End,
    /// The word itself.
    pub span: Span,
    /// The word with its `with`, its brackets and its punctuation.
    pub phrase: Range<usize>,
}

/// The first request that stands before the roll, straight after it, or after a short name.
pub(crate) fn find_advantage(text: &str, context: &Context) -> Option<Advantage> {
    let body = unlabelled_body(text).past_spaces();
    request_at(body, false).or_else(|| {
        // A request can stand before the bonus, as in `1d20 adv+5`, where no words have started.
        let words = context.space_before_words(text);
        let in_roll = places(body).take_while(|it| words.is_none_or(|end| it.at() <= end.at()));
        let mut spaces = in_roll.filter(|place| place.symbol() == SPACE);
        let request = spaces.find_map(|space| request_at(space.next(), false));
        request.or_else(|| request_after_name(words?.next(), text))
    })
}

fn request_after_name(words: Cursor, text: &str) -> Option<Advantage> {
    let spaces = places(words).filter(|place| place.symbol() == SPACE);
    let request = spaces
        .filter_map(|space| request_at(space.next(), true))
        .find(|request| words.moved_to(request.phrase.end).is_blank())?;
    let name = text[words.at()..request.phrase.start].split(is_space).filter(|it| !it.is_empty());
    let is_name_word = |word: &str| {
        let word = word.trim_end_matches([',', ':']);
        let stem = word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word);
        stem.chars().all(|c| c.is_alphanumeric() || c == '-')
            && !NOT_IN_A_NAME.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(stem))
    };
    (name.clone().count() <= LONGEST_NAME && { name }.all(is_name_word)).then_some(request)
}

/// Reads `adv`, `with adv`, `w/ adv` or `at adv`, in round brackets or not.
fn request_at(start: Cursor, follows_name: bool) -> Option<Advantage> {
    let mut cursor = start;
    let has_brackets = cursor.take("(");
    let has_with = cursor.take_word("with") || cursor.take("w/") || cursor.take_word("at");
    let allows_long = has_brackets || has_with || !follows_name;
    let word = cursor.past_spaces().at();
    let mut forms = SHORT_FORMS.iter().chain(LONG_FORMS.iter().filter(|_| allows_long));
    let &(_, keeps) = forms.find(|(form, _)| cursor.take_word(form))?;
    let span = cursor.span_from(word);
    if has_brackets && !cursor.take(")") {
        return None;
    }
    let end = successors(Some(cursor), |place| Some(place.next()))
        .find(|place| !matches!(place.symbol(), b',' | b'.' | b':'))?;
    let phrase = start.at()..end.at();
    matches!(end.symbol(), SPACE | END | b'+').then_some(Advantage { keeps, span, phrase })
}
