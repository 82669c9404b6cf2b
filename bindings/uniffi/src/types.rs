//! Values that each language has a type of its own for. `uniffi.toml` names those types.

use evenhand_api::ErrorKind;

pub type Count = usize;

uniffi::custom_type!(
    /// A count or a position. It is never below 0.
    Count, i64, {
        remote,
        lower: |count| count as i64,
        try_lift: |count| count.try_into().map_err(|_| {
            ErrorKind::Argument.because(format_args!("{count} cannot be a count")).into()
        }),
    }
);

/// UniFFI's own strings are UTF-8, which cannot carry half of an emoji as a Kotlin string can.
pub struct Utf16Text(pub Vec<u16>);

uniffi::custom_newtype!(
    /// Any string, even one with a lone surrogate.
    Utf16Text, Vec<u16>
);

impl Utf16Text {
    /// The text with U+FFFD for each lone surrogate, which leaves every index as it was.
    pub fn decoded(&self) -> String {
        String::from_utf16_lossy(&self.0)
    }
}

pub struct GivenValue(pub String);

uniffi::custom_newtype!(
    /// The value of an `@name`: a whole number, or notation such as `"1d8+1"`.
    GivenValue, String
);

/// Numbers that cross as one block of bytes, in the machine's order. UniFFI would convert a list one
/// number at a time, and in Kotlin box each.
#[derive(Debug)]
pub struct Integers(Vec<u8>);

uniffi::custom_newtype!(
    /// An array of 64-bit integers.
    Integers, Vec<u8>
);

impl FromIterator<i64> for Integers {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        Self(numbers.into_iter().flat_map(i64::to_ne_bytes).collect())
    }
}
