//! The one parser, which reads both notations by recursive descent.

use super::cursor::{Cursor, END};
use super::{IsGiven, Item, Syntax, plain};
use crate::error::{Checked, Problem, Span};
use crate::limits::{Limit, Limits};

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub syntax: &'a mut Syntax,
    pub limits: &'a Limits,
    pub is_given: IsGiven<'a>,
    /// How many brackets are open.
    pub depth: u32,
    /// How many operands have begun. Only the strict notation counts them.
    pub operands: u32,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub fn new(
        text: &'a str,
        limits: &'a Limits,
        is_given: IsGiven<'a>,
        syntax: &'a mut Syntax,
    ) -> Self {
        let cursor = Cursor::over(text, 0..text.len(), limits.strict);
        syntax.body = cursor.rest_span();
        Self { cursor, syntax, limits, is_given, depth: 0, operands: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, span: Span) {
        self.syntax.items.push((item, span));
    }

    #[inline(always)]
    pub fn roll(&mut self, text: &str) -> Checked {
        self.unwrap(text)?;
        if self.limits.strict {
            return self.strict_body();
        }
        if self.cursor.past_spaces().symbol() == b'l' {
            self.bindings()?;
        }
        self.value()?;
        self.finish()
    }

    /// Korokoro reads a body as a plain roll first, with refusals of its own, and tries a formula
    /// only if the text looks like one.
    #[inline(never)]
    fn strict_body(&mut self) -> Checked {
        let (body, items_before) = (self.cursor, self.syntax.items.len());
        match self.plain_roll() {
            Err(_) if plain::looks_like_formula(body) => {
                self.cursor = body;
                self.syntax.items.truncate(items_before);
                self.value()?;
                self.finish()
            }
            outcome => outcome,
        }
    }

    /// Refuses anything that is left.
    #[inline(always)]
    pub fn finish(&self) -> Checked {
        let rest = self.cursor.past_spaces();
        let (problem, reason) = match rest.symbol() {
            END => return Ok(()),
            b')' | b'}' | b']' => (Problem::Math, "this closes a bracket that is not open"),
            b',' => (Problem::Math, "a comma belongs inside a function or a group"),
            _ => (Problem::Shape, "expected an operator, a modifier or the end"),
        };
        Err(problem.at(rest.rest_span(), reason))
    }

    /// Reads inside a bracket that has just been opened. The limit keeps the recursion shallow.
    #[inline(always)]
    pub fn nested(&mut self, opener: Span, read: impl FnOnce(&mut Self) -> Checked) -> Checked {
        self.depth += 1;
        self.limits.admit(Limit::Depth, self.depth.into(), Problem::Math, opener)?;
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline(always)]
    pub fn close(&mut self, closer: u8, opener: Span) -> Checked {
        if self.cursor.attempt(|ahead| ahead.take_adjacent(closer).then_some(())).is_some() {
            return Ok(());
        }
        let reason =
            if closer == b')' { "a closing ) is missing" } else { "a closing } is missing" };
        Err(Problem::Math.at(self.rest_or(opener), reason))
    }

    /// What is left, or `otherwise` if not even a space is.
    pub fn rest_or(&self, otherwise: Span) -> Span {
        if self.cursor.symbol() == END { otherwise } else { self.cursor.rest_span() }
    }
}
