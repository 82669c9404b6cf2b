//! Why a roll has no odds.

use super::price::Price;

/// Why odds were not worked out. The dice can still be thrown.
///
/// To advise a user, ask [`steps_needed`](Self::steps_needed) and
/// [`bytes_needed`](Self::bytes_needed): each has an answer only if that resource is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// The work would take too long.
    #[error("the odds need about {:.1e} steps, past the budget of {:.1e}", *.needed as f64, *.budget as f64)]
    Steps {
        /// The estimate, which stops at `u64::MAX`.
        needed: u64,
        /// What was left of the budget.
        budget: u64,
    },
    /// The work would take too much memory.
    #[error("the odds need about {} MB, past the budget of {} MB", .needed.div_ceil(1_000_000), .budget / 1_000_000)]
    Memory {
        /// The estimate in bytes, which stops at `u64::MAX`.
        needed: u64,
        /// The budget in bytes.
        budget: u64,
    },
    /// The work would take both too long and too much memory.
    #[error("the odds need about {:.1e} steps and {} MB, and both are past the budget", *.steps as f64, .bytes.div_ceil(1_000_000))]
    StepsAndMemory {
        /// The estimate of the steps, which stops at `u64::MAX`.
        steps: u64,
        /// The estimate of the bytes, which stops at `u64::MAX`.
        bytes: u64,
    },
    /// The budget's flag was set, or its progress callback said to stop.
    #[error("the odds were cancelled")]
    Cancelled,
}

impl OddsError {
    /// The steps that the work needs, if the budget has too few.
    pub fn steps_needed(&self) -> Option<u64> {
        match *self {
            Self::Steps { needed: steps, .. } | Self::StepsAndMemory { steps, .. } => Some(steps),
            Self::Memory { .. } | Self::Cancelled => None,
        }
    }

    /// The bytes that the work needs, if the budget has too few.
    pub fn bytes_needed(&self) -> Option<u64> {
        match *self {
            Self::Memory { needed: bytes, .. } | Self::StepsAndMemory { bytes, .. } => Some(bytes),
            Self::Steps { .. } | Self::Cancelled => None,
        }
    }

    /// Refuses work whose price passes the limit.
    #[inline]
    pub(super) fn check(price: Price, limit: Price) -> Result<(), Self> {
        let is_over = price.steps > limit.steps || price.bytes > limit.bytes;
        if is_over { Err(Self::past(price, limit)) } else { Ok(()) }
    }

    #[cold]
    fn past(price: Price, limit: Price) -> Self {
        let [steps, bytes] = [price.steps, price.bytes].map(|estimate| libm::ceil(estimate) as u64);
        match (price.steps > limit.steps, price.bytes > limit.bytes) {
            (true, true) => Self::StepsAndMemory { steps, bytes },
            (true, false) => Self::Steps { needed: steps, budget: limit.steps as u64 },
            (false, _) => Self::Memory { needed: bytes, budget: limit.bytes as u64 },
        }
    }
}
