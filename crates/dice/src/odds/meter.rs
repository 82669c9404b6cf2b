//! The meter, which counts each operation before it starts, and reports progress.

use super::error::OddsError;
use super::price::{Price, log2};

/// The share of a budget that work may use while its true cost is still in doubt.
pub(super) const TRIAL_SHARE: f64 = 0.15;
/// A refusal asks for this many times its estimate. A budget is only a ceiling, so that is harmless.
const MARGIN: f64 = 4.0;
/// Rounds that seem to grow faster than this power of their number have only taken a jump.
const MOST_POWER: f64 = 4.0;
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
    /// Once the work is refused, what it is known to need.
    needs: Price,
    latest_steps: f64,
    expected_steps: f64,
    next_report: f64,
    watcher: &'a mut dyn FnMut(f64) -> Metered<()>,
}

/// How far a loop that has no forecast has come, and what its rounds have cost.
pub(super) struct Pace {
    rounds: usize,
    done: usize,
    steps_at_start: f64,
    /// The steps used and the memory held before this round, and what the last round added to them.
    so_far: Price,
    latest: Price,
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
        Self {
            used,
            held_bytes,
            limit,
            needs: used,
            latest_steps,
            expected_steps,
            next_report,
            watcher,
        }
    }

    /// What would be used after an operation at this price, if that is within the limit.
    #[inline]
    fn check(&mut self, price: Price) -> Metered<Price> {
        let steps = self.used.steps + price.steps;
        let used = Price { steps, bytes: self.used.bytes.max(self.held_bytes + price.bytes) };
        OddsError::check(used, self.limit).map(|()| used).inspect_err(|_| self.needs = used)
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
        if self.used.steps < self.next_report { Ok(()) } else { self.report_if_due(done, of) }
    }

    fn report_if_due(&mut self, done: usize, of: usize) -> Metered<()> {
        let steps = self.used.steps - self.latest_steps * (1.0 - done as f64 / of as f64);
        if steps < self.next_report {
            return Ok(());
        }
        self.next_report = steps + steps_between_reports(self.expected_steps);
        (self.watcher)((steps / self.expected_steps).min(1.0))
    }

    pub fn start_pace(&self, rounds: usize) -> Pace {
        let so_far = Price { steps: self.used.steps, bytes: self.held_bytes };
        Pace { rounds, done: 0, steps_at_start: so_far.steps, so_far, latest: Price::default() }
    }

    /// Ends a round of a loop, which had this `outcome`. Once the trial is over, this refuses a loop
    /// that would pass the limit if it went on as the cheaper of its last two rounds did.
    #[inline]
    pub fn keep_pace(&mut self, pace: &mut Pace, outcome: Metered<()>) -> Metered<()> {
        pace.done += 1;
        let now = Price { steps: self.used.steps, bytes: self.held_bytes };
        let round = now - pace.so_far;
        let to_come = round.steps.min(pace.latest.steps) * (pace.rounds - pace.done) as f64;
        let outcome = match outcome {
            Ok(()) if now.steps > self.limit.steps * TRIAL_SHARE => {
                self.check(Price::steps(to_come)).map(drop).inspect_err(|_| self.needs = now)
            }
            outcome => outcome,
        };
        if outcome.is_err() {
            self.needs = pace.extrapolate(self.needs);
        }
        (pace.so_far, pace.latest) = (now, round);
        outcome
    }

    /// Puts what the whole work may need in place of a refusal's figures. Work that was stopped part
    /// of the way can have more to come than it knows of, so there is a wide margin.
    pub fn advise(&self, error: OddsError) -> OddsError {
        match error {
            OddsError::Cancelled => error,
            _ => OddsError::check(self.needs * MARGIN, self.limit).err().unwrap_or(error),
        }
    }
}

impl Pace {
    /// What the whole loop needs, given what it `needs` up to the end of this round.
    #[cold]
    fn extrapolate(&self, needs: Price) -> Price {
        let (round, left) = (needs - self.so_far, (self.rounds - self.done) as f64);
        // If the cost of a round grows as the nth power of its number, the latest is n + 1 times the
        // average. The cheaper of the last two is taken, since either may have had extra work.
        let average = (needs.steps - self.steps_at_start).max(1.0) / self.done as f64;
        let power = (round.steps.min(self.latest.steps) / average - 1.0).clamp(0.0, MOST_POWER);
        let growth = libm::exp2(power * (log2(self.rounds as u32) - log2(self.done as u32)));
        let steps = round.steps.max(self.latest.steps) * growth;
        // What the first round holds is mostly there for all the rounds.
        let bytes = if self.done > 2 { round.bytes.max(self.latest.bytes).max(0.0) } else { 0.0 };
        needs + Price { steps, bytes } * left
    }
}

fn steps_between_reports(expected_steps: f64) -> f64 {
    (expected_steps / REPORTS).min(MOST_STEPS_BETWEEN_REPORTS)
}
