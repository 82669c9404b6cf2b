//! One kind and its modifiers (`docs/notation.md`, "Dice" and "Modifiers").

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::successors;

use super::cursor::{AT_LEAST, AT_MOST, Cursor, OTHER_THAN, SPACE};
use super::lookahead::opens_name;
use super::parser::Parser;
use super::typed_kind::final_test;
use super::{Expr, Modifier, Number, Shape, Size, TypedDie, TypedKind, TypedTest};
use crate::error::{NotationError, Problem, Span};
use crate::tree::{Comparison, End, Explode, Sort};

pub(super) const NUMBER_AFTER_TEST: &str = "a test after dice needs a number, with no sign";

impl Parser<'_> {
    /// Reads the rest of a kind whose count, and whose `d` at the place `d`, have been read.
    pub(super) fn kind(&mut self, count: Size, count_span: Span, d: usize) -> Expr {
        let start = count_span.range().start;
        let die = match self.die(start) {
            Ok(die) => die,
            Err(fault) => return self.fail(Vec::from_iter(count.operand().cloned()), fault),
        };
        let die_span = self.cursor.span_from(d);
        let mut kind = Box::new(TypedKind { count_span, die_span, ..TypedKind::new(count, die) });
        match self.list(&kind.die, d) {
            Ok(list) => kind.list = list,
            Err(fault) => self.stop_in(&mut kind, fault.opening_with_d()),
        }
        while let Some(modifier) = self.next_modifier() {
            kind.modifiers.push(modifier);
        }
        self.final_test = final_test(&kind.modifiers);
        self.end_kind(kind, start)
    }

    fn stop_in(&mut self, kind: &mut TypedKind, fault: NotationError) {
        self.stop(&fault);
        kind.fault = Some(fault);
    }

    /// Ends the kind that opened at `start`. A test with no number may not follow it.
    fn end_kind(&mut self, mut kind: Box<TypedKind>, start: usize) -> Expr {
        let (span, next) = (self.cursor.span_from(start), self.cursor.past_spaces());
        let mut test = next;
        let opens_test =
            if test.take_adjacent(b'f') { test.any_comparison() } else { test.comparison() }
                .is_some();
        if opens_test && next.is_strict() && matches!(kind.die, TypedDie::Custom) {
            let reason = "a custom die takes no modifiers";
            self.stop_in(&mut kind, Problem::Custom.at(test.span_from(next.at()), reason));
        } else if opens_test && !next.is_strict() {
            let fault = Problem::Shape.at(next.rest_span(), NUMBER_AFTER_TEST);
            return self.fail([Shape::Kind(kind).at(span)].into(), fault);
        }
        Shape::Kind(kind).at(span)
    }

    /// Takes a modifier, after any spaces, if one comes next.
    fn next_modifier(&mut self) -> Option<(Modifier, Span)> {
        let before = self.cursor;
        self.cursor.skip_spaces();
        let start = self.cursor.at();
        let modifier = self.modifier();
        if modifier.is_none() {
            self.cursor = before;
        }
        Some((modifier?, self.cursor.span_from(start)))
    }

    fn modifier(&mut self) -> Option<Modifier> {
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
            b'k' | b'd' | b'b' | b'w' => {
                let keep = self.keep_or_drop(first.symbol());
                let is_bare = self.cursor.at() == first.next().at();
                (!is_bare || can_stand_bare(first, self.cursor)).then_some(keep)
            }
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

    /// Reads the rest of a keep or a drop, whose first `letter` has been taken.
    pub(super) fn keep_or_drop(&mut self, letter: u8) -> Modifier {
        let end = if matches!(letter, b'k' | b'd') { take_end(&mut self.cursor) } else { None };
        let number = self.number().unwrap_or(Number::Typed(1));
        match letter {
            b'd' => Modifier::Drop(end.unwrap_or(End::Lowest), number),
            b'w' => Modifier::Keep(End::Lowest, number),
            _ => Modifier::Keep(end.unwrap_or(End::Highest), number),
        }
    }

    /// Takes a number, or a name that stands for one.
    pub(super) fn number(&mut self) -> Option<Number> {
        let ahead = self.cursor.past_spaces();
        if opens_name(ahead) {
            self.cursor = ahead;
            return Some(Number::Given(self.name().1, self.depth));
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
}

pub(super) fn opens_number(cursor: Cursor) -> bool {
    let ahead = cursor.past_spaces();
    ahead.symbol().is_ascii_digit() || opens_name(ahead)
}

/// Takes the `h` or the `l` of a keep or a drop, after any spaces.
pub(super) fn take_end(cursor: &mut Cursor) -> Option<End> {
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
