//! One kind and its modifiers (`docs/notation.md`, "Dice" and "Modifiers").

use core::iter::successors;

use super::cursor::{AT_LEAST, AT_MOST, Cursor, OTHER_THAN, SPACE};
use super::lookahead::{die_after, opens_name};
use super::parser::Parser;
use super::{Item, Modifier, Number, Size, TypedDie, TypedTest};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::tree::{Comparison, End, Explode, Sort};

impl Parser<'_> {
    /// Reads the rest of a kind whose count, and whose `d` at the place `d`, have been read.
    #[inline(always)]
    pub(super) fn kind(&mut self, (count, count_span): (Size, Span), d: usize) -> Checked {
        let start = count_span.range().start;
        let die = self.die(start)?;
        self.push(Item::Dice { count, count_span, die }, self.cursor.span_from(d));
        let next = self.cursor.past_spaces();
        if matches!(die, TypedDie::Custom) || next.symbol() == b'{' {
            self.lists(die, d).map_err(NotationError::opening_with_d)?;
        } else if !could_open_modifier(next) {
            self.push(Item::EndOfKind, self.cursor.span_from(start));
            return Ok(());
        }
        self.modifiers(die, start)
    }

    /// Reads any modifiers of the kind that opened at `start`, and ends it.
    #[inline(never)]
    fn modifiers(&mut self, die: TypedDie, start: usize) -> Checked {
        let mut ends_in_given_test = None;
        while could_open_modifier(self.cursor.past_spaces()) {
            let before = self.cursor;
            self.cursor.skip_spaces();
            let first = self.cursor.at();
            let Some(modifier) = self.modifier(first > before.at()) else {
                self.cursor.go_to(before);
                return self.end_before_other(die, start);
            };
            let span = self.cursor.span_from(first);
            self.add_modifier(modifier, span, die)?;
            ends_in_given_test = modifier.tests_given_number().then_some(span);
        }
        self.push(Item::EndOfKind, self.cursor.span_from(start));
        match ends_in_given_test {
            Some(test) if b"+-*x/".contains(&self.cursor.past_spaces().symbol()) => {
                let reason =
                    "the arithmetic after this test would apply to the dice, not to the name";
                Err(Problem::Successes.at(test, reason))
            }
            _ => Ok(()),
        }
    }

    /// Ends the kind that opened at `start`, where a word or a test with no number follows it.
    #[inline(never)]
    fn end_before_other(&mut self, die: TypedDie, start: usize) -> Checked {
        let next = self.cursor.past_spaces();
        let mut unfinished = next;
        let opens_test = if unfinished.take("f") {
            unfinished.any_comparison().is_some()
        } else {
            unfinished.comparison().is_some()
        };
        let is_on_custom = opens_test && matches!(die, TypedDie::Custom);
        let reason = "a custom die takes no modifiers";
        Problem::Custom.unless(!is_on_custom, unfinished.span_from(next.at()), reason)?;
        self.push(Item::EndOfKind, self.cursor.span_from(start));
        let reason = "a test after dice needs a number, with no sign";
        Problem::Shape.unless(!opens_test || next.is_strict(), next.rest_span(), reason)
    }

    /// Reads the modifier that stands here, if one does.
    #[inline]
    fn modifier(&mut self, follows_space: bool) -> Option<Modifier> {
        let first = self.cursor;
        self.cursor.advance();
        let cursor = &mut self.cursor;
        match first.symbol() {
            b'!' => {
                let how = Explode::new(cursor.take_adjacent(b'!'), cursor.take_adjacent(b'p'));
                Some(Modifier::Explosion(how, self.test()))
            }
            b'r' => {
                let (once, test) = (cursor.take_adjacent(b'o'), self.target());
                (test.is_some() || can_stand_bare(first, self.cursor))
                    .then_some(Modifier::Reroll { once, test })
            }
            b'k' | b'd' | b'b' | b'w' => self.keep_or_drop(first, follows_space),
            b'c' if cursor.take_adjacent(b's') => Some(Modifier::Critical(self.target())),
            b'c' if cursor.take_adjacent(b'f') => Some(Modifier::Fumble(self.target())),
            b'm' if cursor.symbol() == b'i' && cursor.take("in") => {
                self.number().map(Modifier::Floor)
            }
            b'm' if cursor.symbol() == b'a' && cursor.take("ax") => {
                self.number().map(Modifier::Ceiling)
            }
            b's' if cursor.take_adjacent(b'd') => Some(Modifier::Sort(Sort::Descending)),
            b's' if cursor.take_adjacent(b'a') => Some(Modifier::Sort(Sort::Ascending)),
            b's' if !cursor.symbol().is_ascii_digit() && can_stand_bare(first, *cursor) => {
                Some(Modifier::Sort(Sort::Ascending))
            }
            b'u' => Some(Modifier::Unique { once: cursor.take_adjacent(b'o') }),
            b'f' => self.target().map(Modifier::Failure),
            b'<' | b'=' | b'>' | AT_MOST | AT_LEAST | OTHER_THAN => {
                *cursor = first;
                self.test().map(Modifier::Success)
            }
            _ => None,
        }
    }

    #[inline]
    fn keep_or_drop(&mut self, first: Cursor, follows_space: bool) -> Option<Modifier> {
        let letter = first.symbol();
        let end = if matches!(letter, b'k' | b'd') { end(&mut self.cursor) } else { None };
        let number = self.number();
        if end.is_none() && number.is_none() && !can_stand_bare(first, self.cursor) {
            return None;
        }
        let number = number.unwrap_or(Number::Typed(1));
        Some(match letter {
            b'd' => {
                let looks_like_die = follows_space && end.is_none();
                Modifier::Drop { end: end.unwrap_or(End::Lowest), number, looks_like_die }
            }
            b'w' => Modifier::Keep(End::Lowest, number),
            _ => Modifier::Keep(end.unwrap_or(End::Highest), number),
        })
    }

    /// Takes a number, or a name that stands for one.
    #[inline]
    pub(super) fn number(&mut self) -> Option<Number> {
        let ahead = self.cursor.past_spaces();
        if opens_name(ahead) {
            self.cursor = ahead;
            return Some(Number::Given(self.name().1));
        }
        self.cursor.number().map(Number::Typed)
    }

    /// Takes a comparison and a number, or neither.
    fn test(&mut self) -> Option<TypedTest> {
        let comparison =
            self.cursor.attempt(|ahead| ahead.comparison().filter(|_| opens_number(*ahead)))?;
        Some(TypedTest(comparison, self.number()?))
    }

    /// A test, in which `!=` is allowed and a bare number means `=`.
    fn target(&mut self) -> Option<TypedTest> {
        let comparison = self.cursor.attempt(|ahead| {
            Some(ahead.any_comparison().unwrap_or(Comparison::Equal))
                .filter(|_| opens_number(*ahead))
        })?;
        Some(TypedTest(comparison, self.number()?))
    }

    /// Adds a modifier that has just been read. The everyday notation refuses some that only it
    /// would let in, and whose writer may well have meant something else.
    #[inline(always)]
    fn add_modifier(&mut self, modifier: Modifier, span: Span, die: TypedDie) -> Checked {
        let (mut ahead, start) = (self.cursor, span.range().start);
        let is_everyday = !ahead.is_strict();
        if is_everyday
            && matches!(modifier, Modifier::Success(_))
            && die_after(ahead.past_spaces()).is_some()
        {
            let reason = "a test after dice takes a number, and not more dice";
            return Err(Problem::Successes.at(Span::new(start, ahead.end()), reason));
        }
        self.push(Item::Modifier(modifier), span);
        let (problem, reason) = match modifier {
            Modifier::Keep(..) | Modifier::Drop { .. }
                if is_everyday
                    && ahead.moved_to(start).next().at() == ahead.at()
                    && ahead.comparison().is_some()
                    && opens_number(ahead) =>
            {
                ahead.number();
                let reason = "other rollers keep or drop by this test; to count, give a number of dice first";
                (Problem::Successes, reason)
            }
            Modifier::Reroll { test: None, .. }
                if is_everyday
                    && matches!(die, TypedDie::Fate)
                    && ahead.take_adjacent(b'-')
                    && ahead.number() == Some(1) =>
            {
                (Problem::Reroll, "this could reroll the face −1, or subtract 1; that face is <0")
            }
            _ => return Ok(()),
        };
        Err(problem.at(ahead.span_from(start), reason))
    }
}

