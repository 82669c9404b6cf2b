//! Odds, their charts and comparisons, and tallies.

use std::hash::{Hash, Hasher};

use evenhand_api::{self as api, Allowance};
use evenhand_dice::Ratio;
use evenhand_records::odds::{self, Distribution, Measure, Question, Request};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyByteArray, PyBytes, PyDict, PyString, PyType};

use crate::arguments::{self, Mapping, Object, list, whole, word};
use crate::dice::Dice;
use crate::error::{OrRaise, bad_argument};
use crate::lists::{headings, lines};
use crate::long_work::stoppable;
use crate::results::{Reduced, WithText, class, fraction, int, json, quoted, result};

/// Reads notation and works out its odds. The options are those of `Dice` and of `Dice.odds`.
#[pyfunction(name = "odds")]
#[pyo3(signature = (text, *, values=None, limits=None, strict=false, seconds=None, megabytes=None))]
pub fn odds_of_text(
    py: Python<'_>,
    text: &str,
    values: Option<&Mapping>,
    limits: Option<&Mapping>,
    strict: bool,
    #[pyo3(from_py_with = whole)] seconds: Option<u32>,
    #[pyo3(from_py_with = whole)] megabytes: Option<u32>,
) -> PyResult<Odds> {
    Odds::of(py, &Dice::new(text, values, limits, strict)?.0, Allowance { seconds, megabytes })
}

/// The odds of a roll's totals, from `odds`. They draw themselves in a notebook.
///
/// Chances are Fractions if the odds are `exact`, and floats if they are not. `str` gives a table.
#[pyclass(module = "evenhand", frozen, eq, hash)]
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
    pub fn of(py: Python<'_>, dice: &evenhand_dice::Dice, allowance: Allowance) -> PyResult<Self> {
        stoppable(py, |progress| api::Odds::work_out(dice, allowance, progress)).map(Self)
    }

    fn identity(&self) -> (&evenhand_dice::Dice, Option<usize>, bool) {
        (self.0.answer().dice(), self.0.side(), self.exact())
    }

    fn distribution(&self) -> &Distribution {
        self.0.distribution()
    }

    fn ask<'py>(&self, py: Python<'py>, measure: Measure, total: i64) -> PyResult<Object<'py>> {
        let question = Question { measure, total };
        match self.0.ratio(question) {
            Some(ratio) => fraction(py, &ratio),
            None => self.distribution().chance(question).probability.into_bound_py_any(py),
        }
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

    /// Whether the odds are exact. They are approximate where exact ones cost too much.
    #[getter]
    fn exact(&self) -> bool {
        self.distribution().exact().is_some()
    }

    /// The least total.
    #[getter]
    fn min(&self) -> i64 {
        *self.distribution().range().start()
    }

    /// The greatest total.
    #[getter]
    fn max(&self) -> i64 {
        *self.distribution().range().end()
    }

    /// What to show beside the mean, such as that a cap on extra dice has lowered it.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.distribution().notes().to_vec()
    }

    /// The chance of this total.
    fn chance<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] total: i64,
    ) -> PyResult<Object<'py>> {
        self.ask(py, Measure::Exactly, total)
    }

    /// The chance of this total or a greater one.
    fn at_least<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] total: i64,
    ) -> PyResult<Object<'py>> {
        self.ask(py, Measure::AtLeast, total)
    }

    /// The chance of this total or a lesser one.
    fn at_most<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] total: i64,
    ) -> PyResult<Object<'py>> {
        self.ask(py, Measure::AtMost, total)
    }

    /// The chance of each total that can be thrown, in ascending order.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Some(odds) = self.distribution().exact() else { return self.probabilities(py) };
        let chances = PyDict::new(py);
        for (total, count) in odds.counts() {
            chances.set_item(total, fraction(py, &Ratio::new(count, odds.outcomes().clone()))?)?;
        }
        Ok(chances)
    }

    /// As `chances`, but always as floats.
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        py.detach(|| Vec::from_iter(self.distribution().probabilities())).into_py_dict(py)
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

    /// The least total whose `at_most` reaches `share`, so that `quantile(0.5)` is the median.
    fn quantile(&self, share: &Object) -> PyResult<i64> {
        let (numerator, denominator) = arguments::share(share)?;
        self.0.quantile(numerator, denominator).or_raise()
    }

    /// How many equally likely outcomes give each total, or None if the odds are not exact.
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(odds) = self.distribution().exact() else { return Ok(None) };
        let counts = PyDict::new(py);
        for (total, count) in odds.counts() {
            counts.set_item(total, int(py, &count.into())?)?;
        }
        Ok(Some(counts))
    }

    /// The total to expect, on average.
    fn mean<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.distribution().exact() {
            Some(odds) => fraction(py, &py.detach(|| odds.mean())),
            None => py.detach(|| self.distribution().summary()).expected.into_bound_py_any(py),
        }
    }

    /// The standard deviation.
    fn spread(&self, py: Python<'_>) -> f64 {
        py.detach(|| self.distribution().summary()).spread
    }

    /// The likeliest totals, in ascending order.
    fn most_likely(&self) -> Vec<i64> {
        self.distribution().most_likely()
    }

    /// Where one total stands among all that could have been thrown.
    fn luck<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] total: i64,
    ) -> PyResult<Object<'py>> {
        result(py, "Luck", &self.distribution().luck(total))
    }

    /// For dice that show only words, the odds of how many show each side. Otherwise it is empty.
    fn sides<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = |odds: api::Odds| (odds.distribution().side().map(str::to_owned), Self(odds));
        self.0.sides().map(named).into_py_dict(py)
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

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let summary = py.detach(|| self.distribution().summary());
        Ok(format!("<Odds {}: {summary}>", quoted(py, &summary.name)?))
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
    ) -> PyResult<Self> {
        let whole = Self::of(class.py(), &dice.0, Allowance { seconds, megabytes })?;
        let Some(place) = side else { return Ok(whole) };
        whole.0.sides().nth(place).map(Self).ok_or_else(|| bad_argument("there is no such side"))
    }
}

/// The odds of each of a list of `Odds`, `Dice` and texts.
pub fn odds_of_each(rolls: &Object) -> PyResult<Vec<api::Odds>> {
    let odds = |roll: Object| match roll.cast::<Odds>() {
        Ok(odds) => Ok(odds.get().0.clone()),
        Err(_) => Ok(Odds::of(roll.py(), &Dice::of(&roll)?, Allowance::default())?.0),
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
