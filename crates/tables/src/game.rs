//! A table with the caller's values and roll, ready to be played.

use evenhand_dice::{Budget, Values};

use crate::book::{Book, Table};
use crate::error::{Cause, Result};
use crate::read::{as_digits, refuse_gap, whole_number};
use crate::scope::{Carried, Visit};
use crate::table::{Let, ROLL, find};

/// A table with the caller's values, ready to be [played](Self::play) or to have its
/// [odds](Self::odds) worked out.
///
/// ```
/// use evenhand_dice::{Sfc32, Values};
///
/// let text = "| 2d6+@stat | |\n|-|-|\n| 6- | Miss |\n| 7-9 | Weak hit |\n| 10+ | Strong hit |";
/// let book = evenhand_tables::Book::from_markdown(text, None)?;
/// let game = book.first().game_with(&Values::new().with("stat", 4), None)?;
/// assert_eq!(game.play(&mut Sfc32::from_text("table"))?.text(), "Weak hit");
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) book: Book,
    table: usize,
    /// The caller's whole numbers, in the order of their names.
    numbers: Vec<(String, i64)>,
    /// The caller's other values.
    pub(crate) values: Values,
    /// What the table throws, if the caller has named its roll.
    lets: Option<Vec<Let>>,
}

/// Where a play has got to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<'a> {
    pub table: usize,
    pub carried: Carried<'a>,
    /// Whether the caller's roll is thrown here.
    pub is_overruled: bool,
}

impl Game {
    pub(crate) fn new(table: Table<'_>, given: &Values, roll: Option<&str>) -> Result<Self> {
        let (mut numbers, mut values) = (Vec::new(), Values::new());
        for (name, value) in given.iter() {
            match whole_number(value) {
                Some(number) => numbers.push((name.into(), number)),
                None => values.insert(name, value),
            }
        }
        let rules = &table.book.body(table.place)?.rules;
        let mut game =
            Self { book: table.book.clone(), table: table.place, numbers, values, lets: None };
        let Some(roll) = roll else { return rules.fault.clone().map_or(Ok(game), Err) };

        let formula = as_digits(roll.parse()?, rules.keys.row_of(1).is_some())?;
        let (mut lets, roll) = (rules.lets.clone(), Let { name: ROLL.into(), formula, line: 0 });
        match find(&lets, ROLL) {
            Some(own) => lets[own] = roll,
            None => lets.push(roll),
        }
        refuse_gap(&lets, &rules.keys, &mut Budget::default())?;
        game.lets = Some(lets);
        Ok(game)
    }

    /// The table that a play starts at.
    pub fn table(&self) -> Table<'_> {
        Table { book: &self.book, place: self.table }
    }

    pub(crate) fn start(&self) -> State<'_> {
        let carried = self.numbers.iter().map(|(name, number)| (name.as_str(), *number)).collect();
        State { table: self.table, carried, is_overruled: self.lets.is_some() }
    }

    /// What is thrown in a state. A later visit to the first table throws its own roll, if it has one.
    pub(crate) fn visit<'a>(&'a self, state: &State<'a>) -> Result<Visit<'a>> {
        let (name, body) = (&self.book.0.tables[state.table].name, self.book.body(state.table)?);
        let rules = &body.rules;
        let is_overruled = state.is_overruled || state.table == self.table && rules.fault.is_some();
        let callers_lets = self.lets.as_ref().filter(|_| is_overruled);
        let lets = match (callers_lets, &rules.fault) {
            (Some(lets), _) => lets,
            (None, Some(fault)) => return Err(fault.clone().in_table(name)),
            (None, None) => &rules.lets,
        };
        let is_given = |name| {
            state.carried.binary_search_by_key(&name, |it| it.0).is_ok()
                || self.values.get(name).is_some()
        };
        match rules.givens.iter().find(|given| given.default.is_none() && !is_given(&given.name)) {
            Some(given) => {
                Err(crate::Error::from(Cause::MissingValue(given.name.clone())).in_table(name))
            }
            None => Ok(Visit { name, body, lets, values: &self.values, is_overruled }),
        }
    }
}
