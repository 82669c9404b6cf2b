//! The file of `evenhand circle`.

use evenhand_api::{CircleState, Step, Undone, read_circle, written};
use evenhand_records::calls;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use serde_json::{Map, Value};

use crate::arguments::{Object, file, from_value, list, plain, whole};
use crate::error::OrRaise;
use crate::long_work::stoppable;
use crate::results::{Reduced, result};

/// A class or a team that is called a few names at a time, for weeks.
///
/// It knows who was away, and can undo. A seed that the session leaves out is drawn. A method that
/// refuses its arguments has changed nothing.
#[pyclass(module = "evenhand", eq)]
#[derive(PartialEq)]
pub struct SavedCircle(calls::SavedCircle);

#[pymethods]
impl SavedCircle {
    #[new]
    fn new(session: &Object) -> PyResult<Self> {
        let mut session: Map<String, Value> = plain("session", session)?;
        let drawn = getrandom::u32().map_err(|error| PyOSError::new_err(error.to_string()))?;
        session.entry("seed").or_insert(drawn.into());
        calls::SavedCircle::new(from_value("session", session.into())?).map(Self).or_raise()
    }

    /// Reads a saved circle, and recomputes every call in it.
    #[classmethod]
    fn read(
        class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = self::file)] file: Bound<'_, PyBytes>,
    ) -> PyResult<Self> {
        let file = file.as_bytes();
        stoppable(class.py(), |progress| read_circle(file, progress)).map(Self)
    }

    /// The text of its file, which `evenhand circle` reads too.
    fn save(&self) -> String {
        written(|out| self.0.write(out))
    }

    /// The roster, everyone's turns, and each step so far.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        result(py, "CircleState", &CircleState::of(&self.0))
    }

    /// Makes `count` calls, and passes over any that involve somebody who is `away`.
    #[pyo3(signature = (count=1, *, away=None, date=None))]
    fn next<'py>(
        &mut self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] count: u64,
        away: Option<&Object>,
        date: Option<&str>,
    ) -> PyResult<Object<'py>> {
        let away: Vec<String> = away.map(list).transpose()?.unwrap_or_default();
        let step = py.detach(|| self.0.next(count, &away, date).map(Step::from));
        result(py, "Step", &step.or_raise()?)
    }

    /// Adds players to the roster.
    #[pyo3(signature = (*names))]
    fn join(&mut self, names: Vec<String>) -> PyResult<()> {
        self.0.join(&names).or_raise()
    }

    /// Takes players out of the roster.
    #[pyo3(signature = (*names))]
    fn leave(&mut self, names: Vec<String>) -> PyResult<()> {
        self.0.leave(&names).or_raise()
    }

    /// Takes back the last `next`, `join` or `leave`, and tells what that was.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.0.undo().or_raise()?.into() {
            Undone::Step(step) => result(py, "Step", &step),
            Undone::Change(change) => result(py, "RosterChange", &change),
        }
    }

    fn __repr__(&self) -> String {
        format!("<SavedCircle players={} index={}>", self.0.players().len(), self.0.index())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("read")?, (self.save(),)))
    }
}
