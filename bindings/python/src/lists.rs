//! Lists of people, and draws from them.

use evenhand_api::{self as api, Drawing, Headings, Lines, ListOptions};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::arguments::{self, Object, entries, list, whole, wholes};
use crate::error::OrRaise;
use crate::results::{class, result};
use crate::stream::{self, Stream};

/// Reads a list of people: a name on each line, or a table with a header.
///
/// `file` is a Path, or the file's bytes or text. Show the user the result's `account`, which has
/// every line that was left out.
///
/// `column` is the heading of the names, or several headings whose columns are to be joined.
/// `tickets` is the heading of the tickets, if that is not "tickets" or "entries", and with
/// `ignore_tickets` none are read. `skip` has the lines to leave out, as numbers or as "2-3,9".
/// `keep` has those that are people, though they look like a heading, a title or a total.
#[pyfunction]
#[pyo3(signature = (file, *, column=None, tickets=None, ignore_tickets=false, skip=None, keep=None))]
pub fn read_list<'py>(
    file: &Object<'py>,
    #[pyo3(from_py_with = headings)] column: Option<Headings>,
    tickets: Option<String>,
    ignore_tickets: bool,
    #[pyo3(from_py_with = lines)] skip: Option<Lines>,
    #[pyo3(from_py_with = lines)] keep: Option<Lines>,
) -> PyResult<Object<'py>> {
    let (py, file) = (file.py(), arguments::file(file)?);
    let options = ListOptions { column, tickets, ignore_tickets, skip, keep };
    let file = file.as_bytes();
    result(py, "NameList", &py.detach(|| api::read_list(file, options)).or_raise()?)
}

/// Only the names in a class list. `read_list` also gives the tickets, and what was left out.
#[pyfunction]
pub fn read_roster(file: &Object) -> PyResult<Vec<String>> {
    api::read_roster(arguments::file(file)?.as_bytes()).or_raise()
}

/// Draws winners or teams with no ledger: from a seed, a stream, or else the system's generator.
///
/// `entrants` are names, a mapping of names to tickets, or a list from `read_list`. Give one of
/// `take` (how many winners), `prizes`, `teams` (how many) and `size` (the most in a team), or none
/// for one winner. Nobody wins twice, and tickets play no part in teams. With a ledger draw's seed,
/// it gives that draw's result.
#[pyfunction]
#[pyo3(signature = (
    entrants, *, take=None, prizes=None, teams=None, size=None, seed=None, stream=None,
))]
pub fn draw<'py>(
    entrants: &Object<'py>,
    #[pyo3(from_py_with = whole)] take: Option<u64>,
    prizes: Option<&Object>,
    #[pyo3(from_py_with = whole)] teams: Option<u64>,
    #[pyo3(from_py_with = whole)] size: Option<u64>,
    seed: Option<&Bound<'_, PyString>>,
    stream: Option<&Bound<'_, Stream>>,
) -> PyResult<Object<'py>> {
    let (py, (names, tickets)) = (entrants.py(), names_and_tickets(entrants)?);
    let drawing = Drawing { tickets, take, prizes: prizes.map(list).transpose()?, teams, size };
    let drawn = stream::draw(seed, stream, |rng| py.detach(|| drawing.draw(&names, rng)))?;
    result(py, "DrawnNames", &drawn.or_raise()?)
}

/// Entrants, which are names, a mapping of names to tickets, or a list from `read_list`.
pub fn names_and_tickets(entrants: &Object) -> PyResult<(Vec<String>, Option<Vec<u64>>)> {
    if let Ok(mapping) = entrants.cast::<PyMapping>() {
        let (names, tickets) = entries(Some(mapping), whole::<u64>)?.into_iter().unzip();
        return Ok((names, Some(tickets)));
    }
    if entrants.is_instance(&class(entrants.py(), "NameList")?)? {
        let tickets: Option<Object> = entrants.getattr("tickets")?.extract()?;
        return Ok((list(&entrants.getattr("names")?)?, tickets.as_ref().map(wholes).transpose()?));
    }
    Ok((list(entrants)?, None))
}

/// The option `column`.
pub fn headings(column: &Object) -> PyResult<Option<Headings>> {
    Ok(match column.extract() {
        Ok(heading) => Option::map(heading, Headings::One),
        Err(_) => Some(Headings::Several(list(column)?)),
    })
}

/// The option `skip` or `keep`.
pub fn lines(skip: &Object) -> PyResult<Option<Lines>> {
    Ok(match skip.extract() {
        Ok(text) => Option::map(text, Lines::Typed),
        Err(_) => Some(Lines::Numbers(wholes(skip)?)),
    })
}
