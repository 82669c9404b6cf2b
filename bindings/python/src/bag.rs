//! A bag that may hold copies.

use evenhand_api::ShuffleBag;
use pyo3::prelude::*;
use pyo3::types::PyType;
use pyo3::{PyTraverseError, PyVisit};
use serde_json::value::RawValue;

use crate::arguments::{Object, list, stored};
use crate::error::OrRaise;
use crate::results::{Reduced, imported, json};
use crate::stream::{Stream, draw};

/// Gives each of its items once, in a random order, and then fills up again. Items may repeat.
#[pyclass(module = "evenhand", generic)]
pub struct Bag(ShuffleBag<Py<PyAny>>);

#[pymethods]
impl Bag {
    #[new]
    fn new(items: &Object) -> PyResult<Self> {
        ShuffleBag::new(list(items)?).map(Self).or_raise()
    }

    /// The items that this round has yet to give.
    #[getter]
    fn left(&self) -> Vec<&Py<PyAny>> {
        self.0.left().iter().map(|&place| &self.0.items()[place as usize]).collect()
    }

    /// Takes the next item. With no stream, nobody can foresee which.
    #[pyo3(signature = (stream=None))]
    fn take(&mut self, py: Python<'_>, stream: Option<&Bound<'_, Stream>>) -> PyResult<Py<PyAny>> {
        draw(None, stream, |rng| self.0.take(rng).clone_ref(py))
    }

    /// The bag as JSON, which its items must be fit for. It does not hold the stream.
    fn save(&self, py: Python<'_>) -> PyResult<String> {
        let text: String = imported!(py, "json", "dumps").call1((self.0.items(),))?.extract()?;
        let items: Vec<&RawValue> = stored("items", &text)?;
        Ok(json(&ShuffleBag::resume(items, self.0.left().into()).or_raise()?))
    }

    /// The bag that `save` gave this text for, in this language or another.
    #[classmethod]
    fn resume(class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        let bag: ShuffleBag<&RawValue> = stored("bag", saved)?;
        let items = imported!(class.py(), "json", "loads").call1((json(&bag.items()),))?;
        Self::_unpickle(class, &items, bag.left().into())
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, items: &Object, left: Vec<u32>) -> PyResult<Self> {
        ShuffleBag::resume(list(items)?, left).map(Self).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&[Py<PyAny>], &[u32])> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.0.items(), self.0.left())))
    }

    fn __repr__(&self) -> String {
        format!("<Bag items={} left={}>", self.0.items().len(), self.0.left().len())
    }

    // An item may refer to its bag, and the collector must be able to see that.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.0.items().iter().try_for_each(|item| visit.call(item))
    }
}
