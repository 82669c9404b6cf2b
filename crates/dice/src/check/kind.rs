//! One kind: its count, its die and its modifiers, checked in Korokoro's order.

use evenhand_prng::Picker;

use super::modifier::KindDraft;
use super::{Checker, Items, die};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Item, Modifier, Number, Size, TypedDie};
use crate::tree::{Die, Kind, Node, RolledCount, Rules};

impl Checker<'_> {
    /// Checks a kind, taking its modifiers from `items`.
    #[inline]
    pub(super) fn add_kind(
        &mut self,
        (count, count_span): (Size, Span),
        (die, die_span): (&TypedDie, Span),
        items: &mut Items,
    ) -> Checked {
        // Sides that are an operand lie on top of any count that is one, so they are taken first.
        let sides = match *die {
            TypedDie::Numbered(sides) => self.sides(sides, die_span)?,
            TypedDie::Loaded { sides, sides_span, .. } => self.sides(sides, sides_span)?,
            TypedDie::Fate => 3,
            TypedDie::Custom(ref sides) => sides.len() as i64,
        };
        let (count, rolled) = self.count(count, count_span)?;
        let die =
            die::check(die, sides, die_span, self.limits).map_err(NotationError::opening_with_d)?;
        let reason = "this looks like a drop, which goes inside the brackets";
        Problem::Sides.unless(rolled.is_none() || sides > 1, die_span, reason)?;
        let picks = if let Die::Loaded(sums) = &die { sums[sums.len() - 1] } else { sides as u32 };
        self.parts.kinds.push(Kind {
            count,
            rolled,
            sides: sides as u32,
            die,
            picker: Picker::new(picks.into()).expect("a die has a side"),
            rules: Rules::NONE,
            only_adds: false,
        });

        let end = match items.as_slice().first() {
            Some((Item::Modifier(_), _)) => self.add_modifiers(items)?,
            _ => items.next().map(|&(_, span)| span),
        };
        // The parser may have stopped inside the kind, and then its fault is reported next.
        let Some(span) = end else { return Ok(()) };
        let index = self.parts.kinds.len() - 1;
        let kind = &mut self.parts.kinds[index];
        kind.note_whether_it_only_adds();
        self.dice += u64::from(count);
        self.limits.admit(Limit::Dice, self.dice, Problem::Count, span)?;
        self.limits.admit(Limit::Kinds, index as u64 + 1, Problem::Kinds, span)?;
        let index = index as u16;
        let node = if rolled.is_some() { Node::RolledKind(index) } else { Node::Kind(index) };
        if kind.rules.unique {
            self.places.push((node, span));
        }
        self.push(node)
    }

    /// Gives the last kind its modifiers. The result is the span of the whole kind, if it ends.
    fn add_modifiers(&mut self, items: &mut Items) -> Checked<Option<Span>> {
        let mut draft =
            KindDraft::new(self.parts.kinds.pop().expect("a kind is open"), self.limits);
        for (item, span) in items {
            let &Item::Modifier(modifier) = item else {
                draft.check_together(&mut self.deferred)?;
                self.parts.kinds.push(draft.kind);
                return Ok(Some(*span));
            };
            let is_bare_test = matches!(modifier, Modifier::Success(_));
            let problem = if is_bare_test { Problem::Successes } else { Problem::Name };
            draft.apply(modifier, *span, |number| {
                let value = self.number(number, problem, *span)?;
                let could_be_typed = value >= 0 || matches!(number, Number::Typed(_));
                problem.unless(could_be_typed, *span, "a modifier's number cannot be negative")?;
                Ok(value)
            })?;
        }
        Ok(None)
    }

    /// The greatest count, and what more there is to know if it is rolled.
    #[inline]
    fn count(&mut self, count: Size, span: Span) -> Checked<(u32, Option<RolledCount>)> {
        let (most, fewest) = match count {
            Size::Number(count) => (count, None),
            Size::Operand => self.count_from_operand(span)?,
        };
        let has_dice = most > 0 || !self.limits.strict;
        Problem::Count.unless(has_dice, span, "there must be at least one die")?;
        self.limits.admit(Limit::Dice, most as u64, Problem::Count, span)?;
        Ok((most as u32, fewest.map(|fewest| RolledCount { fewest: fewest as u16, keeps: None })))
    }

    /// The greatest count that the last operand allows and, if it is rolled, the least.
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
    fn sides(&mut self, sides: Size, span: Span) -> Checked<i64> {
        match sides {
            Size::Number(sides) => Ok(sides),
            Size::Operand => self
                .work_out(Problem::Sides, span)?
                .ok_or_else(|| Problem::Sides.at(span, "the number of sides cannot be rolled")),
        }
    }

    /// Takes the last operand out of the tree and gives its value, if it has no dice and no `let`
    /// name.
    fn work_out(&mut self, problem: Problem, span: Span) -> Checked<Option<i64>> {
        let tree = self.parts.tree();
        let Some(value) = self.estimate(tree.root())?.constant else { return Ok(None) };
        let reason = "this is not a whole number, so round it with floor, ceil or round";
        problem.unless(value.floor() == value.ceil(), span, reason)?;
        let start = tree.start(tree.root());
        for entry in self.parts.entries.drain(start..) {
            if let Node::Label(_) = entry.node {
                self.parts.tables.labels.pop();
            }
        }
        Ok(Some(value.floor()))
    }
}
