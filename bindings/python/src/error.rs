//! The core's errors as the exceptions of `errors.py`.

use std::fmt::Display;

use evenhand_api::{Error, ErrorKind};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into()))
    }
}

pub fn bad_argument(reason: impl Display) -> PyErr {
    exception(ErrorKind::Argument.because(reason))
}

#[cold]
fn exception(error: Error) -> PyErr {
    let class = match error.kind {
        ErrorKind::Notation => "NotationError",
        ErrorKind::Hold => "HoldError",
        ErrorKind::Circle => "CircleError",
        ErrorKind::Odds => "OddsError",
        ErrorKind::File => "FileError",
        ErrorKind::Ledger => "LedgerError",
        ErrorKind::Table => "TableError",
        ErrorKind::Argument => "ArgumentError",
        ErrorKind::System => return PyOSError::new_err(error.message),
    };
    Python::attach(|py| instance(py, class, error).map_or_else(|error| error, PyErr::from_value))
}

fn instance<'py>(py: Python<'py>, class: &str, error: Error) -> PyResult<Bound<'py, PyAny>> {
    let raised = py.import("evenhand.errors")?.call_method1(class, (error.message,))?;
    raised.setattr("line", error.line)?;
    if let Some(code) = error.code {
        raised.setattr("code", code)?;
    }
    if let Some(refusal) = error.table {
        raised.setattr("table", refusal.table)?;
        raised.setattr("nearest", refusal.nearest)?;
        raised.setattr("markdown", refusal.markdown)?;
    }
    if let Some(refusal) = error.notation {
        raised.setattr("problem", refusal.problem)?;
        raised.setattr("part", refusal.part)?;
        raised.setattr("span", (refusal.span.start, refusal.span.end))?;
        raised.setattr("hint", refusal.hint)?;
        raised.setattr("suggestions", refusal.suggestions)?;
        raised.setattr("limit", refusal.limit.map(snake_case))?;
        raised.setattr("annotated", refusal.annotated)?;
        raised.setattr("markdown", refusal.markdown)?;
    }
    Ok(raised)
}

fn snake_case(name: &str) -> String {
    let spell = |letter: char| {
        let gap = letter.is_ascii_uppercase().then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    };
    name.chars().flat_map(spell).collect()
}
