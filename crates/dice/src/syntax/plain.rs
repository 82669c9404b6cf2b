//! Korokoro's plain roll: kinds joined by `+`, and then a bonus. Its refusals are not a formula's.

use alloc::vec;
use alloc::vec::Vec;

use super::cursor::{Cursor, END};
use super::lookahead::{opens_kind, take_d};
use super::parser::Parser;
use super::{Expr, Shape, Size};
use crate::error::{NotationError, Problem, Span};
use crate::limits::{Limit, Limits};
use crate::tree::{Binary, LARGEST_BONUS};

impl Parser<'_> {
    /// Korokoro reads a body as a plain roll first, and tries a formula only if the text looks like one.
    pub(super) fn strict_body(&mut self) -> Expr {
        let body = self.cursor;
        let plain = self.plain_roll();
        if self.fault.is_none() || !looks_like_formula(body) {
            return plain;
        }
        (self.cursor, self.fault) = (body, None);
        let formula = self.value();
        self.finish(formula)
    }

    fn plain_roll(&mut self) -> Expr {
        let mut sum = self.plain_kind();
        let adds_kind = |ahead: &mut Cursor| (ahead.take("+") && opens_kind(*ahead)).then_some(());
        while self.cursor.attempt(adds_kind).is_some() {
            sum = sum.join(Binary::Add, self.plain_kind());
        }
        let cursor = &mut self.cursor;
        if cursor.is_blank() {
            return sum;
        }
        let remainder = cursor.rest_span();
        let sign =
            [Binary::Add, Binary::Subtract].into_iter().find(|sign| cursor.take(sign.spelling()));
        let (Some(sign), Some(bonus), true) = (sign, cursor.number(), cursor.is_blank()) else {
            let reason = "expected a modifier, more dice, a bonus or the end";
            return self.fail(vec![sum], Problem::Shape.at(remainder, reason));
        };
        if bonus.unsigned_abs() > LARGEST_BONUS {
            return self.fail(vec![sum], Problem::Bonus.at(remainder, "a bonus has a limit of 99"));
        }
        sum.join(sign, Shape::Number(bonus).at(remainder))
    }

    fn plain_kind(&mut self) -> Expr {
        let start = self.cursor.past_spaces();
        self.cursor = start;
        let count = Size::Number(self.cursor.number().unwrap_or(1));
        let count_span = self.cursor.span_from(start.at());
        match take_d(&mut self.cursor) {
            Some(d) => self.kind(count, count_span, d),
            None => {
                let fault = Problem::Shape.at(start.rest_span(), "expected dice, such as 2d6");
                self.fail(Vec::new(), fault)
            }
        }
    }
}

/// Where the text is no formula, the everyday notation names a problem as strict would.
pub(crate) fn rename_problem(
    error: NotationError,
    text: &str,
    body: Span,
    limits: &Limits,
) -> NotationError {
    let body = Cursor::over(text, body.range(), limits.strict);
    if error.kind() != Problem::Math || looks_like_formula(body) || body.rest().contains('@') {
        return error;
    }
    let mut plain = Parser::new(body.rest(), limits, &|_| false);
    plain.plain_roll();
    let is_bonus = error.limit() == Some(Limit::Number)
        && plain.fault.is_some_and(|fault| fault.kind() == Problem::Bonus);
    error.with_kind(if is_bonus { Problem::Bonus } else { Problem::Shape })
}

fn looks_like_formula(body: Cursor) -> bool {
    let outline = outline(body);
    let has_pattern_at = |start: usize| match outline[start..] {
        [b'*' | b'/' | b'(' | b')' | b'{', ..] | [b'+' | b'-', b'0', b'+' | b'-', ..] => true,
        [b'0', b'+' | b'-', ..] => start == 0,
        [b'0', b'x', b'0' | b'd', ..] => true,
        [b'-', b'0', b'd', die, ..] | [b'-', b'd', die, ..] => {
            matches!(die, b'0' | b'%' | b'f' | b'[')
        }
        _ => false,
    };
    (0..outline.len()).any(has_pattern_at)
}

/// The symbols with no spaces or loadings, and with `0` for each number or list of custom sides.
fn outline(mut cursor: Cursor) -> Vec<u8> {
    let mut outline = Vec::new();
    loop {
        cursor = cursor.past_spaces();
        match (cursor.symbol(), &outline[..]) {
            (END, _) => return outline,
            (b'[', [.., b'd']) if cursor.enclosed().is_some() => outline.push(b'0'),
            (b'{', [.., b'd', b'0']) if cursor.enclosed().is_some() => {}
            _ if cursor.number().is_some() => outline.push(b'0'),
            (symbol, _) => {
                outline.push(symbol);
                cursor.advance();
            }
        }
    }
}
