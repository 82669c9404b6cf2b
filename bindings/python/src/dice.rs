//! Notation that has been read.

use evenhand_api::{self as api, Allowance, BatchLimit, DiceInfo, Error, Indexes, Reading};
use evenhand_dice::rand_core::Rng;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyString, PyType};

use crate::arguments::{self, Mapping, Object, entries, reading, whole};
use crate::error::OrRaise;
use crate::long_work::stoppable;
use crate::odds::Odds;
use crate::recent::recent;
use crate::results::{Reduced, imported, quoted, result};
use crate::roll::{Roll, RollSet};
use crate::stream::{Stream, draw};

/// Totals go to Python in pieces, so that memory is claimed only as they are thrown.
const TOTALS_IN_A_PIECE: usize = 1 << 17;
/// Even of the largest roll, so many take only milliseconds.
const TOTALS_BETWEEN_REPORTS: usize = 256;

/// A roll that is read once, and can be thrown many times.
///
/// `values` gives the names in the roll their values. `limits` lowers limits, for text from
/// strangers. With `strict`, only Korokoro's notation is read.
#[pyclass(module = "evenhand", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Dice(pub evenhand_dice::Dice);

#[pymethods]
impl Dice {
    #[new]
    #[pyo3(signature = (text, *, values=None, limits=None, strict=false))]
    pub fn new(
        text: &Bound<'_, PyString>,
        values: Option<&Mapping>,
        limits: Option<&Mapping>,
        strict: bool,
    ) -> PyResult<Self> {
        let read = |text: &str| {
            reading(values, limits, strict)?.dice(text, Indexes::Characters).or_raise()
        };
        let has_options = values.is_some() || limits.is_some() || strict;
        if has_options { read(text.to_str()?) } else { recent(text, read) }.map(Self)
    }

    /// The written form, with any values filled in.
    #[getter]
    fn notation(&self) -> String {
        self.0.to_string()
    }

    /// What can be said of the dice before they are thrown.
    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        result(py, "DiceInfo", &DiceInfo::of(&self.0))
    }

    /// Throws the dice once. The `n` of `n#` is left to `roll_set`.
    #[pyo3(signature = (stream=None))]
    fn roll(&self, stream: Option<&Bound<'_, Stream>>) -> PyResult<Roll> {
        draw(None, stream, |rng| Roll(self.0.roll(rng)))
    }

    /// Throws the dice as many times as their `n#` says, or else once.
    #[pyo3(signature = (stream=None))]
    fn roll_set(&self, stream: Option<&Bound<'_, Stream>>) -> PyResult<RollSet> {
        draw(None, stream, |rng| RollSet(self.0.roll_set(rng)))
    }

    /// The total that `roll` would give, without its record.
    #[pyo3(signature = (stream=None))]
    fn total(&self, stream: Option<&Bound<'_, Stream>>) -> PyResult<i64> {
        draw(None, stream, |rng| self.0.total(rng))
    }

    /// The next `count` totals, in an array of 64-bit integers that numpy takes without a copy.
    ///
    /// If the work is interrupted, the stream has not moved.
    #[pyo3(signature = (stream, count))]
    fn totals<'py>(
        &self,
        py: Python<'py>,
        mut stream: Option<PyRefMut<'_, Stream>>,
        #[pyo3(from_py_with = whole)] count: u64,
    ) -> PyResult<Object<'py>> {
        let count = BatchLimit::TOTALS.admit(count).or_raise()?;
        let Some(Stream(api::Stream::Seeded(rng))) = stream.as_deref_mut() else {
            return self.throw_totals(py, &mut api::Stream::system().or_raise()?, count);
        };
        let mut moved = rng.clone();
        let totals = self.throw_totals(py, &mut moved, count)?;
        *rng = moved;
        Ok(totals)
    }

    /// The odds of every total: exact ones or, if those cost too much, approximate ones.
    ///
    /// The work may take about a second and 150 MB, unless `seconds` and `megabytes` say otherwise.
    #[pyo3(signature = (*, seconds=None, megabytes=None))]
    fn odds(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = whole)] seconds: Option<u32>,
        #[pyo3(from_py_with = whole)] megabytes: Option<u32>,
    ) -> PyResult<Py<Odds>> {
        Odds::of(py, &self.0, Allowance { seconds, megabytes })
    }

    fn __str__(&self) -> String {
        self.notation()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Dice({})", quoted(py, &self.notation())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.notation(),)))
    }

    /// Reads a written form, which may be one that would be doubted if it were typed.
    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, text: &str) -> PyResult<Self> {
        let reading = Reading { stored: true, ..Reading::default() };
        reading.dice(text, Indexes::Characters).map(Self).or_raise()
    }
}

