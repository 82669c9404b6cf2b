//! Odds, their charts and comparisons, and tallies.

use std::hash::{Hash, Hasher};

use evenhand_api::{self as api, Allowance};
use evenhand_records::odds::{self, Measure, Request};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyString, PyType};

use crate::arguments::{self, Mapping, Object, list, whole, word};
use crate::dice::Dice;
use crate::distribution::Distribution;
use crate::error::{OrRaise, bad_argument};
use crate::lists::{headings, lines};
use crate::long_work::stoppable;
use crate::results::{Reduced, WithText, class, json, result};

/// Reads notation and works out its odds. The options are those of `Dice` and of `Dice.odds`.
#[pyfunction(name = "odds")]
#[pyo3(signature = (text, *, values=None, limits=None, strict=false, seconds=None, megabytes=None))]
pub fn odds_of_text(
    py: Python<'_>,
    text: &Bound<'_, PyString>,
    values: Option<&Mapping>,
    limits: Option<&Mapping>,
    strict: bool,
    #[pyo3(from_py_with = whole)] seconds: Option<u32>,
    #[pyo3(from_py_with = whole)] megabytes: Option<u32>,
) -> PyResult<Py<Odds>> {
    Odds::of(py, &Dice::new(text, values, limits, strict)?.0, Allowance { seconds, megabytes })
}

/// The odds of a roll's totals, from `odds`. They draw themselves in a notebook.
///
/// Chances are Fractions if the odds are `exact`, and floats if they are not. `str` gives a table.
#[pyclass(module = "evenhand", frozen, eq, hash, extends = Distribution)]
pub struct Odds(api::Odds);

impl PartialEq for Odds {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Odds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Odds {
    pub fn of(
        py: Python<'_>,
        dice: &evenhand_dice::Dice,
        allowance: Allowance,
    ) -> PyResult<Py<Self>> {
        Self::wrap(py, stoppable(py, |progress| api::Odds::work_out(dice, allowance, progress))?)
    }

    fn wrap(py: Python<'_>, odds: api::Odds) -> PyResult<Py<Self>> {
        let base = PyClassInitializer::from(Distribution(odds.distribution().clone()));
        Py::new(py, base.add_subclass(Self(odds)))
    }

    fn identity(&self) -> (&evenhand_dice::Dice, Option<usize>, bool) {
        (self.0.answer().dice(), self.0.side(), self.0.distribution().exact().is_some())
    }
}

/// What a pickle holds: the dice, the seconds, the megabytes and the side.
type Recipe = (Dice, Option<u32>, Option<u32>, Option<usize>);

#[pymethods]
impl Odds {
    /// The dice whose odds these are.
    #[getter]
    fn dice(&self) -> Dice {
        Dice(self.0.answer().dice().clone())
    }

    /// The columns "total", "exactly", "at_least" and "at_most", for a data frame. Chances are floats.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rows = py.detach(|| self.0.table(usize::MAX)).or_raise()?.total.rows;
        let columns = PyDict::new(py);
        columns.set_item("total", Vec::from_iter(rows.iter().map(|row| row.total)))?;
        for (place, name) in ["exactly", "at_least", "at_most"].into_iter().enumerate() {
            let chances = rows.iter().map(|row| [&row.exactly, &row.at_least, &row.at_most][place]);
            columns.set_item(name, Vec::from_iter(chances.map(|chance| chance.probability)))?;
        }
        Ok(columns)
    }

