//! Names, `let`, comparisons, `and` and `or` (`docs/rules.md`).

use alloc::vec;
use alloc::vec::Vec;

use super::lookahead::{is_in_name, opens_name, opens_operand};
use super::parser::Parser;
use super::{Expr, Let};
use crate::error::{Problem, Span};
use crate::tree::Binary;

const NO_CHAINS: &str = "comparisons do not chain; join them with and, or use brackets";

impl<'a> Parser<'a> {
    /// Reads any `let`s, and gives the value that follows them.
    pub(super) fn lets_and_body(&mut self) -> Expr {
        let malformed = |at| Problem::Shape.at(at, "a let is written as let @name = value; roll");
        while self.cursor.take_word("let") {
            let start = self.cursor.past_spaces();
            if !opens_name(start) {
                return self.fail(Vec::new(), malformed(start.rest_span()));
            }
            let name = start.next().rest().split(|c| !is_in_name(c)).next().unwrap_or_default();
            self.cursor = start.moved_to(start.next().at() + name.len());
            let span = self.cursor.span_from(start.at());
            if !self.cursor.take("=") {
                return self.fail(Vec::new(), malformed(self.cursor.rest_span()));
            }
            let value = self.value();
            if !self.cursor.take(";") {
                return self.fail(vec![value], malformed(self.rest_or(span)));
            }
            self.head.lets.push(Let { name: name.into(), span, value });
        }
        self.value()
    }

    /// Takes the `@` here and its name.
    pub(super) fn name(&mut self) -> (&'a str, Span) {
        let first = self.cursor.next();
        let rest = first.rest();
        let run = rest.split(|c| !is_in_name(c) && c != '-').next().unwrap_or_default();
        let run = run.split("--").next().unwrap_or_default().trim_end_matches('-');
        let mut ends = run.match_indices('-').map(|(end, _)| end).chain([run.len()]);
        let is_bound = |name: &str| self.head.lets.iter().any(|bound| bound.name == name);
        let is_known = |&end: &usize| (self.is_given)(&run[..end]) || is_bound(&run[..end]);
        // The longest name with a value wins. Failing any, the name runs on until a subtraction.
        let subtracts = |&end: &usize| opens_operand(first.over_piece(&rest[end..]).next());
        let end =
            ends.clone().rfind(is_known).or_else(|| ends.find(subtracts)).unwrap_or(run.len());
        let (name, span) = (&run[..end], Span::new(self.cursor.at(), first.at() + end));
        if !is_bound(name) {
            self.free_names.push(span);
        }
        self.cursor = first.moved_to(first.at() + end);
        (name, span)
    }

    /// A sum, and any comparisons, `and` and `or` that follow it.
    pub(super) fn value(&mut self) -> Expr {
        if self.cursor.is_strict() {
            return self.sum();
        }
        self.joined(Binary::Or, |parser| parser.joined(Binary::And, Self::comparison))
    }

    /// One operand, or several with the word of an operator between them.
    fn joined(&mut self, operator: Binary, operand: impl Fn(&mut Self) -> Expr) -> Expr {
        let mut value = operand(self);
        while self.cursor.take_word(operator.spelling()) {
            value = value.join(operator, operand(self));
        }
        value
    }

    fn comparison(&mut self) -> Expr {
        let left = self.sum();
        let Some(comparison) = self.cursor.any_comparison() else { return left };
        let right = self.sum();
        let ends_in_test = self.final_test.filter(|test| test.range().end == self.cursor.at());
        let goes_on = { self.cursor }.any_comparison().map(|_| self.cursor.rest_span());
        match ends_in_test.or(goes_on) {
            Some(chain) => self.fail(vec![left, right], Problem::Condition.at(chain, NO_CHAINS)),
            None => left.join(Binary::Compare(comparison), right),
        }
    }
}
