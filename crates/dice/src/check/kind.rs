//! One kind: its count, its die and its modifiers, checked in Korokoro's order.

use alloc::sync::Arc;

use super::modifier::KindDraft;
use super::names::Names;
use super::{Checker, die};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{DieList, Size, TypedDie, TypedKind};
use crate::tree::{Die, Entry, Node, RolledCount};

impl Checker<'_> {
    pub(super) fn add_kind(&mut self, typed: &TypedKind, span: Span) -> Checked {
        let TypedKind { count, count_span, die, die_span, .. } = typed;
        let (count_span, die_span) = (*count_span, *die_span);
        typed.operands().try_for_each(|operand| self.add(operand))?;
        // Sides that are an operand lie on top of any count that is one, so they are taken first.
        let sides = match die {
            TypedDie::Numbered(sides) => Some(self.sides(sides, die_span)?),
            TypedDie::Fate | TypedDie::Custom => None,
        };
        let (count, rolled) = self.count(count, count_span)?;
        // A Fate die has three sides, and a custom die is given its own number with its list.
        let sides = sides.map_or(Ok(3), |sides| die::numbered(sides, die_span, self.limits));
        let sides = sides.map_err(NotationError::opening_with_d)?;
        let reason = "this looks like a drop, which goes inside the brackets";
        Problem::Sides.unless(rolled.is_none() || sides > 1, die_span, reason)?;
        let kind = self.parts.add_blank_kind();
        (kind.count, kind.rolled) = (count, rolled);
        kind.set_sides(sides);
        if let TypedDie::Fate = die {
            kind.die = Die::Fate;
        }
        if let Some((list, span)) = &typed.list {
            self.add_list_of_die(list, *span).map_err(NotationError::opening_with_d)?;
        }
        self.add_modifiers(typed)?;
        let kind = self.parts.last_kind_and_bindings().0;
        let (count, is_rolled, is_unique) = (kind.count, kind.rolled.is_some(), kind.rules.unique);
        self.dice += u64::from(count);
        self.limits.admit(Limit::Dice, self.dice, Problem::Count, span)?;
        self.limits.admit(Limit::Kinds, self.parts.kinds.len() as u64, Problem::Kinds, span)?;
        let index = self.parts.kinds.len() as u16 - 1;
        if is_unique {
            self.places.push((Node::Kind(index), span));
        }
        self.push(if is_rolled { Node::RolledKind(index) } else { Node::Kind(index) });
        Ok(())
    }

    #[inline(never)]
    fn add_list_of_die(&mut self, list: &DieList, span: Span) -> Checked {
        let (limits, kind) = (self.limits, self.parts.last_kind_and_bindings().0);
        match list {
            DieList::Weights(weights) => kind.load(die::running_sums(kind.sides, weights, span)?),
            DieList::Sides(sides) => {
                kind.die = Die::Custom(Arc::new(die::custom(sides, span, limits)?));
                kind.set_sides(sides.len() as u32);
            }
        }
        Ok(())
    }

    fn add_modifiers(&mut self, typed: &TypedKind) -> Checked {
        let (kind, bindings) = self.parts.last_kind_and_bindings();
        let names = Names { text: self.text, values: self.values, limits: self.limits, bindings };
        let mut draft = KindDraft::new(kind, self.limits);
        for &(ref modifier, span) in &typed.modifiers {
            draft
                .apply(modifier, span, |number| names.number_of_modifier(modifier, number, span))?;
        }
        typed.fault.clone().map_or(Ok(()), Err)?;
        draft.check_together(&mut self.deferred)?;
        kind.find_shortcut();
        Ok(())
    }

    /// The greatest count, and what more there is to know if it is rolled.
    #[inline]
    fn count(&mut self, count: &Size, span: Span) -> Checked<(u32, Option<RolledCount>)> {
        let (most, fewest) = match *count {
            Size::Number(count) => (count, None),
            Size::Worked(_) => self.count_from_operand(span)?,
        };
        let has_dice = most > 0 || !self.limits.strict;
        Problem::Count.unless(has_dice, span, "there must be at least one die")?;
        self.limits.admit(Limit::Dice, most as u64, Problem::Count, span)?;
        Ok((most as u32, fewest.map(|fewest| RolledCount { fewest: fewest as u16, keeps: None })))
    }

    /// The greatest count that the last operand allows and, if it is rolled, the least.
    #[inline(never)]
    fn count_from_operand(&mut self, span: Span) -> Checked<(i64, Option<i64>)> {
        let holds = |condition, reason| Problem::Count.unless(condition, span, reason);
        if let Some(count) = self.work_out(Problem::Count, span)? {
            return holds(count >= 0, "the number of dice is less than 0").map(|()| (count, None));
        }
        let estimate = self.estimate(self.parts.tree().root())?;
        let (fewest, most) = estimate.bounds.ends();
        holds(estimate.is_whole, "the number of dice could be a fraction, so round it")?;
        holds(fewest >= 0, "the number of dice could be less than 0, so use max(0,…)")?;
        Ok((most, Some(fewest)))
    }

    #[inline]
    fn sides(&mut self, sides: &Size, span: Span) -> Checked<i64> {
        match *sides {
            Size::Number(sides) => Ok(sides),
            Size::Worked(_) => self
                .work_out(Problem::Sides, span)?
                .ok_or_else(|| Problem::Sides.at(span, "the number of sides cannot be rolled")),
        }
    }

    /// Takes the last operand out of the tree and gives its value, if it has no dice and no `let`
    /// name.
    #[inline(never)]
    fn work_out(&mut self, problem: Problem, span: Span) -> Checked<Option<i64>> {
        let tree = self.parts.tree();
        let start = tree.start(tree.root());
        let is_thrown = |entry: &Entry| matches!(entry.node, Node::Kind(_) | Node::Name(_));
        if tree.entries[start..].iter().any(is_thrown) {
            return Ok(None);
        }
        let value = self.constant(tree.root())?;
        let reason = "this is not a whole number, so round it with floor, ceil or round";
        problem.unless(value.floor() == value.ceil(), span, reason)?;
        let labels =
            self.parts.entries.drain(start..).filter(|entry| matches!(entry.node, Node::Label(_)));
        for _ in 0..labels.count() {
            self.parts.extras().tables.labels.pop();
        }
        Ok(Some(value.floor()))
    }
}
