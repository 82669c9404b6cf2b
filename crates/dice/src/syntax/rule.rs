//! Names, `let`, comparisons, `and` and `or` (`docs/rules.md`).

use super::cursor::{AT_LEAST, AT_MOST, OTHER_THAN};
use super::lookahead::{is_in_name, opens_name, opens_operand};
use super::parser::Parser;
use super::{Item, LongItem, Modifier};
use crate::error::{Checked, Problem, Span};
use crate::tree::Binary;

const NO_CHAINS: &str = "comparisons do not chain; join them with and, or use brackets";

impl<'a> Parser<'a> {
    /// The `let`s that open a body.
    #[inline(never)]
    pub(super) fn bindings(&mut self) -> Checked {
        while self.cursor.take_word("let") {
            let start = self.cursor.past_spaces();
            let expect = |holds, at: Span| {
                Problem::Shape.unless(holds, at, "a let is written as let @name = value; roll")
            };
            expect(opens_name(start), start.rest_span())?;
            let name = start.next().rest().split(|c| !is_in_name(c)).next().unwrap_or_default();
            self.cursor = start.moved_to(start.next().at() + name.len());
            let span = self.cursor.span_from(start.at());
            expect(self.cursor.take("="), self.cursor.rest_span())?;
            self.value()?;
            expect(self.cursor.take(";"), self.rest_or(span))?;
            self.syntax.push_long(LongItem::Let(name.into()), span);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn name_as_operand(&mut self) {
        let (name, span) = self.name();
        self.syntax.push_long(LongItem::Name { name: name.into(), depth: self.depth }, span);
    }

    /// Takes the `@` here and its name.
    #[inline(never)]
    pub(super) fn name(&mut self) -> (&'a str, Span) {
        let first = self.cursor.next();
        let rest = first.rest();
        let run = rest.split(|c| !is_in_name(c) && c != '-').next().unwrap_or_default();
        let run = run.split("--").next().unwrap_or_default().trim_end_matches('-');
        let mut ends = run.match_indices('-').map(|(end, _)| end).chain([run.len()]);
        let is_bound = |name: &str| {
            self.syntax
                .long_items
                .iter()
                .any(|item| matches!(item, LongItem::Let(bound) if bound == name))
        };
        let is_known = |&end: &usize| (self.is_given)(&run[..end]) || is_bound(&run[..end]);
        // The longest name with a value wins. Failing any, the name runs on until a subtraction.
        let subtracts = |&end: &usize| opens_operand(first.over_piece(&rest[end..]).next());
        let end =
            ends.clone().rfind(is_known).or_else(|| ends.find(subtracts)).unwrap_or(run.len());
        let (name, span) = (&run[..end], Span::new(self.cursor.at(), first.at() + end));
        if !is_bound(name) {
            self.syntax.free_names.push(span);
        }
        self.cursor = first.moved_to(first.at() + end);
        (name, span)
    }

    /// A sum, and any comparisons, `and` and `or` that follow it.
    #[inline(always)]
    pub(super) fn value(&mut self) -> Checked {
        let start = self.cursor.at();
        self.sum()?;
        let could_go_on = matches!(
            self.cursor.past_spaces().symbol(),
            b'<' | b'=' | b'>' | b'!' | b'a' | b'o' | AT_MOST | AT_LEAST | OTHER_THAN
        );
        if could_go_on && !self.cursor.is_strict() { self.either(start) } else { Ok(()) }
    }

    // Each of these goes on from a first sum, which starts at `start` and has been read.

    #[inline(never)]
    fn either(&mut self, start: usize) -> Checked {
        self.joined(Binary::Or, start, Self::both)
    }

    fn both(&mut self, start: usize) -> Checked {
        self.joined(Binary::And, start, |parser, _| parser.comparison())
    }

    fn joined(
        &mut self,
        operator: Binary,
        start: usize,
        finish_operand: fn(&mut Self, usize) -> Checked,
    ) -> Checked {
        finish_operand(self, start)?;
        loop {
            let left = self.cursor.span_from(start);
            if !self.cursor.take_word(operator.spelling()) {
                return Ok(());
            }
            self.push(Item::Condition, left);
            let right = self.cursor.at();
            self.sum()?;
            finish_operand(self, right)?;
            self.push(Item::Condition, self.cursor.span_from(right));
            self.push(Item::Binary(operator), self.syntax.body);
        }
    }

    fn comparison(&mut self) -> Checked {
        let Some(comparison) = self.cursor.any_comparison() else { return Ok(()) };
        self.sum()?;
        let last_modifier =
            self.syntax.items.iter().rfind(|(item, _)| matches!(item, Item::Modifier(_)));
        if let Some(&(Item::Modifier(Modifier::Success(_)), test)) = last_modifier {
            Problem::Condition.unless(test.range().end < self.cursor.at(), test, NO_CHAINS)?;
        }
        let chains = { self.cursor }.any_comparison().is_some();
        Problem::Condition.unless(!chains, self.cursor.rest_span(), NO_CHAINS)?;
        self.push(Item::Binary(Binary::Compare(comparison)), self.syntax.body);
        Ok(())
    }
}
