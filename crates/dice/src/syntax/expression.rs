//! Sums, products and their operands (`docs/notation.md`, "Formulas").

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::cursor::END;
use super::lookahead::{function, opens_name, take_d};
use super::parser::Parser;
use super::{Expr, Shape, Size};
use crate::error::{Problem, Span};
use crate::tree::{Binary, Step, Unary};

const MOST_STRICT_OPERANDS: u32 = 60;
/// The longest run of minus signs that fits a strict formula, in which each counts as two nodes.
const LONGEST_RUN: usize = 20;
/// How many minus signs can stand over one operand. A written form has at most one for each bracket.
const MOST_NEGATIONS: usize = 100;

impl Parser<'_> {
    pub(super) fn sum(&mut self) -> Expr {
        let mut sum = self.product();
        loop {
            let next = self.cursor.past_spaces();
            let operator = match next.symbol() {
                b'+' => Binary::Add,
                b'-' => Binary::Subtract,
                _ => return sum,
            };
            self.cursor = next.next();
            sum = sum.join(operator, self.product());
        }
    }

    fn product(&mut self) -> Expr {
        let mut product = self.signed();
        loop {
            // A label covers the product so far.
            if self.cursor.past_spaces().symbol() == b'[' && !self.cursor.is_strict() {
                product = self.labelled(product);
            }
            let next = self.cursor.past_spaces();
            let operator = match next.symbol() {
                b'*' | b'x' => Binary::Multiply,
                b'/' => Binary::Divide,
                _ => return product,
            };
            self.cursor = next.next();
            product = product.join(operator, self.signed());
        }
    }

    fn labelled(&mut self, term: Expr) -> Expr {
        match self.bracketed_label() {
            Ok(Some(label)) => term.then(Step::Label(label)),
            Ok(None) => term,
            Err(fault) => self.fail(vec![term], fault),
        }
    }

    /// An operand, after any run of signs.
    fn signed(&mut self) -> Expr {
        self.cursor.skip_spaces();
        let (start, mut negations) = (self.cursor.at(), 0);
        loop {
            match self.cursor.symbol() {
                b'-' => negations += 1,
                b'+' if !self.cursor.is_strict() => {}
                _ => break,
            }
            self.cursor = self.cursor.next().past_spaces();
        }
        // Strict writes out every sign of a run that it can read. Longer runs cancel in pairs.
        if negations > LONGEST_RUN && !self.cursor.is_strict() {
            negations %= 2;
        }
        if self.negations + negations > MOST_NEGATIONS {
            let reason = "the formula is past the limit of 100 minus signs inside one another";
            return self.fail(Vec::new(), Problem::Math.at(self.body, reason));
        }
        self.negations += negations;
        let mut signed = self.operand();
        self.negations -= negations;
        for _ in 0..negations {
            signed = Shape::Unary(Unary::Negate, Box::new(signed)).at(self.cursor.span_from(start));
        }
        signed
    }

    fn operand(&mut self) -> Expr {
        self.operands += 1;
        if self.cursor.is_strict() && self.operands > MOST_STRICT_OPERANDS {
            let reason = "the formula is past the limit of 60 operands";
            return self.fail(Vec::new(), Problem::Math.at(self.body, reason));
        }
        // Whatever comes first is the count of a kind if a die follows it.
        let start = self.cursor.at();
        let count = match self.cursor.number() {
            Some(number) => Some(Size::Number(number)),
            None => match self.bracket_or_name() {
                Some(value) if self.cursor.is_strict() => return value,
                value => value.map(|value| Size::Worked(Box::new(value))),
            },
        };
        let span = self.cursor.span_from(start);
        if let Some(d) = take_d(&mut self.cursor) {
            return self.kind(count.unwrap_or(Size::Number(1)), span, d);
        }
        match count {
            Some(Size::Number(_)) if self.cursor.symbol() == b'.' => {
                let rest = Span::new(start, self.cursor.end());
                self.fail(Vec::new(), Problem::Shape.at(rest, "numbers must be whole"))
            }
            Some(Size::Number(number)) => Shape::Number(number).at(span),
            Some(Size::Worked(value)) => *value,
            None => self.call_or_group(),
        }
    }

    fn call_or_group(&mut self) -> Expr {
        let start = self.cursor;
        if let Some(function) = function(&mut self.cursor) {
            let opener = self.cursor.span_from(start.at());
            return self.nested(opener, |parser| parser.call(function, opener));
        }
        if self.cursor.take_adjacent(b'{') {
            let opener = self.cursor.span_from(start.at());
            return self.nested(opener, |parser| parser.group(opener));
        }
        let fault = match start.symbol() {
            END if start.moved_to(self.body.range().start).is_blank() => {
                Problem::Shape.at(self.body, "there are no dice to throw")
            }
            END => {
                Problem::Math.at(self.body, "the text ends where dice or a number should follow")
            }
            b'l' if { start }.take_word("let") => Problem::Shape.at(
                start.rest_span(),
                "a let stands only at the start of a roll, and not in a value",
            ),
            _ => Problem::Shape.at(start.rest_span(), "expected dice, a number or a bracket"),
        };
        self.fail(Vec::new(), fault)
    }

    /// Reads a value in brackets or a name, if one stands here. Either can be a count or sides.
    pub(super) fn bracket_or_name(&mut self) -> Option<Expr> {
        let start = self.cursor.at();
        if opens_name(self.cursor) {
            let (name, span) = self.name();
            return Some(Shape::Name { name: name.into(), depth: self.depth }.at(span));
        }
        self.cursor.take_adjacent(b'(').then_some(())?;
        let opener = self.cursor.span_from(start);
        let inside = self.nested(opener, Self::value);
        Some(match self.close(b')', opener) {
            Some(fault) => self.fail(vec![inside], fault),
            None => Shape::Brackets(Box::new(inside)).at(self.cursor.span_from(start)),
        })
    }
}
