//! The meter, which counts each operation before it starts, and reports progress.

use super::error::OddsError;
use super::price::Price;

/// The share of a budget that work may use while its true cost is still in doubt.
pub(super) const TRIAL_SHARE: f64 = 0.15;
const REPORTS: f64 = 1000.0;
/// About ten milliseconds, so that even very long work can be cancelled promptly.
const MOST_STEPS_BETWEEN_REPORTS: f64 = 1e7;

/// The result of work that can pass its limit, or be cancelled.
pub(super) type Metered<T> = Result<T, OddsError>;

pub(super) struct Meter<'a> {
    /// All the steps so far, and the most bytes at once.
    pub used: Price,
    /// The bytes in results that wait for a later operation.
    pub held_bytes: f64,
    limit: Price,
    latest_steps: f64,
    expected_steps: f64,
    next_report: f64,
    watcher: &'a mut dyn FnMut(f64) -> Metered<()>,
}

/// What the latest rounds of a loop have cost.
#[derive(Default)]
pub(super) struct Pace {
    steps_so_far: f64,
    latest_round: f64,
}

impl<'a> Meter<'a> {
    /// `watcher` is told what share of the `expected_steps` is done.
    #[inline]
    pub fn new(
        limit: Price,
        expected_steps: f64,
        watcher: &'a mut dyn FnMut(f64) -> Metered<()>,
    ) -> Self {
        let (used, held_bytes, latest_steps) = (Price::default(), 0.0, 0.0);
        let next_report = steps_between_reports(expected_steps);
        Self { used, held_bytes, limit, latest_steps, expected_steps, next_report, watcher }
    }

    /// What would be used after an operation at this price, if that is within the limit.
    #[inline]
    pub fn check(&self, price: Price) -> Metered<Price> {
        let steps = self.used.steps + price.steps;
        let used = Price { steps, bytes: self.used.bytes.max(self.held_bytes + price.bytes) };
        OddsError::check(used, self.limit).map(|()| used)
    }

    /// Pays for an operation that is about to start.
    #[inline]
    pub fn charge(&mut self, price: Price) -> Metered<()> {
        (self.used, self.latest_steps) = (self.check(price)?, price.steps);
        self.report(0, 1)
    }

    /// Pays for memory that stays in use after the operation.
    #[inline]
    pub fn hold(&mut self, price: Price) -> Metered<()> {
        self.charge(price)?;
        self.held_bytes += price.bytes;
        Ok(())
    }

    /// Tells how far the latest operation has come.
    #[inline]
    pub fn report(&mut self, done: usize, of: usize) -> Metered<()> {
        let steps = self.used.steps - self.latest_steps * (1.0 - done as f64 / of as f64);
        if steps < self.next_report {
            return Ok(());
        }
        self.next_report = steps + steps_between_reports(self.expected_steps);
        (self.watcher)((steps / self.expected_steps).min(1.0))
    }

    pub fn start_pace(&self) -> Pace {
        Pace { steps_so_far: self.used.steps, latest_round: 0.0 }
    }

    /// Ends a round of a loop that has no forecast. Once the trial is over, this refuses a loop
    /// that would pass the limit if it went on as the cheaper of its last two rounds did.
    #[inline]
    pub fn keep_pace(&self, pace: &mut Pace, rounds_left: usize) -> Metered<()> {
        let round = self.used.steps - pace.steps_so_far;
        if self.used.steps > self.limit.steps * TRIAL_SHARE {
            self.check(Price::steps(round.min(pace.latest_round) * rounds_left as f64))?;
        }
        *pace = Pace { steps_so_far: self.used.steps, latest_round: round };
        Ok(())
    }
}

fn steps_between_reports(expected_steps: f64) -> f64 {
    (expected_steps / REPORTS).min(MOST_STEPS_BETWEEN_REPORTS)
}
