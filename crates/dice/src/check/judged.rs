//! Successes, failures and marks must tell some dice from others.
//!
//! Korokoro asks this of whole explosion chains, even where it then judges each throw by itself.
//! The everyday notation accepts all that passes so, and also what passes for the throws.

use super::modifier::{KindDraft, Slot};
use crate::error::{Checked, NotationError, Problem};
use crate::tree::{Test, ValueSet};

const JUDGING: u16 =
    Slot::Success.bit() | Slot::Failure.bit() | Slot::Critical.bit() | Slot::Fumble.bit();

impl KindDraft<'_> {
    pub(super) fn check_judged(&self, deferred: &mut Option<NotationError>) -> Checked {
        if self.filled & JUDGING == 0 {
            return Ok(());
        }
        let rules = &self.kind.rules;
        let amounts = self.kind.amounts();
        let throws = rules.judges_each_throw().then(|| self.kind.throw_worths());
        let judged = throws.as_ref().unwrap_or(&amounts);
        let either = |check: &dyn Fn(&ValueSet) -> Checked| match check(&amounts) {
            Err(_) if !self.limits.strict => check(judged),
            checked => checked,
        };
        either(&|values| self.check_scoring(values))?;
        either(&|values| {
            self.check_selective(values, rules.critical, Problem::Marks, Slot::Critical)
        })?;
        either(&|values| self.check_selective(values, rules.fumble, Problem::Marks, Slot::Fumble))?;

        for (test, slot) in [(rules.success, Slot::Success), (rules.failure, Slot::Failure)] {
            let can_be_met = test.is_none_or(|test| judged.any_meets(test));
            if let Err(refusal) = self.require(can_be_met, Problem::Successes, slot, NEVER_MET) {
                deferred.get_or_insert(refusal);
            }
        }
        Ok(())
    }

    fn check_scoring(&self, values: &ValueSet) -> Checked {
        let rules = &self.kind.rules;
        self.check_selective(values, rules.success, Problem::Successes, Slot::Success)?;
        self.check_selective(values, rules.failure, Problem::Successes, Slot::Failure)?;
        let both = rules.success.zip(rules.failure);
        let overlaps =
            both.is_some_and(|(success, failure)| values.meeting(success).any_meets(failure));
        self.require(
            !overlaps,
            Problem::Successes,
            Slot::Failure,
            "a die could both succeed and fail",
        )
    }

    fn check_selective(
        &self,
        values: &ValueSet,
        test: Option<Test>,
        problem: Problem,
        slot: Slot,
    ) -> Checked {
        let Some(test) = test else { return Ok(()) };
        self.require(!self.kind.is_fate(), problem, slot, "Fate dice take no tests or marks")?;
        self.require(values.any_meets(test), problem, slot, NEVER_MET)?;
        self.require(
            values.any_meets(test.opposite()),
            problem,
            slot,
            "every die would meet this test",
        )
    }
}

const NEVER_MET: &str = "no die can meet this test";
