//! What the strict notation refuses beyond its limits (`docs/notation.md`).
//!
//! Korokoro reports the first fault of a kind in a fixed order, in which its narrower rules alternate
//! with those of both notations. So this pass goes through them all. What it lets by then passes the
//! everyday checks unchanged.

use super::Checker;
use super::estimate::Caps;
use super::modifier::{FATE_REROLL, KindDraft, Slot, TWICE};
use crate::error::{Checked, NotationError, Problem};
use crate::limits::Limit;
use crate::syntax::{Modifier, Size, TypedDie, TypedGroup, TypedKind};
use crate::tree::{Binary, End, Node};

pub(super) const CAPS: Caps = Caps {
    nodes: 40,
    arguments: 4,
    magnitude: 1_000_000,
    magnitude_text: "1000000",
    denominator: 1e3,
    width: 1e6,
    pairs: 4e6,
};

/// Sides of a die that explodes or is unique.
const MOST_SPECIAL_SIDES: u32 = 100;

impl Checker<'_> {
    pub(super) fn check_strictly(&mut self, typed: &TypedKind) -> Checked {
        if let Size::Number(count) = typed.count {
            Problem::Count.unless(count > 0, typed.count_span, "there must be at least one die")?;
            self.limits.admit(Limit::Dice, count as u64, Problem::Count, typed.count_span)?;
        }
        let has_two_sides = !matches!(typed.die, TypedDie::Numbered(Size::Number(..2)));
        Problem::Sides
            .unless(has_two_sides, typed.die_span, "a die needs at least two sides")
            .map_err(NotationError::opening_with_d)?;

        let (mut kind, _) = self.bare_kind(typed)?;
        let mut draft = KindDraft::new(&mut kind);
        for &(modifier, span) in &typed.modifiers {
            let reason = "in the strict notation, a custom die takes no modifiers";
            Problem::Custom.unless(draft.kind.deck().is_none(), span, reason)?;
            let keeps = matches!(modifier, Modifier::Keep(..) | Modifier::Drop(..));
            Problem::Twice.unless(!(keeps && draft.has(Slot::Keep)), span, TWICE)?;
            draft.apply(modifier, span, self.number_of_modifier(modifier, span))?;
            Problem::Keep.unless(
                !keeps || draft.kind.rules.drops(),
                span,
                "this keeps every die",
            )?;
        }
        typed.fault.clone().map_or(Ok(()), Err)?;
        check_together(&mut draft, typed)
    }

    /// A group is only another spelling of `max` or `min`.
    pub(super) fn strict_group(&mut self, typed: &TypedGroup) -> Checked<Node> {
        let (modifier, suffix) = typed.modifiers[0];
        let function = match modifier {
            Modifier::Keep(End::Highest, _) | Modifier::Drop(End::Lowest, _) => Binary::Max,
            _ => Binary::Min,
        };
        let members = self.values(&typed.members)?;
        let wanted = if let Modifier::Keep(..) = modifier { 1 } else { members.len() as i64 - 1 };
        let list = self.list(function, members, typed.after)?;
        let reason = "in the strict notation, a group keeps exactly one of its members";
        Problem::Math.unless(
            self.number_of_modifier(modifier, suffix)? == wanted,
            suffix,
            reason,
        )?;
        Ok(list)
    }
}

fn check_together(draft: &mut KindDraft, typed: &TypedKind) -> Checked {
    let (keeps, is_small) = (draft.has(Slot::Keep), draft.kind.sides <= MOST_SPECIAL_SIDES);
    let reason = "in the strict notation, exploding dice have a limit of 100 sides";
    draft.allow(Slot::Explosion, is_small, reason)?;
    let reason = "the strict notation cannot both explode and keep dice";
    draft.allow(Slot::Explosion, !keeps || draft.kind.is_fate(), reason)?;
    draft.check_company()?;
    let reason = "the strict notation cannot both keep dice and count successes";
    draft.allow(Slot::Success, !keeps, reason)?;
    draft.check_explosion_test()?;
    let is_bare = |modifier: &(_, _)| matches!(modifier.0, Modifier::Reroll { test: None, .. });
    let is_bare_on_fate = draft.kind.is_fate() && typed.modifiers.iter().any(is_bare);
    draft.allow(Slot::Reroll, !is_bare_on_fate, FATE_REROLL)?;
    draft.check_reroll()?;
    draft.check_clamps()?;
    draft.check_judged_chains()?;
    draft.check_unique()?;
    let is_plain = draft.kind.count >= 2 && !keeps && !draft.has(Slot::Success);
    let reason = "in the strict notation, unique dice are two or more, with no keep and no test";
    draft.allow(Slot::Unique, is_plain, reason)?;
    draft.allow(
        Slot::Unique,
        is_small,
        "in the strict notation, unique dice have a limit of 100 sides",
    )
}
