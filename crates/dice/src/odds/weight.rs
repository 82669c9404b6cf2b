//! The numbers that the algorithms run on.

use alloc::vec::Vec;
use core::ops::Rem;

use bnum::cast::CastFrom;
use num_bigint::{BigInt, Sign};
use num_traits::{One, ToPrimitive, Zero};

use super::meter::{Meter, Metered};
use super::price::Arithmetic;
use super::series;

/// Three machine words.
pub(super) type Medium = bnum::Uint<24>;
/// Six machine words. Up to this size, a big integer spends most of its time on allocation.
pub(super) type Long = bnum::Uint<48>;

/// How many of a roll's equally likely outcomes give something.
///
/// Integers of a fixed size wrap, so a sum may pass through negative or oversized values on its way
/// to a weight that fits. Only what is divided must be a true weight.
pub(super) trait Weight: Clone + PartialOrd {
    const ARITHMETIC: Arithmetic;

    fn of(count: u64) -> Self;
    fn is_nothing(&self) -> bool;
    fn add(&mut self, other: &Self);
    /// Never called in floating point, where it would lose the tails.
    fn subtract(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// The division leaves no remainder.
    fn over(&self, other: &Self) -> Self;
    /// The greatest common divisor. In floating point any number divides any other, so it is
    /// `self`.
    fn common_divisor(&self, other: &Self) -> Self;
    /// The logarithm, or up to 1 more.
    fn bits(&self) -> f64;

    /// Euclid's algorithm takes a short division for about every two bits.
    fn common_divisor_steps(bits: f64) -> f64 {
        if Self::ARITHMETIC.is_exact() {
            bits / 2.0 * Self::ARITHMETIC.quotient(bits, 0.0)
        } else {
            0.0
        }
    }

    #[inline]
    fn add_signed(&mut self, other: &Self, is_negative: bool) {
        if is_negative { self.subtract(other) } else { self.add(other) }
    }

    /// `self * numerator / denominator`, which is whole and fits.
    #[inline]
    fn scaled(&self, numerator: u32, denominator: u32) -> Self {
        self.times(&Self::of(numerator.into())).over(&Self::of(denominator.into()))
    }

    #[inline(always)]
    fn multiply(&mut self, factor: &Self) {
        *self = self.times(factor);
    }

    #[inline(always)]
    fn multiply_by(&mut self, factor: u64) {
        self.multiply(&Self::of(factor));
    }

    #[inline(always)]
    fn add_product(&mut self, left: &Self, right: &Self) {
        self.add(&left.times(right));
    }

    /// It is `None` for 1, which needs no multiplying.
    fn unless_one(&self) -> Option<Self> {
        (*self != Self::of(1)).then(|| self.clone())
    }

    fn negated(&self) -> Self {
        let mut negated = Self::of(0);
        negated.subtract(self);
        negated
    }

    /// Becomes zero, keeping any memory that it has.
    #[inline]
    fn clear(&mut self) {
        *self = Self::of(0);
    }

    #[inline]
    fn power(&self, exponent: u32) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return Self::of(1) };
        (0..top_bit).rev().fold(self.clone(), |power, bit| {
            let square = power.times(&power);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// The product of two series.
    fn convolve(left: &[Self], right: &[Self], meter: &mut Meter<'_>) -> Metered<Vec<Self>> {
        let mut sums = series::zeros(left.len() + right.len() - 1);
        for (index, weight) in left.iter().enumerate() {
            series::add_multiple(&mut sums[index..], right, weight);
            meter.report(index, left.len())?;
        }
        Ok(sums)
    }
}

fn euclid<W: Weight + for<'a> Rem<&'a W, Output = W>>(mut left: W, mut right: W) -> W {
    while !left.is_nothing() {
        let remainder = right % &left;
        (left, right) = (remainder, left);
    }
    right
}

/// A weight that can be read out exactly.
pub(super) trait Exact: Weight + Ord {
    fn to_big(&self) -> BigInt;
    fn to_short(&self) -> Option<u128>;
}

macro_rules! fixed_weight {
    ($integer:ty, |$weight:ident| $to_big:expr) => {
        impl Exact for $integer {
            #[inline]
            fn to_big(&self) -> BigInt {
                let $weight = *self;
                $to_big
            }

            #[inline]
            fn to_short(&self) -> Option<u128> {
                (Self::BITS - self.leading_zeros() <= u128::BITS).then(|| u128::cast_from(*self))
            }
        }

        impl Weight for $integer {
            const ARITHMETIC: Arithmetic = Arithmetic::Fixed((Self::BITS / u64::BITS) as u8);

            #[inline]
            fn of(count: u64) -> Self {
                Self::cast_from(count)
            }

            #[inline]
            fn is_nothing(&self) -> bool {
                self.leading_zeros() == Self::BITS
            }

            #[inline]
            fn add(&mut self, other: &Self) {
                *self = self.wrapping_add(*other);
            }

            #[inline]
            fn subtract(&mut self, other: &Self) {
                *self = self.wrapping_sub(*other);
            }

            #[inline(always)]
            fn times(&self, other: &Self) -> Self {
                // Most factors are one word, and the compiler then leaves out the rest.
                let word = Self::of(u64::cast_from(*other));
                if Self::BITS - other.leading_zeros() <= u64::BITS {
                    self.wrapping_mul(word)
                } else {
                    self.wrapping_mul(*other)
                }
            }

            #[inline(always)]
            fn over(&self, other: &Self) -> Self {
                *self / *other
            }

            fn common_divisor(&self, other: &Self) -> Self {
                euclid(*other, *self)
            }

            #[inline]
            fn bits(&self) -> f64 {
                (Self::BITS - self.leading_zeros()).into()
            }

            #[inline]
            fn scaled(&self, numerator: u32, denominator: u32) -> Self {
                let (numerator, denominator) =
                    (Self::of(numerator.into()), Self::of(denominator.into()));
                if self.leading_zeros() >= u32::BITS {
                    return self.times(&numerator).over(&denominator);
                }
                let (quotient, remainder) = (*self / denominator, *self % denominator);
                quotient.wrapping_mul(numerator).wrapping_add(remainder * numerator / denominator)
            }
        }
    };
}

fixed_weight!(u64, |weight| weight.into());
fixed_weight!(u128, |weight| weight.into());
fixed_weight!(Medium, |weight| BigInt::from_bytes_le(Sign::Plus, &weight.to_le_bytes()));
fixed_weight!(Long, |weight| BigInt::from_bytes_le(Sign::Plus, &weight.to_le_bytes()));

impl Exact for BigInt {
    #[inline]
    fn to_big(&self) -> BigInt {
        self.clone()
    }

    #[inline]
    fn to_short(&self) -> Option<u128> {
        self.to_u128()
    }
}

impl Weight for BigInt {
    const ARITHMETIC: Arithmetic = Arithmetic::Big;

    #[inline]
    fn of(count: u64) -> Self {
        count.into()
    }

    #[inline]
    fn is_nothing(&self) -> bool {
        self.is_zero()
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline]
    fn subtract(&mut self, other: &Self) {
        *self -= other;
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        self / other
    }

    fn common_divisor(&self, other: &Self) -> Self {
        euclid(other.clone(), self.clone())
    }

    #[inline]
    fn bits(&self) -> f64 {
        self.magnitude().bits() as f64
    }

    #[inline]
    fn multiply(&mut self, factor: &Self) {
        *self *= factor;
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        if right.is_one() {
            *self += left;
        } else {
            *self += &(left * right);
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.set_zero();
    }
}
