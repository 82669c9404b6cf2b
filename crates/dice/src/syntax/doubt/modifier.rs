//! Modifiers that could hide another meaning.

use super::Doubts;
use crate::error::{NotationError, Problem, Span};
use crate::syntax::cursor::SPACE;
use crate::syntax::kind::{opens_number, take_end};
use crate::syntax::lookahead::die_after;
use crate::syntax::{Modifier, Number, TypedTest};

/// The sides of the dice that people own.
const USUAL_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];

impl Doubts<'_> {
    pub(super) fn modifiers(
        &self,
        modifiers: &[(Modifier, Span)],
        is_fate: bool,
    ) -> Option<NotationError> {
        modifiers.iter().find_map(|&(modifier, span)| {
            let doubt = match modifier {
                Modifier::Success(_) => self.dice_after_test(span),
                Modifier::Keep(..) => self.keep_by_test(span),
                Modifier::Drop(_, number) => {
                    self.keep_by_test(span).or_else(|| self.drop_like_die(number, span))
                }
                Modifier::Reroll { test: None, .. } if is_fate => self.reroll_of_minus_one(span),
                _ => None,
            };
            doubt.or_else(|| self.arithmetic_after_name(modifier.test()?, span))
        })
    }

    /// `8d6>2d6` would drop six dice.
    fn dice_after_test(&self, test: Span) -> Option<NotationError> {
        die_after(self.body.moved_to(test.range().end).past_spaces())?;
        let reason = "a test after dice takes a number, and not more dice";
        Some(Problem::Successes.at(test.to(self.body.rest_span()), reason))
    }

    /// `4d6k>3` would keep one die, and then count.
    fn keep_by_test(&self, keep: Span) -> Option<NotationError> {
        let mut ahead = self.body.moved_to(keep.range().start).next();
        let is_one_letter = ahead.at() == keep.range().end;
        (is_one_letter && ahead.comparison().is_some() && opens_number(ahead)).then_some(())?;
        ahead.number();
        let reason =
            "other rollers keep or drop by this test; to count, give a number of dice first";
        Some(Problem::Successes.at(ahead.span_from(keep.range().start), reason))
    }

    /// `8d10 d6` would drop six dice.
    fn drop_like_die(&self, number: Number, drop: Span) -> Option<NotationError> {
        let d = self.body.moved_to(drop.range().start).past_spaces();
        let number = self.number(number)?;
        let stands_apart = d.previous()?.symbol() == SPACE;
        (stands_apart && take_end(&mut d.next()).is_none() && USUAL_SIDES.contains(&number))
            .then(|| Problem::Shape.at(drop, "this could be a drop, or another die"))
    }

    /// `4dFr-1` would subtract 1.
    fn reroll_of_minus_one(&self, reroll: Span) -> Option<NotationError> {
        let mut ahead = self.body.moved_to(reroll.range().end);
        let reason = "this could reroll the face −1, or subtract 1; that face is <0";
        (ahead.take_adjacent(b'-') && ahead.number() == Some(1))
            .then(|| Problem::Reroll.at(ahead.span_from(reroll.range().start), reason))
    }

    /// `5d10>=@skill+1` would add 1 to the successes.
    fn arithmetic_after_name(&self, test: TypedTest, span: Span) -> Option<NotationError> {
        let next = self.body.moved_to(span.range().end).past_spaces();
        let reason = "the arithmetic after this test would apply to the dice, not to the name";
        (matches!(test.1, Number::Given(..)) && b"+-*x/".contains(&next.symbol()))
            .then(|| Problem::Successes.at(span, reason))
    }
}
