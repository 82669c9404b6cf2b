//! One kind: its count, its die and its modifiers, checked in Korokoro's order.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::modifier::KindDraft;
use super::{Checker, die};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{DieList, Size, TypedDie, TypedKind};
use crate::tree::{Die, Kind, Node, RolledCount};

impl Checker<'_> {
    pub(super) fn kind(&mut self, typed: &TypedKind, span: Span) -> Checked<Node> {
        if self.limits.strict {
            self.check_strictly(typed)?;
        }
        let (mut kind, count) = self.bare_kind(typed)?;
        if !typed.modifiers.is_empty() || typed.fault.is_some() {
            let mut draft = KindDraft::new(&mut kind);
            for &(modifier, span) in &typed.modifiers {
                draft.apply(modifier, span, self.number_of_modifier(modifier, span))?;
            }
            typed.fault.clone().map_or(Ok(()), Err)?;
            draft.check_together(&mut self.deferred)?;
        }
        let index = self.tree.kinds.len();
        kind.repeats = self.repeats;
        self.dice += u64::from(kind.count) * u64::from(kind.repeats);
        self.limits.admit(Limit::Dice, self.dice, Problem::Count, span)?;
        self.limits.admit(Limit::Kinds, index as u64 + 1, Problem::Kinds, span)?;
        if kind.rules.unique {
            self.unique.push((index, span));
        }
        self.tree.kinds.push(kind);
        Ok(Node::Kind(index, count.map(Box::new)))
    }

    /// The dice with no modifiers yet, and their count if that is rolled.
    pub(super) fn bare_kind(&mut self, typed: &TypedKind) -> Checked<(Kind, Option<Node>)> {
        let (count_span, die_span) = (typed.count_span, typed.die_span);
        let count = self.size(&typed.count, Problem::Count, count_span)?;
        let sides = match &typed.die {
            TypedDie::Numbered(sides) => self.size(sides, Problem::Sides, die_span)?,
            // A custom die is given its own number of sides with its list.
            TypedDie::Fate | TypedDie::Custom => Node::Number(3),
        };
        let Node::Number(sides) = sides else {
            return Err(Problem::Sides.at(die_span, "the number of sides cannot be rolled"));
        };
        let (fewest, most) = self.counts(&count, count_span)?;
        let sides = die::numbered(sides, die_span, self.limits);
        let die = if let TypedDie::Fate = typed.die { Die::Fate } else { Die::Numbered };
        let mut kind = Kind::new(most, sides.map_err(NotationError::opening_with_d)?, die);
        let rolled = Some(count).filter(|count| !matches!(count, Node::Number(_)));
        let reason = "this looks like a drop, which goes inside the brackets";
        Problem::Sides.unless(rolled.is_none() || kind.sides > 1, die_span, reason)?;
        if let Some((list, span)) = &typed.list {
            self.add_list(&mut kind, list, *span).map_err(NotationError::opening_with_d)?;
        }
        kind.rolled = rolled.is_some().then_some(RolledCount { fewest, keeps: None });
        Ok((kind, rolled))
    }

    fn add_list(&mut self, kind: &mut Kind, list: &DieList, span: Span) -> Checked {
        match list {
            DieList::Weights(weights) => kind.load(die::running_sums(kind.sides, weights, span)?),
            DieList::Sides(sides) => {
                let mut copies = Vec::with_capacity(sides.len());
                for (side, typed) in sides {
                    let given = typed.map(|typed| self.amount(typed, Problem::Custom, span));
                    copies.push((side, given.unwrap_or(Ok(side.copies()))?));
                }
                let deck = die::custom(&copies, span, self.limits)?;
                *kind = Kind::new(kind.count, deck.faces(), Die::Custom(Arc::new(deck)));
            }
        }
        Ok(())
    }

    /// A count or a number of sides. If it has no dice and no `let` name, it is worked out to a number.
    fn size(&mut self, size: &Size, problem: Problem, span: Span) -> Checked<Node> {
        match size {
            Size::Number(number) => Ok(Node::Number(*number)),
            Size::Worked(typed) => self.worked_out(typed, problem, span),
        }
    }

    /// The least and the greatest number of dice.
    fn counts(&self, count: &Node, span: Span) -> Checked<(u32, u32)> {
        let holds = |condition, reason| Problem::Count.unless(condition, span, reason);
        let (fewest, most) = if let Node::Number(count) = *count {
            holds(count >= 0, "the number of dice is less than 0")?;
            (count, count)
        } else {
            let (fewest, most) = self.bounds(count)?.ends();
            holds(count.is_whole(), "the number of dice could be a fraction, so round it")?;
            holds(fewest >= 0, "the number of dice could be less than 0, so use max(0,…)")?;
            (fewest, most)
        };
        self.limits.admit(Limit::Dice, most as u64, Problem::Count, span)?;
        Ok((fewest as u32, most as u32))
    }
}
