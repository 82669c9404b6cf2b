//! What a table is once it has been read.

use std::collections::BTreeSet;
use std::sync::Arc;

use evenhand_dice::Formula;

use crate::error::Error;

/// The name of a table's own roll.
pub(crate) const ROLL: &str = "roll";

/// A table that could be read.
#[derive(Debug)]
pub(crate) struct Body {
    /// The table of one column shares these with the whole.
    pub rules: Arc<Rules>,
    /// One for each row.
    pub entries: Vec<Entry>,
    /// The names that some question is asked about.
    pub asked: BTreeSet<String>,
}

/// What a table throws, and how that chooses a row.
#[derive(Debug)]
pub(crate) struct Rules {
    pub givens: Vec<Given>,
    /// In the order thrown. The table's own roll, if it has one, is the last.
    pub lets: Vec<Let>,
    pub keys: Keys,
    /// What is wrong with the table's own roll. A roll that the caller names gets round it.
    pub fault: Option<Error>,
}

/// A value that a table's dice block declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Given {
    /// Its name, without the `@`.
    pub name: String,
    /// What it is where a play carries no such value.
    pub default: Option<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Let {
    pub name: Arc<str>,
    pub formula: Formula,
    pub line: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Keys {
    /// The totals of the number keys, in ascending order. No two share a total.
    pub ranges: Vec<Range>,
    /// Each row that has a condition, in order. `None` is `else`.
    pub conditions: Vec<(usize, Option<Formula>)>,
    /// The line of each row.
    pub lines: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub low: i64,
    pub high: i64,
    pub row: usize,
}

pub(crate) type Entry = Vec<Piece>;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// A `[[…]]` that stands for nothing else is one of these, by itself.
    Text(String),
    /// A roll or a value, and how it is written with its brackets.
    Formula(Formula, String),
    /// A play of another table, and how it is written with its brackets.
    Reference(Reference, String),
}

#[derive(Clone, Debug)]
pub(crate) struct Reference {
    /// The table's place in its book.
    pub table: usize,
    pub values: Vec<(String, Formula)>,
}

impl Keys {
    /// The row whose number key has this total.
    pub fn row_of(&self, total: i64) -> Option<usize> {
        let range = self.ranges.get(self.ranges.partition_point(|range| range.high < total))?;
        (range.low <= total).then_some(range.row)
    }
}

impl Piece {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let (own, values) = match self {
            Self::Text(_) => (None, &[][..]),
            Self::Formula(formula, _) => (Some(formula), &[][..]),
            Self::Reference(reference, _) => (None, &reference.values[..]),
        };
        own.into_iter().chain(values.iter().map(|(_, value)| value))
    }
}

impl Body {
    pub fn new(rules: Arc<Rules>, entries: Vec<Entry>) -> Self {
        let mut body = Self { rules, entries, asked: BTreeSet::new() };
        let questions =
            Vec::from_iter(body.formulas(&body.rules.lets).flat_map(|it| it.1.questions()));
        body.asked = questions.iter().flat_map(Formula::names).map(String::from).collect();
        body
    }

    /// The work of finding this row and of filling in its entry.
    pub fn work_of_row(&self, row: usize) -> u64 {
        let tried = self.rules.keys.conditions.iter().take_while(|it| it.0 <= row);
        let entry = self.entries[row].iter().flat_map(Piece::formulas);
        1 + work(tried.filter_map(|(_, key)| key.as_ref()).chain(entry))
    }

    /// The formulas of these `lets` and of the rows, each with how many of the `lets` it sees.
    pub fn formulas<'a>(&'a self, lets: &'a [Let]) -> impl Iterator<Item = (usize, &'a Formula)> {
        let keys = self.rules.keys.conditions.iter().filter_map(|(_, key)| key.as_ref());
        let rows = keys.chain(self.entries.iter().flatten().flat_map(Piece::formulas));
        lets.iter()
            .map(|it| &it.formula)
            .enumerate()
            .chain(rows.map(|formula| (lets.len(), formula)))
    }

    /// Each use of a name that none of these `lets` has bound by then.
    pub fn values<'a>(&'a self, lets: &'a [Let]) -> impl Iterator<Item = &'a str> {
        self.formulas(lets).flat_map(move |(seen, formula)| {
            formula.names().filter(move |name| find(&lets[..seen], name).is_none())
        })
    }
}

/// The work of some formulas, where one of a few terms counts as 1.
pub(crate) fn work<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> u64 {
    formulas.into_iter().map(|formula| 1 + formula.size() as u64 / 32).sum()
}

/// The place of the `let` with this name.
pub(crate) fn find(lets: &[Let], name: &str) -> Option<usize> {
    lets.iter().position(|it| &*it.name == name)
}
