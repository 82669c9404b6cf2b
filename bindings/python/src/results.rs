//! The core's values as Python's.

use evenhand_dice::{BigInt, Ratio};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyType};
use serde::Serialize;

use crate::arguments::Object;

/// A class of `results.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("evenhand.results")?.getattr(name)
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text for keys")
}

/// A value as dictionaries and lists.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    py.import("json")?.call_method1("loads", (json(value),))
}

/// A value as the dataclass of this name in `results.py`. `None` stays `None`.
pub fn result<'py>(py: Python<'py>, name: &str, value: &impl Serialize) -> PyResult<Object<'py>> {
    py.import("evenhand._build")?.call_method1("build", (class(py, name)?, plain(py, value)?))
}

/// A value's fields, and beside them the text that it displays as.
#[derive(Serialize)]
pub struct WithText<T> {
    #[serde(flatten)]
    value: T,
    text: String,
}

impl<T: ToString> From<T> for WithText<T> {
    fn from(value: T) -> Self {
        Self { text: value.to_string(), value }
    }
}

pub fn int<'py>(py: Python<'py>, number: &BigInt) -> PyResult<Object<'py>> {
    if let Ok(small) = i64::try_from(number) {
        return Ok(PyInt::new(py, small).into_any());
    }
    let (bytes, options) = (PyBytes::new(py, &number.to_signed_bytes_le()), PyDict::new(py));
    options.set_item("signed", true)?;
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&options))
}

pub fn fraction_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    FRACTION.import(py, "fractions", "Fraction")
}

pub fn fraction<'py>(py: Python<'py>, ratio: &Ratio) -> PyResult<Object<'py>> {
    let denominator = int(py, &ratio.denominator().clone().into())?;
    fraction_class(py)?.call1((int(py, ratio.numerator())?, denominator))
}

/// A string as Python would write it in a `repr`.
pub fn quoted(py: Python<'_>, text: &str) -> PyResult<String> {
    Ok(text.into_pyobject(py)?.repr()?.to_string())
}

/// What `__reduce__` gives: a callable, and the arguments with which it makes a copy.
pub type Reduced<'py, Arguments> = PyResult<(Object<'py>, Arguments)>;
