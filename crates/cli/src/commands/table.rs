//! `evenhand table` and `evenhand game`: their arguments, and the tables that those name.

mod list;
mod odds;
mod play;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use evenhand_dice::{Template, Values};
use evenhand_records::text::quoted;
use evenhand_tables::{Book, Cause, Error, Game, Table, shelf};

use super::Outcome;
use super::odds::AskArgs;
use super::roll::MOST_TIMES;
use crate::book::BookArgs;
use crate::notation::GivenArgs;
use crate::output::{FormatArgs, Output};
use crate::refusals::{Refusal, Refusals};
use crate::terminal;

const TABLE_EXAMPLES: &str = "\
Examples:
  evenhand table campaign.md --list
  evenhand table campaign.md Treasure --times 3 --seed table
  evenhand table campaign.md Reaction --roll 2d6+1
  evenhand table campaign.md Duel --set wounds=2 --odds
  evenhand table weather.csv --svg > weather.svg";

const GAME_EXAMPLES: &str = "\
Examples:
  evenhand game --list
  evenhand game yahtzee
  evenhand game craps --odds
  evenhand game advantage disadvantage --compare
  evenhand game 'risk battle' --set attackers=1..20 --svg > risk.svg
  evenhand game craps --source > my-craps.md";

/// Each of these asks for odds.
const OF_ODDS: [&str; 10] = [
    "odds",
    "outcome",
    "within",
    "exactly",
    "at_least",
    "at_most",
    "cumulative",
    "all",
    "compare",
    "svg",
];
const OF_PLAYS: [&str; 5] = ["seed", "times", "formulas", "texts", "markdown"];

#[derive(Debug, clap::Args)]
#[command(after_help = TABLE_EXAMPLES)]
pub struct TableArgs {
    /// The book: Markdown, CSV, TSV or a list, or - for standard input
    file: PathBuf,
    /// The tables to play, in order [default: the first]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    args: Args,
}

#[derive(Debug, clap::Args)]
#[command(after_help = GAME_EXAMPLES)]
pub struct GameArgs {
    /// The games to play, in order. With none, they are all listed
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print the game's Markdown, to copy and change
    #[arg(long, requires = "names", conflicts_with_all = ["list", "asks_odds", "asks_plays", "json", "csv", "given", "roll"])]
    source: bool,
    #[command(flatten)]
    args: Args,
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("asks_odds").args(OF_ODDS).multiple(true))]
#[command(group = clap::ArgGroup::new("asks_plays").args(OF_PLAYS).multiple(true))]
struct Args {
    /// Show what can be played, with its roll and its values
    #[arg(short, long, conflicts_with_all = ["asks_odds", "asks_plays", "given", "roll"])]
    list: bool,
    /// Throw from this seed, so that anyone can recompute the plays [default: the system's
    /// cryptographic generator]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Play each N times
    #[arg(short, long, value_name = "N", conflicts_with = "asks_odds", value_parser = clap::value_parser!(u32).range(1..=MOST_TIMES))]
    times: Option<u32>,
    #[command(flatten)]
    given: GivenArgs,
    /// Throw this in place of the table's own roll, or look up a number
    #[arg(short, long, value_name = "NOTATION", allow_hyphen_values = true)]
    roll: Option<String>,
    #[command(flatten)]
    format: FormatArgs,
    /// Show each roll with its formula
    #[arg(long, conflicts_with_all = ["json", "csv", "asks_odds"])]
    formulas: bool,
    /// Print only each result, one a line
    #[arg(long, conflicts_with_all = ["json", "csv", "asks_odds", "formulas"])]
    texts: bool,
    /// Print Markdown for a chat service
    #[arg(long, conflicts_with_all = ["json", "csv", "asks_odds", "formulas", "texts"])]
    markdown: bool,
    /// The most characters in the Markdown of one play
    #[arg(long, value_name = "N", default_value_t = 2000, requires = "markdown")]
    max_length: usize,
    /// Give the exact odds of each outcome. Each question below asks for odds too
    #[arg(long, help_heading = "Odds")]
    odds: bool,
    /// Give only the chance of this outcome; it may be repeated
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "cumulative",
        help_heading = "Odds"
    )]
    outcome: Vec<String>,
    /// Give only the chance of ending within N steps; it may be repeated
    #[arg(long, value_name = "N", conflicts_with = "cumulative", help_heading = "Odds")]
    within: Vec<u64>,
    #[command(flatten, next_help_heading = "Odds")]
    ask: AskArgs,
}

/// A table that was asked for, by a name that its book is known to have.
struct Chosen {
    book: Book,
    name: String,
    is_shelf: bool,
}

