//! A formula, by recursive descent (Korokoro's dice behaviour, section 5).

use alloc::format;

use smallvec::SmallVec;

use super::cursor::{Cursor, END};
use super::kind::{end, opens_kind, read_kind_after};
use super::wrapping::bracketed_label;
use crate::check::{Draft, End};
use crate::error::{Checked, Span};
use crate::formula::{Binary, Unary};
use crate::{Limit, Limits, Problem};

const MOST_STRICT_OPERANDS: u32 = 60;

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    Extreme(Binary),
}

/// Where each argument starts in the draft.
type Arguments = SmallVec<[usize; 4]>;

#[inline]
pub(super) fn read(body: Cursor, draft: &mut Draft) -> Checked {
    let mut reader = Reader { cursor: body, draft, body: body.rest_span(), operands: 0, depth: 0 };
    reader.sum()?;
    let rest = reader.cursor.past_spaces();
    match rest.symbol() {
        END => Ok(()),
        b')' | b'}' | b']' => {
            Err(Problem::Math.at(rest.rest_span(), "this closes a bracket that is not open"))
        }
        b',' => {
            Err(Problem::Math.at(rest.rest_span(), "a comma belongs inside max, min or a group"))
        }
        _ => {
            Err(Problem::Shape.at(rest.rest_span(), "expected an operator, a modifier or the end"))
        }
    }
}

/// Whether what comes next could be the start of an operand, rather than a word.
pub(super) fn opens_operand(cursor: Cursor) -> bool {
    let mut ahead = cursor.past_spaces();
    let mut word = ahead;
    let is_word = word.take("df") && word.symbol().is_ascii_lowercase();
    matches!(ahead.symbol(), b'0'..=b'9' | b'(' | b'{' | b'+' | b'-' | b'.')
        || (opens_kind(ahead) && !is_word)
        || function(&mut ahead).is_some()
}

/// Takes the name of a function and its `(`.
fn function(cursor: &mut Cursor) -> Option<Function> {
    let unary = [Unary::Floor, Unary::Ceil, Unary::Round, Unary::Abs];
    let unary = unary.map(|function| (function.spelling(), Function::Unary(function)));
    let extremes = [Binary::Max, Binary::Min]
        .map(|function| (function.spelling(), Function::Extreme(function)));
    cursor.attempt(|ahead| {
        let (_, function) = unary.into_iter().chain(extremes).find(|(name, _)| ahead.take(name))?;
        ahead.take("(").then_some(function)
    })
}

struct Reader<'a, 'd, 'l> {
    cursor: Cursor<'a>,
    draft: &'d mut Draft<'l>,
    body: Span,
    operands: u32,
    depth: u64,
}

