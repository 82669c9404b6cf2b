//! The exact values inside a formula.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use num_integer::Integer;

/// A fraction with a positive denominator, never reduced.
///
/// A checked formula keeps every value within ±2^53 and every denominator below 2^60
/// (`check::estimate`), so no operation on its values overflows or divides by zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    pub numerator: i128,
    pub denominator: i64,
}

impl From<i64> for Fraction {
    #[inline]
    fn from(whole: i64) -> Self {
        Self { numerator: whole.into(), denominator: 1 }
    }
}

impl Fraction {
    #[inline]
    pub fn floor(self) -> i64 {
        match (i64::try_from(self.numerator), self.denominator) {
            (Ok(numerator), 1) => numerator,
            (Ok(numerator), denominator) => numerator.div_euclid(denominator),
            _ => self.numerator.div_euclid(self.denominator.into()) as i64,
        }
    }

    #[inline]
    pub fn ceil(self) -> i64 {
        -(-self).floor()
    }

    /// Halves go up, so −2.5 becomes −2.
    #[inline]
    pub fn round(self) -> i64 {
        (self + Self { numerator: 1, denominator: 2 }).floor()
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self { numerator: self.numerator.abs(), ..self }
    }

    /// What is left after taking away a whole number of divisors. It has the sign of the divisor.
    pub fn modulo(self, divisor: Self) -> Self {
        let numerator = self.scaled_for(divisor).mod_floor(&divisor.scaled_for(self));
        Self { numerator, denominator: self.denominator * divisor.denominator }
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The numerator over the product of the two denominators.
    #[inline]
    fn scaled_for(self, other: Self) -> i128 {
        self.numerator * i128::from(other.denominator)
    }
}

impl Neg for Fraction {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Add for Fraction {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.denominator == other.denominator {
            return Self { numerator: self.numerator + other.numerator, ..self };
        }
        let numerator = self.scaled_for(other) + other.scaled_for(self);
        Self { numerator, denominator: self.denominator * other.denominator }
    }
}

impl Sub for Fraction {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Fraction {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let numerator = self.numerator * other.numerator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }
}

impl Div for Fraction {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        let numerator = self.scaled_for(other) * other.numerator.signum();
        Self { numerator, denominator: self.denominator * other.numerator.abs() as i64 }
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            self.numerator.cmp(&other.numerator)
        } else {
            self.cmp_unlike(*other)
        }
    }
}

impl Fraction {
    /// Compares fractions whose denominators differ.
    fn cmp_unlike(self, other: Self) -> Ordering {
        // Cross-multiplying the whole values could overflow; their parts below 1 cannot.
        let (mine, theirs) = (self.floor(), other.floor());
        let (my_rest, their_rest) = (self - mine.into(), other - theirs.into());
        (mine, my_rest.scaled_for(their_rest)).cmp(&(theirs, their_rest.scaled_for(my_rest)))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}
