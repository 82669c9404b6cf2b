//! A play as text: its result, and then the dice that decided it.

use std::fmt;

use evenhand_dice::{Insert, printable};

use super::{Play, PlayedRoll, result};

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))?;
        if f.alternate() {
            let table = |played: &PlayedRoll| printable(&self.steps[played.step].table);
            return self
                .rolls
                .iter()
                .try_for_each(|it| write!(f, "\n  {}: {}", table(it), it.roll));
        }
        self.workings().try_for_each(|line| write!(f, "\n  {}", printable(&line)))
    }
}

impl Play {
    /// The play as Markdown for a chat service, in at most `length` UTF-16 units: its text in bold,
    /// and its [workings](Self::workings) below. To fit, those are left out before the text is cut.
    /// Nothing from the book can make markup, a link or a mention.
    pub fn markdown(&self, length: usize) -> String {
        self.to_insert().markdown(length)
    }

    pub(crate) fn to_insert(&self) -> Insert {
        let rolls = self.rolls.iter().map(|played| played.roll.clone()).collect();
        Insert { text: self.text.clone(), workings: self.workings().collect(), rolls }
    }

    /// A line for the dice of each table, such as `Duel: mine = 7 [3 4], theirs = 5 [1 4]`. Like
    /// [`text`](Self::text), it has the book's own characters.
    pub fn workings(&self) -> impl Iterator<Item = String> {
        self.rolls.chunk_by(|a, b| a.step == b.step).filter_map(|rolls| {
            let thrown = rolls.iter().filter(|played| played.roll.faces().len() > 0);
            let thrown = Vec::from_iter(thrown.map(described));
            (!thrown.is_empty())
                .then(|| format!("{}: {}", self.steps[rolls[0].step].table, thrown.join(", ")))
        })
    }
}

fn described(PlayedRoll { name, roll, .. }: &PlayedRoll) -> String {
    let name =
        name.as_ref().map_or_else(|| roll.dice().one_throw().to_string(), ToString::to_string);
    let (result, throws) = (result(roll), roll.throws_text().to_string());
    if roll.dice().is_words_only() || throws == result {
        return format!("{name} = {result}");
    }
    format!("{name} = {result} [{throws}]")
}
