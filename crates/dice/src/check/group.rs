//! The checks on a group (`docs/pools.md`, "Groups").

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::repeat_n;

use super::Checker;
use super::modifier::KindDraft;
use crate::error::{Checked, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Modifier, Number, TypedGroup};
use crate::tree::{Binary, Die, Group, Kind, Node, Rules, Shown};

/// A step is one operation, or one die that a question looks at. These take about 20 ms.
const MOST_REPEATED_STEPS: u64 = 1_000_000;

impl Checker<'_> {
    /// A group that keeps one member is a `max` or a `min`, unless it `may_be_asked` about.
    pub(super) fn group(
        &mut self,
        typed: &TypedGroup,
        span: Span,
        may_be_asked: bool,
    ) -> Checked<Node> {
        if self.limits.strict {
            return self.strict_group(typed);
        }
        let mut group = self.members(typed, span)?;
        let reason = "a group has a limit of 100 members as typed, so repeat them with n#";
        Problem::Math.unless(group.members.len() <= self.caps().arguments, typed.after, reason)?;
        let reason = "other rollers mean the dice inside a group of one member, so leave out the \
            braces, or repeat the member as in {3#1d6}";
        Problem::Math.unless(!matches!(group.times[..], [] | [None]), typed.after, reason)?;
        group.rules = self.rules_of_group(typed, group.count())?;
        let keeps_one = group.kept() == 1 && group.times.iter().all(Option::is_none);
        let reason =
            "this test could compare the total or count the members, so use brackets or count";
        Problem::Successes.unless(keeps_one || !typed.is_compared, typed.after, reason)?;
        if keeps_one && group.rules.success.is_some() {
            // With no `n#`, the test would be read back as a comparison.
            group.times[0] = Some(1);
        }
        match extreme(&group).filter(|_| !may_be_asked) {
            Some(function) => self.list(function, group.members, typed.after),
            None => self.with_bounds(group, span).map(|group| Node::Group(Box::new(group))),
        }
    }

    fn members(&mut self, typed: &TypedGroup, span: Span) -> Checked<Group> {
        let (outer, mut count) = (self.repeats, 0);
        let (mut members, mut all_times) = (Vec::new(), Vec::new());
        for (member, times) in typed.members.iter().zip(&typed.times) {
            let times = times.map(|times| self.amount(times, Problem::Times, span)).transpose()?;
            count += u64::from(times.unwrap_or(1));
            self.limits.admit(Limit::Dice, count * u64::from(outer), Problem::Count, span)?;
            self.repeats = outer * times.unwrap_or(1).max(1);
            members.push(self.value(member)?);
            all_times.push(times);
            self.repeats = outer;
        }
        let reason = "the repeats of this group are past the limit of 1000000 steps of work";
        Problem::Times.unless(self.tree.repeated_steps <= MOST_REPEATED_STEPS, span, reason)?;
        Ok(Group { members, times: all_times, rules: Rules::NONE, worths: (0, 0), range: (0, 0) })
    }

    /// Counts work that is done for each repeat of the member that is being checked.
    pub(super) fn count_repeated(&mut self, steps: u32) {
        if self.repeats > 1 {
            self.tree.repeated_steps += u64::from(self.repeats) * u64::from(steps);
        }
    }

    /// The modifiers are checked as those of so many dice. As in a comparison, a test that is always
    /// or never met is allowed.
    fn rules_of_group(&mut self, typed: &TypedGroup, count: u32) -> Checked<Rules> {
        let mut dice = Kind::new(count, 1, Die::Numbered);
        let mut draft = KindDraft::new(&mut dice);
        for &(modifier, span) in &typed.modifiers {
            let number = self.number_of_modifier(modifier, span)?;
            if let Modifier::Success(_) = modifier {
                self.limits.admit(
                    Limit::Number,
                    number.unsigned_abs(),
                    Problem::Successes,
                    span,
                )?;
            }
            draft.apply(modifier, span, Ok(number))?;
        }
        Ok(dice.rules)
    }

    fn with_bounds(&self, group: Group, span: Span) -> Checked<Group> {
        let mut all_ends = Vec::new();
        for (member, times) in group.repeats() {
            let ends = self.bounds(member)?.ends();
            let reason = "the members of a group must be whole, so round with floor, ceil or round";
            Problem::Fraction.unless(member.is_whole(), span, reason)?;
            let is_words =
                matches!(*member, Node::Kind(kind, _) if self.tree.kinds[kind].has_only_words());
            let reason = "a keep, a drop or a test goes by worth, and these sides have no values";
            Problem::Keep.unless(
                !is_words || group.rules == Rules::NONE || extreme(&group).is_some(),
                span,
                reason,
            )?;
            all_ends.extend(repeat_n(ends, times as usize));
        }
        let lows = Shown::sorted(all_ends.iter().map(|ends| ends.0.into()));
        let highs = Shown::sorted(all_ends.iter().map(|ends| ends.1.into()));
        let worth = |end: Option<&Shown<'_>>| end.map_or(0, |end| end.worth);
        let (worths, kept) = ((worth(lows.first()), worth(highs.last())), group.kept());
        self.admit_magnitude(worths.0.abs().max(worths.1.abs()).saturating_mul(kept.into()))?;
        let sum = |ends: &[Shown<'_>]| {
            let ends = ends.iter().skip(group.rules.drop_lowest as usize).take(kept as usize);
            ends.map(|end| end.worth).sum()
        };
        let range = match group.rules.success {
            Some(_) => (0, kept.into()),
            None => (sum(&lows), sum(&highs)),
        };
        Ok(Group { worths, range, ..group })
    }

    /// A number of copies or repeats, from 0.
    pub(super) fn amount(&mut self, number: Number, problem: Problem, span: Span) -> Checked<u32> {
        let number = self.number(number, problem, span)?;
        problem.unless(number >= 0, span, "the number of copies or repeats is less than 0")?;
        Ok(number.min(i32::MAX.into()) as u32)
    }
}

/// A group that keeps one member stays a group while a question could still be asked about it. Once
/// none has been, this turns it into a `max` or a `min`.
pub(super) fn simplify_unasked(value: &mut Node) {
    if let Node::Group(group) = value
        && let Some(function) = extreme(group)
    {
        *value = Node::List(function, core::mem::take(&mut group.members));
    }
}

/// `max` or `min`, if the group is no more than that.
fn extreme(group: &Group) -> Option<Binary> {
    (group.kept() == 1 && group.times.iter().all(Option::is_none)).then_some(())?;
    match (group.rules.drop_lowest, group.rules.drop_highest) {
        (_, 0) => Some(Binary::Max),
        (0, _) => Some(Binary::Min),
        _ => None,
    }
}
