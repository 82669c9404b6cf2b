//! Successes, failures and marks must tell some dice from others.
//!
//! Korokoro asks this of whole explosion chains, even where it then judges each throw by itself.
//! The everyday notation accepts all that passes so, and also what passes for the throws.

use super::modifier::{KindDraft, Slot};
use crate::error::{Checked, NotationError};
use crate::tree::{Test, ValueSet};

const NEVER_MET: &str = "no die can meet this test";

type Check<'a> = fn(&KindDraft<'a>, &ValueSet) -> Checked;

impl<'a> KindDraft<'a> {
    /// The checks that apply to these dice. Each is given the values that are judged.
    fn judging_checks(&self) -> impl Iterator<Item = Check<'a>> + use<'a> {
        let checks: [(bool, Check<'a>); 3] = [
            (self.has(Slot::Success), Self::check_scoring),
            (self.has(Slot::Critical), Self::check_critical),
            (self.has(Slot::Fumble), Self::check_fumble),
        ];
        checks.into_iter().filter_map(|(applies, check)| applies.then_some(check))
    }

    pub(super) fn check_judged_chains(&self) -> Checked {
        self.judging_checks().try_for_each(|check| check(self, &self.kind.amounts()))
    }

    pub(super) fn check_judged(&self, deferred: &mut Option<NotationError>) -> Checked {
        if self.judging_checks().next().is_none() {
            return Ok(());
        }
        let rules = &self.kind.rules;
        let amounts = self.kind.amounts();
        let throws = rules.judges_each_throw().then(|| self.kind.throw_worths());
        let judged = throws.as_ref().unwrap_or(&amounts);
        for check in self.judging_checks() {
            check(self, &amounts).or_else(|_| check(self, judged))?;
        }
        for (test, slot) in [(rules.success, Slot::Success), (rules.failure, Slot::Failure)] {
            let can_be_met = test.is_none_or(|test| judged.any_meets(test));
            if let Err(refusal) = self.allow(slot, can_be_met, NEVER_MET) {
                deferred.get_or_insert(refusal);
            }
        }
        Ok(())
    }

    fn check_scoring(&self, values: &ValueSet) -> Checked {
        let rules = &self.kind.rules;
        self.check_selective(values, rules.success, Slot::Success)?;
        self.check_selective(values, rules.failure, Slot::Failure)?;
        let both = rules.success.zip(rules.failure);
        let overlaps =
            both.is_some_and(|(success, failure)| values.meeting(success).any_meets(failure));
        self.allow(Slot::Failure, !overlaps, "a die could both succeed and fail")
    }

    fn check_critical(&self, values: &ValueSet) -> Checked {
        self.check_selective(values, self.kind.rules.critical, Slot::Critical)
    }

    fn check_fumble(&self, values: &ValueSet) -> Checked {
        self.check_selective(values, self.kind.rules.fumble, Slot::Fumble)
    }

    fn check_selective(&self, values: &ValueSet, test: Option<Test>, slot: Slot) -> Checked {
        let Some(test) = test else { return Ok(()) };
        self.allow(slot, !self.kind.is_fate(), "Fate dice take no tests or marks")?;
        self.allow(slot, values.any_meets(test), NEVER_MET)?;
        self.allow(slot, values.any_meets(test.opposite()), "every die would meet this test")
    }
}
