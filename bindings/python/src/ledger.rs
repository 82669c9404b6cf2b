//! Draws that nobody can choose or foresee.

use std::time::{SystemTime, UNIX_EPOCH};

use evenhand_api::{self as api, Addition, Asked, Drawing, ErrorKind, Indexes};
use evenhand_ledger::{Keeper, Opening, Request};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{self, Mapping, Object, entries, list, milliseconds, whole, word};
use crate::dice::Dice;
use crate::error::OrRaise;
use crate::key::Key;
use crate::lists::names_and_tickets;
use crate::long_work::stoppable;
use crate::results::{Reduced, quoted, result};

/// A record of draws, each of which is asked for first and then seeded by every keeper's signature.
///
/// `keepers` maps each name to a `Key`, or to the public half of one. With `beacon`, the public
/// beacon drand signs too. A method that refuses has changed nothing.
#[pyclass(module = "evenhand")]
pub struct Ledger(pub evenhand_ledger::Ledger);

#[pymethods]
impl Ledger {
    #[new]
    #[pyo3(signature = (title, *, keepers=None, beacon=false))]
    fn new(title: String, keepers: Option<&Mapping>, beacon: bool) -> PyResult<Self> {
        let keeper = |(name, key): (String, Object)| match key.cast::<Key>() {
            Ok(key) => key.try_borrow()?.0.keeper(&name).or_raise(),
            Err(_) => Ok(Keeper { name, key: key.extract::<&str>()?.parse().or_raise()? }),
        };
        let keepers = entries(keepers, |key| Ok(key.clone()))?.into_iter().map(keeper);
        let keepers = keepers.collect::<PyResult<_>>()?;
        evenhand_ledger::Ledger::new(Opening { title, keepers, beacon }).map(Self).or_raise()
    }

    /// Reads and checks a ledger's file, which is a Path, or the file's bytes or text.
    ///
    /// With a `key`, the signatures that it has already seen are not checked again.
    #[classmethod]
    #[pyo3(signature = (file, *, key=None))]
    fn read(
        class: &Bound<'_, PyType>,
        file: &Object,
        key: Option<PyRef<'_, Key>>,
    ) -> PyResult<Self> {
        let (file, key) = (arguments::file(file)?, key.as_ref().map(|key| &key.0));
        let file = file.as_bytes();
        stoppable(class.py(), |progress| api::read_ledger(file, key, progress)).map(Self)
    }

    /// Starts a copy of a ledger from a post that has its opening.
    #[classmethod]
    fn join(class: &Bound<'_, PyType>, post: &str) -> PyResult<Self> {
        stoppable(class.py(), |progress| api::join_ledger(post, progress)).map(Self)
    }

    /// The text of its file, which `check` and the command read too.
    fn save(&self) -> &str {
        self.0.text()
    }

