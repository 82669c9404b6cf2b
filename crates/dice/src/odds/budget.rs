//! How much work the odds may take, and the meter that counts it.

use core::fmt;

use super::price::Price;

/// The work and the memory that odds may take.
///
/// Work is counted in steps of about a nanosecond, estimated beforehand and never timed, so a roll
/// is answered or refused alike on every machine. Steps are used up: one budget can cover several
/// calls. Memory is a ceiling for each call.
///
/// ```
/// use evenhand_dice::{Budget, Dice};
///
/// let dice: Dice = "300d100".parse()?;
/// assert!(dice.odds_within(&mut Budget::new(1_000_000, 1_000_000)).is_err());
///
/// let mut done = 0.0;
/// let mut watch = |share| done = share;
/// let mut budget = Budget::new(10 * Budget::STEPS, Budget::BYTES).with_progress(&mut watch);
/// assert_eq!(dice.odds_within(&mut budget)?.modes(), [15_150]);
/// assert_eq!(done, 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Budget<'a> {
    steps: u64,
    bytes: u64,
    progress: Option<&'a mut dyn FnMut(f64)>,
}

/// Why odds were refused. The dice can still be thrown.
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
}

impl<'a> Budget<'a> {
    /// The default steps: about a second.
    pub const STEPS: u64 = 1_000_000_000;
    /// The default memory: 150 MB.
    pub const BYTES: u64 = 150_000_000;

    /// A budget of so many steps and bytes.
    pub fn new(steps: u64, bytes: u64) -> Self {
        Self { steps, bytes: bytes.min(isize::MAX as u64), progress: None }
    }

    /// Tells `progress` the share of each call's work that is done, rising to 1 in at most about a
    /// thousand reports.
    #[must_use]
    pub fn with_progress(self, progress: &'a mut dyn FnMut(f64)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Takes steps for work of your own, such as printing the odds.
    ///
    /// # Errors
    ///
    /// Fewer steps are left. None is then taken.
    pub fn spend(&mut self, steps: u64) -> Result<(), OddsError> {
        let refusal = OddsError::Steps { needed: steps, budget: self.steps };
        self.steps = self.steps.checked_sub(steps).ok_or(refusal)?;
        Ok(())
    }

    pub(super) fn left(&self) -> Price {
        Price { steps: self.steps as f64, bytes: self.bytes as f64 }
    }

    pub(super) fn refusal(&self, price: Price) -> Option<OddsError> {
        let (steps, bytes) = (price.steps as u64, price.bytes as u64);
        if steps > self.steps {
            return Some(OddsError::Steps { needed: steps, budget: self.steps });
        }
        (bytes > self.bytes).then_some(OddsError::Memory { needed: bytes, budget: self.bytes })
    }

    /// Runs `work` under a meter that stops at `limit`, and pays for what it used.
    pub(super) fn metered<T>(
        &mut self,
        limit: Price,
        expected_steps: f64,
        work: impl FnOnce(&mut Meter<'_>) -> Metered<T>,
    ) -> Metered<T> {
        let mut meter = Meter { limit, expected_steps, ..Meter::unlimited(self.bytes as f64) };
        if let Some(progress) = &mut self.progress {
            meter.progress = Some(&mut **progress);
        }
        let result = work(&mut meter);
        if let (Ok(_), Some(progress)) = (&result, &mut meter.progress) {
            progress(1.0);
        }
        self.steps = self.steps.saturating_sub(meter.used.steps as u64);
        result
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(Self::STEPS, Self::BYTES)
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Budget");
        fields.field("steps", &self.steps).field("bytes", &self.bytes).finish_non_exhaustive()
    }
}

/// The next operation would pass the meter's limit.
pub(super) struct Stopped;

pub(super) type Metered<T> = Result<T, Stopped>;

/// Counts each operation before it starts.
pub(super) struct Meter<'a> {
    /// All the steps so far, and the most bytes at once.
    pub used: Price,
    /// The bytes in results that wait for a later operation.
    pub held_bytes: f64,
    budget_bytes: f64,
    limit: Price,
    latest_steps: f64,
    expected_steps: f64,
    reported: f64,
    progress: Option<&'a mut dyn FnMut(f64)>,
}

impl Meter<'_> {
    pub const NO_LIMIT: Price = Price { steps: f64::INFINITY, bytes: f64::INFINITY };

    pub fn unlimited(budget_bytes: f64) -> Self {
        Self {
            used: Price::default(),
            held_bytes: 0.0,
            budget_bytes,
            limit: Self::NO_LIMIT,
            latest_steps: 0.0,
            expected_steps: 0.0,
            reported: 0.0,
            progress: None,
        }
    }

    /// The bytes that the next operation may take.
    pub fn room(&self) -> f64 {
        self.budget_bytes - self.held_bytes
    }

    pub fn charge(&mut self, price: Price) -> Metered<()> {
        let steps = self.used.steps + price.steps;
        let bytes = self.used.bytes.max(self.held_bytes + price.bytes);
        if steps > self.limit.steps || bytes > self.limit.bytes {
            return Err(Stopped);
        }
        (self.used, self.latest_steps) = (Price { steps, bytes }, price.steps);
        self.report(0, 1);
        Ok(())
    }

    /// Tells how far the latest operation has come.
    #[inline]
    pub fn report(&mut self, done: usize, of: usize) {
        let Some(progress) = &mut self.progress else { return };
        let to_come = self.latest_steps * (1.0 - done as f64 / of as f64);
        let share = (self.used.steps - to_come) / self.expected_steps;
        if (self.reported + 0.001..1.0).contains(&share) {
            self.reported = share;
            progress(share);
        }
    }
}
