//! Modifiers and signs that may have been meant for a whole sum, and not for the dice beside them.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Doubts, list_terms};
use crate::error::{NotationError, Problem, Span};
use crate::syntax::cursor::SPACE;
use crate::syntax::group::as_member;
use crate::syntax::typed_kind::final_test;
use crate::syntax::{Expr, Modifier, Shape, Size, TypedKind};
use crate::tree::{Binary, End, Precedence};
use crate::written::looks_like_comparison;

impl Doubts<'_> {
    /// `5+1d20>=15` and `1d100<=45+10` count successes, but look like comparisons.
    pub(super) fn test_of_total(&self, terms: &[&Expr], sum: Span) -> Option<NotationError> {
        let mut counts = terms.iter().enumerate().filter(|(_, term)| counts_successes(term));
        let (place, term) = counts.next()?;
        // Dice that count failures are plainly a pool.
        let has_failures = term.modifiers().iter().any(|m| matches!(m.0, Modifier::Failure(_)));
        let test = final_test(term.modifiers()).filter(|_| !has_failures)?;
        looks_like_comparison(place, 1 + counts.count(), self.kept(term) == Some(1))
            .then_some(())?;
        let total = Span::new(sum.range().start, test.range().start);
        let reason = "this could compare the total, or count the dice that meet it";
        let meanings = vec![self.bracketed(total), self.bracketed(term.span)];
        Some(Problem::Successes.at(test, reason).with_hint("to compare, or to count", meanings))
    }

    /// The keep of `1d4+1d10 k1` leaves out none of its own dice, so it may be meant for them all.
    pub(super) fn keep_of_all_terms(&self, terms: &[&Expr]) -> Option<NotationError> {
        let kinds = terms.iter().filter_map(|term| Some((as_kind(term)?, term.span)));
        let (last, _) = kinds.clone().skip(1).last()?;
        let (end, kept, keep) = last.modifiers.iter().find_map(|modifier| match *modifier {
            (Modifier::Keep(end, kept), span) => Some((end, self.number(kept)?, span)),
            _ => None,
        })?;
        matches!(last.count, Size::Number(count) if count == kept).then_some(())?;

        let start = keep.range().start;
        let keep_with_space = Span::new(self.text[..start].trim_end().len(), keep.range().end);
        let mut meanings = vec![self.edit(keep_with_space, "")];
        let dice: Vec<_> = kinds.clone().map(|(_, span)| &self.text[span.range()]).collect();
        let all = kinds.clone().next()?.1.to(keep);
        let are_single = kinds.clone().all(|(kind, _)| matches!(kind.count, Size::Number(1)));
        // Only dice that are added side by side can be made into one pool.
        let are_added = self.text[all.range()].split('+').count() == dice.len();
        if are_added {
            let members = self.text[all.range().start..start].split('+').map(as_member);
            let members = members.collect::<Vec<_>>().join(",");
            let function = if end == End::Highest { Binary::Max } else { Binary::Min };
            let pool = match are_single {
                true => format!("{}({members})", function.spelling()),
                false => format!("{{{members}}}{}", &self.text[keep.range()]),
            };
            meanings.insert(0, self.edit(all, &pool));
        }
        let reason = "this keeps among the last dice alone, and not among all those of the sum";
        Some(Problem::Keep.at(keep, reason).with_hint("say what is meant", meanings))
    }

    /// In `1d8x3=8` the `x` multiplies, where Foundry explodes on 8 at most three times.
    pub(super) fn capped_explosion(&self, comparison: &Expr) -> Option<NotationError> {
        let Shape::Chain(left, steps) = &comparison.shape else { return None };
        (steps[0].precedence() == Precedence::Comparison).then_some(())?;
        let mut terms = SmallVec::new();
        list_terms(left, &mut terms);
        let [.., dice, cap] = terms[..] else { return None };
        let x = self.body.moved_to(dice.span.range().end);
        let is_cap = matches!(cap.shape, Shape::Number(_) | Shape::Name { .. });
        (as_kind(dice).is_some() && x.symbol() == b'x' && is_cap).then_some(())?;
        let sign = x.next().span_from(x.at());
        let meanings = vec![self.edit(sign.to(cap.span), "!"), self.edit(sign, "*")];
        let reason = "x multiplies here, where other rollers explode so many times";
        let doubt = Problem::Explode.at(sign.to(comparison.span), reason);
        Some(doubt.with_hint("to explode up to ten times, or to multiply", meanings))
    }

    /// `6x 4d6kh3` multiplies one roll, where people mean six. `6x4d6` and `6 x 4d6` are products.
    pub(super) fn repeats_as_product(&self, body: &Expr) -> Option<NotationError> {
        let mut x = self.body.moved_to(body.span.range().start);
        x.number()?;
        (x.symbol() == b'x' && x.next().symbol() == SPACE).then_some(())?;
        let sign = x.next().past_spaces().span_from(x.at());
        let meanings = vec![self.edit(sign, "#"), self.edit(sign, "*")];
        let doubt = Problem::Times.at(sign, "this could repeat the roll, or multiply it");
        Some(doubt.with_hint("to repeat, or to multiply", meanings))
    }

    /// How many dice a kind or a group keeps. Dice whose count is not typed are plainly a pool.
    fn kept(&self, pool: &Expr) -> Option<i64> {
        let count = match &pool.shape {
            Shape::Kind(kind) => kind.count.number(),
            _ => None,
        };
        pool.modifiers().iter().fold(count, |dice, (modifier, _)| match *modifier {
            Modifier::Keep(_, kept) => self.number(kept),
            Modifier::Drop(_, dropped) => dice?.checked_sub(self.number(dropped)?),
            _ => dice,
        })
    }
}

fn as_kind(term: &Expr) -> Option<&TypedKind> {
    match &term.shape {
        Shape::Kind(kind) => Some(kind),
        _ => None,
    }
}

fn counts_successes(term: &Expr) -> bool {
    match &term.shape {
        Shape::Brackets(inner) => counts_successes(inner),
        _ => term.modifiers().iter().any(|m| matches!(m.0, Modifier::Success(_))),
    }
}
