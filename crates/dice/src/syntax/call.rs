//! Functions and questions, from just inside their opening bracket.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::lookahead::Function;
use super::parser::Parser;
use super::{Expr, Number, Shape, TypedCount, TypedQuestion};
use crate::error::{Checked, Problem, Span};
use crate::text::trim;
use crate::tree::{Comparison, Unary};

impl Parser<'_> {
    pub(super) fn call(&mut self, function: Function, opener: Span) -> Expr {
        match function {
            Function::Unary(function) => {
                self.call_with(opener, "this function takes one argument", |[argument]| {
                    Shape::Unary(function, Box::new(argument))
                })
            }
            Function::Pair(operator) => {
                self.call_with(opener, "this function takes two arguments", |pair: [_; 2]| {
                    Shape::List(operator, pair.into(), opener)
                })
            }
            Function::If => {
                let usage =
                    "if takes a condition, a value for when it holds, and one for otherwise";
                self.call_with(opener, usage, |arguments| Shape::If(Box::new(arguments)))
            }
            Function::List(operator) => {
                let arguments = self.arguments(b')', opener, &mut Self::value);
                Shape::List(operator, arguments, opener).at(self.span_from(opener))
            }
            Function::Beats => {
                let usage = "beats takes two pools, as in beats(3d6,2d6)";
                self.call_with(opener, usage, |pools| Shape::Beats(Box::new(pools)))
            }
            Function::Count => self.count(opener),
            Function::Highest => self.query(opener, |p| p.rank().map(TypedQuestion::Highest)),
            Function::Lowest => self.query(opener, |p| p.rank().map(TypedQuestion::Lowest)),
            Function::Matches => self.query(opener, |p| p.rank().map(TypedQuestion::Matches)),
            Function::Run => self.query(opener, |_| Ok(TypedQuestion::Run)),
        }
    }

    pub(super) fn span_from(&self, opener: Span) -> Span {
        self.cursor.span_from(opener.range().start)
    }

    /// A call with exactly `N` arguments. Any other number is refused with the `usage`.
    fn call_with<const N: usize>(
        &mut self,
        opener: Span,
        usage: &'static str,
        shape: impl FnOnce([Expr; N]) -> Shape,
    ) -> Expr {
        match self.arguments(b')', opener, &mut Self::value).try_into() {
            Ok(arguments) => shape(arguments).at(self.span_from(opener)),
            Err(arguments) => self.fail(arguments, Problem::Math.at(opener, usage)),
        }
    }

    /// Reads values up to the closer. If that is missing, the last value is a fault.
    pub(super) fn arguments(
        &mut self,
        closer: u8,
        opener: Span,
        read: &mut dyn FnMut(&mut Self) -> Expr,
    ) -> Vec<Expr> {
        let mut arguments = vec![read(self)];
        while self.cursor.take(",") {
            arguments.push(read(self));
        }
        match self.close(closer, opener) {
            Some(fault) => vec![self.fail(arguments, fault)],
            None => arguments,
        }
    }

    /// A pool, and then whatever `question` reads.
    fn query(&mut self, opener: Span, question: fn(&mut Self) -> Checked<TypedQuestion>) -> Expr {
        let pool = self.value();
        match question(self).and_then(|asked| self.close(b')', opener).map_or(Ok(asked), Err)) {
            Ok(question) => Shape::Query(question, Box::new(pool)).at(self.span_from(opener)),
            Err(fault) => self.fail(vec![pool], fault),
        }
    }

    /// The k of a k-th, which is 1 if it is left out.
    fn rank(&mut self) -> Checked<Number> {
        if !self.cursor.take(",") {
            return Ok(Number::Typed(1));
        }
        let reason = "expected a number from 1, as in highest(4d6,2)";
        self.number().ok_or_else(|| Problem::Pool.at(self.cursor.rest_span(), reason))
    }

    fn count(&mut self, opener: Span) -> Expr {
        let pool = self.value();
        let usage = "count takes a pool and a test, as in count(6d6,>=5)";
        let malformed = Problem::Pool.at(self.cursor.rest_span(), usage);
        let comparison = self.cursor.take(",").then(|| self.cursor.any_comparison()).flatten();
        let Some(comparison) = comparison else { return self.fail(vec![pool], malformed) };
        let start = self.cursor;
        let value = self.value_of_count();
        let text = String::from(trim(start.ending_at(self.cursor.at()).rest()));
        if let Some(fault) = self.close(b')', opener) {
            return self.fail(vec![pool], fault);
        }
        let is_equal = comparison == Comparison::Equal;
        let shape = match value {
            Some(value) => {
                let text = if is_number(&value) { String::new() } else { text };
                Shape::Count(Box::new(TypedCount { comparison, operands: [pool, value], text }))
            }
            None if !text.is_empty() && (is_equal || comparison == Comparison::NotEqual) => {
                Shape::Query(TypedQuestion::CountText { text, is_equal }, Box::new(pool))
            }
            None => return self.fail(vec![pool], malformed),
        };
        shape.at(self.span_from(opener))
    }

    /// Goes to the bracket that closes a `count`. If what it passes is not a value, it can only be
    /// the text of a side.
    fn value_of_count(&mut self) -> Option<Expr> {
        let (start, free_names) = (self.cursor, self.free_names.len());
        let value = self.sum();
        if self.fault.take().is_none() && ({ self.cursor }.take(")") || self.cursor.is_blank()) {
            return Some(value);
        }
        self.free_names.truncate(free_names);
        let mut open = 0;
        self.cursor = start;
        while !self.cursor.is_blank() && (self.cursor.symbol() != b')' || open > 0) {
            open +=
                i32::from(self.cursor.symbol() == b'(') - i32::from(self.cursor.symbol() == b')');
            self.cursor.advance();
        }
        None
    }
}

fn is_number(value: &Expr) -> bool {
    match &value.shape {
        Shape::Unary(Unary::Negate, operand) => matches!(operand.shape, Shape::Number(_)),
        shape => matches!(shape, Shape::Number(_)),
    }
}
