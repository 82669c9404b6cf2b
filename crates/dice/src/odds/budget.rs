//! How much work the odds may take, and how to watch or cancel it.

use core::fmt;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, Ordering};

use super::cost::Cost;
use super::error::OddsError;

/// The work and the memory that odds may take.
///
/// Work is counted in steps of about a nanosecond, and never timed, so a roll is answered or
/// refused alike on every machine. Steps are used up: one budget can cover several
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
    progress: Option<Progress<'a>>,
    cancel_flag: Option<&'a AtomicBool>,
}

enum Progress<'a> {
    Watching(&'a mut (dyn FnMut(f64) + Send + Sync)),
    Deciding(&'a mut (dyn FnMut(f64) -> ControlFlow<()> + Send + Sync)),
}

impl<'a> Budget<'a> {
    /// The default steps: about a second.
    pub const STEPS: u64 = 1_000_000_000;
    /// The default memory: 150 MB.
    pub const BYTES: u64 = 150_000_000;

    /// A budget of so many steps and bytes.
    pub fn new(steps: u64, bytes: u64) -> Self {
        Self { steps, bytes: bytes.min(isize::MAX as u64), progress: None, cancel_flag: None }
    }

    /// Tells `progress` the share of the steps that each call has used, about every millisecond,
    /// and then 1 when the call is done.
    #[must_use]
    pub fn with_progress(self, progress: &'a mut (dyn FnMut(f64) + Send + Sync)) -> Self {
        Self { progress: Some(Progress::Watching(progress)), ..self }
    }

    /// Like [`with_progress`](Self::with_progress), but `progress` can answer `Break`, which ends
    /// the call with [`OddsError::Cancelled`].
    #[must_use]
    pub fn with_stoppable_progress(
        self,
        progress: &'a mut (dyn FnMut(f64) -> ControlFlow<()> + Send + Sync),
    ) -> Self {
        Self { progress: Some(Progress::Deciding(progress)), ..self }
    }

    /// Ends a call with [`OddsError::Cancelled`] soon after any thread sets `flag`.
    #[must_use]
    pub fn with_cancel_flag(self, flag: &'a AtomicBool) -> Self {
        Self { cancel_flag: Some(flag), ..self }
    }

    /// The steps that are not yet used up.
    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// Reports the share of some work that is done, and learns whether to go on.
    ///
    /// # Errors
    ///
    /// The work has been cancelled.
    pub fn report(&mut self, share: f64) -> Result<(), OddsError> {
        let is_stopped = match &mut self.progress {
            None => false,
            Some(Progress::Watching(progress)) => {
                progress(share);
                false
            }
            Some(Progress::Deciding(progress)) => progress(share).is_break(),
        };
        if is_stopped { Err(OddsError::Cancelled) } else { self.check_flag() }
    }

    pub(super) fn check_flag(&self) -> Result<(), OddsError> {
        let is_set = self.cancel_flag.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_set { Err(OddsError::Cancelled) } else { Ok(()) }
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

    /// Checks that work of your own may hold so many bytes.
    ///
    /// # Errors
    ///
    /// The budget has fewer.
    pub fn afford_bytes(&self, bytes: u64) -> Result<(), OddsError> {
        let refusal = OddsError::Memory { needed: bytes, budget: self.bytes };
        if bytes > self.bytes { Err(refusal) } else { Ok(()) }
    }

    /// Gives the budget so many more steps, as for a second try by another method.
    pub fn add_steps(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps);
    }

    pub(super) fn left(&self) -> Cost {
        Cost { steps: self.steps as f64, bytes: self.bytes as f64 }
    }

    pub(super) fn use_up(&mut self, steps: f64) {
        self.steps = self.steps.saturating_sub(steps as u64);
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