    /// Its title, and who signs its asks.
    #[getter]
    fn opening<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        result(py, "Opening", self.0.opening())
    }

    /// The hash of the last ask, or of the opening. Whoever has it can check all that came before.
    #[getter]
    fn head(&self) -> String {
        self.0.head().to_string()
    }

    /// How many asks there are. They are numbered from 1.
    #[getter]
    fn ask_count(&self) -> usize {
        self.0.asks().len()
    }

    /// What was left out of the post that was last joined or added, if anything was. Show it.
    #[getter]
    fn left_out(&self) -> Option<&str> {
        self.0.left_out()
    }

    /// An ask as a person reads it, or None if there is no such ask.
    fn entry<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] ask: u64,
    ) -> PyResult<Object<'py>> {
        result(py, "Entry", &self.0.entry(ask))
    }

    /// The result of an ask, or None while it has none.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] ask: u64,
    ) -> PyResult<Object<'py>> {
        result(py, "Draw", &py.detach(|| self.0.draw(ask)))
    }

    /// The text to publish of the asks from number `start` on. From 0, it has the opening too.
    #[pyo3(signature = (start=0))]
    fn post(&self, #[pyo3(from_py_with = whole)] start: u64) -> String {
        self.0.post(&self.0.lines_from(start))
    }

    /// Asks for each of these rolls. In a ledger with the beacon, `round` is the one that signs.
    #[pyo3(signature = (by, *rolls, round=None))]
    fn ask_roll<'py>(
        &mut self,
        by: &str,
        rolls: &Bound<'py, PyTuple>,
        #[pyo3(from_py_with = whole)] round: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let request = |roll: Object| match roll.cast::<Dice>() {
            Ok(dice) => Ok(Request::roll(&dice.get().0)),
            Err(_) => Asked { roll: Some(roll.extract()?), ..Asked::default() }
                .request(Indexes::Characters)
                .or_raise(),
        };
        self.ask(rolls.py(), by, rolls.iter().map(request).collect::<PyResult<_>>()?, round)
    }

    /// Asks for `take` winners from a list of names. For tickets, see `ask_raffle`.
    #[pyo3(signature = (by, names, *, take=1, round=None))]
    fn ask_lot<'py>(
        &mut self,
        by: &str,
        names: &Object<'py>,
        #[pyo3(from_py_with = whole)] take: u64,
        #[pyo3(from_py_with = whole)] round: Option<u64>,
    ) -> PyResult<Object<'py>> {
        self.ask(names.py(), by, vec![Request::Lot { names: list(names)?, take }], round)
    }

    /// Asks for winners, prizes or teams, which are given as for `draw`.
    ///
    /// The ask's `entry` then has each entrant's tickets and chance. With no tickets, prizes or
    /// teams, the ask is a lot.
    #[pyo3(signature = (by, entrants, *, take=None, prizes=None, teams=None, size=None, round=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn ask_raffle<'py>(
        &mut self,
        by: &str,
        entrants: &Object<'py>,
        #[pyo3(from_py_with = whole)] take: Option<u64>,
        prizes: Option<&Object>,
        #[pyo3(from_py_with = whole)] teams: Option<u64>,
        #[pyo3(from_py_with = whole)] size: Option<u64>,
        #[pyo3(from_py_with = whole)] round: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let (names, tickets) = names_and_tickets(entrants)?;
        let drawing = Drawing { tickets, take, prizes: prizes.map(list).transpose()?, teams, size };
        self.ask(entrants.py(), by, vec![drawing.request(&names).or_raise()?], round)
    }

    /// Asks for the seed of a circle, whose format is "relay" or "call".
    #[pyo3(signature = (by, players, *, format="relay", round=None))]
    fn ask_circle<'py>(
        &mut self,
        by: &str,
        players: &Object<'py>,
        format: &str,
        #[pyo3(from_py_with = whole)] round: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let request = Request::Circle { players: list(players)?, format: word("format", format)? };
        self.ask(players.py(), by, vec![request], round)
    }

    /// Signs the asks that are due from this key. Save the ledger, with those asks, first.
    ///
    /// `store` is called with the key's new text before any share is added, and must keep it for
    /// good. If it raises, no share is added.
    #[pyo3(signature = (key, *, store))]
    fn answer<'py>(&mut self, key: &mut Key, store: Bound<'py, PyAny>) -> PyResult<Object<'py>> {
        let (py, store, mut stored) = (store.py(), store.unbind(), Ok(()));
        let added = py.detach(|| {
            key.0.sign(&mut self.0, |text| {
                stored = Python::attach(|py| store.call1(py, (text,)).map(drop));
                stored.as_ref().copied().map_err(|error| ErrorKind::System.because(error))
            })
        });
        stored?;
        result(py, "Addition", &Addition::to(&self.0, added.or_raise()?))
    }

    /// Adds the lines that stand in somebody's post, and passes over the prose around them.
    fn add<'py>(&mut self, py: Python<'py>, post: &str) -> PyResult<Object<'py>> {
        result(
            py,
            "Addition",
            &stoppable(py, |progress| api::add_post(&mut self.0, post, progress))?,
        )
    }

    /// As `add`, after an error whose code is "crossed": the post's asks replace the ledger's.
    ///
    /// It gives the addition, and the asks that were taken out.
    fn add_over_crossed<'py>(
        &mut self,
        py: Python<'py>,
        post: &str,
    ) -> PyResult<(Object<'py>, Vec<String>)> {
        let (addition, removed) =
            stoppable(py, |progress| api::add_over_crossed(&mut self.0, post, progress))?;
        Ok((result(py, "Addition", &addition)?, removed))
    }

    /// The rounds of the beacon that asks are waiting for.
    fn rounds_awaited<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.0.rounds_awaited().iter().map(|round| result(py, "Round", round)).collect()
    }

    /// Adds the beacon's shares, from what a round's `url` serves.
    fn add_round<'py>(&mut self, file: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, file) = (file.py(), arguments::file(file)?);
        let file = file.as_bytes();
        result(py, "Addition", &py.detach(|| api::add_round(&mut self.0, file)).or_raise()?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.lines_from(0) == other.0.lines_from(0)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Ledger {} asks={}>", quoted(py, &self.0.opening().title)?, self.ask_count()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&str,)> {
        Ok((py.get_type::<Self>().getattr("read")?, (self.save(),)))
    }
}

impl Ledger {
    fn ask<'py>(
        &mut self,
        py: Python<'py>,
        by: &str,
        requests: Vec<Request>,
        round: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let addition =
            py.detach(|| api::ask(&mut self.0, by, requests, round, now.as_millis() as i64));
        result(py, "Addition", &addition.or_raise()?)
    }
}

/// The first round of the beacon after a datetime.
#[pyfunction]
pub fn round_after<'py>(time: &Object<'py>) -> PyResult<Object<'py>> {
    result(time.py(), "Round", &api::round_after(milliseconds(time)?).or_raise()?)
}
