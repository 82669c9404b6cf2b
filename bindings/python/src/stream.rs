//! Where dice come from.

use std::cell::RefCell;

use evenhand_api as api;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple, PyType};

use crate::arguments::{Object, list, wholes};
use crate::error::OrRaise;
use crate::results::Reduced;

/// A source of dice that goes on from one roll to the next.
///
/// Anyone with the seed can recompute its rolls. With no seed, they come from the system's
/// generator, and nobody can.
#[pyclass(module = "evenhand")]
pub struct Stream(pub api::Stream);

#[pymethods]
impl Stream {
    #[new]
    #[pyo3(signature = (seed=None))]
    fn new(seed: Option<&Bound<'_, PyString>>) -> PyResult<Self> {
        seed.map_or_else(|| api::Stream::system().or_raise(), seeded).map(Self)
    }

    /// Whether the stream has a seed.
    #[getter]
    fn seeded(&self) -> bool {
        matches!(self.0, api::Stream::Seeded(_))
    }

    /// Where a seeded stream stands, as JSON. Whoever has it can foresee the stream's rolls.
    fn save(&self) -> PyResult<String> {
        self.0.save().or_raise()
    }

    /// The stream that `save` gave this text for, in this language or another.
    #[classmethod]
    fn resume(_class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        api::Stream::resume(saved).map(Self).or_raise()
    }

    /// A new list of these items, in a random order.
    fn shuffle<'py>(this: &Bound<'py, Self>, items: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        let items: Vec<Object> = list(items)?;
        let places = api::shuffled(items.len(), &mut this.try_borrow_mut()?.0).or_raise()?;
        Ok(places.into_iter().map(|place| items[place as usize].clone()).collect())
    }

    /// One of these items. They are equally likely, unless `weights` has a whole number for each.
    #[pyo3(signature = (items, weights=None))]
    fn pick<'py>(
        this: &Bound<'py, Self>,
        items: &Object<'py>,
        weights: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let mut items: Vec<Object> = list(items)?;
        let weights = weights.map(wholes::<u32>).transpose()?;
        let place = api::pick(items.len(), weights.as_deref(), &mut this.try_borrow_mut()?.0);
        Ok(items.swap_remove(place.or_raise()?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (api::Stream::Seeded(ours), api::Stream::Seeded(theirs)) => ours == theirs,
            _ => std::ptr::eq(self, other),
        }
    }

    // The state would tell whoever reads a log the next rolls.
    fn __repr__(&self) -> &'static str {
        if self.seeded() { "<Stream seeded>" } else { "Stream()" }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        let class = py.get_type::<Self>();
        match self.0.save() {
            Ok(saved) => Ok((class.getattr("resume")?, PyTuple::new(py, [saved])?)),
            Err(_) => Ok((class.into_any(), PyTuple::empty(py))),
        }
    }
}

fn seeded(seed: &Bound<'_, PyString>) -> PyResult<api::Stream> {
    if let Ok(text) = seed.to_str() {
        return Ok(api::Stream::seeded(text));
    }
    // A lone surrogate has no UTF-8, but is a unit like any other to Korokoro.
    let bytes = seed.call_method1("encode", ("utf-16-le", "surrogatepass"))?;
    let (units, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(api::Stream::from_utf16(units.iter().copied().map(u16::from_le_bytes)))
}

/// Throws from a new stream with the seed, or from the stream, or else from the system's generator.
#[inline]
pub fn draw<T>(
    seed: Option<&Bound<'_, PyString>>,
    stream: Option<&Bound<'_, Stream>>,
    throw: impl FnOnce(&mut api::Stream) -> T,
) -> PyResult<T> {
    thread_local! {
        static SYSTEM: RefCell<Option<api::Stream>> = const { RefCell::new(None) };
    }
    match (seed, stream) {
        (Some(_), Some(_)) => Err(api::Error::seed_and_stream()).or_raise(),
        (Some(seed), None) => Ok(throw(&mut seeded(seed)?)),
        (None, Some(stream)) => Ok(throw(&mut stream.try_borrow_mut()?.0)),
        (None, None) => SYSTEM.with_borrow_mut(|system| match system {
            Some(system) => Ok(throw(system)),
            None => Ok(throw(system.insert(api::Stream::system().or_raise()?))),
        }),
    }
}
