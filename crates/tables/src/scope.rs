//! What names stand for in one visit to a table, and the decisions that follow from them.

use std::sync::Arc;

use evenhand_dice::{Formula, Names, Thrown, Values, Worked, printable};

use crate::error::{Cause, Error, Result};
use crate::game::State;
use crate::table::{Body, Let, ROLL, Reference, find};

/// The whole numbers that a play carries, in the order of their names.
pub(crate) type Carried<'a> = Vec<(&'a str, i64)>;

/// What stays the same in every visit to a table.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub name: &'a Arc<str>,
    pub body: &'a Body,
    pub lets: &'a [Let],
    pub values: &'a Values,
    /// Whether the caller's roll is among the `lets`.
    pub is_overruled: bool,
}

impl Visit<'_> {
    /// Whether the dice of a name may be asked about. The caller's roll may ask about any.
    pub fn is_asked(self, name: &str) -> bool {
        self.is_overruled || self.body.asked.contains(name)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a, 's> {
    pub visit: Visit<'a>,
    pub carried: &'s [(&'a str, i64)],
    /// The result of each `let` that can be seen from here. The odds leave out those still to come.
    pub results: &'s [Option<Thrown>],
}

impl Names for Scope<'_, '_> {
    fn result(&self, name: &str) -> Option<&Thrown> {
        self.results.get(find(self.visit.lets, name)?)?.as_ref()
    }

    fn number(&self, name: &str) -> Option<i64> {
        let carried = self.carried.binary_search_by_key(&name, |it| it.0).ok();
        carried.map(|place| self.carried[place].1).or_else(|| {
            let given = self.visit.body.rules.givens.iter().find(|given| given.name == name)?;
            given.default.filter(|_| self.visit.values.get(name).is_none())
        })
    }

    fn values(&self) -> &Values {
        self.visit.values
    }
}

impl<'a> Scope<'a, '_> {
    /// This scope as it was when only so many `let`s had been worked out.
    pub fn after(self, lets: usize) -> Self {
        Self { results: &self.results[..lets], ..self }
    }

    /// Places an error on a line of this table.
    pub fn blame(self, error: impl Into<Error>, line: u64) -> Error {
        error.into().on_line(line).in_table(self.visit.name)
    }

    pub fn work_out(self, formula: &Formula, line: u64) -> Result<Worked> {
        formula.work_out(&self).map_err(|error| self.blame(error, line))
    }

    /// What a formula that may not throw dice comes to.
    pub fn value(self, formula: &Formula, line: u64) -> Result<Thrown> {
        match self.work_out(formula, line)? {
            Worked::Value(value) => Ok(value),
            Worked::Dice(_) => Err(self.blame(Cause::Dice(formula.to_string()), line)),
        }
    }

    /// The total of the table's roll, if it has one.
    pub fn roll(self) -> Option<i64> {
        self.result(ROLL).map(Thrown::total)
    }

    /// The first row whose key holds.
    pub fn row(self) -> Result<usize> {
        let keys = &self.visit.body.rules.keys;
        let numbered = self.roll().and_then(|total| keys.row_of(total));
        for (row, key) in
            keys.conditions.iter().take_while(|it| numbered.is_none_or(|row| it.0 < row))
        {
            let (Some(key), line) = (key, keys.lines[*row]) else { return Ok(*row) };
            match self.value(key, line)?.holds() {
                Some(true) => return Ok(*row),
                Some(false) => {}
                None => return Err(self.blame(Cause::NotACondition(key.to_string()), line)),
            }
        }
        numbered.ok_or_else(|| {
            self.blame(Cause::Gap(self.described_gap()), keys.lines[keys.lines.len() - 1])
        })
    }

    /// The result that no row is for, as the end of a sentence.
    fn described_gap(self) -> String {
        match self.roll().filter(|_| !self.visit.body.rules.keys.ranges.is_empty()) {
            Some(total) => format!("a roll of {total}{}", described(self.carried)),
            None => {
                format!("some results{}; a last row can have the key else", described(self.carried))
            }
        }
    }

    /// Where a reference on this line leads. Its values are all worked out before any is replaced.
    pub fn follow(self, reference: &'a Reference, line: u64) -> Result<State<'a>> {
        let mut carried = self.carried.to_vec();
        for (name, value) in &reference.values {
            let number = self.value(value, line)?.total();
            match carried.binary_search_by_key(&name.as_str(), |it| it.0) {
                Ok(place) => carried[place].1 = number,
                Err(place) => carried.insert(place, (name, number)),
            }
        }
        Ok(State { table: reference.table, carried, is_overruled: false })
    }
}

/// Some carried values as the end of a sentence, such as ` with a = 3, d = 2`.
pub(crate) fn described(carried: &[(&str, i64)]) -> String {
    let values =
        Vec::from_iter(carried.iter().map(|(name, n)| format!("{} = {n}", printable(name))));
    if values.is_empty() { String::new() } else { format!(" with {}", values.join(", ")) }
}
