//! What work costs. A step is about a nanosecond and sizes are those of a 64-bit machine. Both are
//! counted and never measured, so every machine refuses the same rolls.

use core::ops::{Add, Mul};

use super::weight::{Form, Weight};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub steps: f64,
    pub bytes: f64,
}

impl Cost {
    pub fn steps(steps: f64) -> Self {
        Self { steps, bytes: 0.0 }
    }

    /// Fresh memory, which the system takes time to clear.
    pub fn memory(bytes: f64) -> Self {
        Self { steps: bytes / 2.0, bytes }
    }

    /// A list of so many weights of about `bits`, each beside a whole value.
    pub fn list<W: Weight>(len: usize, bits: f64) -> Self {
        let bytes = match W::FORM {
            Form::Words(words) => 16.0 * f64::from(words),
            Form::Big => 56.0 + 8.0 * words(bits),
            Form::Float => 24.0,
        };
        Self::memory(len as f64 * bytes)
    }

    /// So many additions of weights of `bits`.
    pub fn sums<W: Weight>(count: usize, bits: f64) -> Self {
        let steps = match W::FORM {
            Form::Words(words) => f64::from(words) / 2.0,
            Form::Big => 10.0 + words(bits) / 2.0,
            Form::Float => 2.0,
        };
        Self::steps(count as f64 * steps)
    }

    /// So many products of two weights, each added to a third.
    pub fn products<W: Weight>(count: usize, bits: f64, other_bits: f64) -> Self {
        let steps = match W::FORM {
            Form::Words(words) => f64::from(words),
            Form::Big => {
                let (short, long) = (words(bits.min(other_bits)), words(bits.max(other_bits)));
                // Past 50 words, the library multiplies by halves, which is quicker.
                25.0 + long * short.min(libm::sqrt(50.0 * short))
            }
            Form::Float => 3.0,
        };
        Self::steps(count as f64 * steps)
    }

    /// So many divisions.
    pub fn quotients<W: Weight>(count: usize, bits: f64, divisor_bits: f64) -> Self {
        Self::products::<W>(count, bits, divisor_bits) * 4.0
    }

    /// So many operations on values, which take longer as fractions.
    pub fn values(count: usize, is_whole: bool) -> Self {
        Self::steps(count as f64 * if is_whole { 3.0 } else { 12.0 })
    }

    /// The same memory, used again and so already cleared.
    pub fn reused(self) -> Self {
        Self { steps: 0.0, ..self }
    }
}

fn words(bits: f64) -> f64 {
    bits / 64.0 + 1.0
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, bytes: self.bytes + other.bytes }
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self { steps: self.steps * times, bytes: self.bytes * times }
    }
}
