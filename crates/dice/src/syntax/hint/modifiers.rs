//! The modifiers of other rollers, in our spelling.

use alloc::format;
use alloc::string::String;

use super::{Hint, Site, advise, suggest};
use crate::error::Problem;
use crate::syntax::cursor::{Cursor, SPACE};
use crate::syntax::{Size, TypedDie};

/// Each takes a number. `t` is Dice Maiden's target, which becomes a bare test.
const FOREIGN: [&str; 5] = ["t", "e", "ie", "mi", "ma"];

/// Takes a foreign modifier, after any spaces.
fn take_foreign(cursor: &mut Cursor) -> Option<(&'static str, i64)> {
    FOREIGN.into_iter().find_map(|name| {
        cursor.attempt(|ahead| {
            (ahead.take(name) && ahead.symbol().is_ascii_digit())
                .then(|| ahead.number().map(|n| (name, n)))?
        })
    })
}

impl Site<'_> {
    pub(super) fn as_foreign_modifiers(&self, _: Problem) -> Option<Hint> {
        let (dice, kind) = self.syntax.kinds().into_iter().max_by_key(|kind| kind.1.range().end)?;
        let (die, die_span) = (&dice.die, dice.die_span.range());
        let mut cursor = self.body.moved_to(kind.range().end);
        (cursor.past_spaces().at() == self.part.at()).then_some(())?;

        // Some rollers explode on that face alone, and others on any from there up.
        let (mut target, mut narrow, mut wide) = (String::new(), String::new(), String::new());
        while let Some((name, n)) = take_foreign(&mut cursor) {
            let is_highest = matches!(die, TypedDie::Numbered(Size::Number(sides)) if *sides == n);
            let [first, second] = match name {
                "t" => {
                    target += &format!(">={n}");
                    continue;
                }
                "e" if is_highest => ["!="; 2],
                "e" => ["!=", "!>="],
                "ie" => ["!>="; 2],
                "mi" => ["min"; 2],
                _ => ["max"; 2],
            };
            narrow += &format!("{first}{n}");
            wide += &format!("{second}{n}");
        }
        (cursor.at() > self.part.at()).then_some(())?;
        // The test goes first, where it cannot be taken for an explosion's.
        let ours = &self.text[die_span.end..kind.range().end];
        let [narrow, wide] = [narrow, wide]
            .map(|rest| self.edit(die_span.end, cursor.at(), &[&target, ours, &rest].concat()));
        const ADVICE: &str = "this modifier is spelled differently here";
        if narrow == wide { suggest(ADVICE, [narrow]) } else { suggest(ADVICE, [narrow, wide]) }
    }

    /// A foreign modifier that cannot be translated must not be offered as a label.
    pub(super) fn about_foreign_modifiers(&self, _: Problem) -> Option<Hint> {
        let mut after = self.part;
        take_foreign(&mut after).filter(|_| after.is_blank() || after.symbol() == SPACE)?;
        advise("a modifier goes straight after its dice, as in 8d10>=6, 4d6!>=5 or 4d6min2")
    }
}
