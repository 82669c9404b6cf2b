//! Books of tables, their plays and their odds, and the shelf.

use std::hash::{Hash, Hasher};

use evenhand_api::{self as api, Allowance, BookFile, GameInfo, Playing, TableInfo};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};
use serde::Serialize;

use crate::arguments::{self, Mapping, Object, whole, word};
use crate::distribution::Distribution;
use crate::error::OrRaise;
use crate::long_work::stoppable;
use crate::results::{Reduced, class, fraction, imported, plain, quoted, result};
use crate::roll::Roll;
use crate::stream::{Stream, draw};

/// Roll tables that may lead to each other.
///
/// `file` is a Path, or the file's bytes or text. `format` is "markdown", "csv" or "list". With none,
/// the extension of the path or of `name` decides, and any other file is Markdown if it has a table,
/// and otherwise a list. A table that cannot be read spoils only itself.
#[pyclass(module = "evenhand", frozen, eq, hash)]
pub struct Book {
    pub read: BookFile,
    name: Option<String>,
}

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        (self.source(), &self.name, self.read.format)
            == (other.source(), &other.name, other.read.format)
    }
}

impl Hash for Book {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source().hash(state);
    }
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (file, *, name=None, format=None))]
    fn new(file: &Object, name: Option<String>, format: Option<&str>) -> PyResult<Self> {
        let name = match name {
            None if file.hasattr("__fspath__")? => {
                imported!(file.py(), "os.path", "basename").call1((file,))?.extract()?
            }
            name => name,
        };
        let format = format.map(|format| word("format", format)).transpose()?;
        let bytes = arguments::file(file)?;
        let bytes = bytes.as_bytes();
        let read = file.py().detach(|| BookFile::read(bytes, name.as_deref(), format));
        Ok(Self { read: read.or_raise()?, name })
    }

    /// The text that it was read from.
    #[getter]
    fn source(&self) -> &str {
        &self.read.text
    }

    /// Each table in the order written, with its roll and values, or what is wrong with it.
    fn tables<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        results(py, "TableInfo", &TableInfo::all(&self.read.book))
    }

    /// Plays the table of this name, or else the first. `seed` and `stream` are as for `roll`.
    ///
    /// `values` gives the book's names their values. `roll` is a roll to throw in place of the
    /// table's own, or a number to look up. The Markdown takes at most `max_length` UTF-16 units.
    /// A play that is refused has not moved the stream.
    #[pyo3(signature = (table=None, *, seed=None, stream=None, values=None, roll=None, max_length=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn play<'py>(
        &self,
        py: Python<'py>,
        table: Option<String>,
        seed: Option<&Bound<'_, PyString>>,
        stream: Option<&Bound<'_, Stream>>,
        values: Option<&Mapping>,
        roll: Option<&Object>,
        #[pyo3(from_py_with = whole)] max_length: Option<usize>,
    ) -> PyResult<Object<'py>> {
        let game = playing(table, values, roll)?.game(&self.read.book).or_raise()?;
        let play = draw(seed, stream, |stream| stream.attempt(|rng| game.play(rng)))?.or_raise()?;
        let rolls = PyTuple::new(py, play.rolls().iter().map(|it| Roll(it.roll.clone())))?;
        let step = class(py, "PlayStep")?;
        let steps =
            play.steps().iter().map(|it| step.call1((&*it.table, it.depth, it.total, it.line)));
        let steps = PyTuple::new(py, steps.collect::<PyResult<Vec<_>>>()?)?;
        let markdown = play.markdown(max_length.unwrap_or(usize::MAX));
        class(py, "Play")?.call1((
            play.table(),
            play.text(),
            play.to_string(),
            markdown,
            steps,
            rolls,
        ))
    }

    /// The exact odds of each result, through any loops. The options are those of `play` and of
    /// `Dice.odds`.
    #[pyo3(signature = (table=None, *, values=None, roll=None, seconds=None, megabytes=None))]
    fn odds(
        this: Bound<'_, Self>,
        table: Option<String>,
        values: Option<&Mapping>,
        roll: Option<&Object>,
        #[pyo3(from_py_with = whole)] seconds: Option<u32>,
        #[pyo3(from_py_with = whole)] megabytes: Option<u32>,
    ) -> PyResult<NamedOdds> {
        let (playing, allowance) =
            (playing(table, values, roll)?, Allowance { seconds, megabytes });
        let game = playing.game(&this.get().read.book).or_raise()?;
        let odds =
            stoppable(this.py(), |progress| api::GameOdds::work_out(&game, allowance, progress))?;
        Ok(NamedOdds { odds, book: this.unbind(), playing, allowance })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (first, count) = (self.read.book.first().name(), self.read.book.tables().len());
        Ok(format!("<Book first={} tables={count}>", quoted(py, first)?))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyDict>)> {
        let options = [("name", &self.name)].into_py_dict(py)?;
        options.set_item("format", plain(py, &self.read.format)?)?;
        Ok(((self.source(),), options))
    }
}

