//! What can be asked of the odds of a number, whether a roll or a table gives it.

use evenhand_api as api;
use evenhand_dice::Ratio;
use evenhand_records::odds::{self, Measure, Question};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::arguments::{self, Object, whole};
use crate::error::OrRaise;
use crate::results::{fraction, int, quoted, result};

/// The odds of a whole number. It is the base of `Odds`, and `NamedOdds.numbers` gives one.
///
/// Chances are Fractions if the odds are `exact`, and floats if they are not.
#[pyclass(module = "evenhand", frozen, subclass)]
pub struct Distribution(pub odds::Distribution);

impl Distribution {
    fn ask<'py>(&self, py: Python<'py>, measure: Measure, total: i64) -> PyResult<Object<'py>> {
        let question = Question { measure, total };
        match api::ratio(&self.0, question) {
            Some(ratio) => fraction(py, &ratio),
            None => self.0.chance(question).probability.into_bound_py_any(py),
        }
    }
}

#[pymethods]
impl Distribution {
    /// Whether the odds are exact. They are approximate where exact ones cost too much.
    #[getter]
    fn exact(&self) -> bool {
        self.0.exact().is_some()
    }

    /// The least total.
    #[getter]
    fn min(&self) -> i64 {
        *self.0.range().start()
    }

    /// The greatest total.
    #[getter]
    fn max(&self) -> i64 {
        *self.0.range().end()
    }

    /// What to show beside the mean, such as that a cap on extra dice has lowered it.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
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
        let Some(odds) = self.0.exact() else { return self.probabilities(py) };
        let chances = PyDict::new(py);
        for (total, count) in odds.counts() {
            chances.set_item(total, fraction(py, &Ratio::new(count, odds.outcomes().clone()))?)?;
        }
        Ok(chances)
    }

    /// As `chances`, but always as floats.
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        py.detach(|| Vec::from_iter(self.0.probabilities())).into_py_dict(py)
    }

    /// The least total whose `at_most` reaches `share`, so that `quantile(0.5)` is the median.
    fn quantile(&self, share: &Object) -> PyResult<i64> {
        let (numerator, denominator) = arguments::share(share)?;
        api::quantile(&self.0, numerator, denominator).or_raise()
    }

    /// How many equally likely outcomes give each total, or None if the odds are not exact.
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(odds) = self.0.exact() else { return Ok(None) };
        let counts = PyDict::new(py);
        for (total, count) in odds.counts() {
            counts.set_item(total, int(py, &count.into())?)?;
        }
        Ok(Some(counts))
    }

    /// The total to expect, on average.
    fn mean<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.0.exact() {
            Some(odds) => fraction(py, &py.detach(|| odds.mean())),
            None => py.detach(|| self.0.summary()).expected.into_bound_py_any(py),
        }
    }

    /// The standard deviation.
    fn spread(&self, py: Python<'_>) -> f64 {
        py.detach(|| self.0.summary()).spread
    }

    /// The likeliest totals, in ascending order.
    fn most_likely(&self) -> Vec<i64> {
        self.0.most_likely()
    }

    /// Where one total stands among all that could have been thrown.
    fn luck<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] total: i64,
    ) -> PyResult<Object<'py>> {
        result(py, "Luck", &self.0.luck(total))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (py, odds) = (this.py(), &this.get().0);
        let summary = py.detach(|| odds.summary());
        Ok(format!("<{} {}: {summary}>", this.get_type().name()?, quoted(py, &summary.name)?))
    }
}
