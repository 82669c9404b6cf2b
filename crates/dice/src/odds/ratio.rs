//! Exact answers, and the doubles nearest to them.

use core::cmp::Ordering;
use core::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

/// An exact chance, mean or variance. It is compared by value and displayed in lowest terms.
///
/// ```
/// let odds = "2d6".parse::<evenhand_dice::Dice>()?.odds()?;
/// assert_eq!(odds.at_least(10).to_string(), "1/6");
/// assert_eq!(odds.at_least(10).to_f64(), 1.0 / 6.0);
/// assert!(odds.chance(7) > odds.chance(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ratio {
    numerator: BigInt,
    denominator: BigUint,
}

impl Ratio {
    /// The fraction `numerator / denominator`, not yet reduced.
    ///
    /// # Panics
    ///
    /// The denominator is zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: BigUint) -> Self {
        assert!(!denominator.is_zero(), "a ratio's denominator is above zero");
        Self { numerator: numerator.into(), denominator }
    }

    /// The numerator, which may share a factor with the denominator.
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// The denominator, which is above zero.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The same value in lowest terms. The time grows with the square of the digits.
    #[must_use]
    pub fn reduced(&self) -> Self {
        let divisor = self.numerator.magnitude().gcd(&self.denominator);
        let denominator = &self.denominator / &divisor;
        Self { numerator: &self.numerator / BigInt::from(divisor), denominator }
    }

    /// The nearest double, however long the two numbers are.
    pub fn to_f64(&self) -> f64 {
        let magnitude = quotient(self.numerator.magnitude(), &self.denominator);
        if self.numerator.sign() == Sign::Minus { -magnitude } else { magnitude }
    }
}

/// The double nearest to a quotient, with ties to even.
pub(super) fn quotient(numerator: &BigUint, denominator: &BigUint) -> f64 {
    const DIGITS: i64 = f64::MANTISSA_DIGITS as i64;
    /// The least double is 2 to the minus this.
    const FINEST: i64 = 1074;
    let (upper, lower) = (numerator.bits() as i64, denominator.bits() as i64);
    if upper.max(lower) <= DIGITS || upper == 0 {
        return numerator.to_f64().zip(denominator.to_f64()).map_or(0.0, |(a, b)| a / b);
    }
    // Two or three bits past the last that the double can hold, and then whether any more is left.
    let shift = (DIGITS + 2 + lower - upper).min(FINEST + 2);
    let (scaled, rest) = match usize::try_from(shift) {
        Ok(shift) => (numerator << shift).div_rem(denominator),
        Err(_) => numerator.div_rem(&(denominator << shift.unsigned_abs())),
    };
    let scaled = scaled.iter_u64_digits().next().unwrap_or(0) | u64::from(!rest.is_zero());
    let spare = (i64::from(u64::BITS - scaled.leading_zeros()) - DIGITS).max(2);
    let is_odd = scaled >> spare & 1;
    let rounded = (scaled + (1 << (spare - 1)) - 1 + is_odd) >> spare;
    libm::scalbn(rounded as f64, (spare - shift) as i32)
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = self.reduced();
        f.pad(&alloc::format!("{numerator}/{denominator}"))
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| &a.numerator * BigInt::from(b.denominator.clone());
        scaled(self, other).cmp(&scaled(other, self))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}
