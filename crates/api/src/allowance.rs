//! What the odds of one roll may cost.

use std::ops::ControlFlow;

use evenhand_dice::Budget;
use serde::Deserialize;

/// Is told the share of the odds that is done, and can stop the work. A [`Budget`] needs it to be
/// `Send` and `Sync`.
pub(crate) type OddsProgress<'a> = &'a mut (dyn FnMut(f64) -> ControlFlow<()> + Send + Sync);

/// A [`Budget`], in the units in which a refusal gives its cost. `None` is the default budget's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Allowance {
    /// The work. It is counted in steps and not timed, so every machine gives the same answer.
    pub seconds: Option<u32>,
    /// The memory.
    pub megabytes: Option<u32>,
}

impl Allowance {
    /// A budget of this size, which `progress` can stop.
    pub(crate) fn budget(self, progress: OddsProgress<'_>) -> Budget<'_> {
        Budget::new(self.steps(), self.bytes()).with_stoppable_progress(progress)
    }

    /// The work, in steps.
    pub fn steps(self) -> u64 {
        Budget::STEPS * self.seconds.map_or(1, u64::from)
    }

    /// The memory, in bytes.
    pub fn bytes(self) -> u64 {
        self.megabytes.map_or(Budget::BYTES, |megabytes| u64::from(megabytes) * 1_000_000)
    }
}
