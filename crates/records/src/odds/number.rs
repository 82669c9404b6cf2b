//! Numbers as people read them. Fractions are rounded, never doubles, so that an exact half goes
//! away from zero.

use std::fmt;

use evenhand_dice::{BigInt, BigUint, Ratio};
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// Every double is a whole multiple of 2 to the minus this, with room to spare below the least.
const BINARY_PLACES: u64 = 1100;

/// The most decimals in a percentage.
const MOST_PLACES: u32 = 3;

/// The magnitude of a double, counted in the units of [`BINARY_PLACES`].
pub fn in_units(value: f64) -> BigUint {
    let (exponent, fraction) = (value.to_bits() >> 52 & 0x7FF, value.to_bits() & ((1 << 52) - 1));
    let mantissa = fraction | u64::from(exponent > 0) << 52;
    BigUint::from(mantissa) << (BINARY_PLACES + exponent.max(1) - 1075)
}

/// The exact value of a double.
pub fn ratio_of(value: f64) -> Ratio {
    let magnitude = BigInt::from(in_units(value));
    Ratio::new(if value < 0.0 { -magnitude } else { magnitude }, in_units(1.0))
}

/// The magnitude times `scale`, to the nearest whole number.
pub fn rounded(value: &Ratio, scale: u32) -> BigUint {
    (value.numerator().magnitude() * (2 * scale) + value.denominator())
        / (value.denominator() * 2u32)
}

/// The square root, cut to the half-hundredths that decide how it rounds to two places.
pub fn root(value: &Ratio) -> Ratio {
    let halves = (value.numerator().magnitude() * 200u32.pow(2) / value.denominator()).sqrt();
    Ratio::new(halves, 200u32.into())
}

/// A number of tenths, hundredths or the like as a decimal, with no trailing zeros.
fn decimal(parts: &BigUint, places: u32) -> String {
    let mut digits = format!("{parts:0width$}", width = places as usize + 1);
    digits.insert(digits.len() - places as usize, '.');
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A chance as a percentage, which is 0% only if it is impossible and 100% only if it is certain.
pub fn percentage(chance: &Ratio) -> String {
    let (part, whole) = (chance.numerator().magnitude(), chance.denominator());
    if *part == BigUint::ZERO || part == whole {
        return format!("{}%", rounded(chance, 100));
    }
    let is_below = |one_in: u32| part * one_in < *whole;
    for places in 1 + u32::from(is_below(10)) + u32::from(is_below(100))..=MOST_PLACES {
        let hundred_percent = 100 * 10u32.pow(places);
        let parts = rounded(chance, hundred_percent);
        if parts != BigUint::ZERO && parts != hundred_percent.into() {
            return format!("{}%", decimal(&parts, places));
        }
    }
    if is_below(2) { "<0.001%" } else { ">99.999%" }.to_owned()
}

/// A number with at most two decimals, and commas between the thousands.
pub fn with_commas(value: &Ratio) -> String {
    let mut text = decimal(&rounded(value, 100), 2);
    let whole_digits = text.find('.').unwrap_or(text.len());
    for place in (1..whole_digits).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    if *value.numerator() < BigInt::ZERO && text != "0" { format!("-{text}") } else { text }
}

/// A double as JavaScript writes it, which is how Korokoro's JSON and CSV have it.
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ryu_js::Buffer::new().format(self.0))
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}
