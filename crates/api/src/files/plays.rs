//! The tables of a book, the games of the shelf, and plays of either.

use std::collections::HashSet;

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Formula, Reply, Values};
use evenhand_tables::{Book, Cause, Game, Play, PlayedRoll, Step, Table, shelf};
use serde::{Deserialize, Serialize};

use crate::reading::values_by_name;
use crate::{Error, Indexes, PlainRoll, Reading, Result};

/// One table of a book, whether or not it could be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TableInfo {
    /// Its name, which no other table of the book has.
    pub name: String,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The first paragraph under its heading, as plain text. It is empty if there is none.
    pub about: String,
    /// Its own roll, if it has one.
    pub roll: Option<String>,
    /// How many rows it has.
    pub rows: usize,
    /// The values that it reads.
    pub values: Vec<TableValue>,
    /// What is wrong with it, if anything is.
    pub error: Option<TableFault>,
}

/// A value that a table reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TableValue {
    /// Its name, without the `@`.
    pub name: String,
    /// What it is unless it is given. With no default, it must be given.
    pub default: Option<i64>,
}

/// What is wrong with a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TableFault {
    /// The cause, without its place.
    pub message: String,
    /// The line at fault, from 1.
    pub line: Option<u64>,
}

impl TableInfo {
    /// Each table of a book, in the order written.
    pub fn all(book: &Book) -> Vec<Self> {
        book.tables().map(Self::of).collect()
    }

    fn of(table: Table<'_>) -> Self {
        let values = table.givens().into_iter();
        Self {
            name: table.name().into(),
            line: table.line(),
            about: table.about().into(),
            roll: table.roll(),
            rows: table.rows(),
            values: values.map(|it| TableValue { name: it.name, default: it.default }).collect(),
            error: table
                .error()
                .map(|error| TableFault { message: error.cause().to_string(), line: error.line() }),
        }
    }
}

/// One of the built-in games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GameInfo {
    /// Its name.
    pub name: String,
    /// A sentence on what it is.
    pub about: String,
    /// The values that can be given to it. Each has a default.
    pub values: Vec<TableValue>,
}

impl GameInfo {
    /// Each game of the shelf.
    pub fn all() -> Vec<Self> {
        let info = |game: &shelf::Shelved| {
            let TableInfo { about, values, .. } = TableInfo::of(game.book().first());
            Self { name: game.name().into(), about, values }
        };
        shelf::GAMES.iter().map(info).collect()
    }
}

/// Which table of a book is played, and how.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Playing {
    /// The table's name, in any letter case. The book's first table if left out.
    pub table: Option<String>,
    /// Values for the book's names. As JSON, each is a whole number or a text.
    #[serde(deserialize_with = "values_by_name")]
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, crate::reading::Given>")
    )]
    pub values: Values,
    /// A roll to throw in place of the table's own, or a number to look up.
    pub roll: Option<String>,
}

impl Playing {
    /// The table, ready to be played. A value that nothing uses is refused, since a misspelt one
    /// would leave its default in force.
    pub fn game(&self, book: &Book) -> Result<Game> {
        let table = self.table.as_deref().map_or(Ok(book.first()), |name| book.table(name))?;
        let game = table.game_with(&self.values, self.roll.as_deref())?;
        let mut unused = Vec::from_iter(self.values.iter().map(|(name, _)| name));
        unused.retain(|name| !book.uses(name));
        if !unused.is_empty() {
            let texts = self.values.iter().map(|(_, text)| text).chain(self.roll.as_deref());
            let formulas = Vec::from_iter(texts.flat_map(str::parse::<Formula>));
            let named = HashSet::<_>::from_iter(formulas.iter().flat_map(Formula::names));
            unused.retain(|name| !named.contains(name));
        }
        match unused.first() {
            Some(&name) => {
                Err(evenhand_tables::Error::from(Cause::UnusedValue(name.into())).into())
            }
            None => Ok(game),
        }
    }
}

/// What a play came to, and every roll that decided it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Play"))]
pub struct PlainPlay {
    /// The name of the table that was played.
    pub table: String,
    /// The result, as the book's own text. Escape it before it goes into any markup.
    pub text: String,
    /// The result and then a line for the dice of each table, for a terminal or a log.
    pub display: String,
    /// The same for a chat. The book's text stays text in it.
    pub markdown: String,
    /// Each table that was visited, in that order.
    pub steps: Vec<PlayStep>,
    /// Its rolls in the order thrown. They are all that it took from the stream.
    pub rolls: Vec<PlayRoll>,
}

/// One visit to a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayStep {
    /// The table's name.
    pub table: String,
    /// How many references it is inside. A go-to adds none.
    pub depth: u32,
    /// What its roll came to, if it has one.
    pub total: Option<i64>,
    /// The line of the row that was taken.
    pub line: u64,
}

/// An ordinary roll, with its place in a play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayRoll {
    /// The roll, with all that it used typed in as numbers.
    #[serde(flatten)]
    pub roll: PlainRoll,
    /// The place of its table among the play's steps, from 0.
    pub step: usize,
    /// The name that a `let` gave it, if one did.
    pub name: Option<String>,
}

impl PlainPlay {
    /// The play, whose Markdown keeps within `max_length`.
    pub fn of(play: &Play, max_length: usize) -> Self {
        let step = |step: &Step| PlayStep {
            table: step.table.to_string(),
            depth: step.depth,
            total: step.total,
            line: step.line,
        };
        let roll = |played: &PlayedRoll| PlayRoll {
            roll: (&played.roll).into(),
            step: played.step,
            name: played.name.as_deref().map(String::from),
        };
        Self {
            table: play.table().into(),
            text: play.text().into(),
            display: play.to_string(),
            markdown: play.markdown(max_length),
            steps: play.steps().iter().map(step).collect(),
            rolls: play.rolls().iter().map(roll).collect(),
        }
    }
}

impl Reading {
    /// Reads and throws a chat message, in which `[[…]]` may name a table of the `book`. The Markdown
    /// of a refusal keeps within `max_length`. A play may be refused after it has drawn.
    pub fn reply<R: Rng + ?Sized>(
        &self,
        text: &str,
        book: Option<&Book>,
        indexes: Indexes,
        max_length: usize,
        rng: &mut R,
    ) -> Result<Reply> {
        let Some(book) = book.filter(|_| !self.strict) else {
            return Ok(self.message_within(text, indexes, max_length)?.roll(rng));
        };
        let reply = book.message(text, &self.values, &self.limits).and_then(|it| it.roll(rng));
        reply.map_err(|error| match (error.cause(), error.table()) {
            // Only a fault in the message's own notation has a place in its text.
            (Cause::Notation(refusal), None) => {
                Error::notation_within(refusal, text, indexes, max_length)
            }
            _ => Error::table_within(&error, max_length),
        })
    }
}
