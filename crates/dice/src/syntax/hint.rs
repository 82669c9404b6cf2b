//! Advice for a refusal, where the intent is plain. A guess here is never thrown: it is only shown,
//! and only if it reads.

mod modifiers;
mod rules;
mod words;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::iter::successors;

use super::Syntax;
use super::cursor::{Cursor, END, SPACE};
use super::group::as_member;
use super::lookahead::{opens_kind, opens_operand};
use crate::error::{NotationError, Problem, can_quote};
use crate::limits::Limits;
use crate::text::trim;

/// Advice, and the texts that it would suggest. With none, the advice stands by itself.
struct Hint(&'static str, Vec<String>);

/// Gives a refusal of `text`, whose syntax is given, the first hint that fits. `is_read` says which
/// texts may be suggested.
pub(crate) fn add(
    error: NotationError,
    text: &str,
    syntax: &Syntax,
    limits: &Limits,
    is_read: &dyn Fn(&str) -> bool,
) -> NotationError {
    let can_suggest = |text: &String| can_quote(text) && is_read(text);
    if error.hint().is_some() {
        return error.with_suggestions(|meanings| meanings.retain(can_suggest));
    }
    let site = Site {
        text,
        syntax,
        limits,
        body: Cursor::over(text, syntax.span.range(), limits.strict).past_spaces(),
        part: Cursor::over(text, error.span().start..text.len(), limits.strict),
        part_end: error.span().end,
    };
    let rules = [
        Site::as_test_of_chains,
        Site::as_group,
        Site::by_problem,
        Site::as_comparison,
        Site::as_added,
        Site::as_condition,
        Site::by_next_symbol,
        Site::as_foreign_modifiers,
        Site::by_other_spelling,
        Site::about_foreign_modifiers,
        Site::as_label,
        Site::as_joined,
        Site::about_rules,
    ];
    for Hint(advice, mut suggestions) in
        rules.into_iter().filter_map(|rule| rule(&site, error.kind()))
    {
        let stands_alone = suggestions.is_empty();
        suggestions.retain(can_suggest);
        if stands_alone || !suggestions.is_empty() {
            return error.with_hint(advice, suggestions);
        }
    }
    error
}

/// The text around a refusal.
struct Site<'a> {
    text: &'a str,
    syntax: &'a Syntax,
    limits: &'a Limits,
    body: Cursor<'a>,
    part: Cursor<'a>,
    part_end: usize,
}

fn advise(advice: &'static str) -> Option<Hint> {
    Some(Hint(advice, Vec::new()))
}

fn suggest<const N: usize>(advice: &'static str, suggestions: [String; N]) -> Option<Hint> {
    Some(Hint(advice, suggestions.into()))
}

impl<'a> Site<'a> {
    /// The text with `start..end` replaced.
    fn edit(&self, start: usize, end: usize, replacement: &str) -> String {
        trim(&[&self.text[..start], replacement, &self.text[end..]].concat()).to_string()
    }

    fn replace(&self, character: Cursor, replacement: &str) -> String {
        self.edit(character.at(), character.next().at(), replacement)
    }

    fn insert(&self, at: usize, insertion: &str) -> String {
        self.edit(at, at, insertion)
    }

