//! A chat message in which `[[…]]` may also name a table (`docs/notation.md`, "Messages").

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Limits, Message, Reply, Values, Worked};

use crate::book::{Book, Table};
use crate::error::{Cause, Result};
use crate::game::Game;
use crate::play::Spent;
use crate::read::{could_be_formula, entry};
use crate::table::Reference;

/// A chat message with the tables that it names, ready to be thrown.
///
/// ```
/// use evenhand_dice::{Limits, Sfc32, Values};
///
/// let book = evenhand_tables::Book::from_list("[[2d6]] rats\nA bat", "Cave")?;
/// let message = book.message("[[Cave]], [[1d20]] feet off", &Values::new(), &Limits::EVERYDAY)?;
/// let reply = message.roll(&mut Sfc32::from_text("table"))?;
/// assert!(reply.to_string().starts_with("3 rats, "));
/// assert_eq!(reply.rolls().count(), 3);
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookMessage {
    message: Message,
    games: Vec<Game>,
}

impl Book {
    /// Reads a chat message, in which `[[Treasure]]` or `[[Duel: wounds = 2]]` plays that table. All
    /// else is read as [`Message`] reads it. A table counts as one roll toward `limits`, and its own
    /// dice are within the everyday ones.
    ///
    /// # Errors
    ///
    /// The message is refused, which is a [`Cause::Notation`] or a [`Cause::UnknownName`], or a
    /// table that it names is. Only the second names a [table](crate::Error::table).
    pub fn message(&self, text: &str, values: &Values, limits: &Limits) -> Result<BookMessage> {
        let (mut references, mut stranger) = (Vec::new(), None);
        let message = Message::parse_with_blanks(text, values, limits, &mut |inside| {
            let reference = entry::reference(inside.trim(), &self.0.index).transpose();
            let name = inside.rsplit_once(':').map_or(inside, |(name, _)| name).trim();
            let is_name = name.starts_with(char::is_alphabetic) && !could_be_formula(inside);
            stranger = (is_name && reference.is_none()).then(|| name.to_owned());
            reference.map(|it| references.push(it.map_err(|error| error.in_table(name)))).is_some()
        });
        // Reading stops at the first refusal. Words with no dice were meant as a table's name.
        let message = message.map_err(|error| {
            stranger.and_then(|name| self.table(&name).err()).unwrap_or_else(|| error.into())
        })?;
        let games = references.into_iter().map(|reference| {
            let reference = reference?;
            let name = &self.0.tables[reference.table].name;
            self.game_of(&reference, values).map_err(|error| error.in_table(name))
        });
        Ok(BookMessage { message, games: games.collect::<Result<_>>()? })
    }

    fn game_of(&self, reference: &Reference, given: &Values) -> Result<Game> {
        let (table, mut values) = (Table { book: self, place: reference.table }, given.clone());
        self.body(reference.table)?;
        for (name, formula) in &reference.values {
            if !self.uses(name) {
                return Err(Cause::UnusedValue(name.clone()).into());
            }
            match formula.work_out(given)? {
                Worked::Value(value) => values.insert(name, value.total()),
                Worked::Dice(_) => return Err(Cause::Dice(formula.to_string()).into()),
            }
        }
        table.game_with(&values, None)
    }
}

impl BookMessage {
    /// Its ordinary rolls. Each of its [blanks](Message::blanks) is a table.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The tables that it names, from left to right.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// Throws its rolls and plays its tables, from left to right. Each play is one of the reply's
    /// [inserts](Reply::inserts).
    ///
    /// # Errors
    ///
    /// A [play](Game::play) is refused. The plays of one message share the limits of one play.
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Reply> {
        let mut spent = Spent::default();
        self.message.roll_and_fill(rng, |blank, rng| {
            Ok(self.games[blank].play_after(&mut spent, rng)?.to_insert())
        })
    }
}
