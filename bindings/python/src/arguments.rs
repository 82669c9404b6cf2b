//! Python's values as the core's.

use evenhand_api::{Reading, limits_of};
use evenhand_dice::Values;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyList, PyMapping, PyMemoryView, PyString};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::dice::Dice;
use crate::error::{OrRaise, bad_argument};
use crate::results::imported;

pub type Object<'py> = Bound<'py, PyAny>;
pub type Mapping<'py> = Bound<'py, PyMapping>;

/// A whole number. One that does not fit `T` is an `ArgumentError`, as one past a limit is.
pub fn whole<'py, T: FromPyObjectOwned<'py>>(number: &Object<'py>) -> PyResult<T> {
    number.extract::<T>().map_err(Into::into).map_err(|error: PyErr| {
        match error.is_instance_of::<PyOverflowError>(number.py()) {
            true => bad_argument(format_args!("this number is out of range: {error}")),
            false => error,
        }
    })
}

/// A share of 1, as a numerator and a denominator. A float stands for a simple fraction that rounds
/// to it, so that `0.9` is nine in ten and `5 / 6` is five in six.
pub fn share(share: &Object) -> PyResult<(u64, u64)> {
    if !(share.ge(0)? && share.le(1)?) {
        return Err(bad_argument("a share of the rolls is from 0 to 1"));
    }
    let exact = imported!(share.py(), "fractions", "Fraction").call1((share,))?;
    for digits in 0..=u64::MAX.ilog10() {
        let near = exact.call_method1("limit_denominator", (10_u64.pow(digits),))?;
        if near.eq(share)?
            || share.is_instance_of::<PyFloat>() && share.eq(near.extract::<f64>()?)?
        {
            return near.call_method0("as_integer_ratio")?.extract();
        }
    }
    Err(bad_argument("this share is too fine: its denominator may be at most 10^19"))
}

/// The items of any iterable but a string. Python collects them, since it survives being told of
/// more than memory holds, and PyO3's own conversion to a `Vec` does not.
pub fn list<'py, T: FromPyObjectOwned<'py>>(items: &Object<'py>) -> PyResult<Vec<T>> {
    if items.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected a list, not a single str"));
    }
    let items = items.py().get_type::<PyList>().call1((items,))?;
    items.try_iter()?.map(|item| item?.extract::<T>().map_err(Into::into)).collect()
}

/// A list of whole numbers.
pub fn wholes<'py, T: FromPyObjectOwned<'py>>(numbers: &Object<'py>) -> PyResult<Vec<T>> {
    list(numbers)?.iter().map(whole).collect()
}

/// The entries of a mapping whose keys are names.
pub fn entries<'py, T>(
    mapping: Option<&Mapping<'py>>,
    convert: impl Fn(&Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<(String, T)>> {
    let Some(mapping) = mapping else { return Ok(Vec::new()) };
    let entry = |item: Object<'py>| {
        let (name, value): (String, Object) = item.extract()?;
        Ok((name, convert(&value)?))
    };
    mapping.items()?.into_iter().map(entry).collect()
}

pub fn values(values: Option<&Mapping>) -> PyResult<Values> {
    Ok(entries(values, notation)?.into_iter().collect())
}

/// The text of a `Dice`, a string or a whole number.
pub fn notation(value: &Object) -> PyResult<String> {
    match value.cast::<Dice>() {
        Ok(dice) => Ok(dice.get().0.to_string()),
        Err(_) if value.is_instance_of::<PyString>() => value.extract(),
        Err(_) => Ok(whole::<i64>(value)?.to_string()),
    }
}

#[inline]
pub fn reading(
    given: Option<&Mapping>,
    limits: Option<&Mapping>,
    strict: bool,
) -> PyResult<Reading> {
    let mut reading = Reading { strict, ..Reading::default() };
    if given.is_some() || limits.is_some() {
        reading.values = values(given)?;
        reading.limits = limits_of(entries(limits, whole)?).or_raise()?;
    }
    Ok(reading)
}

/// Dictionaries, lists and their contents, read as the same JSON would be.
pub fn plain<T: DeserializeOwned>(what: &str, data: &Object) -> PyResult<T> {
    let json: String = imported!(data.py(), "json", "dumps").call1((data,))?.extract()?;
    from_value(what, stored(what, &json)?)
}

/// One of a few words, such as `"csv"`.
pub fn word<T: DeserializeOwned>(what: &str, word: &str) -> PyResult<T> {
    from_value(what, word.into())
}

/// Text that a `save` method gave.
pub fn stored<'a, T: Deserialize<'a>>(what: &str, json: &'a str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| bad_argument(format_args!("{what}: {error}")))
}

/// Going by way of a `Value` keeps lines and columns, which the caller never saw, out of an error.
pub fn from_value<T: DeserializeOwned>(what: &str, value: Value) -> PyResult<T> {
    serde_json::from_value(value).map_err(|error| bad_argument(format_args!("{what}: {error}")))
}

/// The bytes of a file, which is given as its path, its bytes or its text.
pub fn file<'py>(file: &Object<'py>) -> PyResult<Bound<'py, PyBytes>> {
    let py = file.py();
    let bytes = if let Ok(text) = file.cast::<PyString>() {
        text.encode_utf8()?.into_any()
    } else if file.hasattr("__fspath__")? {
        imported!(py, "pathlib", "Path").call1((file,))?.call_method0("read_bytes")?
    } else if file.is_instance_of::<PyByteArray>() || file.is_instance_of::<PyMemoryView>() {
        py.get_type::<PyBytes>().call1((file,))?
    } else {
        file.clone()
    };
    Ok(bytes.cast_into()?)
}

/// A `datetime`, as milliseconds since 1970.
pub fn milliseconds(time: &Object) -> PyResult<i64> {
    if !time.is_instance(imported!(time.py(), "datetime", "datetime"))? {
        return Err(PyTypeError::new_err("expected a datetime"));
    }
    let seconds: f64 = time.call_method0("timestamp")?.extract()?;
    Ok((seconds * 1000.0).round() as i64)
}
