//! Why a roll has no odds.

use super::cost::Cost;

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
    /// Joint odds were asked of a name that the roll does not bind.
    #[error("the roll has no `let` for name {} of those asked for", .index + 1)]
    UnknownName {
        /// The name's place among those asked for, from 0.
        index: usize,
    },
}

impl OddsError {
    /// The steps that the work needs, if the budget has too few.
    pub fn steps_needed(&self) -> Option<u64> {
        match *self {
            Self::Steps { needed: steps, .. } | Self::StepsAndMemory { steps, .. } => Some(steps),
            Self::Memory { .. } | Self::Cancelled | Self::UnknownName { .. } => None,
        }
    }

    /// The bytes that the work needs, if the budget has too few.
    pub fn bytes_needed(&self) -> Option<u64> {
        match *self {
            Self::Memory { needed: bytes, .. } | Self::StepsAndMemory { bytes, .. } => Some(bytes),
            Self::Steps { .. } | Self::Cancelled | Self::UnknownName { .. } => None,
        }
    }

    /// The refusal of work whose cost passes the limit.
    #[cold]
    pub(super) fn past(cost: Cost, limit: Cost) -> Self {
        let [steps, bytes] = [cost.steps, cost.bytes].map(|estimate| libm::ceil(estimate) as u64);
        match (cost.steps > limit.steps, cost.bytes > limit.bytes) {
            (true, true) => Self::StepsAndMemory { steps, bytes },
            (true, false) => Self::Steps { needed: steps, budget: limit.steps as u64 },
            (false, _) => Self::Memory { needed: bytes, budget: limit.bytes as u64 },
        }
    }
}
