//! Odds, their charts and comparisons, and tallies.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use evenhand_api::{Allowance, Watched, refuse_key};
use evenhand_dice::Ratio;
use evenhand_records::odds::{
    self, Answer, Comparison, Distribution, Format, Measure, Question, Report, Request, Tally,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyByteArray, PyBytes, PyDict, PyString, PyType};

use crate::arguments::{self, Object, list, whole, word};
use crate::dice::Dice;
use crate::error::{OrRaise, bad_argument};
use crate::long_work::stoppable;
use crate::results::{Reduced, WithText, class, fraction, int, json, quoted, result};

/// The odds of a roll's totals, from `Dice.odds`. They draw themselves in a notebook.
///
/// Chances are Fractions if the odds are `exact`, and floats if they are not. `str` gives a table.
#[pyclass(module = "evenhand", frozen, eq, hash)]
pub struct Odds {
    answer: Arc<Answer>,
    allowance: Allowance,
    /// The place among the answer's distributions of the side that is counted, if one is.
    side: Option<usize>,
}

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
        let answer = stoppable(py, |progress| allowance.work_out(dice, progress))?;
        Ok(Self { answer: answer.into(), allowance, side: None })
    }

    fn identity(&self) -> (&evenhand_dice::Dice, Option<usize>, bool) {
        (self.answer.dice(), self.side, self.exact())
    }

    fn distribution(&self) -> &Distribution {
        self.side.map_or(self.answer.total(), |side| &self.answer.distributions()[side])
    }

    fn ask<'py>(&self, py: Python<'py>, measure: Measure, total: i64) -> PyResult<Object<'py>> {
        let Some(odds) = self.distribution().exact() else {
            let chance = self.distribution().chance(Question { measure, total });
            return chance.probability.into_bound_py_any(py);
        };
        let chance = match measure {
            Measure::Exactly => odds.chance(total),
            Measure::AtLeast => odds.at_least(total),
            Measure::AtMost => odds.at_most(total),
        };
        fraction(py, &chance)
    }
}

/// What a pickle holds: the dice, the seconds, the megabytes and the side.
type Recipe = (Dice, Option<u32>, Option<u32>, Option<usize>);

#[pymethods]
impl Odds {
    /// The dice whose odds these are.
    #[getter]
    fn dice(&self) -> Dice {
        Dice(self.answer.dice().clone())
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
        let sides = self.answer.distributions().iter().enumerate().filter_map(|(place, odds)| {
            Some((odds.side()?, Self { answer: self.answer.clone(), side: Some(place), ..*self }))
        });
        sides.into_py_dict(py)
    }

    /// Tests whether real results of the roll follow its odds.
    ///
    /// `results` are totals, or a file of results as people type or export them. `column` names
    /// the column to read, in a table that has several.
    #[pyo3(signature = (results, *, column=None))]
    fn tally<'py>(&self, results: &Object<'py>, column: Option<&str>) -> PyResult<Object<'py>> {
        let py = results.py();
        let is_file = results.is_instance_of::<PyString>()
            || results.is_instance_of::<PyBytes>()
            || results.is_instance_of::<PyByteArray>()
            || results.hasattr("__fspath__")?;
        let file = match is_file {
            true => arguments::file(results)?,
            false => PyBytes::new(py, json(&list::<i64>(results)?).as_bytes()),
        };
        let file = file.as_bytes();
        let tally = stoppable(py, |progress| {
            refuse_key(file)?;
            Ok(Tally::read(&self.answer, Watched::new(file, progress), column)?)
        })?;
        result(py, "Tally", &WithText::from(tally))
    }

    /// The chart, for a notebook. It is None if the roll has more sides than a chart can show.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| odds::chart(std::slice::from_ref(&self.answer), Measure::Exactly).ok())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let request = Request { steps: self.allowance.steps(), ..Request::new(Format::Text) };
        let report = || Report::new((*self.answer).clone(), &request);
        py.detach(|| report().map(|report| report.to_string())).or_raise()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let summary = py.detach(|| self.distribution().summary());
        Ok(format!("<Odds {}: {summary}>", quoted(py, &summary.name)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Recipe> {
        let Allowance { seconds, megabytes } = self.allowance;
        let recipe = (self.dice(), seconds, megabytes, self.side);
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
        Ok(Self { side, ..Self::of(class.py(), &dice.0, Allowance { seconds, megabytes })? })
    }
}

/// The odds of each of a list of `Odds`, `Dice` and texts, and the most steps that any was allowed.
pub fn answers(rolls: &Object) -> PyResult<(Vec<Answer>, u64)> {
    let (mut answers, mut steps) = (Vec::new(), 0);
    for roll in list::<Object>(rolls)? {
        let odds = match roll.cast::<Odds>() {
            Ok(odds) => odds.clone(),
            Err(_) => {
                let odds = Odds::of(roll.py(), &Dice::of(&roll)?, Allowance::default())?;
                Bound::new(roll.py(), odds)?
            }
        };
        let Odds { answer, allowance, side: None } = odds.get() else {
            return Err(bad_argument("give the odds of the whole roll, not those of one side"));
        };
        answers.push((**answer).clone());
        steps = allowance.steps().max(steps);
    }
    Ok((answers, steps))
}

/// One SVG chart of several rolls, each of which is an `Odds`, a `Dice` or a text.
///
/// `measure` is "exactly", "at-least" or "at-most".
#[pyfunction]
#[pyo3(signature = (rolls, *, measure="exactly"))]
pub fn chart<'py>(rolls: &Object<'py>, measure: &str) -> PyResult<Object<'py>> {
    let (py, measure, (answers, _)) = (rolls.py(), word("measure", measure)?, answers(rolls)?);
    class(py, "Chart")?.call1((py.detach(|| odds::chart(&answers, measure)).or_raise()?,))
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
    let (py, measure, (answers, steps)) = (rolls.py(), word("measure", measure)?, answers(rolls)?);
    let rows = rows.map_or(Request::ROWS, |rows| rows as usize);
    let comparison =
        py.detach(|| Comparison::new(&answers, measure, rows, steps).map(WithText::from));
    result(py, "Comparison", &comparison.or_raise()?)
}
