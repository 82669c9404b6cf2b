//! Doubts about what a person typed (`docs/notation.md`, "Doubtful texts").
//!
//! Each text here has one reading, but its writer may well have meant another. This pass only
//! refuses, and never changes a reading. It is left out for strict and for stored texts.

mod modifier;
mod sum;
mod weights;

use alloc::format;
use alloc::string::String;

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::{Expr, Number, Shape, Syntax, TypedDie, name_at};
use crate::check::Values;
use crate::error::{NotationError, Span};
use crate::text::trim;
use crate::tree::{Precedence, Step, Unary};

/// The doubt that stands furthest to the left in `text`, whose syntax is given.
pub(crate) fn first(syntax: &Syntax, text: &str, values: &Values) -> Option<NotationError> {
    let body = Cursor::over(text, syntax.span.range(), false);
    let mut doubts = Doubts { text, body, values, first: None };
    syntax.values().for_each(|value| doubts.examine(value));
    if syntax.head.times.is_none() && syntax.head.lets.is_empty() {
        doubts.note(doubts.repeats_as_product(&syntax.body));
    }
    doubts.first
}

struct Doubts<'a> {
    text: &'a str,
    body: Cursor<'a>,
    values: &'a Values,
    first: Option<NotationError>,
}

impl Doubts<'_> {
    fn examine(&mut self, value: &Expr) {
        let mut terms = SmallVec::new();
        list_terms(value, &mut terms);
        if terms.len() > 1 {
            self.note(self.test_of_total(&terms, value.span));
            self.note(self.keep_of_all_terms(&terms));
        }
        for term in terms {
            match &term.shape {
                Shape::Kind(kind) => {
                    self.note(self.weighted_sides(kind));
                    self.note(self.modifiers(&kind.modifiers, matches!(kind.die, TypedDie::Fate)));
                }
                Shape::Group(group) if !group.is_compared => {
                    self.note(self.modifiers(&group.modifiers, false));
                }
                _ => {}
            }
            self.note(self.capped_explosion(term));
            term.operands().into_iter().for_each(|operand| self.examine(operand));
        }
    }

    fn note(&mut self, doubt: Option<NotationError>) {
        if doubt.is_some() {
            let both = self.first.take().into_iter().chain(doubt);
            self.first = both.min_by_key(|doubt| doubt.span().start);
        }
    }

    /// A number as it was typed, or as it is given.
    fn number(&self, number: Number) -> Option<i64> {
        match number {
            Number::Typed(number) => Some(number),
            Number::Given(name, _) => self.values.get(name_at(self.text, name))?.parse().ok(),
        }
    }

    /// The whole text with a part replaced.
    fn edit(&self, part: Span, replacement: &str) -> String {
        let part = part.range();
        trim(&[&self.text[..part.start], replacement, &self.text[part.end..]].concat()).into()
    }

    /// The whole text with brackets around a part.
    fn bracketed(&self, part: Span) -> String {
        let typed = &self.text[part.range()];
        let (inside, spaces) = typed.split_at(typed.trim_end().len());
        self.edit(part, &format!("({inside}){spaces}"))
    }
}

/// Lists the operands that arithmetic joins with no brackets, such as the three of `2*1d6-1`.
fn list_terms<'a>(value: &'a Expr, terms: &mut SmallVec<[&'a Expr; 8]>) {
    match &value.shape {
        Shape::Chain(first, steps) if steps[0].precedence() >= Precedence::Sum => {
            list_terms(first, terms);
            steps.iter().filter_map(Step::operand).for_each(|operand| list_terms(operand, terms));
        }
        Shape::Unary(Unary::Negate, inner) => list_terms(inner, terms),
        _ => terms.push(value),
    }
}
