//! What work costs. A step is about a nanosecond and sizes are those of a 64-bit machine, but both
//! are only counted, never measured, so every machine refuses the same rolls.

use core::ops::Add;

/// Steps for each byte of fresh memory, which the system must map and clear.
const STEPS_PER_BYTE: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    pub steps: f64,
    /// The most memory in use at once, beyond the operands.
    pub bytes: f64,
}

impl Price {
    pub fn steps(steps: f64) -> Self {
        Self { steps, bytes: 0.0 }
    }

    pub fn memory(bytes: f64) -> Self {
        Self { steps: bytes * STEPS_PER_BYTE, bytes }
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, bytes: self.bytes + other.bytes }
    }
}

/// The sort of number that a roll's weights are held in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Word,
    DoubleWord,
    Long,
    Big,
    Float,
}

fn limbs(bits: f64) -> f64 {
    bits / 64.0 + 0.5
}

impl Arithmetic {
    pub fn is_exact(self) -> bool {
        self != Self::Float
    }

    /// Whether a number of this many bits is held exactly, and so can be divided.
    pub fn holds(self, bits: f64) -> bool {
        bits < match self {
            Self::Word => 63.0,
            Self::DoubleWord => 127.0,
            Self::Long => 383.0,
            Self::Big => f64::INFINITY,
            Self::Float => 0.0,
        }
    }

    /// Steps to add two weights.
    pub fn sum(self, bits: f64) -> f64 {
        match self {
            Self::Word => 0.5,
            Self::DoubleWord => 0.8,
            Self::Long => 4.0,
            Self::Big => 10.0 + 0.6 * limbs(bits),
            Self::Float => 2.0,
        }
    }

    /// Steps to multiply two weights and add the product to a third.
    pub fn product(self, left_bits: f64, right_bits: f64) -> f64 {
        match self {
            Self::Word => 0.8,
            Self::DoubleWord => 2.0,
            Self::Long => 12.0,
            Self::Big => {
                let (short, long) = (left_bits.min(right_bits), left_bits.max(right_bits));
                let (short, long) = (limbs(short).max(1.0), limbs(long));
                // Long numbers are split, which takes about the square root off the shorter one.
                let rows = if short > 32.0 { libm::sqrt(32.0 * short) * 1.3 } else { short };
                45.0 + rows * (long + 3.0) + self.sum(left_bits + right_bits)
            }
            Self::Float => 3.5,
        }
    }

    /// Steps to multiply a weight by one small number and divide it by another.
    pub fn scaling(self, bits: f64) -> f64 {
        match self {
            Self::Word | Self::Float => 8.0,
            Self::DoubleWord => 20.0,
            Self::Long => 40.0,
            Self::Big => 90.0 + 7.0 * limbs(bits),
        }
    }

    /// Steps to raise a weight to a power that has this many bits.
    pub fn power(self, exponent: f64, bits: f64) -> f64 {
        let squarings = f64::from((exponent as u32).max(1).ilog2());
        1.5 * (squarings * self.product(0.0, 0.0) + self.product(bits / 2.0, bits / 2.0))
    }

    /// A list of `slots` weights, of which `filled` are not zero.
    pub fn series(self, slots: f64, filled: f64, bits: f64) -> Price {
        match self {
            Self::Word => Price::memory(8.0 * slots),
            Self::DoubleWord | Self::Float => Price::memory(16.0 * slots),
            Self::Long => Price::memory(48.0 * slots),
            Self::Big => {
                let digits = if bits > 64.0 { 24.0 + 8.0 * limbs(bits) } else { 0.0 };
                Price::memory(32.0 * slots + digits * filled) + Price::steps(30.0 * filled)
            }
        }
    }

    /// Big integers that are added to in place come to hold up to twice the memory that they need.
    pub fn growth(self, filled: f64, bits: f64) -> Price {
        Price::memory(if self == Self::Big { 8.0 * limbs(bits) * filled } else { 0.0 })
    }

    /// A list of weights that are added to in place.
    pub fn sums(self, slots: f64, filled: f64, bits: f64) -> Price {
        self.series(slots, filled, bits) + self.growth(filled, bits)
    }

    /// What it adds to a series to list `len` whole totals with their weights.
    pub fn listing(self, len: f64) -> Price {
        let bytes = match self {
            Self::Word => 16.0,
            Self::Float => 24.0,
            Self::DoubleWord => 32.0,
            Self::Long => 56.0,
            Self::Big => 40.0,
        };
        Price::memory(bytes * len) + Price::steps(2.0 * len)
    }
}

/// The bits of a count.
pub(super) fn bits_of(count: f64) -> f64 {
    f64::from(u64::BITS - (count as u64).leading_zeros())
}

/// The method of fewest steps among those that fit in `room` bytes, or else the smallest.
pub(super) fn cheapest<M>(
    room: f64,
    first: (M, Price),
    others: impl IntoIterator<Item = Option<(M, Price)>>,
) -> (M, Price) {
    let rank = |price: Price| (price.bytes.max(room), price.steps);
    others
        .into_iter()
        .flatten()
        .fold(first, |best, other| if rank(other.1) < rank(best.1) { other } else { best })
}
