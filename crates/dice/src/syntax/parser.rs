//! The one parser, which reads both notations by recursive descent.
//!
//! Reading a value always gives one. At a fault, the parser makes a [`Shape::Fault`] and moves to the
//! end of the text, so that each unfinished caller stops too and keeps what it has read.

use alloc::vec;
use alloc::vec::Vec;

use super::cursor::{Cursor, END};
use super::{Expr, Head, IsGiven, Shape, Syntax};
use crate::error::{NotationError, Problem, Span};
use crate::limits::{Limit, Limits};

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub limits: &'a Limits,
    pub is_given: IsGiven<'a>,
    pub head: Head,
    /// The text less its repeats and its label.
    pub body: Span,
    pub free_names: Vec<Span>,
    /// The first fault.
    pub fault: Option<NotationError>,
    /// How many brackets are open.
    pub depth: u32,
    /// How many minus signs stand over what is being read.
    pub negations: usize,
    /// How many operands have begun. Only the strict notation counts them.
    pub operands: u32,
    /// The bare test that ends the latest kind, if one does.
    pub final_test: Option<Span>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, limits: &'a Limits, is_given: IsGiven<'a>) -> Self {
        let cursor = Cursor::over(text, 0..text.len(), limits.strict);
        Self {
            cursor,
            limits,
            is_given,
            head: Head::default(),
            body: cursor.rest_span(),
            free_names: Vec::new(),
            fault: None,
            depth: 0,
            negations: 0,
            operands: 0,
            final_test: None,
        }
    }

    pub fn into_syntax(self, body: Expr) -> Syntax {
        let Self { head, body: span, free_names, fault, .. } = self;
        Syntax { head, body, span, free_names, fault }
    }

    /// Reads a whole roll, and gives its body.
    pub fn roll(&mut self) -> Expr {
        if let Err(fault) = self.read_wrapping() {
            return self.fail(Vec::new(), fault);
        }
        if self.limits.strict {
            return self.strict_body();
        }
        let body = self.lets_and_body();
        self.finish(body)
    }

    /// Notes a fault, and reads no further.
    pub fn stop(&mut self, fault: &NotationError) {
        self.fault.get_or_insert_with(|| fault.clone());
        self.cursor = self.cursor.moved_to(self.cursor.end());
    }

    /// Stops at a fault. `read` has the finished parts of what was being read.
    #[cold]
    pub fn fail(&mut self, read: Vec<Expr>, fault: NotationError) -> Expr {
        self.stop(&fault);
        Shape::Fault(read, fault).at(self.cursor.rest_span())
    }

    /// Refuses anything that is left after a value.
    pub fn finish(&mut self, value: Expr) -> Expr {
        let rest = self.cursor.past_spaces();
        let (problem, reason) = match rest.symbol() {
            END => return value,
            b')' | b'}' | b']' => (Problem::Math, "this closes a bracket that is not open"),
            b',' => (Problem::Math, "a comma belongs inside a function or a group"),
            _ => (Problem::Shape, "expected an operator, a modifier or the end"),
        };
        self.fail(vec![value], problem.at(rest.rest_span(), reason))
    }

    /// Reads inside a bracket that has just been opened. The limit keeps the recursion shallow.
    pub fn nested(&mut self, opener: Span, read: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let depth = self.depth + 1;
        if let Err(fault) = self.limits.admit(Limit::Depth, depth.into(), Problem::Math, opener) {
            return self.fail(Vec::new(), fault);
        }
        self.depth = depth;
        let inside = read(self);
        self.depth -= 1;
        inside
    }

    /// Takes the bracket that closes `opener`. If it is missing, the result is that fault.
    pub fn close(&mut self, closer: u8, opener: Span) -> Option<NotationError> {
        if self.cursor.attempt(|ahead| ahead.take_adjacent(closer).then_some(())).is_some() {
            return None;
        }
        let reason =
            if closer == b')' { "a closing ) is missing" } else { "a closing } is missing" };
        Some(Problem::Math.at(self.rest_or(opener), reason))
    }

    /// What is left, or `otherwise` if not even a space is.
    pub fn rest_or(&self, otherwise: Span) -> Span {
        if self.cursor.symbol() == END { otherwise } else { self.cursor.rest_span() }
    }
}
