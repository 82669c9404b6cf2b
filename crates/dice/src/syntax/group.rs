//! A group, from just inside its opening brace (`docs/pools.md`, "Groups").

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::kind::NUMBER_AFTER_TEST;
use super::parser::Parser;
use super::{Expr, Modifier, Number, Shape, TypedTest};
use crate::error::{Problem, Span};
use crate::text::trim;

/// A group as it was typed or built.
#[derive(Clone, Debug, Default)]
pub(crate) struct TypedGroup {
    pub members: Vec<Expr>,
    /// The `n#` of each member.
    pub times: Vec<Option<Number>>,
    /// Keeps, drops and a bare test.
    pub modifiers: Vec<(Modifier, Span)>,
    /// The place to blame if the number of members is wrong.
    pub after: Span,
    /// Whether a test follows that was taken to compare totals.
    pub is_compared: bool,
}

impl TypedGroup {
    /// Whether it has no `n#`, and keeps one member. A given number is trusted to leave one.
    fn keeps_one(&self) -> bool {
        let all = Some(self.members.len() as i64);
        let kept = self.modifiers.iter().fold(all, |left, (modifier, _)| match *modifier {
            Modifier::Keep(_, Number::Typed(kept)) => Some(kept),
            Modifier::Drop(_, Number::Typed(dropped)) => Some(left? - dropped),
            _ => None,
        });
        kept.is_none_or(|kept| kept == 1) && self.times.iter().all(Option::is_none)
    }
}

impl Parser<'_> {
    pub(super) fn group(&mut self, opener: Span) -> Expr {
        let mut group = Box::<TypedGroup>::default();
        group.members = self.arguments(b'}', opener, &mut |parser| {
            group.times.push(parser.repeats());
            let member = parser.value();
            let mut ahead = parser.cursor;
            if ahead.is_strict() || !ahead.take("#") {
                return member;
            }
            let reason = "a member is repeated by one number or given name, as in {3#1d6}";
            parser.fail(vec![member], Problem::Math.at(parser.cursor.rest_span(), reason))
        });
        let closer =
            self.cursor.previous().map_or(opener, |closer| self.cursor.span_from(closer.at()));
        group.after = self.rest_or(closer);
        group.modifiers.extend(self.keep_of_group());
        if self.cursor.is_strict() {
            if group.modifiers.is_empty() {
                let fault = Problem::Math.at(group.after, "a group needs kh1 or kl1 after it");
                return self.fail(group.members, fault);
            }
            return Shape::Group(group).at(self.span_from(opener));
        }
        if let [(Modifier::Drop(..), _)] = group.modifiers[..] {
            group.modifiers.extend(self.keep_of_group());
        }
        let (test, mut after_sign) = (self.cursor.past_spaces(), self.cursor);
        match after_sign.any_comparison() {
            None => {}
            Some(_) if group.keeps_one() => group.is_compared = true,
            Some(comparison) => {
                self.cursor = after_sign;
                let Some(number) = self.number() else {
                    let fault = Problem::Shape.at(test.rest_span(), NUMBER_AFTER_TEST);
                    return self.fail(vec![Shape::Group(group).at(self.span_from(opener))], fault);
                };
                let span = self.cursor.span_from(test.at());
                group.modifiers.push((Modifier::Success(TypedTest(comparison, number)), span));
                self.final_test = Some(span);
            }
        }
        Shape::Group(group).at(self.span_from(opener))
    }

    /// Takes the `n#` before a member, if one comes next.
    fn repeats(&mut self) -> Option<Number> {
        let (start, free_names) = (self.cursor, self.free_names.len());
        let times = self.number().filter(|_| !start.is_strict() && self.cursor.take("#"));
        if times.is_none() {
            self.cursor = start;
            self.free_names.truncate(free_names);
        }
        times
    }

    fn keep_of_group(&mut self) -> Option<(Modifier, Span)> {
        let start = self.cursor.at();
        let letter = self.cursor.past_spaces();
        let letters: &[u8] = if letter.is_strict() { b"kd" } else { b"kdbw" };
        if !letters.contains(&letter.symbol()) {
            return None;
        }
        self.cursor = letter.next();
        let modifier = self.keep_or_drop(letter.symbol());
        Some((modifier, self.cursor.span_from(start)))
    }
}

/// Dice such as `2d6`, spelled for a hint so that each is a member by itself.
pub(super) fn as_member(dice: &str) -> String {
    let dice = trim(dice);
    let (count, die) = dice.split_at(dice.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let is_several = !matches!(count, "" | "1") && die.starts_with(['d', 'D']);
    if is_several { [count, "#", die].concat() } else { dice.into() }
}