pub fn run_table(
    TableArgs { file, names, book, args }: TableArgs,
    out: &mut Output,
) -> Result<Outcome> {
    let book = book.read(&file)?;
    let tables = match &names[..] {
        [] if args.list => book.tables().collect(),
        [] => vec![book.first()],
        _ => names.iter().map(|name| book.table(name)).collect::<Result<_, _>>()?,
    };
    args.run(&Vec::from_iter(tables.into_iter().map(|it| Chosen::new(&book, it, false))), out)
}

pub fn run_game(
    GameArgs { names, source, mut args }: GameArgs,
    out: &mut Output,
) -> Result<Outcome> {
    let mut games = names.iter().map(|name| shelf::find(name)).collect::<Result<Vec<_>, _>>()?;
    if source {
        writeln!(
            out,
            "{}",
            Vec::from_iter(games.iter().map(|it| it.source().trim_end())).join("\n\n")
        )?;
        return Ok(Outcome::Done);
    } else if games.is_empty() {
        ensure!(!args.asks_odds(), "name a game; `evenhand game --list` shows them");
        (games, args.list) = (shelf::GAMES.into(), true);
    }
    let books = games.into_iter().map(shelf::Shelved::book);
    args.run(&Vec::from_iter(books.map(|book| Chosen::new(&book, book.first(), true))), out)
}

impl Args {
    fn asks_odds(&self) -> bool {
        self.odds || !self.outcome.is_empty() || !self.within.is_empty() || self.ask.asks_anything()
    }

    fn run(&self, chosen: &[Chosen], out: &mut Output) -> Result<Outcome> {
        let mut refusals = Refusals::new(self.format.format());
        if self.list {
            list::write(chosen, self.format.format(), out)?;
            return Ok(Outcome::Done);
        }
        self.note_unused_values(chosen);
        if self.asks_odds() {
            odds::write(self, chosen, &mut refusals, out)?;
        } else {
            play::write(self, chosen, &mut refusals, out)?;
        }
        Ok(refusals.outcome())
    }

    /// A value that nothing reads is no error. It gets a note, since a misspelt name would leave the
    /// default in force.
    fn note_unused_values(&self, chosen: &[Chosen]) {
        let typed = self.given.in_order().map(|(_, value)| value).chain(self.roll.as_deref());
        let typed = Vec::from_iter(typed.filter_map(|text| text.parse::<Template>().ok()));
        for (name, _) in self.given.in_order() {
            let is_in_typed = typed.iter().flat_map(Template::names).any(|used| used == name);
            if !is_in_typed && !chosen.iter().any(|it| it.book.uses(name)) {
                terminal::note(format_args!(
                    "no table uses a value called {}; --list shows theirs",
                    quoted(name)
                ));
            }
        }
    }
}

impl Chosen {
    fn new(book: &Book, table: Table<'_>, is_shelf: bool) -> Self {
        Self { book: book.clone(), name: table.name().into(), is_shelf }
    }

    fn table(&self) -> Table<'_> {
        self.book.table(&self.name).expect("a table answers to its own name")
    }

    /// Its name and, to show how the table was read, its roll. A roll with an `@` is left out, since
    /// it was written out and cannot have been inferred.
    fn title(&self, args: &Args) -> String {
        let roll = args.roll.clone().or_else(|| self.table().roll());
        let roll = roll.filter(|roll| !roll.contains('@'));
        roll.map_or_else(|| self.name.clone(), |roll| format!("{}: {roll}", self.name))
    }

    fn game(&self, args: &Args, values: &Values) -> Result<Game, Error> {
        self.table().game_with(values, args.roll.as_deref())
    }

    /// A refusal of this table, with the option that would mend it.
    fn refusal(&self, args: &Args, error: &Error) -> Refusal {
        let advice = match error.cause() {
            Cause::MissingValue(name) => format!(" (try --set {name}=1)"),
            Cause::Notation(cause) => {
                let is_missing =
                    |name: &&str| self.book.uses(name) && args.given.values().get(name).is_none();
                let name = cause.part().strip_prefix('@').filter(is_missing);
                name.map(|name| format!(" (try --set {name}=1)")).unwrap_or_default()
            }
            Cause::NoRoll if error.table() == Some(&self.name) => ", or with --roll".into(),
            Cause::Odds(error) if !self.is_shelf => format!(
                "{}; if a value can grow for ever, no budget is enough, so cap it with min",
                args.ask.budget.advice(error.into())
            ),
            Cause::Odds(error) => args.ask.budget.advice(error.into()),
            _ => String::new(),
        };
        match error.table() {
            Some(_) => Refusal::with_message(&self.name, "table", format!("{error}{advice}")),
            None => Refusal::of_input(&self.name, "table", format_args!("{error}{advice}")),
        }
    }
}
