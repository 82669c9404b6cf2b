//! Sums, products and their operands (`docs/notation.md`, "Formulas").

use super::cursor::END;
use super::lookahead::{function, opens_name, take_d};
use super::parser::Parser;
use super::{Item, LongItem, Size};
use crate::error::{Checked, Problem, Span};
use crate::limits::Limits;
use crate::tree::{Binary, Unary};

const MOST_STRICT_OPERANDS: u32 = 60;

impl Parser<'_> {
    /// A sum of products. One loop reads both.
    pub(super) fn sum(&mut self) -> Checked {
        // The operators that wait for their right operand.
        let (mut adding, mut multiplying) = (None, None);
        loop {
            self.cursor.skip_spaces();
            let negations =
                if matches!(self.cursor.symbol(), b'-' | b'+') { self.signs() } else { 0 };
            self.operand()?;
            (0..negations).for_each(|_| self.push(Item::Unary(Unary::Negate), self.syntax.body));
            if let Some(operator) = multiplying.take() {
                self.push(Item::Binary(operator), self.syntax.body);
            }
            let mut next = self.cursor.past_spaces();
            // A label covers the product so far.
            if next.symbol() == b'[' && !next.is_strict() {
                self.bracketed_label(LongItem::Label)?;
                next = self.cursor.past_spaces();
            }
            match next.symbol() {
                b'*' | b'x' => multiplying = Some(Binary::Multiply),
                b'/' => multiplying = Some(Binary::Divide),
                symbol => {
                    if let Some(operator) = adding {
                        self.push(Item::Binary(operator), self.syntax.body);
                    }
                    adding = match symbol {
                        b'+' => Some(Binary::Add),
                        b'-' => Some(Binary::Subtract),
                        _ => return Ok(()),
                    };
                }
            }
            self.cursor.go_to(next.next());
        }
    }

    /// Takes a run of signs, and gives the number of negations that it makes.
    #[inline(never)]
    fn signs(&mut self) -> usize {
        let mut negations = 0;
        loop {
            self.cursor.skip_spaces();
            match self.cursor.symbol() {
                b'-' => negations += 1,
                b'+' if !self.cursor.is_strict() => {}
                _ => break,
            }
            self.cursor.advance();
        }
        // Strict writes out every sign of a run that it can read. Longer runs cancel in pairs.
        if 2 * negations > Limits::STRICT.most_nodes() && !self.cursor.is_strict() {
            negations %= 2;
        }
        negations
    }

    #[inline(always)]
    fn operand(&mut self) -> Checked {
        if self.cursor.is_strict() {
            self.operands += 1;
            let is_few = self.operands <= MOST_STRICT_OPERANDS;
            let reason = "the formula is past the limit of 60 operands";
            Problem::Math.unless(is_few, self.syntax.body, reason)?;
        }
        // Whatever comes first is the count of a kind if a die follows it.
        let start = self.cursor.at();
        let first = match self.cursor.symbol() {
            b'0'..=b'9' => self.cursor.number().map(Size::Number),
            b'(' | b'@' if self.bracket_or_name()? => {
                if self.cursor.is_strict() {
                    return Ok(());
                }
                Some(Size::Operand)
            }
            _ => None,
        };
        let span = self.cursor.span_from(start);
        if let Some(d) = take_d(&mut self.cursor) {
            return self.kind((first.unwrap_or(Size::Number(1)), span), d);
        }
        match first {
            Some(Size::Number(number)) => {
                let rest = Span::new(start, self.cursor.end());
                Problem::Shape.unless(
                    self.cursor.symbol() != b'.',
                    rest,
                    "numbers must be whole",
                )?;
                self.push(Item::Number(number), span);
                Ok(())
            }
            Some(Size::Operand) => Ok(()),
            None => self.call_or_group(),
        }
    }

    #[inline(never)]
    fn call_or_group(&mut self) -> Checked {
        let start = self.cursor;
        if let Some(function) = function(&mut self.cursor) {
            let opener = self.cursor.span_from(start.at());
            return self.nested(opener, |parser| parser.call(function, opener));
        }
        if self.cursor.take_adjacent(b'{') {
            let opener = self.cursor.span_from(start.at());
            return self.nested(opener, |parser| parser.group(opener));
        }
        let body = self.syntax.body;
        Err(match start.symbol() {
            END if start.moved_to(body.range().start).is_blank() => {
                Problem::Shape.at(body, "there are no dice to throw")
            }
            END => Problem::Math.at(body, "the text ends where dice or a number should follow"),
            b'l' if { start }.take_word("let") => Problem::Shape.at(
                start.rest_span(),
                "a let stands only at the start of a roll, and not in a value",
            ),
            _ => Problem::Shape.at(start.rest_span(), "expected dice, a number or a bracket"),
        })
    }

    /// Reads a value in brackets or a name, if one stands here. Either can be a count or sides.
    #[inline(always)]
    pub(super) fn bracket_or_name(&mut self) -> Checked<bool> {
        let start = self.cursor.at();
        if self.cursor.take_adjacent(b'(') {
            let opener = self.cursor.span_from(start);
            self.nested(opener, Self::value)?;
            self.close(b')', opener)?;
        } else if opens_name(self.cursor) {
            self.name_as_operand();
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
