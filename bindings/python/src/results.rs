//! The core's values as Python's.

use evenhand_dice::{BigInt, Ratio};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt};
use serde::Serialize;

use crate::arguments::Object;

/// An item of a Python module. It is imported once, since an import costs more than most calls.
macro_rules! imported {
    ($py:expr, $module:literal, $item:literal) => {{
        static ITEM: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        ITEM.import($py, $module, $item)?
    }};
}
pub(crate) use imported;

/// A class of `results.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    imported!(py, "evenhand", "results").getattr(name)
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text for keys")
}

/// A value as dictionaries and lists.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    imported!(py, "json", "loads").call1((json(value),))
}

/// A value as the dataclass of this name in `results.py`. `None` stays `None`.
pub fn result<'py>(py: Python<'py>, name: &str, value: &impl Serialize) -> PyResult<Object<'py>> {
    imported!(py, "evenhand._build", "build").call1((class(py, name)?, plain(py, value)?))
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

pub fn fraction<'py>(py: Python<'py>, ratio: &Ratio) -> PyResult<Object<'py>> {
    let denominator = int(py, &ratio.denominator().clone().into())?;
    imported!(py, "fractions", "Fraction").call1((int(py, ratio.numerator())?, denominator))
}

/// A string as Python would write it in a `repr`.
pub fn quoted(py: Python<'_>, text: &str) -> PyResult<String> {
    Ok(text.into_pyobject(py)?.repr()?.to_string())
}

/// What `__reduce__` gives: a callable, and the arguments with which it makes a copy.
pub type Reduced<'py, Arguments> = PyResult<(Object<'py>, Arguments)>;
