//! Why an answer is refused or approximate, and what would be enough.

use std::fmt;

use evenhand_dice::{Budget, OddsError};

use super::{MOST_ROLLS, Sweep};

const DAY_STEPS: u64 = 24 * 60 * 60 * Budget::STEPS;
/// More memory than this is not worth suggesting.
const MOST_BYTES: u64 = 64_000_000_000;

/// Why a question about odds has no answer. The dice can still be thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Neither exact nor approximate odds fit the budget. It holds the cost of the cheaper.
    #[error("its odds could take {0}")]
    Work(Cost),
    /// The odds are known, but writing them out does not fit the budget.
    #[error("writing out its odds could take {0}")]
    Output(Cost),
    /// The host stopped the work.
    #[error("the work was cancelled")]
    Cancelled,
    /// A table or a chart was asked of this many rolls.
    #[error("a table or a chart takes 1 to {MOST_ROLLS} rolls or sides, and these are {0}")]
    Rolls(usize),
    /// A question about totals was asked of outcomes that have names.
    #[error("the outcomes are not all whole numbers, so none is more or less than another")]
    NotNumbers,
    /// A sweep has met too many different outcomes.
    #[error(
        "a range shows at most {} different outcomes; ask for some of them",
        Sweep::MOST_OUTCOMES
    )]
    SweepOutcomes,
    /// A sweep was asked of no values, or of too many.
    #[error("a range runs upwards, over at most {} values", Sweep::MOST_VALUES)]
    SweepRange,
    /// A grid was asked of this many pairs of values.
    #[error("two ranges make at most {most} pairs, and these make {0}", most = Sweep::MOST_PAIRS)]
    SweepPairs(usize),
    /// The chart of a grid would have this many lines.
    #[error(
        "a chart of two ranges has a line for each roll, question and value of the second range: \
         at most {MOST_ROLLS}, and these are {0}"
    )]
    SweepLines(usize),
}

impl Error {
    pub(super) fn unless_within(needed: u64, steps: u64) -> Result<(), Self> {
        if needed <= steps { Ok(()) } else { Err(Self::Output(Cost::of_steps(needed))) }
    }

    /// The budget that would bring an answer, if the budget was the cause.
    pub fn cost(&self) -> Option<Cost> {
        match *self {
            Self::Work(cost) | Self::Output(cost) => Some(cost),
            _ => None,
        }
    }
}

/// What a [`Budget`] would need. Each part is given only if it fell short.
///
/// It is displayed as `7 seconds`, `617 MB` or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The steps.
    pub steps: Option<u64>,
    /// The memory.
    pub bytes: Option<u64>,
}

impl Cost {
    pub(super) fn of_steps(steps: u64) -> Self {
        Self { steps: Some(steps), bytes: None }
    }

    /// The cost of so many such jobs, one after another.
    pub(super) fn repeated(self, times: u64) -> Self {
        Self { steps: self.steps.map(|steps| steps.saturating_mul(times)), ..self }
    }

    /// The steps as whole seconds, rounded up.
    pub fn seconds(&self) -> Option<u64> {
        self.steps.map(|steps| steps.div_ceil(Budget::STEPS))
    }

    /// The memory as whole megabytes, rounded up.
    pub fn megabytes(&self) -> Option<u64> {
        self.bytes.map(|bytes| bytes.div_ceil(1_000_000))
    }

    /// Whether a large computer could do the work within a day.
    pub fn is_within_reach(&self) -> bool {
        self.steps.unwrap_or(0) <= DAY_STEPS && self.bytes.unwrap_or(0) <= MOST_BYTES
    }

    /// How many default budgets the scarcer part comes to, for choosing between two costs.
    pub(super) fn size(&self) -> u64 {
        let steps = self.steps.map(|steps| steps / Budget::STEPS);
        steps.max(self.bytes.map(|bytes| bytes / Budget::BYTES)).unwrap_or(0)
    }
}

impl From<&OddsError> for Cost {
    fn from(error: &OddsError) -> Self {
        Self { steps: error.steps_needed(), bytes: error.bytes_needed() }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps > Some(DAY_STEPS) {
            return f.write_str("days");
        }
        let time = self.seconds().map(|seconds| match seconds {
            1 => "a second".to_owned(),
            _ => format!("{seconds} seconds"),
        });
        let memory = self.megabytes().map(|megabytes| format!("{megabytes} MB"));
        f.write_str(&Vec::from_iter(time.into_iter().chain(memory)).join(" and "))
    }
}
