//! Rolls, sets and messages.

use std::hash::{Hash, Hasher};

use evenhand_api::{Details, Indexes, single};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyIterator, PyList, PyString, PyTuple, PyType};

use crate::arguments::{Mapping, Object, list, reading, stored, whole};
use crate::dice::Dice;
use crate::error::OrRaise;
use crate::results::{Reduced, class, json, quoted, result};
use crate::stream::{Stream, draw};
use crate::tables::Book;

/// Reads notation and throws it once. The options for reading are those of `Dice`.
///
/// A `seed` starts a new stream, and so always gives the same roll. With no seed and no `stream`,
/// nobody can foresee the dice. A set such as `3#1d20` is refused: `roll_set` takes any text.
#[pyfunction]
#[pyo3(signature = (text, *, seed=None, stream=None, values=None, limits=None, strict=false))]
pub fn roll(
    text: &Bound<'_, PyString>,
    seed: Option<&Bound<'_, PyString>>,
    stream: Option<&Bound<'_, Stream>>,
    values: Option<&Mapping>,
    limits: Option<&Mapping>,
    strict: bool,
) -> PyResult<Roll> {
    let Dice(dice) = Dice::new(text, values, limits, strict)?;
    single(&dice, "roll_set").or_raise()?;
    draw(seed, stream, |rng| Roll(dice.roll(rng)))
}

/// As `roll`, but throws the dice as many times as their `n#` says, or else once.
#[pyfunction]
#[pyo3(signature = (text, *, seed=None, stream=None, values=None, limits=None, strict=false))]
pub fn roll_set(
    text: &Bound<'_, PyString>,
    seed: Option<&Bound<'_, PyString>>,
    stream: Option<&Bound<'_, Stream>>,
    values: Option<&Mapping>,
    limits: Option<&Mapping>,
    strict: bool,
) -> PyResult<RollSet> {
    let Dice(dice) = Dice::new(text, values, limits, strict)?;
    draw(seed, stream, |rng| RollSet(dice.roll_set(rng)))
}

/// Throws every roll in a chat message, such as `I attack [[1d20+5 adv]]` or `1d20 Stealth; 2d6`.
///
/// With a `book`, `[[Treasure]]` plays that table. The Markdown of the reply, or of an error, takes
/// at most `max_length` UTF-16 units. The other options are `roll`'s.
#[pyfunction]
#[pyo3(signature = (text, *, seed=None, stream=None, values=None, limits=None, book=None, max_length=None))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn roll_message<'py>(
    py: Python<'py>,
    text: &str,
    seed: Option<&Bound<'_, PyString>>,
    stream: Option<&Bound<'_, Stream>>,
    values: Option<&Mapping>,
    limits: Option<&Mapping>,
    book: Option<&Book>,
    #[pyo3(from_py_with = whole)] max_length: Option<usize>,
) -> PyResult<Object<'py>> {
    let (reading, max_length) = (reading(values, limits, false)?, max_length.unwrap_or(usize::MAX));
    let book = book.map(|book| &book.read.book);
    let throw = |rng: &mut _| reading.reply(text, book, Indexes::Characters, max_length, rng);
    let reply = draw(seed, stream, |stream| stream.attempt(throw))?.or_raise()?;
    let sets = PyTuple::new(py, reply.sets().iter().cloned().map(RollSet))?;
    let markdown = reply.markdown(max_length);
    let rest = [("text", reply.to_string())].into_py_dict(py)?;
    rest.set_item("plays", PyTuple::new(py, reply.inserts().iter().map(|play| &play.text))?)?;
    rest.set_item("_rolls", PyTuple::new(py, Vec::from_iter(reply.rolls().cloned().map(Roll)))?)?;
    class(py, "Reply")?.call((sets, markdown), Some(&rest))
}

/// One throw of some dice. `str` gives it as a line of text, and `int` gives its total.
#[pyclass(module = "evenhand", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Roll(pub evenhand_dice::Roll);

impl Hash for Roll {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.dice(), self.faces()).hash(state);
    }
}

