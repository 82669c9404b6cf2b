//! Calls, and the circle that makes them one at a time.

use std::collections::HashMap;

use evenhand_api::{check_batch, game_before};
use evenhand_caller::{Call, Game};
use evenhand_records::calls::Name;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Object, list, whole};
use crate::error::OrRaise;
use crate::results::{Reduced, imported, plain};

/// The `count` calls of a session that begin with call `start`, or fewer if the calls end.
#[pyfunction]
#[pyo3(signature = (session, *, count, start=1))]
pub fn calls<'py>(
    session: &Object<'py>,
    #[pyo3(from_py_with = whole)] count: u64,
    #[pyo3(from_py_with = whole)] start: u64,
) -> PyResult<Vec<Object<'py>>> {
    let (py, session) = (session.py(), arguments::plain("session", session)?);
    Circle(py.detach(|| game_before(session, start)).or_raise()?).take(py, count)
}

/// A session's calls, one at a time, from where `index` of them have been made. It is an iterator.
///
/// Its `session` and `index` are all that another device needs, and all that there is to save.
#[pyclass(module = "evenhand")]
pub struct Circle(Game<Name>);

#[pymethods]
impl Circle {
    #[new]
    #[pyo3(signature = (session, index=0))]
    fn new(session: &Object, #[pyo3(from_py_with = whole)] index: u64) -> PyResult<Self> {
        let mut circle = Self(Game::new(arguments::plain("session", session)?));
        circle.seek(session.py(), index)?;
        Ok(circle)
    }

    /// How many calls have been made.
    #[getter]
    fn index(&self) -> u64 {
        self.0.index()
    }

    /// The roster as it stands.
    #[getter]
    fn players(&self) -> Vec<&str> {
        self.0.circle().players().iter().map(AsRef::as_ref).collect()
    }

    /// The session, with every change of roster so far.
    #[getter]
    fn session<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, self.0.session())
    }

    /// Makes the next `count` calls, or fewer if the calls end.
    fn take<'py>(
        &mut self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] count: u64,
    ) -> PyResult<Vec<Object<'py>>> {
        let count = check_batch(count).or_raise()?;
        // All of a player's calls share one string.
        let mut strings = HashMap::new();
        let mut string = |name: &Name| {
            strings.entry(name.clone()).or_insert_with(|| PyString::new(py, name)).clone()
        };
        let mut calls = Vec::new();
        while calls.len() < count
            && let Some(call) = self.0.next_call()
        {
            calls.push(call_object(py, call, &mut string)?);
        }
        Ok(calls)
    }

    /// Goes forwards or back to where `index` calls have been made.
    fn seek(&mut self, py: Python<'_>, #[pyo3(from_py_with = whole)] index: u64) -> PyResult<()> {
        py.detach(|| self.0.seek(index)).or_raise()
    }

    /// Changes the roster from the next call on, and tells whether a change was recorded.
    ///
    /// The roster that already stands is recorded only with `force`.
    #[pyo3(signature = (players, *, force=false))]
    fn set_players(
        &mut self,
        #[pyo3(from_py_with = list)] players: Vec<String>,
        force: bool,
    ) -> PyResult<bool> {
        let players = players.into_iter().map(Name::from).collect();
        match force {
            true => self.0.force_set_players(players).map(|()| true).or_raise(),
            false => self.0.set_players(players).or_raise(),
        }
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let string = |name: &Name| PyString::new(py, name);
        self.0.next_call().map(|call| call_object(py, call, string)).transpose()
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.0.session(), self.index()) == (other.0.session(), other.index())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Circle({}, {})", self.session(py)?, self.index()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Object<'py>, u64)> {
        Ok((py.get_type::<Self>().into_any(), (self.session(py)?, self.index())))
    }
}

fn call_object<'py>(
    py: Python<'py>,
    call: Call<Name>,
    mut string: impl FnMut(&Name) -> Bound<'py, PyString>,
) -> PyResult<Object<'py>> {
    let (caller, receiver) = (call.caller().map(&mut string), string(call.receiver()));
    let fields = (call.index(), caller, receiver, call.round_start());
    imported!(py, "evenhand.results", "Call").call1(fields)
}
