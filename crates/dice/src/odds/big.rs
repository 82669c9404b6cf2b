//! Weights of any length.

use core::mem::take;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::weight::{Exact, Form, Weight, euclid};

/// A `BigUint` with a sign, since some methods pass through negative sums.
///
/// The library's own signed integer builds a new value for each sum and product. With the sign kept
/// apart, they are done in place, in about half the time.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Big {
    /// Never set for 0. Only true weights are put in order, so the derived order serves.
    is_negative: bool,
    pub size: BigUint,
}

impl Big {
    #[inline]
    fn signed(is_negative: bool, size: BigUint) -> Self {
        Self { is_negative: is_negative && !size.is_zero(), size }
    }

    fn add_opposite(&mut self, size: &BigUint) {
        if self.size > *size {
            self.size -= size;
        } else {
            *self = Self::signed(!self.is_negative, size - take(&mut self.size));
        }
    }
}

impl Clone for Big {
    #[inline]
    fn clone(&self) -> Self {
        Self { is_negative: self.is_negative, size: self.size.clone() }
    }

    /// Keeps its memory, which the derived method would not.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.is_negative = source.is_negative;
        self.size.clone_from(&source.size);
    }
}

impl From<BigUint> for Big {
    fn from(size: BigUint) -> Self {
        Self { is_negative: false, size }
    }
}

impl From<Big> for BigUint {
    fn from(weight: Big) -> Self {
        assert!(!weight.is_negative, "a finished weight is never negative");
        weight.size
    }
}

impl Exact for Big {
    fn if_short(&self) -> Option<u128> {
        self.size.to_u128()
    }
}

impl Weight for Big {
    const FORM: Form = Form::Big;

    #[inline]
    fn of(count: u64) -> Self {
        BigUint::from(count).into()
    }

    #[inline]
    fn is_nothing(&self) -> bool {
        self.size.is_zero()
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.add_signed(other, false);
    }

    #[inline]
    fn subtract(&mut self, other: &Self) {
        self.add_signed(other, true);
    }

    #[inline]
    fn add_signed(&mut self, other: &Self, is_negative: bool) {
        if self.is_negative == (other.is_negative != is_negative) {
            self.size += &other.size;
        } else {
            self.add_opposite(&other.size);
        }
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::signed(self.is_negative != other.is_negative, &self.size * &other.size)
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        Self::signed(self.is_negative != other.is_negative, &self.size / &other.size)
    }

    fn common_divisor(&self, other: &Self) -> Self {
        euclid(other.size.clone(), self.size.clone()).into()
    }

    #[inline]
    fn bits(&self) -> f64 {
        self.size.bits() as f64
    }

    #[inline]
    fn scaled(&self, numerator: u32, denominator: u32) -> Self {
        Self::signed(self.is_negative, &self.size * numerator / denominator)
    }

    #[inline]
    fn multiply(&mut self, factor: &Self) {
        self.size *= &factor.size;
        self.is_negative = self.is_negative != factor.is_negative && !self.is_nothing();
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        if right.size.is_one() {
            self.add_signed(left, right.is_negative);
        } else {
            self.add(&left.times(right));
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.is_negative = false;
        self.size.set_zero();
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::{BigInt, Sign};

    use super::*;

    fn big(number: &BigInt) -> Big {
        Big::signed(number.sign() == Sign::Minus, number.magnitude().clone())
    }

    #[test]
    fn signs_are_those_of_the_library() {
        let sizes = [0, 1, 2, 7, u64::MAX.into(), 1 << 64, u128::MAX].map(BigInt::from);
        let numbers = || sizes.iter().flat_map(|size| [size.clone(), -size]);
        for (a, b) in numbers().flat_map(|a| numbers().map(move |b| (a.clone(), b))) {
            let after = |change: &dyn Fn(&mut Big, &Big)| {
                let mut weight = big(&a);
                change(&mut weight, &big(&b));
                weight
            };
            assert_eq!(after(&Big::add), big(&(&a + &b)));
            assert_eq!(after(&Big::subtract), big(&(&a - &b)));
            assert_eq!(after(&Big::multiply), big(&(&a * &b)));
            assert_eq!(after(&|it, b| it.add_product(&big(&a), b)), big(&(&a + &a * &b)));
            if !b.is_zero() {
                assert_eq!(big(&a).times(&big(&b)).over(&big(&b)), big(&a));
            }
        }
    }
}