#[pymethods]
impl Roll {
    /// The result.
    #[getter]
    fn total(&self) -> i64 {
        self.0.total()
    }

    /// Every face in the order thrown, with those that were dropped or rerolled.
    #[getter]
    fn faces(&self) -> Vec<i32> {
        self.0.faces().collect()
    }

    /// The dice that were thrown.
    #[getter]
    fn dice(&self) -> Dice {
        Dice(self.0.dice().clone())
    }

    /// For a roll that `reroll` gave, whether each die was held.
    #[getter]
    fn held(&self) -> Option<&[bool]> {
        self.0.held()
    }

    /// What became of each die, and how the total came about.
    fn details<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        result(py, "Details", &Details::of(&self.0))
    }

    /// How often the kept custom dice show each symbol.
    fn tally<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tally().iter().into_py_dict(py)
    }

    /// Keeps the dice for which `held` is true, and throws the others again.
    #[pyo3(signature = (held, stream=None))]
    fn reroll(
        &self,
        #[pyo3(from_py_with = list)] held: Vec<bool>,
        stream: Option<&Bound<'_, Stream>>,
    ) -> PyResult<Self> {
        let hold = self.0.hold(&held).or_raise()?;
        draw(None, stream, |rng| Self(hold.roll(rng)))
    }

    /// The roll for a chat, in at most `max_length` UTF-16 units.
    #[pyo3(signature = (max_length=None))]
    fn markdown(&self, #[pyo3(from_py_with = whole)] max_length: Option<usize>) -> String {
        self.0.markdown(max_length.unwrap_or(usize::MAX))
    }

    /// The roll as JSON, with Korokoro's fields.
    fn save(&self) -> String {
        json(&self.0)
    }

    /// The roll that `save` gave this text for. One whose faces do not give its total is refused.
    #[classmethod]
    fn read(_class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        stored("roll", saved).map(Self)
    }

    fn __int__(&self) -> i64 {
        self.total()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let notation = quoted(py, &self.0.dice().to_string())?;
        Ok(format!("<Roll {notation} total={} faces={:?}>", self.total(), self.faces()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("read")?, (self.save(),)))
    }
}

/// The rolls of a set such as `6#4d6dl1`. Iterating gives them in order.
#[pyclass(module = "evenhand", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct RollSet(pub evenhand_dice::Set);

impl Hash for RollSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rolls().hash(state);
    }
}

#[pymethods]
impl RollSet {
    /// The rolls, in the order thrown.
    #[getter]
    fn rolls(&self) -> Vec<Roll> {
        self.0.iter().cloned().map(Roll).collect()
    }

    /// The sum of the totals.
    #[getter]
    fn sum(&self) -> i128 {
        self.0.summary().sum()
    }

    /// The greatest total.
    #[getter]
    fn highest(&self) -> i64 {
        self.0.summary().highest()
    }

    /// The least total.
    #[getter]
    fn lowest(&self) -> i64 {
        self.0.summary().lowest()
    }

    /// The set for a chat, in at most `max_length` UTF-16 units.
    #[pyo3(signature = (max_length=None))]
    fn markdown(&self, #[pyo3(from_py_with = whole)] max_length: Option<usize>) -> String {
        self.0.markdown(max_length.unwrap_or(usize::MAX))
    }

    /// The set as JSON.
    fn save(&self) -> String {
        json(&self.0)
    }

    /// The set that `save` gave this text for.
    #[classmethod]
    fn read(_class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        stored("set", saved).map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.rolls().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.rolls())?.try_iter()
    }

    fn __str__(&self) -> String {
        Vec::from_iter(self.0.iter().map(ToString::to_string)).join("\n")
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let notation = quoted(py, &self.0.rolls()[0].dice().to_string())?;
        let totals = Vec::from_iter(self.0.iter().map(evenhand_dice::Roll::total));
        Ok(format!("<RollSet {notation} totals={totals:?}>"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("read")?, (self.save(),)))
    }
}
