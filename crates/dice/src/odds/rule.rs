//! The steps by which the names of a rule are thrown.
//!
//! Any order is right in which a name comes after those that it reads, and a row may keep anything
//! from which the rest of the rule can be worked out. What is chosen here keeps the rows few.

use alloc::vec::Vec;
use core::mem::replace;

use super::meter::choose;
use super::reading::Reading;
use super::value::{Form, Value};

/// The part of a rule that is still to be worked out.
pub(super) struct Rule<'a> {
    /// The value of each name, until it is thrown.
    pub values: Vec<Option<Value<'a>>>,
    /// The names whose results are wanted. Each becomes a column once it is thrown.
    pub results: Vec<Value<'a>>,
}

/// One throw, which adds a column to the end of each row for each of its readings.
pub(super) struct Step<'a> {
    /// It reads columns, but no names.
    pub value: Value<'a>,
    pub readings: Vec<Reading>,
    /// The columns of the next table, worked out from the longer row.
    pub kept: Vec<Value<'a>>,
}

impl<'a> Rule<'a> {
    /// The next step for a table of so many columns. After the last, the columns are the results.
    pub fn next_step(&mut self, width: usize) -> Option<Step<'a>> {
        let name = self.name_a_ready_term().or_else(|| self.next_name())?;
        let mut value = self.values[name].take().expect("a name is thrown once");

        let mut readings = Vec::new();
        for waiting in self.waiting() {
            waiting.for_each(&mut |form| {
                if let Form::Name(read, reading) = form
                    && *read == name
                {
                    *form = Form::Column(width + place_in(&mut readings, reading.clone()));
                }
            });
        }
        if let (Form::Pools(_, asked), [reading]) = (&mut value.form, &readings[..])
            && *reading != Reading::TOTAL
        {
            asked.clone_from(reading);
        }

        // Each part that can now be worked out is kept in place of the columns that it reads. So a
        // row holds `@a>@b` and not the two names, and never more than the names would tell.
        let mut kept = Vec::new();
        if self.values.iter().all(Option::is_none) {
            kept.append(&mut self.results);
        }
        let is_known = |part: &Value<'_>| {
            !part.has_names() && !part.has_dice() && part.has_columns() && part.is_whole()
        };
        for waiting in self.waiting() {
            waiting.take_parts(&is_known, &mut |part| Form::Column(place_in(&mut kept, part)));
        }
        Some(Step { value, readings, kept })
    }

    fn waiting(&mut self) -> impl Iterator<Item = &mut Value<'a>> {
        self.values.iter_mut().flatten().chain(&mut self.results)
    }

    /// Names are thrown in the order written, but one that reads nothing waits until it is needed.
    fn next_name(&self) -> Option<usize> {
        let waiting = || self.values.iter().enumerate().filter_map(|(n, v)| Some((n, v.as_ref()?)));
        let reads = |(_, value): &(_, &Value<'_>)| value.has_names() || value.has_columns();
        let (name, value) = waiting().find(reads).or_else(|| waiting().next())?;
        let read = value.find(&mut |form| match *form {
            Form::Name(read, _) => Some(read),
            _ => None,
        });
        // What it reads was written earlier and was passed over, so that reads nothing.
        Some(read.unwrap_or(name))
    }

    /// Finds a term with dice whose names are known, beside terms that wait for other names, and gives
    /// it a name. Once it is thrown, the rows hold the result so far and can forget what it read.
    fn name_a_ready_term(&mut self) -> Option<usize> {
        let name = self.values.len();
        let term = self.waiting().find_map(ready_term).filter(|_| choose(true))?;
        let term = replace(term, Form::Name(name, Reading::TOTAL).into());
        self.values.push(Some(term));
        Some(name)
    }
}

fn ready_term<'v, 'a>(value: &'v mut Value<'a>) -> Option<&'v mut Value<'a>> {
    // The members of a group may be repeated, and each repeat throws its dice afresh.
    if !value.has_names() || matches!(value.form, Form::Pools(..)) {
        return None;
    }
    // An arm of an `if` waits, since most rows will not throw it.
    let is_chain = matches!(value.form, Form::AnyOrder(_) | Form::InOrder(_));
    value.operands.iter_mut().find_map(|term| {
        let is_ready = !term.has_names() && term.has_dice() && term.has_columns();
        if is_chain && is_ready && term.is_whole() { Some(term) } else { ready_term(term) }
    })
}

/// The place of an item in a list, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
