//! The time and the id of an exported roll.

use jiff::Timestamp;
use serde::{Serialize, Serializer};

/// The `time` that goes with an `at`, unless that is thousands of years away.
pub fn time_text(at: i64) -> Option<String> {
    Timestamp::from_millisecond(at).ok().map(|time| format!("{time:.3}"))
}

/// The `at` that goes with a `time`.
pub fn milliseconds(time: &str) -> Option<i64> {
    time.parse().ok().map(Timestamp::as_millisecond)
}

/// A roll's `at` and its number in the export, written in base 36 with a hyphen between.
#[derive(Clone, Copy)]
pub struct Id {
    pub at: i64,
    pub number: u64,
}

impl Id {
    /// The `at` inside an id of this form. Other programs may write ids of their own.
    pub fn at_of(id: &str) -> Option<i64> {
        // Eight digits cover the years 1972 to 2059.
        let (at, _) =
            id.split_once('-').filter(|(at, number)| at.len() == 8 && !number.contains('-'))?;
        i64::from_str_radix(at, 36).ok()
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut id = String::with_capacity(32);
        push_base_36(&mut id, self.at.unsigned_abs());
        id.push('-');
        push_base_36(&mut id, self.number);
        serializer.serialize_str(&id)
    }
}

fn push_base_36(text: &mut String, number: u64) {
    if number >= 36 {
        push_base_36(text, number / 36);
    }
    text.extend(char::from_digit((number % 36) as u32, 36));
}