#[inline(always)]
fn could_open_modifier(cursor: Cursor) -> bool {
    matches!(
        cursor.symbol(),
        b'a'..=b'w' | b'!' | b'<' | b'=' | b'>' | AT_MOST | AT_LEAST | OTHER_THAN
    )
}

impl Modifier {
    #[inline]
    fn tests_given_number(self) -> bool {
        let test = match self {
            Self::Success(test) | Self::Failure(test) => Some(test),
            Self::Explosion(_, test)
            | Self::Reroll { test, .. }
            | Self::Critical(test)
            | Self::Fumble(test) => test,
            Self::Keep(..)
            | Self::Drop { .. }
            | Self::Floor(_)
            | Self::Ceiling(_)
            | Self::Sort(_)
            | Self::Unique { .. } => None,
        };
        matches!(test, Some(TypedTest(_, Number::Given(_))))
    }
}

#[inline]
fn opens_number(cursor: Cursor) -> bool {
    let ahead = cursor.past_spaces();
    ahead.symbol().is_ascii_digit() || opens_name(ahead)
}

#[inline]
pub(super) fn end(cursor: &mut Cursor) -> Option<End> {
    cursor.attempt(|ahead| {
        let end = match ahead.symbol() {
            b'h' => End::Highest,
            b'l' => End::Lowest,
            _ => return None,
        };
        ahead.advance();
        Some(end)
    })
}

/// Whether a modifier with no argument, which starts at `first`, may end at `after`.
fn can_stand_bare(first: Cursor, after: Cursor) -> bool {
    match after.symbol() {
        b'_' | b'%' => false,
        b'[' | b'a'..=b'z' if after.is_strict() => false,
        // These open another die.
        b'[' | b'f' if first.symbol() == b'd' => false,
        b'a'..=b'z' => !is_in_word(after),
        _ => true,
    }
}

/// Whether letters that run on from a bare modifier are a word, such as the `SR15` of `1d20 SR15`.
/// After a space they are, unless they plainly go on to a keep or a drop, as `rkh3` does.
fn is_in_word(after_modifier: Cursor) -> bool {
    let mut ahead = after_modifier;
    let is_keep = ["kh", "kl", "dh", "dl"].into_iter().any(|keep| ahead.take(keep));
    let mut before = successors(Some(after_modifier), Cursor::previous);
    let opening = before.find(|place| !place.symbol().is_ascii_lowercase());
    opening.is_some_and(|place| place.symbol() == SPACE)
        && !(is_keep && ahead.symbol().is_ascii_digit())
}
