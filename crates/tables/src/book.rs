//! A book of tables, and finding one by its name.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use evenhand_dice::Values;

use crate::error::{Cause, Error, Result};
use crate::game::Game;
use crate::read::{self, Grid};
use crate::table::{Body, Given, Piece, ROLL, find};

/// The longest text of a book.
pub const MAX_BOOK_BYTES: usize = 16 << 20;

/// Tables that may lead to each other. It has at least one, and cloning it is cheap.
///
/// ```
/// use evenhand_tables::Book;
///
/// let book = Book::from_list("Rain\nSun\nSnow", "Weather")?;
/// assert_eq!(book.table("weather")?.roll().as_deref(), Some("1d3"));
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book(pub(crate) Arc<Contents>);

#[derive(Debug)]
pub(crate) struct Contents {
    pub tables: Vec<Listed>,
    pub index: Index,
    /// The names of the given values that its tables use.
    pub values: HashSet<String>,
}

#[derive(Debug)]
pub(crate) struct Listed {
    pub name: Arc<str>,
    pub line: u64,
    pub about: String,
    pub body: Result<Body>,
}

/// The places of tables, by their names in any letter case.
#[derive(Debug, Default)]
pub(crate) struct Index(HashMap<String, usize>);

impl Index {
    pub fn get(&self, name: &str) -> Option<usize> {
        self.0.get(&folded(name)).copied()
    }

    /// Gives a table one more name, unless that is taken.
    pub fn add(&mut self, name: &str, table: usize) -> bool {
        *self.0.entry(folded(name)).or_insert(table) == table
    }
}

/// A name as it is compared.
pub(crate) fn folded(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase()
}

/// The refusal of a name that is none of these, with the ones that are most like it.
pub(crate) fn unknown<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let shortened = |name: &str| String::from_iter(folded(name).chars().take(100));
    let wanted = shortened(name);
    let likeness = |name: &str| {
        let name = shortened(name);
        strsim::jaro_winkler(&wanted, &name) + f64::from(name.contains(&wanted))
    };
    let mut names = Vec::from_iter(names.map(|name| (likeness(name), name)));
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest = names.iter().take(3).map(|&(_, name)| name.into()).collect();
    Cause::UnknownName { name: name.into(), nearest }.into()
}

impl Book {
    /// Reads each pipe table of some Markdown. If there is only one, it also answers to `file_name`,
    /// with or without its extension.
    ///
    /// # Errors
    ///
    /// The text has no table, or is past a limit of size. A table that cannot be read is no error here.
    pub fn from_markdown(text: &str, file_name: Option<&str>) -> Result<Self> {
        admit_length(text.len())?;
        read::book(read::markdown::grids(text)?, file_name)
    }

    /// Reads one table from the rows of a spreadsheet, each after its line.
    ///
    /// # Errors
    ///
    /// The rows are too many or too long.
    pub fn from_rows(rows: Vec<(u64, Vec<String>)>, file_name: &str) -> Result<Self> {
        let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let bytes: usize = rows.iter().flat_map(|(_, cells)| cells).map(String::len).sum();
        admit_length(bytes.saturating_add(width.saturating_mul(rows.len())))?;
        read::book(vec![Grid::of_rows(rows)], Some(file_name))
    }

    /// Reads one table that has an entry on each line.
    ///
    /// # Errors
    ///
    /// The text is too long.
    pub fn from_list(text: &str, file_name: &str) -> Result<Self> {
        admit_length(text.len())?;
        read::book(vec![Grid::of_list(text)], Some(file_name))
    }

    /// Its tables in the order written, with those of single columns after their own.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = Table<'_>> {
        (0..self.0.tables.len()).map(|place| Table { book: self, place })
    }

    /// The table that comes first.
    pub fn first(&self) -> Table<'_> {
        Table { book: self, place: 0 }
    }

    /// The table with this name, in any letter case.
    ///
    /// # Errors
    ///
    /// None has it. The error names the nearest ones.
    pub fn table(&self, name: &str) -> Result<Table<'_>> {
        let place = self.0.index.get(name);
        let place = place.ok_or_else(|| unknown(name, self.tables().map(Table::name)))?;
        Ok(Table { book: self, place })
    }

    /// Whether any of its tables reads a given value of this name.
    pub fn uses(&self, name: &str) -> bool {
        self.0.values.contains(name)
    }

    pub(crate) fn body(&self, place: usize) -> Result<&Body> {
        self.0.tables[place].body.as_ref().map_err(Clone::clone)
    }
}

