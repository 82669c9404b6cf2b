//! The numbers that the methods run on.

use alloc::vec::Vec;
use core::ops::Rem;

use num_bigint::BigUint;
use num_traits::Zero;

use super::meter::{Meter, Metered};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// An integer of so many 64-bit words.
    Words(u8),
    Big,
    Float,
}

/// How many of a roll's equally likely outcomes give something.
///
/// Integers of a fixed size wrap, so a sum may pass through negative or oversized values on its way
/// to a weight that fits. Only what is divided must be a true weight.
pub(super) trait Weight: Clone + PartialEq {
    const FORM: Form;
    const IS_EXACT: bool = !matches!(Self::FORM, Form::Float);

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

    /// The length of a big integer, on which its cost depends. It is 0 for any other form.
    #[inline]
    fn bits(&self) -> f64 {
        0.0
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

    #[inline]
    fn multiply(&mut self, factor: &Self) {
        *self = self.times(factor);
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        self.add(&left.times(right));
    }

    /// Becomes zero, keeping any memory that it has.
    #[inline]
    fn clear(&mut self) {
        *self = Self::of(0);
    }

    fn power(&self, exponent: u32) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return Self::of(1) };
        (0..top_bit).rev().fold(self.clone(), |power, bit| {
            let square = power.times(&power);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// The product of two series, for a form that has a quicker way than term by term.
    const CONVOLVE: Option<Convolve<Self>> = None;
}

pub(super) type Convolve<W> = fn(&[W], &[W], &mut Meter<'_>) -> Metered<Vec<W>>;

/// The mean of [`Weight::bits`].
#[inline]
pub(super) fn mean_bits<'a, W: Weight + 'a>(weights: impl ExactSizeIterator<Item = &'a W>) -> f64 {
    let len = weights.len().max(1) as f64;
    if W::FORM == Form::Big { weights.map(W::bits).sum::<f64>() / len } else { 0.0 }
}

pub(super) fn euclid<N: Zero + for<'a> Rem<&'a N, Output = N>>(mut left: N, mut right: N) -> N {
    while !left.is_zero() {
        let remainder = right % &left;
        (left, right) = (remainder, left);
    }
    right
}

/// A weight that can be read out exactly.
pub(super) trait Exact: Weight + Ord + Into<BigUint> {
    fn if_short(&self) -> Option<u128>;
}

macro_rules! fixed_weight {
    ($integer:ty) => {
        impl Exact for $integer {
            fn if_short(&self) -> Option<u128> {
                Some((*self).into())
            }
        }

        impl Weight for $integer {
            const FORM: Form = Form::Words((Self::BITS / u64::BITS) as u8);

            #[inline]
            fn of(count: u64) -> Self {
                count.into()
            }

            #[inline]
            fn is_nothing(&self) -> bool {
                *self == 0
            }

            #[inline]
            fn add(&mut self, other: &Self) {
                *self = self.wrapping_add(*other);
            }

            #[inline]
            fn subtract(&mut self, other: &Self) {
                *self = self.wrapping_sub(*other);
            }

            #[inline]
            fn times(&self, other: &Self) -> Self {
                self.wrapping_mul(*other)
            }

            #[inline]
            fn over(&self, other: &Self) -> Self {
                self / other
            }

            fn common_divisor(&self, other: &Self) -> Self {
                euclid(*other, *self)
            }

            /// Divides first, since the product may not fit.
            #[inline]
            fn scaled(&self, numerator: u32, denominator: u32) -> Self {
                let (numerator, denominator) = (Self::from(numerator), Self::from(denominator));
                let (quotient, remainder) = (self / denominator, self % denominator);
                quotient.wrapping_mul(numerator).wrapping_add(remainder * numerator / denominator)
            }
        }
    };
}

fixed_weight!(u64);
fixed_weight!(u128);
