//! One play of a table, and its record.

mod text;

use std::sync::Arc;

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Roll, Side, Thrown, Worked};

use crate::error::{Cause, Error, Result};
use crate::game::{Game, State};
use crate::scope::Scope;
use crate::table::{Piece, ROLL, work};

const MOST_TABLES: usize = 10_000;
const MOST_DEPTH: u32 = 100;
const MOST_BYTES: usize = 1 << 20;
/// Each throw counts as one, and so does a formula of a few terms.
const MOST_WORK: u64 = 2_000_000;

/// What a play came to, and every roll that decided it.
///
/// It displays as its text, and then a line for the dice of each table. `{:#}` gives each roll with
/// its formula instead. Neither has a control character from the book.
///
/// ```
/// let book = evenhand_tables::Book::from_list("[[2d6]] rats\nA bat", "Cave")?;
/// let play = book.first().game()?.play(&mut evenhand_dice::Sfc32::from_text("table"))?;
/// assert_eq!(play.to_string(), "3 rats\n  Cave: 1d2 = 1, 2d6 = 3 [2 1]");
/// assert_eq!(format!("{play:#}"), "3 rats\n  Cave: 1d2: 1  [1]\n  Cave: 2d6: 3  [2 1]");
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    text: String,
    steps: Vec<Step>,
    rolls: Vec<PlayedRoll>,
}

/// One visit to a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The table's name.
    pub table: Arc<str>,
    /// How many references it is inside. A go-to adds none.
    pub depth: u32,
    /// What its roll came to, if it has one.
    pub total: Option<i64>,
    /// The line of the row that was taken.
    pub line: u64,
}

/// One roll of a play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedRoll {
    /// The place of its table among the [steps](Play::steps).
    pub step: usize,
    /// The name that a `let` gave it. The table's own roll and those of an entry have none.
    pub name: Option<Arc<str>>,
    /// The roll, with all that it used typed in as numbers.
    pub roll: Roll,
}

impl Play {
    /// The name of the table that was played.
    pub fn table(&self) -> &str {
        &self.steps[0].table
    }

    /// The result, as the book's own text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each table that was visited, in that order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Its rolls in the order thrown. They are all that it took from the stream.
    pub fn rolls(&self) -> &[PlayedRoll] {
        &self.rolls
    }
}

impl Game {
    /// Plays the table once.
    ///
    /// # Errors
    ///
    /// The play reaches a gap, a table that could not be read or a value that is not given, or it
    /// passes a limit. The dice thrown until then have been taken from the stream.
    pub fn play<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Play> {
        self.play_after(&mut Spent::default(), rng)
    }

    /// Plays within what earlier plays have left of the limits.
    pub(crate) fn play_after<R: Rng + ?Sized>(
        &self,
        spent: &mut Spent,
        rng: &mut R,
    ) -> Result<Play> {
        let play = Play { text: String::new(), steps: Vec::new(), rolls: Vec::new() };
        let mut player = Player { game: self, throw: &mut |dice| dice.roll(rng), play, spent };
        player.play(self.start(), 0).map_err(|error| error.in_table(self.table().name()))?;
        Ok(player.play)
    }
}

/// How much of each limit has been used.
#[derive(Default)]
pub(crate) struct Spent {
    tables: usize,
    bytes: usize,
    work: u64,
}

struct Player<'a> {
    game: &'a Game,
    throw: &'a mut dyn FnMut(&Dice) -> Roll,
    play: Play,
    spent: &'a mut Spent,
}

impl<'a> Player<'a> {
    /// Adds the text of a table, after following its go-tos.
    fn play(&mut self, mut state: State<'a>, depth: u32) -> Result<()> {
        admit(depth <= MOST_DEPTH, "100 references inside one another")?;
        loop {
            self.spent.tables += 1;
            admit(self.spent.tables <= MOST_TABLES, "10000 tables in a play")?;
            let (visit, step) = (self.game.visit(&state)?, self.play.steps.len());
            self.charge(
                work(visit.lets.iter().map(|it| &it.formula)) + state.carried.len() as u64,
            )?;
            let mut results = Vec::with_capacity(visit.lets.len());
            for bound in visit.lets {
                let scope = Scope { visit, carried: &state.carried, results: &results };
                let name = (&*bound.name != ROLL).then(|| bound.name.clone());
                let result = match scope.work_out(&bound.formula, bound.line)? {
                    Worked::Value(value) => value,
                    Worked::Dice(dice) => {
                        let is_asked = visit.is_asked(&bound.name);
                        let roll = self.roll(&dice, step, name)?;
                        if is_asked { Thrown::of(roll) } else { Thrown::total_of(roll) }
                    }
                };
                results.push(Some(result));
            }

            let scope = Scope { visit, carried: &state.carried, results: &results };
            let row = scope.row()?;
            self.charge(visit.body.work_of_row(row))?;
            let line = visit.body.rules.keys.lines[row];
            self.play.steps.push(Step {
                table: visit.name.clone(),
                depth,
                total: scope.roll(),
                line,
            });
            state = match &visit.body.entries[row][..] {
                [Piece::Reference(go_to, _)] => scope.follow(go_to, line)?,
                entry => return entry.iter().try_for_each(|piece| self.write(piece, scope, step)),
            };
        }
    }

    fn write(&mut self, piece: &'a Piece, scope: Scope<'a, '_>, step: usize) -> Result<()> {
        let Step { depth, line, .. } = self.play.steps[step];
        match piece {
            Piece::Text(text) => self.add_text(text),
            Piece::Reference(reference, _) => self.play(scope.follow(reference, line)?, depth + 1),
            Piece::Formula(formula, _) => {
                let result = match scope.work_out(formula, line)? {
                    Worked::Value(value) => value.total().to_string(),
                    Worked::Dice(dice) => result(self.roll(&dice, step, None)?),
                };
                self.add_text(&result)
            }
        }
    }

    fn add_text(&mut self, text: &str) -> Result<()> {
        self.spent.bytes += text.len();
        self.play.text += text;
        admit(self.spent.bytes <= MOST_BYTES, "1 MiB of text in a play")
    }

    fn roll(&mut self, dice: &Dice, step: usize, name: Option<Arc<str>>) -> Result<&Roll> {
        let roll = (self.throw)(dice);
        self.charge(roll.faces().len() as u64)?;
        self.play.rolls.push(PlayedRoll { step, name, roll });
        Ok(&self.play.rolls[self.play.rolls.len() - 1].roll)
    }

    fn charge(&mut self, work: u64) -> Result<()> {
        self.spent.work += work;
        admit(self.spent.work <= MOST_WORK, "2000000 throws and formulas in a play")
    }
}

/// A roll's total, or its words.
fn result(roll: &Roll) -> String {
    match roll.word_throws() {
        Some(throws) => {
            Vec::from_iter(throws.iter().filter_map(|it| it.side().map(Side::text))).join(", ")
        }
        None => roll.total().to_string(),
    }
}

fn admit(holds: bool, limit: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::from(Cause::Limit(limit))) }
}
