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
    /// The `at` inside an id of this form, without its sign. Other programs may write ids of their own.
    pub fn at_of(id: &str) -> Option<i64> {
        // Eight digits cover the years 1972 to 2059.
        let (at, _) =
            id.split_once('-').filter(|(at, number)| at.len() == 8 && !number.contains('-'))?;
        i64::from_str_radix(at, 36).ok()
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The digits come lowest first, so the id is filled from its end.
        let mut id = [b'-'; 27];
        let number_start = end_with_base_36(&mut id, self.number);
        let start = end_with_base_36(&mut id[..number_start - 1], self.at.unsigned_abs());
        serializer.serialize_str(str::from_utf8(&id[start..]).expect("the digits are ASCII"))
    }
}

/// Writes the number, which takes at most 13 digits, at the end of `text`. It gives where that starts.
fn end_with_base_36(text: &mut [u8], mut number: u64) -> usize {
    let mut start = text.len();
    loop {
        start -= 1;
        text[start] = b"0123456789abcdefghijklmnopqrstuvwxyz"[(number % 36) as usize];
        number /= 36;
        if number == 0 {
            return start;
        }
    }
}
