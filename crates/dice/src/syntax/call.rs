//! Functions, groups and questions, from just inside their opening bracket.

use super::kind::end;
use super::lookahead::Function;
use super::parser::Parser;
use super::{Item, LongItem, Number, TypedQuestion, TypedTest};
use crate::error::{Checked, Problem, Span};
use crate::text::trim;
use crate::tree::{Binary, Comparison, End};

impl Parser<'_> {
    pub(super) fn call(&mut self, function: Function, opener: Span) -> Checked {
        let item = match function {
            Function::Unary(function) => {
                let arguments = self.arguments(b')', opener)?;
                Problem::Math.unless(arguments == 1, opener, "this function takes one argument")?;
                Item::Unary(function)
            }
            Function::List(operator) => Item::List(operator, self.arguments(b')', opener)?),
            Function::If => {
                let start = self.cursor.at();
                self.value()?;
                self.push(Item::Condition, self.cursor.span_from(start));
                let has_two_arms = self.cursor.take(",") && self.arguments(b')', opener)? == 2;
                let reason =
                    "if takes a condition, a value for when it holds, and one for otherwise";
                Problem::Math.unless(has_two_arms, opener, reason)?;
                Item::If
            }
            Function::Count => return self.query(opener, Self::counted),
            Function::Highest => {
                return self.query(opener, |p| p.rank().map(TypedQuestion::Highest));
            }
            Function::Lowest => return self.query(opener, |p| p.rank().map(TypedQuestion::Lowest)),
            Function::Matches => {
                return self.query(opener, |p| p.rank().map(TypedQuestion::Matches));
            }
            Function::Run => return self.query(opener, |_| Ok(TypedQuestion::Run)),
        };
        self.push(item, opener);
        Ok(())
    }

    /// Reads values up to the closer, and gives their number.
    fn arguments(&mut self, closer: u8, opener: Span) -> Checked<usize> {
        let mut arguments = 0;
        loop {
            self.value()?;
            arguments += 1;
            if !self.cursor.take(",") {
                return self.close(closer, opener).map(|()| arguments);
            }
        }
    }

    /// `{a,b}kh1` and its like, which are stored as `max` or `min`.
    pub(super) fn group(&mut self, opener: Span) -> Checked {
        let members = self.arguments(b'}', opener)?;
        let closer =
            self.cursor.previous().map_or(opener, |closer| self.cursor.span_from(closer.at()));
        let (rest, start) = (self.rest_or(closer), self.cursor.at());
        let keeps = self.cursor.take("k");
        let has_suffix = keeps || self.cursor.take("d");
        Problem::Math.unless(has_suffix, rest, "a group needs kh1 or kl1 after it")?;
        let is_max = end(&mut self.cursor).is_none_or(|end| (end == End::Highest) == keeps);
        let number = self.number().unwrap_or(Number::Typed(1));
        self.push(Item::List(if is_max { Binary::Max } else { Binary::Min }, members), rest);
        let wanted = if keeps { 1 } else { members as i64 - 1 };
        self.push(Item::GroupNumber { number, wanted }, self.cursor.span_from(start));
        Ok(())
    }

    /// A pool, and then whatever `question` reads.
    fn query(
        &mut self,
        opener: Span,
        question: fn(&mut Self) -> Checked<TypedQuestion>,
    ) -> Checked {
        self.value()?;
        let question = question(self)?;
        self.close(b')', opener)?;
        self.syntax
            .push_long(LongItem::Query(question), self.cursor.span_from(opener.range().start));
        Ok(())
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