impl Dice {
    /// The dice of an argument that is a `Dice` or its text.
    pub fn of(dice: &Object) -> PyResult<evenhand_dice::Dice> {
        match dice.cast::<Self>() {
            Ok(dice) => Ok(dice.get().0.clone()),
            Err(_) => Ok(Self::new(dice.cast()?, None, None, false)?.0),
        }
    }

    fn throw_totals<'py>(
        &self,
        py: Python<'py>,
        rng: &mut (impl Rng + Send),
        count: usize,
    ) -> PyResult<Object<'py>> {
        let totals = imported!(py, "array", "array").call1(("q",))?;
        for done in (0..count).step_by(TOTALS_IN_A_PIECE) {
            let length = TOTALS_IN_A_PIECE.min(count - done) * size_of::<i64>();
            let piece = PyBytes::new_with(py, length, |bytes| {
                stoppable(py, |progress| {
                    for batch in bytes.as_chunks_mut().0.chunks_mut(TOTALS_BETWEEN_REPORTS) {
                        fill_with_totals(batch, &self.0, rng);
                        if progress(0.0).is_break() {
                            break;
                        }
                    }
                    Ok(())
                })
            })?;
            totals.call_method1("frombytes", (piece,))?;
            py.check_signals()?;
        }
        Ok(totals)
    }
}

/// In a function of its own, the compiler knows that writing a total cannot touch the generator,
/// and keeps the generator's state in registers.
#[inline(never)]
fn fill_with_totals(batch: &mut [[u8; 8]], dice: &evenhand_dice::Dice, rng: &mut impl Rng) {
    for total in batch {
        *total = dice.total(rng).to_ne_bytes();
    }
}

/// A roll with names in it, such as `1d20+@str`. It is read once, and filled in for each character.
#[pyclass(module = "evenhand", frozen)]
pub struct Template {
    template: evenhand_dice::Template,
    /// The limits as they were given, for a copy.
    limits: Vec<(String, u32)>,
}

#[pymethods]
impl Template {
    // Unpickling calls `__new__` and not `__init__`, so only the latter refuses a doubtful text.
    #[new]
    #[pyo3(signature = (text, *, limits=None))]
    fn new(text: &str, limits: Option<&Mapping>) -> PyResult<Self> {
        let typed = reading(None, limits, false)?;
        let template = typed.template(text, Indexes::Characters).or_else(|refusal| {
            Reading { stored: true, ..typed }.template(text, Indexes::Characters).or(Err(refusal))
        });
        Ok(Self { template: template.or_raise()?, limits: entries(limits, whole)? })
    }

    #[pyo3(signature = (text, *, limits=None))]
    fn __init__(&self, text: &str, limits: Option<&Mapping>) -> PyResult<()> {
        reading(None, limits, false)?.template(text, Indexes::Characters).map(drop).or_raise()
    }

    /// The names that need a value, without their `@`.
    #[getter]
    fn names(&self) -> Vec<&str> {
        self.template.names().collect()
    }

    /// The dice that these values make of the template.
    fn fill(&self, values: &Mapping) -> PyResult<Dice> {
        let dice = self.template.with(&arguments::values(Some(values))?);
        let refusal = |error| Error::notation(&error, self.template.text(), Indexes::Characters);
        dice.map(Dice).map_err(refusal).or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.template == other.template
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.template.text().into_pyobject(py)?.hash()
    }

    fn __str__(&self) -> &str {
        self.template.text()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let text = quoted(py, self.template.text())?;
        if self.limits.is_empty() {
            return Ok(format!("Template({text})"));
        }
        Ok(format!("Template({text}, limits={})", self.limits.clone().into_py_dict(py)?))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyDict>)> {
        let options = [("limits", self.limits.clone().into_py_dict(py)?)].into_py_dict(py)?;
        Ok(((self.template.text(),), options))
    }
}
