//! Functions, groups and questions, from just inside their opening bracket.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::kind::end;
use super::lookahead::Function;
use super::parser::Parser;
use super::{Expr, Number, Shape, TypedQuestion, TypedTest};
use crate::error::{Checked, Problem, Span};
use crate::text::trim;
use crate::tree::{Binary, Comparison, End};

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
                let arguments = self.arguments(b')', opener);
                Shape::List(operator, arguments, opener).at(self.span_from(opener))
            }
            Function::Count => self.query(opener, Self::counted),
            Function::Highest => self.query(opener, |p| p.rank().map(TypedQuestion::Highest)),
            Function::Lowest => self.query(opener, |p| p.rank().map(TypedQuestion::Lowest)),
            Function::Matches => self.query(opener, |p| p.rank().map(TypedQuestion::Matches)),
            Function::Run => self.query(opener, |_| Ok(TypedQuestion::Run)),
        }
    }

    fn span_from(&self, opener: Span) -> Span {
        self.cursor.span_from(opener.range().start)
    }

    /// A call with exactly `N` arguments. Any other number is refused with the `usage`.
    fn call_with<const N: usize>(
        &mut self,
        opener: Span,
        usage: &'static str,
        shape: impl FnOnce([Expr; N]) -> Shape,
    ) -> Expr {
        match self.arguments(b')', opener).try_into() {
            Ok(arguments) => shape(arguments).at(self.span_from(opener)),
            Err(arguments) => self.fail(arguments, Problem::Math.at(opener, usage)),
        }
    }

    /// Reads values up to the closer. If that is missing, the last value is a fault.
    fn arguments(&mut self, closer: u8, opener: Span) -> Vec<Expr> {
        let mut arguments = vec![self.value()];
        while self.cursor.take(",") {
            arguments.push(self.value());
        }
        match self.close(closer, opener) {
            Some(fault) => vec![self.fail(arguments, fault)],
            None => arguments,
        }
    }

    /// `{a,b}kh1` and its like, which stand for `max` or `min`.
    pub(super) fn group(&mut self, opener: Span) -> Expr {
        let members = self.arguments(b'}', opener);
        let closer =
            self.cursor.previous().map_or(opener, |closer| self.cursor.span_from(closer.at()));
        let (rest, start) = (self.rest_or(closer), self.cursor.at());
        let keeps = self.cursor.take("k");
        if !keeps && !self.cursor.take("d") {
            return self.fail(members, Problem::Math.at(rest, "a group needs kh1 or kl1 after it"));
        }
        let is_max = end(&mut self.cursor).is_none_or(|end| (end == End::Highest) == keeps);
        let number = self.number().unwrap_or(Number::Typed(1));
        let wanted = if keeps { 1 } else { members.len() as i64 - 1 };
        let (span, suffix) = (self.span_from(opener), self.cursor.span_from(start));
        let list = Shape::List(if is_max { Binary::Max } else { Binary::Min }, members, rest);
        Shape::Group { list: Box::new(list.at(span)), number, wanted, suffix }.at(span)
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

    /// The test of a `count`.
    fn counted(&mut self) -> Checked<TypedQuestion> {
        let rest = self.cursor.rest_span();
        let malformed =
            || Problem::Pool.at(rest, "count takes a pool and a test, as in count(6d6,>=5)");
        let comparison = self.cursor.take(",").then(|| self.cursor.any_comparison()).flatten();
        let comparison = comparison.ok_or_else(malformed)?;
        let start = self.cursor;
        let number = if self.cursor.take("-") {
            self.cursor.number().map(|number| Number::Typed(-number))
        } else {
            self.number()
        };
        let is_closed = { self.cursor }.take(")") || self.cursor.is_blank();
        if let Some(number) = number.filter(|_| is_closed) {
            return Ok(TypedQuestion::Count(TypedTest(comparison, number)));
        }

        // The text of a side runs to the bracket that closes the call.
        let mut open = 0;
        self.cursor = start;
        while !self.cursor.is_blank() && (self.cursor.symbol() != b')' || open > 0) {
            open +=
                i32::from(self.cursor.symbol() == b'(') - i32::from(self.cursor.symbol() == b')');
            self.cursor.advance();
        }
        let text = trim(start.ending_at(self.cursor.at()).rest());
        let is_equal = comparison == Comparison::Equal;
        if text.is_empty() || !(is_equal || comparison == Comparison::NotEqual) {
            return Err(malformed());
        }
        Ok(TypedQuestion::CountText { text: text.into(), is_equal })
    }
}
