//! The one place where work is charged, refused, reported and cancelled.

use super::budget::Budget;
use super::cost::Cost;
use super::error::OddsError;

/// A refusal asks for this many times what the work is known to need, since more may follow.
const MARGIN: f64 = 4.0;
/// It asks for this much more, since a small budget can run out before the real work starts.
const ALLOWANCE: Cost = Cost { steps: 1e7, bytes: 4e6 };
/// About a millisecond, so that work can be cancelled promptly.
const STEPS_BETWEEN_REPORTS: f64 = 1e6;

/// The result of work that can pass its budget, or be cancelled.
pub(super) type Metered<T> = Result<T, OddsError>;

pub(super) struct Meter<'a> {
    limit: Cost,
    steps: f64,
    /// The bytes in lists that are still needed. Whoever frees a list lowers this.
    pub held: f64,
    /// Once the work is refused, what it is known to need.
    needs: Cost,
    next_report: f64,
    watcher: &'a mut dyn FnMut(f64) -> Metered<()>,
}

impl Meter<'_> {
    /// Does some work within what is left of a budget, and takes its steps from it.
    pub fn run<T>(
        budget: &mut Budget<'_>,
        work: impl FnOnce(&mut Meter<'_>) -> Metered<T>,
    ) -> Metered<T> {
        budget.check_flag()?;
        let limit = budget.left();
        let mut meter = Meter {
            limit,
            steps: 0.0,
            held: 0.0,
            needs: Cost::default(),
            next_report: STEPS_BETWEEN_REPORTS,
            watcher: &mut |share| budget.report(share),
        };
        let outcome = work(&mut meter);
        let Meter { steps, needs, .. } = meter;
        budget.use_up(steps);
        match outcome {
            Ok(result) => budget.report(1.0).map(|()| result),
            Err(OddsError::Cancelled) => Err(OddsError::Cancelled),
            Err(_) => Err(OddsError::past(needs * MARGIN + ALLOWANCE, limit)),
        }
    }

    /// Refuses now if work at this cost would be refused. It takes nothing.
    #[inline]
    pub fn afford(&mut self, cost: Cost) -> Metered<()> {
        let needs = Cost { steps: self.steps, bytes: self.held } + cost;
        if needs.steps > self.limit.steps || needs.bytes > self.limit.bytes {
            self.needs = needs;
            return Err(OddsError::past(needs, self.limit));
        }
        Ok(())
    }

    /// Pays for work that is about to be done, and whose memory is freed when it ends.
    #[inline]
    pub fn charge(&mut self, cost: Cost) -> Metered<()> {
        self.afford(cost)?;
        self.steps += cost.steps;
        if self.steps < self.next_report {
            return Ok(());
        }
        self.next_report = self.steps + STEPS_BETWEEN_REPORTS;
        (self.watcher)(self.steps / self.limit.steps)
    }

    /// Pays for work whose memory stays in use.
    #[inline]
    pub fn hold(&mut self, cost: Cost) -> Metered<()> {
        self.charge(cost)?;
        self.held += cost.bytes;
        Ok(())
    }

    /// Does rounds of work whose cost shows only as they go. A loop whose pace is far past the
    /// budget is refused early, and a refusal allows for the rounds still to come.
    #[inline]
    pub fn each<T>(
        &mut self,
        rounds: impl ExactSizeIterator<Item = T>,
        mut work: impl FnMut(&mut Self, T) -> Metered<()>,
    ) -> Metered<()> {
        let (all, mut previous) = (rounds.len() as f64, 0.0_f64);
        for (done, round) in rounds.enumerate() {
            let (start, to_come) = (self.steps, all - 1.0 - done as f64);
            let mut outcome = work(self, round);
            // Rounds differ, so the pace is judged on a fair sample, and with room for doubt.
            if outcome.is_ok() && self.steps > self.limit.steps / 16.0 {
                let pace = previous.min(self.steps - start);
                outcome = self.afford(Cost::steps(pace * to_come / 4.0));
                self.needs.steps = self.steps;
            }
            if outcome.is_err() {
                self.needs.steps += previous.max(self.needs.steps - start) * to_come;
                self.needs.bytes *= (all / (done + 1) as f64).min(2.0);
                return outcome;
            }
            previous = self.steps - start;
        }
        Ok(())
    }
}

/// Says whether to take a method, by a rule of thumb. Either answer gives the same odds, and the
/// tests overrule it to prove so.
#[inline]
#[cfg_attr(test, track_caller)]
pub(super) fn choose(is_quicker: bool) -> bool {
    #[cfg(test)]
    let is_quicker = super::tests::overrule(is_quicker);
    is_quicker
}
