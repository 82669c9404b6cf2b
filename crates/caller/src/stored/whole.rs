//! Whole numbers, also where a person or a program wrote `7.0`.
//!
//! Each reader still asks its format for an integer, because formats such as bincode cannot tell
//! what comes next.

use core::fmt;

use serde::Deserializer;
use serde::de::{Error, Unexpected, Visitor};

/// From here on a double may be another number than the one that was written.
const FIRST_INEXACT: f64 = (1_u64 << 53) as f64;

pub(crate) fn unsigned<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let number = deserializer.deserialize_u64(WholeNumber)?;
    number.try_into().map_err(|_| Error::custom(format_args!("{number} is below zero")))
}

pub(crate) fn signed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i128, D::Error> {
    deserializer.deserialize_i64(WholeNumber)
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i128, E> {
        Ok(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<i128, E> {
        Ok(number.into())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<i128, E> {
        if number.abs() < FIRST_INEXACT && number % 1.0 == 0.0 {
            Ok(number as i128)
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}