impl Reader<'_, '_, '_> {
    /// A sum of products. One loop reads both, so that an operand is read in one place, inlined.
    fn sum(&mut self) -> Checked {
        // The operators that wait for their right operand, each with where that operand starts.
        let (mut adding, mut multiplying) = (None, None);
        loop {
            self.signed()?;
            if let Some((operator, start)) = multiplying.take() {
                self.draft.push_binary(operator, start);
            }
            let mut next = self.cursor.past_spaces();
            if next.symbol() == b'[' && !next.is_strict() {
                self.label()?;
                next = self.cursor.past_spaces();
            }
            let start = self.draft.position();
            match next.symbol() {
                b'*' | b'x' => multiplying = Some((Binary::Multiply, start)),
                b'/' => multiplying = Some((Binary::Divide, start)),
                symbol => {
                    if let Some((operator, start)) = adding {
                        self.draft.push_binary(operator, start);
                    }
                    adding = match symbol {
                        b'+' => Some((Binary::Add, self.draft.position())),
                        b'-' => Some((Binary::Subtract, self.draft.position())),
                        _ => return Ok(()),
                    };
                }
            }
            self.cursor = next.next();
        }
    }

    /// A label covers the product so far.
    fn label(&mut self) -> Checked {
        if let Some((label, span)) = bracketed_label(&mut self.cursor, self.draft.limits)? {
            self.draft.push_label(label, span);
        }
        Ok(())
    }

    #[inline(always)]
    fn signed(&mut self) -> Checked {
        let mut negations = 0;
        loop {
            self.cursor = self.cursor.past_spaces();
            match self.cursor.symbol() {
                b'-' => negations += 1,
                b'+' if !self.cursor.is_strict() => {}
                _ => break,
            }
            self.cursor.advance();
        }
        self.operand()?;
        // A run that strict could keep in its tree must be written as strict writes it.
        if negations > 0 && !self.cursor.is_strict() && 2 * negations > Limits::STRICT.most_nodes()
        {
            negations %= 2;
        }
        (0..negations).for_each(|_| self.draft.push_unary(Unary::Negate));
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self) -> Checked {
        self.operands += 1;
        let is_few = self.operands <= MOST_STRICT_OPERANDS || !self.cursor.is_strict();
        Problem::Math.unless(is_few, self.body, "the formula is past the limit of 60 operands")?;
        let start = self.cursor;
        if self.cursor.take_adjacent(b'(') {
            return self.nested(start, |reader, opener| {
                reader.sum()?;
                reader.close(")", opener)
            });
        }
        let number = self.cursor.number();
        if read_kind_after(number, start.at(), &mut self.cursor, self.draft)? {
            return Ok(());
        }
        let Some(number) = number else { return self.call_or_group() };
        Problem::Shape.unless(
            self.cursor.symbol() != b'.',
            start.rest_span(),
            "numbers must be whole",
        )?;
        self.draft.push_number(number, self.cursor.span_from(start.at()))
    }

    #[inline(never)]
    fn call_or_group(&mut self) -> Checked {
        let start = self.cursor;
        if let Some(function) = function(&mut self.cursor) {
            return self.nested(start, |reader, opener| reader.call(function, opener));
        }
        if self.cursor.take_adjacent(b'{') {
            return self.nested(start, Self::group);
        }
        Err(match start.symbol() {
            END if start.moved_to(self.body.range().start).is_blank() => {
                Problem::Shape.at(self.body, "there are no dice to throw")
            }
            END => {
                Problem::Math.at(self.body, "the text ends where dice or a number should follow")
            }
            _ => Problem::Shape.at(start.rest_span(), "expected dice, a number or a bracket"),
        })
    }

    /// Reads one level deeper. The opener, from `start`, has been taken.
    #[inline(always)]
    fn nested(&mut self, start: Cursor, read: impl FnOnce(&mut Self, Span) -> Checked) -> Checked {
        let opener = self.cursor.span_from(start.at());
        self.depth += 1;
        self.draft.limits.admit(Limit::Depth, self.depth, Problem::Math, opener)?;
        read(self, opener)?;
        self.depth -= 1;
        Ok(())
    }

    /// What is left, or `otherwise` if not even a space is.
    fn rest_or(&self, otherwise: Span) -> Span {
        if self.cursor.symbol() == END { otherwise } else { self.cursor.rest_span() }
    }

    #[inline(always)]
    fn close(&mut self, closer: &str, opener: Span) -> Checked {
        if self.cursor.take(closer) {
            return Ok(());
        }
        Err(Problem::Math.at(self.rest_or(opener), format!("a closing {closer} is missing")))
    }

    fn arguments(&mut self, closer: &str, opener: Span) -> Checked<Arguments> {
        let mut starts = Arguments::new();
        loop {
            starts.push(self.draft.position());
            self.sum()?;
            if !self.cursor.take(",") {
                return self.close(closer, opener).map(|()| starts);
            }
        }
    }

    fn call(&mut self, function: Function, opener: Span) -> Checked {
        let arguments = self.arguments(")", opener)?;
        match function {
            Function::Unary(function) => {
                Problem::Math.unless(
                    arguments.len() == 1,
                    opener,
                    "this function takes one argument",
                )?;
                self.draft.push_unary(function);
                Ok(())
            }
            Function::Extreme(operator) => self.draft.push_extreme(operator, &arguments, opener),
        }
    }

    /// `{a,b}kh1` and its like, which are stored as `max` or `min`.
    fn group(&mut self, opener: Span) -> Checked {
        let members = self.arguments("}", opener)?;
        let closer =
            self.cursor.previous().map_or(opener, |closer| self.cursor.span_from(closer.at()));
        let (rest, start) = (self.rest_or(closer), self.cursor.at());
        let keeps = self.cursor.take("k");
        Problem::Math.unless(
            keeps || self.cursor.take("d"),
            rest,
            "a group needs kh1 or kl1 after it",
        )?;
        let is_max = end(&mut self.cursor).is_none_or(|end| (end == End::Highest) == keeps);
        let number = self.cursor.number().unwrap_or(1);
        self.draft.push_extreme(if is_max { Binary::Max } else { Binary::Min }, &members, rest)?;
        let keeps_one = number == if keeps { 1 } else { members.len() as u64 - 1 };
        Problem::Math.unless(
            keeps_one,
            self.cursor.span_from(start),
            "a group keeps exactly one of its members",
        )
    }
}