    /// The places before `place`, nearest first.
    fn before(place: Cursor<'a>) -> impl Iterator<Item = Cursor<'a>> {
        successors(place.previous(), Cursor::previous)
    }

    /// The places from `place` to the end.
    fn onward(place: Cursor<'a>) -> impl Iterator<Item = Cursor<'a>> {
        successors(Some(place), |place| Some(place.next()))
            .take_while(|place| place.symbol() != END)
    }

    fn last_symbol_before(place: Cursor<'a>) -> Option<Cursor<'a>> {
        Self::before(place).find(|place| place.symbol() != SPACE)
    }

    fn rounded_down(&self, body: &str) -> String {
        let start = self.body.at();
        self.edit(start, start + trim(self.body.rest()).len(), &format!("floor({})", trim(body)))
    }

    fn by_problem(&self, problem: Problem) -> Option<Hint> {
        let (start, end) = (self.part.at(), self.part_end);
        let mut part = self.part;
        match problem {
            Problem::Fraction => suggest("to round down", [self.rounded_down(self.body.rest())]),
            Problem::Sides if part.take("d") && part.take("00") => {
                suggest("percentile dice are d%", [self.edit(start, end, "d%")])
            }
            Problem::Explode if part.take("!") => {
                suggest("to keep whole chains, ranked by their sums", [self.insert(start, "!")])
            }
            Problem::Successes if part.symbol().is_ascii_lowercase() && part.symbol() != b'f' => {
                suggest(
                    "to keep or drop one die and then count",
                    [self.insert(part.next().at(), "1")],
                )
            }
            Problem::Successes => {
                let d = Self::before(self.part).find(|place| place.symbol() == b'd')?;
                let explosion = Self::onward(d).find(|place| place.symbol() == b'!')?;
                suggest("to test the sum of each chain", [self.insert(explosion.at(), "!")])
            }
            Problem::Reroll if part.take("r") => {
                suggest("to reroll just once", [self.insert(part.at(), "o")])
            }
            Problem::Math => {
                let end = self.body.at() + trim(self.body.rest()).len();
                suggest("close the bracket", [self.insert(end, ")")])
            }
            _ => None,
        }
    }

    fn by_next_symbol(&self, problem: Problem) -> Option<Hint> {
        if !matches!(problem, Problem::Shape | Problem::Math) {
            return None;
        }
        let previous = Self::last_symbol_before(self.part).map(|place| place.symbol());
        let mut part = self.part;
        match (previous?, self.part.symbol()) {
            (b'/', b'/') => {
                let offset = self.part.at().checked_sub(self.body.at())?;
                let (before, after) = (self.body.rest().get(..offset)?, self.part.next().at());
                let body = [before, self.body.rest().get(after - self.body.at()..)?].concat();
                suggest("to divide and round down", [self.rounded_down(&body)])
            }
            (b'!' | b'p', b'0'..=b'9') => suggest(
                "say which faces explode",
                [self.insert(self.part.at(), "="), self.insert(self.part.at(), ">=")],
            ),
            (b'x', _) if part.comparison().is_some() => {
                let x = Self::last_symbol_before(self.part)?;
                suggest("x multiplies here, and dice explode with !", [self.replace(x, "!")])
            }
            (_, b',' | b';') if opens_operand(self.part.next()) => {
                advise("give one roll at a time")
            }
            (b'=', b'<' | b'>' | b'=') => {
                let equals = Self::last_symbol_before(self.part)?;
                self.respell_comparison(equals)
            }
            (_, b'=') if matches!(part.next().symbol(), b'<' | b'>' | b'=') => {
                self.respell_comparison(part)
            }
            _ => None,
        }
    }

    /// `=<`, `=>` or `==`, which opens at `equals`.
    fn respell_comparison(&self, equals: Cursor) -> Option<Hint> {
        let operator = match equals.next().symbol() {
            b'<' => "<=",
            b'>' => ">=",
            _ => "=",
        };
        let respelled = self.edit(equals.at(), equals.next().next().at(), operator);
        suggest("the tests are =, <>, <, <=, > and >=", [respelled])
    }

    /// The spellings of other rollers and other languages.
    fn by_other_spelling(&self, _: Problem) -> Option<Hint> {
        let (start, next) = (self.part.at(), self.part.next());
        let previous = Self::last_symbol_before(self.part);
        let last = Self::last_symbol_before(self.part.moved_to(self.part_end));
        let ends_word = !next.symbol().is_ascii_lowercase();
        let is_foreign_d = |place: Cursor| {
            place.rest().starts_with(['w', 'W', 't', 'T', 'к', 'К', 'д', 'Д'])
                && place.next().symbol().is_ascii_digit()
        };
        let mut after_count = self.part;
        after_count.number();
        // Whoever has written a d does not write another letter for it, nor a space before that.
        let has_dice = !self.syntax.kinds().is_empty();
        let is_apart =
            previous.is_some_and(|last| last.symbol().is_ascii_digit() && last.next().at() < start);
        if is_foreign_d(after_count) && !has_dice && !is_apart {
            return suggest("dice are written with a d", [self.replace(after_count, "d")]);
        }
        let (sign, letter) = match (previous, self.part.symbol()) {
            (_, b'-') => (Some(self.part), next),
            _ => (previous.filter(|place| place.symbol() == b'-'), self.part),
        };
        if let (Some(sign), end @ (b'l' | b'h')) = (sign, letter.symbol())
            && !letter.next().symbol().is_ascii_alphanumeric()
        {
            let drop = if end == b'l' { "dl1" } else { "dh1" };
            let start = Self::last_symbol_before(sign).map_or(sign.at(), |place| place.next().at());
            return suggest("to drop a die", [self.edit(start, letter.next().at(), drop)]);
        }
        match (previous.map(|place| place.symbol()), self.part.symbol()) {
            (Some(b'/'), b'/') if !Self::could_change_roll(next) => suggest(
                "a comment that opens like a number goes after a #",
                [self.edit(previous?.at(), next.at(), "#")],
            ),
            (before, b'r') if before == Some(b'r') || next.symbol() == b'r' => {
                suggest("r already rerolls until clear", [self.replace(self.part, "")])
            }
            (_, b'x' | b'e') if ends_word && !next.symbol().is_ascii_digit() => {
                suggest("dice explode with !", [self.edit(start, next.at(), "!")])
            }
            _ => {
                let x = last.filter(|place| place.symbol() == b'x' && place.next().is_blank())?;
                suggest("x multiplies here, and dice explode with !", [self.replace(x, "!")])
            }
        }
    }

    /// Other rollers write `(2d4,d8)k2` for a group, whose members may be totals or single dice.
    fn as_group(&self, problem: Problem) -> Option<Hint> {
        (problem == Problem::Math && self.part.symbol() == b',').then_some(())?;
        let opener = Self::before(self.part).find(|place| place.symbol() == b'(')?;
        let closer = Self::onward(self.part).find(|place| place.symbol() == b')')?;
        b"kd".contains(&closer.next().past_spaces().symbol()).then_some(())?;
        let typed = &self.text[opener.next().at()..closer.at()];
        let single = typed.split(',').map(as_member).collect::<Vec<_>>().join(",");
        let group = |members| self.edit(opener.at(), closer.next().at(), &format!("{{{members}}}"));
        let has_several = single.contains('#');
        let meanings = [group(typed)].into_iter().chain(has_several.then(|| group(&single)));
        Some(Hint("a group goes in braces, where n# makes each die a member", meanings.collect()))
    }

    /// Two operands with nothing between them.
    fn as_joined(&self, problem: Problem) -> Option<Hint> {
        let mut count = self.body;
        if problem == Problem::Shape && count.number().is_some() && count.symbol() == SPACE {
            let roll = count.past_spaces();
            return if roll.symbol() == b'(' {
                suggest(
                    "a stat block gives the average first; to throw the dice",
                    [self.edit(self.body.at(), roll.at(), "")],
                )
            } else {
                suggest("to throw a roll several times", [self.edit(count.at(), roll.at(), "#")])
            };
        }
        let (start, end) = (self.part.at(), Self::last_symbol_before(self.part)?.next().at());
        match self.part.symbol() {
            b'(' if end == start => suggest("to multiply", [self.insert(end, "*")]),
            b'd' if end < start => {
                let drop = self.edit(end, self.part.next().at(), "dl");
                suggest("say what is meant", [self.edit(end, start, "+"), drop])
            }
            _ if end < start && opens_kind(self.part) => {
                suggest("to add them", [self.edit(end, start, "+")])
            }
            _ => None,
        }
    }
}