fn admit_length(bytes: usize) -> Result<()> {
    if bytes > MAX_BOOK_BYTES { Err(Cause::Limit("16 MiB for a book").into()) } else { Ok(()) }
}

/// One table of a [`Book`], whether or not it could be read.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    pub(crate) book: &'a Book,
    pub(crate) place: usize,
}

impl<'a> Table<'a> {
    fn listed(self) -> &'a Listed {
        &self.book.0.tables[self.place]
    }

    /// Its name, which no other table of the book has.
    pub fn name(self) -> &'a str {
        &self.listed().name
    }

    /// The line on which it starts.
    pub fn line(self) -> u64 {
        self.listed().line
    }

    /// The first paragraph under its heading, as plain text. It is empty if there is none.
    pub fn about(self) -> &'a str {
        &self.listed().about
    }

    /// What is wrong with it.
    pub fn error(self) -> Option<Error> {
        let error = match self.book.body(self.place) {
            Ok(body) => body.rules.fault.clone()?,
            Err(error) => error,
        };
        Some(error.in_table(self.name()))
    }

    /// Its roll: the written form or, where that has names, as it was typed.
    pub fn roll(self) -> Option<String> {
        let lets = &self.book.body(self.place).ok()?.rules.lets;
        let roll = &lets[find(lets, ROLL)?].formula;
        Some(roll.dice().map_or_else(|| roll.to_string(), ToString::to_string))
    }

    /// How many rows it has.
    pub fn rows(self) -> usize {
        self.book.body(self.place).map_or(0, |body| body.entries.len())
    }

    /// Each `[[…]]` of its entries that is no table and no roll, and so stays as it is written.
    pub fn plain_brackets(self) -> BTreeSet<&'a str> {
        let entries = self.book.body(self.place).into_iter().flat_map(|body| &body.entries);
        let texts = entries.flatten().filter_map(|piece| match piece {
            Piece::Text(text) if text.starts_with("[[") && text.ends_with("]]") => Some(&**text),
            _ => None,
        });
        texts.collect()
    }

    /// The lines of the rows whose numbers are all past the ends of its roll, if that has no names.
    pub fn lines_out_of_reach(self) -> BTreeSet<u64> {
        let Ok(Body { rules, .. }) = self.book.body(self.place) else { return BTreeSet::new() };
        let dice = find(&rules.lets, ROLL).and_then(|roll| rules.lets[roll].formula.dice());
        let Some((low, high)) = dice.map(|dice| dice.range().into_inner()) else {
            return BTreeSet::new();
        };
        let ranges = rules.keys.ranges.iter();
        let within = ranges.clone().filter(|it| it.low <= high && low <= it.high);
        let reached = HashSet::<_>::from_iter(within.map(|it| it.row));
        ranges.filter(|it| !reached.contains(&it.row)).map(|it| rules.keys.lines[it.row]).collect()
    }

    /// The values that its block declares, and then any others that it reads.
    pub fn givens(self) -> Vec<Given> {
        let Ok(body) = self.book.body(self.place) else { return Vec::new() };
        let mut givens = body.rules.givens.clone();
        let mut seen = HashSet::<&str>::from_iter(body.rules.givens.iter().map(|it| &*it.name));
        let others = body.values(&body.rules.lets).filter(|name| seen.insert(name));
        givens.extend(others.map(|name| Given { name: name.into(), default: None }));
        givens
    }

    /// The table, ready to be played with no values.
    ///
    /// # Errors
    ///
    /// It could not be read.
    pub fn game(self) -> Result<Game> {
        self.game_with(&Values::new(), None)
    }

    /// The table, ready to be played with these values. `roll` is a roll to throw in place of its
    /// own, or a number to look up.
    ///
    /// # Errors
    ///
    /// It could not be read, or the roll cannot be read or leaves a gap.
    pub fn game_with(self, values: &Values, roll: Option<&str>) -> Result<Game> {
        Game::new(self, values, roll).map_err(|error| error.in_table(self.name()))
    }
}
