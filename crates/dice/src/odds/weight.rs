//! The numbers that the algorithms run on.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use super::price::Arithmetic;

/// How many of a roll's equally likely outcomes give something.
///
/// Machine words wrap, so a sum may pass through negative or oversized values on its way to a
/// weight that fits. Only what is divided must be a true weight.
pub(super) trait Weight: Clone + PartialEq {
    const ARITHMETIC: Arithmetic;

    fn of(count: u64) -> Self;
    fn from_big(count: BigInt) -> Self;
    fn to_big(&self) -> BigInt;
    fn is_nothing(&self) -> bool;
    fn add(&mut self, other: &Self);
    /// Never called in floating point, where it would lose the tails.
    fn subtract(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// The division leaves no remainder.
    fn over(&self, other: &Self) -> Self;

    /// `self * numerator / denominator`, which is whole and fits.
    #[inline]
    fn scaled(&self, numerator: u32, denominator: u32) -> Self {
        self.times(&Self::of(numerator.into())).over(&Self::of(denominator.into()))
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

    #[inline]
    fn power(&self, exponent: u32) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return Self::of(1) };
        (0..top_bit).rev().fold(self.clone(), |power, bit| {
            let square = power.times(&power);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// Adds the product of two series to `sums`, telling `report` how much of `left` is done.
    fn convolve(sums: &mut [Self], left: &[Self], right: &[Self], mut report: impl FnMut(usize)) {
        for (index, weight) in left.iter().enumerate() {
            super::series::add_multiple(&mut sums[index..], right, weight);
            report(index);
        }
    }
}

macro_rules! word_weight {
    ($word:ty, $arithmetic:ident) => {
        impl Weight for $word {
            const ARITHMETIC: Arithmetic = Arithmetic::$arithmetic;

            #[inline]
            fn of(count: u64) -> Self {
                count.into()
            }

            fn from_big(count: BigInt) -> Self {
                count.try_into().expect("the word was chosen to hold every weight")
            }

            #[inline]
            fn to_big(&self) -> BigInt {
                (*self).into()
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

            #[inline]
            fn scaled(&self, numerator: u32, denominator: u32) -> Self {
                let (numerator, denominator) = (Self::from(numerator), Self::from(denominator));
                let (quotient, remainder) = (self / denominator, self % denominator);
                quotient.wrapping_mul(numerator).wrapping_add(remainder * numerator / denominator)
            }
        }
    };
}

word_weight!(u64, Word);
word_weight!(u128, DoubleWord);

impl Weight for BigInt {
    const ARITHMETIC: Arithmetic = Arithmetic::Big;

    #[inline]
    fn of(count: u64) -> Self {
        count.into()
    }

    #[inline]
    fn from_big(count: BigInt) -> Self {
        count
    }

    #[inline]
    fn to_big(&self) -> BigInt {
        self.clone()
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

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        if right.is_one() {
            *self += left;
        } else if let (Some(left), Some(right)) = (left.to_i64(), right.to_i64()) {
            *self += i128::from(left) * i128::from(right);
        } else {
            *self += &(left * right);
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.set_zero();
    }
}
