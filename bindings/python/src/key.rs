//! A keeper's key.

use evenhand_api as api;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use zeroize::Zeroizing;

use crate::arguments::{self, Object};
use crate::error::OrRaise;
use crate::ledger::Ledger;
use crate::results::result;

/// A keeper's secret key, for one ledger.
///
/// It remembers the last ask that it signed, and so refuses a ledger from which that ask was taken
/// out. That holds only while there is one copy of it, so it cannot be copied or pickled.
#[pyclass(module = "evenhand")]
pub struct Key(pub evenhand_ledger::Key);

#[pymethods]
impl Key {
    /// What to tell a keeper before `abandon`.
    #[classattr]
    const COST_OF_ABANDONING: &'static str = evenhand_ledger::Key::COST_OF_ABANDONING;

    /// A new key, from the system's generator.
    #[classmethod]
    fn generate(_class: &Bound<'_, PyType>) -> PyResult<Self> {
        let mut random = Zeroizing::new([0; 64]);
        getrandom::fill(&mut *random).map_err(|error| PyOSError::new_err(error.to_string()))?;
        evenhand_ledger::Key::from_random(&random).map(Self).or_raise()
    }

    /// Reads a key's file, which is a Path, or the file's bytes or text.
    #[classmethod]
    fn read(_class: &Bound<'_, PyType>, file: &Object) -> PyResult<Self> {
        api::read_key(arguments::file(file)?.as_bytes()).map(Self).or_raise()
    }

    /// The text of its file, which holds the secret. It changes with each answer.
    fn save<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, &self.0.to_stored())
    }

    /// The public half, for whoever opens the ledger.
    #[getter]
    fn public(&self) -> String {
        self.0.public().to_string()
    }

    /// The number of the last ask that it signed, if any.
    #[getter]
    fn last_signed(&self) -> Option<u64> {
        self.0.last_signed().map(|(ask, _)| ask)
    }

    /// The name of its keeper in a ledger.
    fn name_in(&self, ledger: &Ledger) -> PyResult<String> {
        self.0.name_in(&ledger.0).map(str::to_owned).or_raise()
    }

    /// The asks that `Ledger.answer` would sign with it.
    fn due<'py>(&self, py: Python<'py>, ledger: &Ledger) -> PyResult<Vec<Object<'py>>> {
        let entries = api::due(&ledger.0, &self.0).or_raise()?;
        entries.iter().map(|entry| result(py, "Entry", entry)).collect()
    }

    /// Gives up an ask that it signed and that the ledger no longer has, and tells which that was.
    fn abandon(&mut self, ledger: &Ledger) -> PyResult<Option<u64>> {
        self.0.abandon(&ledger.0).or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.0.public(), self.0.last_signed()) == (other.0.public(), other.0.last_signed())
    }

    fn __repr__(&self) -> String {
        format!("<Key public='{}'>", self.public())
    }
}
