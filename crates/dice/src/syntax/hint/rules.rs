//! Advice for tests that were meant for a total, and for numbers where a condition is needed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Hint, Site, advise, suggest};
use crate::error::{Problem, Span};
use crate::syntax::cursor::Cursor;
use crate::syntax::lookahead::die_after;
use crate::syntax::parser::Parser;
use crate::syntax::typed_kind::final_test;
use crate::text::trim;

const TO_COMPARE: &str = "a test counts the dice that meet it, one by one; to compare the total";

impl<'a> Site<'a> {
    /// The text with brackets around the sum that ends at `test`.
    fn bracketed_before(&self, test: Cursor<'a>) -> Option<String> {
        let end = Self::last_symbol_before(test)?.next().at();
        let follows_opener = |place: &Cursor| {
            let mut word = *place;
            (matches!(place.symbol(), b'(' | b'{' | b',' | b';' | b'=')
                && word.take_adjacent(place.symbol())
                || word.take_word("and")
                || word.take_word("or"))
            .then(|| word.past_spaces().at())
        };
        let is_sum = |&start: &usize| {
            let mut parser = Parser::new(&self.text[start..end], self.limits, &|_| false);
            parser.sum();
            parser.fault.is_none() && parser.cursor.is_blank()
        };
        let later_starts = Self::onward(self.body).filter_map(|place| follows_opener(&place));
        let start = [self.body.at()]
            .into_iter()
            .chain(later_starts)
            .filter(|&start| start < end)
            .find(is_sum)?;
        Some(self.edit(start, end, &format!("({})", &self.text[start..end])))
    }

    pub(super) fn as_comparison(&self, problem: Problem) -> Option<Hint> {
        let mut test = self.part;
        match problem {
            // `3d6!=7` is a comparison in other languages, and `3d6!>=12` one of exploding dice.
            Problem::Explode if test.take("!") && test.symbol() == b'=' => test = self.part,
            Problem::Explode => _ = test.take("p"),
            Problem::Successes | Problem::Shape | Problem::Custom => {}
            _ => return None,
        }
        { test }.any_comparison()?;
        suggest(TO_COMPARE, [self.bracketed_before(test)?])
    }

    /// The test of `5d6!!>=7` says which faces explode, where other rollers count successes by it.
    pub(super) fn as_test_of_chains(&self, problem: Problem) -> Option<Hint> {
        let mut test = self.part;
        (problem == Problem::Explode && test.take("!!")).then(|| test.take_adjacent(b'p'))?;
        let (start, middle) = (self.part.at(), test.at());
        let moved =
            [trim(self.text.get(middle..self.part_end)?), &self.text[start..middle]].concat();
        { test }.comparison()?;
        suggest(
            "to count successes, put the test before the explosion",
            [self.edit(start, self.part_end, &moved)],
        )
    }

    pub(super) fn as_condition(&self, problem: Problem) -> Option<Hint> {
        let (start, end) = (self.part.at(), self.part_end);
        (problem == Problem::Condition && { self.part }.any_comparison().is_none()).then_some(())?;
        let tests =
            self.syntax.kinds().into_iter().filter_map(|(kind, _)| final_test(&kind.modifiers));
        let test = tests.map(Span::range).find(|test| test.end == end);
        let mut suggestions = Vec::new();
        if let Some(test) = test {
            suggestions.extend(self.bracketed_before(self.part.moved_to(test.start)));
        }
        suggestions.push(self.edit(start, end, &format!("({})>0", &self.text[start..end])));
        Some(Hint("compare it with a number", suggestions))
    }

    /// The `and` of `2d6 and 1d8` was meant to add.
    pub(super) fn as_added(&self, problem: Problem) -> Option<Hint> {
        let mut after = self.part.moved_to(self.part_end);
        (problem == Problem::Condition && after.take_word("and")).then_some(())?;
        suggest("to add them", [self.edit(self.part_end, after.past_spaces().at(), "+")])
    }

    /// Advice with no suggestion, for when none of those above can be read.
    pub(super) fn about_rules(&self, problem: Problem) -> Option<Hint> {
        let is_test = { self.part }.any_comparison().is_some();
        let follows_call =
            Self::last_symbol_before(self.part).is_some_and(|last| last.symbol() == b')');
        match problem {
            Problem::Successes if is_test => advise(
                "a test counts the dice that meet it, one by one; it does not compare the total",
            ),
            Problem::Condition if is_test => {
                advise("to test one roll twice, name it, as in let @d = 1d20; @d>=5 and @d<=15")
            }
            Problem::Condition => advise("a condition compares two totals, as in (2d6)>=7"),
            Problem::Shape if follows_call && die_after(self.part).is_some() => advise(
                "a count that is worked out goes in brackets of its own, as in (floor(7/2))d6",
            ),
            _ => None,
        }
    }
}