fn playing(
    table: Option<String>,
    values: Option<&Mapping>,
    roll: Option<&Object>,
) -> PyResult<Playing> {
    let roll = roll.map(arguments::notation).transpose()?;
    Ok(Playing { table, values: arguments::values(values)?, roll })
}

fn results<'py>(py: Python<'py>, name: &str, all: &[impl Serialize]) -> PyResult<Vec<Object<'py>>> {
    all.iter().map(|value| result(py, name, value)).collect()
}

/// Each built-in game, with a sentence on what it is, and its values.
#[pyfunction]
pub fn shelf(py: Python<'_>) -> PyResult<Vec<Object<'_>>> {
    results(py, "GameInfo", &py.detach(GameInfo::all))
}

/// The book of a built-in game, whose first table is the game. The name may be in any letter case.
///
/// If no game has it, the `TableError` has the `nearest` names.
#[pyfunction]
pub fn game(py: Python<'_>, name: &str) -> PyResult<Book> {
    let source = evenhand_tables::shelf::find(name).or_raise()?.source();
    Book::new(&PyString::new(py, source), None, None)
}

/// The exact odds of a table's results, from `Book.odds`. `str` gives a table with bars.
#[pyclass(module = "evenhand", frozen, eq, hash)]
pub struct NamedOdds {
    odds: api::GameOdds,
    /// With the fields below, it is what a pickle holds.
    book: Py<Book>,
    playing: Playing,
    allowance: Allowance,
}

impl PartialEq for NamedOdds {
    fn eq(&self, other: &Self) -> bool {
        (self.book.get(), &self.playing) == (other.book.get(), &other.playing)
    }
}

impl Hash for NamedOdds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.odds.table().hash(state);
    }
}

#[pymethods]
impl NamedOdds {
    /// The chance of the outcome with just this text. It is 0 if there is none.
    fn chance<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        fraction(py, &self.odds.outcomes().chance(text))
    }

    /// The chance of each outcome, in the order of the tables as they are reached and of their rows.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let chances = PyDict::new(py);
        for outcome in self.odds.outcomes().outcomes() {
            chances.set_item(&outcome.text, fraction(py, &outcome.chance)?)?;
        }
        Ok(chances)
    }

    /// As `chances`, but as floats.
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.odds
            .outcomes()
            .outcomes()
            .iter()
            .map(|it| (&it.text, it.chance.to_f64()))
            .into_py_dict(py)
    }

    /// How many tables a play visits by go-tos, on average. The first is included.
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        fraction(py, self.odds.outcomes().steps())
    }

    /// The chance that a play ends within so many steps.
    fn within<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole)] steps: u64,
    ) -> PyResult<Object<'py>> {
        fraction(py, &stoppable(py, |progress| self.odds.within(steps, progress))?)
    }

    /// The same as ordinary odds, with a mean and the rest, or None unless all are whole numbers.
    fn numbers(&self) -> Option<Distribution> {
        self.odds.numbers().cloned().map(Distribution)
    }

    /// An SVG chart.
    fn chart<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        class(py, "Chart")?.call1((py.detach(|| self.odds.chart(false)).or_raise()?,))
    }

    /// The odds as CSV, in which the book's text stays text.
    fn csv(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.odds.csv()).or_raise()
    }

    /// The chart, for a notebook. It is None if no chart can show these odds.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.odds.chart(false).ok())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.odds.text()).or_raise()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let count = self.odds.outcomes().outcomes().len();
        Ok(format!("<NamedOdds {} outcomes={count}>", quoted(py, self.odds.table())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        let Playing { table, values, roll } = &self.playing;
        let options = [("table", table), ("roll", roll)].into_py_dict(py)?;
        options.set_item("values", values.iter().into_py_dict(py)?)?;
        options.set_item("seconds", self.allowance.seconds)?;
        options.set_item("megabytes", self.allowance.megabytes)?;
        let odds = self.book.getattr(py, "odds")?;
        Ok((
            imported!(py, "functools", "partial").call((odds,), Some(&options))?,
            PyTuple::empty(py),
        ))
    }
}
