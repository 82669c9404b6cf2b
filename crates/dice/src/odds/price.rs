//! What work costs. A step is about a nanosecond and sizes are those of a 64-bit machine, but both
//! are only counted, never measured, so every machine refuses the same rolls.
//!
//! Each method's price is the number of times that its loops run, times the cost of one operation
//! on a weight, plus the memory that it fills.

use core::f64::consts::LOG2_E;
use core::ops::{Add, Mul, Sub};

/// Steps for each byte of fresh memory, which the system must map and clear.
const STEPS_PER_BYTE: f64 = 0.5;
/// Steps to allocate the digits of a big integer, and to free them.
const ALLOCATION_STEPS: f64 = 20.0;
/// Longer big integers are multiplied by halves, which takes about a square root off their length.
const KARATSUBA_WORDS: f64 = 50.0;
/// A division takes about as long as this many multiplications.
const PRODUCTS_PER_QUOTIENT: f64 = 4.0;
/// Steps to work out one value in fractions.
pub(super) const FRACTION_STEPS: f64 = 10.0;
/// Steps to work out one whole value, and to reach its place in memory.
pub(super) const WHOLE_STEPS: f64 = 3.0;
/// Work of fewer steps is not worth comparing with other methods.
pub(super) const TRIFLING_STEPS: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    pub steps: f64,
    /// The most memory in use at once, beyond the operands.
    pub bytes: f64,
}

impl Price {
    pub const UNLIMITED: Self = Self { steps: f64::INFINITY, bytes: f64::INFINITY };

    pub fn steps(steps: f64) -> Self {
        Self { steps, bytes: 0.0 }
    }

    pub fn memory(bytes: f64) -> Self {
        Self { steps: bytes * STEPS_PER_BYTE, bytes }
    }

    /// Both, where the memory of the first is freed before the second needs any.
    pub fn then(self, next: Self) -> Self {
        Self { steps: self.steps + next.steps, bytes: self.bytes.max(next.bytes) }
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, bytes: self.bytes + other.bytes }
    }
}

impl Sub for Price {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Price {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self { steps: self.steps * times, bytes: self.bytes * times }
    }
}

/// The sort of number that a roll's weights are held in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    /// An integer of so many 64-bit words.
    Fixed(u8),
    Big,
    Float,
}

impl Arithmetic {
    pub fn is_exact(self) -> bool {
        self != Self::Float
    }

    /// Whether a number of this many bits is held exactly, and so can be divided.
    pub fn holds(self, bits: f64) -> bool {
        match self {
            Self::Fixed(words) => bits < 64.0 * f64::from(words) - 1.0,
            Self::Big => true,
            Self::Float => false,
        }
    }

    /// Steps to add two weights: half a step for each word, and the call for a big integer.
    pub fn sum(self, bits: f64) -> f64 {
        match self {
            Self::Fixed(words) => f64::from(words) / 2.0,
            Self::Big => 10.0 + words(bits) / 2.0,
            Self::Float => 2.0,
        }
    }

    /// Steps to multiply two weights and add the product to a third: a step for each pair of
    /// words, and an allocation for a big integer.
    pub fn product(self, left_bits: f64, right_bits: f64) -> f64 {
        match self {
            Self::Fixed(words) => f64::from(words) * if right_bits > 64.0 { 2.0 } else { 1.0 },
            Self::Big => {
                let (short, long) =
                    (words(left_bits.min(right_bits)), words(left_bits.max(right_bits)));
                20.0 + ALLOCATION_STEPS + long * short.min(libm::sqrt(KARATSUBA_WORDS * short))
            }
            Self::Float => 3.0,
        }
    }

    /// The same where one factor serves a whole series. If it is a single word, a big integer is
    /// multiplied in place.
    pub fn multiple(self, bits: f64, factor_bits: f64) -> f64 {
        let saved = if self == Self::Big && factor_bits <= 64.0 { ALLOCATION_STEPS } else { 0.0 };
        self.product(bits, factor_bits) - saved
    }

    /// Steps to divide one weight by another.
    pub fn quotient(self, bits: f64, divisor_bits: f64) -> f64 {
        PRODUCTS_PER_QUOTIENT * self.product(bits, divisor_bits)
    }

    /// Steps to raise a weight to a power that has this many bits. The last squaring is most of it.
    pub fn power(self, exponent: f64, bits: f64) -> f64 {
        bits_of(exponent) * self.product(0.0, 0.0) + self.product(bits / 2.0, bits / 2.0)
    }

    /// A list of weights, without the [`digits`](Self::digits) of big integers.
    pub fn slots(self, len: f64) -> Price {
        let bytes = match self {
            Self::Fixed(words) => 8.0 * f64::from(words),
            Self::Big => 32.0,
            Self::Float => 16.0,
        };
        Price::memory(bytes * len)
    }

    /// The digits of so many weights, which a big integer keeps in an allocation of its own.
    pub fn digits(self, len: f64, bits: f64) -> Price {
        match self {
            Self::Big => Price::memory((16.0 + 8.0 * words(bits)) * len),
            Self::Fixed(_) | Self::Float => Price::default(),
        }
    }

    /// A list of weights that are added to in place, where big integers can grow to twice their
    /// need.
    pub fn sums(self, len: f64, bits: f64) -> Price {
        self.slots(len) + self.digits(len, 2.0 * bits)
    }

    /// A list of values with their weights, without the digits of big integers.
    pub fn entries(self, len: f64, is_whole: bool) -> Price {
        let value_bytes = match (is_whole, self) {
            // Beside a `u128`, a word is padded to two.
            (true, Self::Fixed(2)) => 16.0,
            (true, _) => 8.0,
            (false, _) => 40.0,
        };
        self.slots(len) + Price::memory(value_bytes * len)
    }

    /// A stable sort takes room for all of a list of up to 8 MB, and for half of a larger one.
    pub fn sorting_room(self, len: f64, is_whole: bool) -> Price {
        let bytes = self.entries(len, is_whole).bytes;
        Price { steps: 0.0, bytes: (bytes / 2.0).max(bytes.min(8e6)) }
    }
}

fn words(bits: f64) -> f64 {
    bits / 64.0 + 1.0
}

/// The logarithm of a count above 0, or up to 0.03 more: a parabola through each two powers of two.
/// It is far quicker than the true logarithm, which would be a tenth of the work on a small roll.
#[inline]
pub(super) fn log2(count: u32) -> f64 {
    let above = f64::from(count << count.leading_zeros()) / f64::from(1u32 << 31) - 1.0;
    f64::from(count.ilog2()) + above * (1.0 + (LOG2_E - 1.0) * (1.0 - above))
}

/// The bits of a count.
pub(super) fn bits_of(count: f64) -> f64 {
    f64::from(u64::BITS - (count as u64).leading_zeros())
}

/// The method of fewest steps, among `first` and those of the others that apply.
#[inline]
pub(super) fn cheapest<M>(
    first: (M, Price),
    others: impl IntoIterator<Item = Option<(M, Price)>>,
) -> (M, Price) {
    let others = others.into_iter().flatten();
    others.fold(first, |best, other| if other.1.steps < best.1.steps { other } else { best })
}
