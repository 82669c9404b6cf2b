//! Deciding whether a roll fits its budget, and then working it out.

use super::budget::Budget;
use super::error::OddsError;
use super::evaluate::Evaluator;
use super::meter::{Meter, Metered, TRIAL_SHARE};
use super::price::Price;
use super::table::Table;
use super::weight::Weight;
use super::work::{Part, Work};
use crate::tree::{Node, Tree};

/// Work of up to this many steps is over sooner than its forecast would be.
const QUICK_STEPS: f64 = 5000.0;

/// A roll, and the worth of any dice that are held beside it.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub tree: Tree<'a>,
    pub held: i64,
}

impl Job<'_> {
    pub fn run<W: Weight>(self, budget: &mut Budget<'_>) -> Metered<Table<i64, W>> {
        budget.check_flag()?;
        let left = budget.left();
        if !self.can_be_forecast() {
            return self.attempt(budget, left, left.steps);
        }
        let quick = Price { steps: left.steps.min(QUICK_STEPS), ..left };
        if let done @ (Ok(_) | Err(OddsError::Cancelled)) = self.attempt(budget, quick, f64::MAX) {
            return done;
        }

        let mut unwatched = |_| Ok(());
        let mut forecast = Work::new(Meter::new(Price::UNLIMITED, f64::MAX, &mut unwatched), true);
        self.total::<W>(&mut forecast)?;
        let price = forecast.meter.used;
        let Err(refusal) = OddsError::check(price, left) else {
            return self.attempt(budget, Price::UNLIMITED, price.steps);
        };
        // The forecast may be far too high, so a roll that would soon show that gets a trial.
        let trial = Price { steps: left.steps * TRIAL_SHARE, ..left };
        if forecast.steps_to_learn > trial.steps {
            return Err(refusal);
        }
        let outcome = self.attempt(budget, trial, trial.steps);
        outcome.map_err(|error| if error == OddsError::Cancelled { error } else { refusal })
    }

    /// Whether the same operations are done whatever the values are.
    fn can_be_forecast(self) -> bool {
        self.tree.entries.iter().all(|entry| match entry.node {
            Node::Kind(_) | Node::Number(_) | Node::Label(_) => true,
            Node::Unary(_) | Node::Binary(_) | Node::List(..) => true,
            Node::RolledKind(_) | Node::If | Node::Name(_) | Node::Query(_) => false,
        })
    }

    /// Works until the limit, and pays for the steps that it took.
    fn attempt<W: Weight>(
        self,
        budget: &mut Budget<'_>,
        limit: Price,
        expected_steps: f64,
    ) -> Metered<Table<i64, W>> {
        let mut watcher = |share| budget.report(share);
        let mut work = Work::new(Meter::new(limit, expected_steps, &mut watcher), false);
        let total = self.total(&mut work).map_err(|error| work.meter.advise(error));
        let steps = work.meter.used.steps;
        budget.use_up(steps);
        let table = total?.values.whole();
        budget.report(1.0).map(|()| table)
    }

    fn total<W: Weight>(self, work: &mut Work<'_>) -> Metered<Part<W>> {
        let term = Evaluator::new(self.tree, work).evaluate(self.tree.root())?;
        let mut total = work.finish(term)?;
        work.rescale(&mut total, self.held, 1)?;
        // The counts of a rule depend on how it was worked out, until they are reduced.
        if W::ARITHMETIC.is_exact() && self.tree.has_rules() {
            return work.in_lowest_terms(total);
        }
        Ok(total)
    }
}