    /// For dice that show only words, the odds of how many show each side. Otherwise it is empty.
    fn sides<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let sides = PyDict::new(py);
        for odds in self.0.sides() {
            sides.set_item(odds.distribution().side(), Self::wrap(py, odds.clone())?)?;
        }
        Ok(sides)
    }

    /// Tests whether real results of the roll follow its odds.
    ///
    /// `results` are totals, or a file of results as people type or export them. The result's
    /// `account` says what was read. To overrule that, `column` names the column of results, or
    /// several, `counts` says where their counts stand, and `skip` has the lines to leave out.
    #[pyo3(signature = (results, *, column=None, counts=None, skip=None))]
    fn tally<'py>(
        &self,
        results: &Object<'py>,
        #[pyo3(from_py_with = headings)] column: Option<api::Headings>,
        counts: Option<String>,
        #[pyo3(from_py_with = lines)] skip: Option<api::Lines>,
    ) -> PyResult<Object<'py>> {
        let py = results.py();
        let is_file = results.is_instance_of::<PyString>()
            || results.is_instance_of::<PyBytes>()
            || results.is_instance_of::<PyByteArray>()
            || results.hasattr("__fspath__")?;
        let file = match is_file {
            true => arguments::file(results)?,
            false => PyBytes::new(py, json(&list::<i64>(results)?).as_bytes()),
        };
        let (file, options) = (file.as_bytes(), api::TallyOptions { column, counts, skip });
        let tally = stoppable(py, |progress| self.0.tally(file, options, progress))?;
        result(py, "Tally", &WithText::from(tally))
    }

    /// The chart, for a notebook. It is None if the roll has more sides than a chart can show.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| odds::chart(std::slice::from_ref(self.0.answer()), Measure::Exactly).ok())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.text()).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Recipe> {
        let Allowance { seconds, megabytes } = self.0.allowance();
        let recipe = (self.dice(), seconds, megabytes, self.0.side());
        Ok((py.get_type::<Self>().getattr("_unpickle")?, recipe))
    }

    /// Works the odds out again.
    #[classmethod]
    fn _unpickle(
        class: &Bound<'_, PyType>,
        dice: &Dice,
        seconds: Option<u32>,
        megabytes: Option<u32>,
        side: Option<usize>,
    ) -> PyResult<Py<Self>> {
        let whole = Self::of(class.py(), &dice.0, Allowance { seconds, megabytes })?;
        let Some(place) = side else { return Ok(whole) };
        let side = whole.get().0.sides().nth(place);
        Self::wrap(class.py(), side.ok_or_else(|| bad_argument("there is no such side"))?)
    }
}

/// The odds of each of a list of `Odds`, `Dice` and texts.
pub fn odds_of_each(rolls: &Object) -> PyResult<Vec<api::Odds>> {
    let odds = |roll: Object| match roll.cast::<Odds>() {
        Ok(odds) => Ok(odds.get().0.clone()),
        Err(_) => Ok(Odds::of(roll.py(), &Dice::of(&roll)?, Allowance::default())?.get().0.clone()),
    };
    list(rolls)?.into_iter().map(odds).collect()
}

/// One SVG chart of several rolls, each of which is an `Odds`, a `Dice` or a text.
///
/// `measure` is "exactly", "at-least" or "at-most".
#[pyfunction]
#[pyo3(signature = (rolls, *, measure="exactly"))]
pub fn chart<'py>(rolls: &Object<'py>, measure: &str) -> PyResult<Object<'py>> {
    let (py, measure, rolls) = (rolls.py(), word("measure", measure)?, odds_of_each(rolls)?);
    class(py, "Chart")?
        .call1((py.detach(|| api::Odds::chart(&rolls, measure, false)).or_raise()?,))
}

/// Rolls side by side, and how often each beats each other. The arguments are as for `chart`.
///
/// Each roll's likeliest totals get a row, up to `rows` of them.
#[pyfunction]
#[pyo3(signature = (rolls, *, measure="exactly", rows=None))]
pub fn compare<'py>(
    rolls: &Object<'py>,
    measure: &str,
    #[pyo3(from_py_with = whole)] rows: Option<u32>,
) -> PyResult<Object<'py>> {
    let (py, measure, rolls) = (rolls.py(), word("measure", measure)?, odds_of_each(rolls)?);
    let rows = rows.map_or(Request::ROWS, |rows| rows as usize);
    let comparison = py.detach(|| api::Odds::compare(&rolls, measure, rows).map(WithText::from));
    result(py, "Comparison", &comparison.or_raise()?)
}
