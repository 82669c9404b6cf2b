//! The checks on a kind's modifiers, in Korokoro's order (its dice behaviour, section 4.2).

mod judged;

use evenhand_prng::Picker;

use crate::engine::Method;
use crate::error::{Checked, Span};
use crate::kind::{Die, Kind, Rules};
use crate::{Limit, Limits, NotationError, Problem, Sort, Test};

/// A modifier as it was given, with `None` for a test that was left to its default.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Modifier {
    Explosion { compounds: bool, penetrates: bool, test: Option<Test> },
    Reroll { once: bool, test: Option<Test> },
    Keep(End, u64),
    Drop(End, u64),
    Floor(u64),
    Ceiling(u64),
    Success(Test),
    Failure(Test),
    Critical(Option<Test>),
    Fumble(Option<Test>),
    Sort(Sort),
    Unique { once: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Highest,
    Lowest,
}

/// Each can be filled once.
#[derive(Clone, Copy)]
enum Slot {
    Explosion,
    Reroll,
    Keep,
    Floor,
    Ceiling,
    Success,
    Failure,
    Critical,
    Fumble,
    Sort,
    Unique,
}

impl Slot {
    const COUNT: usize = Self::Unique as usize + 1;

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A kind that is taking on its modifiers.
pub(crate) struct KindDraft<'a> {
    pub kind: Kind,
    limits: &'a Limits,
    filled: u16,
    spans: [Span; Slot::COUNT],
    /// The end of a lone drop, to which the everyday notation can add a drop at the other end.
    dropped_end: Option<End>,
    /// Whether the reroll is one that Fate dice cannot take.
    reroll_needs_numbers: bool,
}

impl<'a> KindDraft<'a> {
    #[inline]
    pub fn count(count: u64, span: Span, limits: &Limits) -> Checked<u32> {
        Problem::Count.unless(
            count > 0 || !limits.strict,
            span,
            "there must be at least one die",
        )?;
        limits.admit(Limit::Dice, count, Problem::Count, span)?;
        Ok(count as u32)
    }

    #[inline(always)]
    pub(super) fn new(limits: &'a Limits) -> Self {
        const BLANK: Kind = Kind {
            count: 0,
            sides: 1,
            die: Die::Numbered,
            picker: Picker::new(1).unwrap(),
            rules: Rules::NONE,
            method: Method::Sum,
        };
        Self {
            kind: BLANK,
            limits,
            filled: 0,
            spans: [Span::NOWHERE; Slot::COUNT],
            dropped_end: None,
            reroll_needs_numbers: false,
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, count: u32, sides: u32, die: Die) {
        let picks = match &die {
            Die::Loaded(running_sums) => running_sums[sides as usize - 1],
            _ => sides,
        };
        self.kind.picker = Picker::new(picks.into()).expect("a die has a side");
        (self.kind.count, self.kind.sides, self.kind.die) = (count, sides, die);
    }

    pub fn refuse_if_custom(&self, span: Span) -> Checked {
        let is_custom = matches!(self.kind.die, Die::Custom(_));
        Problem::Custom.unless(!is_custom, span, "a custom die takes no modifiers")
    }

    /// Checks 4 and 7, which are made as each modifier is read.
    #[inline]
    pub fn apply(&mut self, modifier: Modifier, span: Span) -> Checked {
        self.refuse_if_custom(span)?;
        self.fill_slot(modifier, span)?;
        let (lowest, highest) = (self.kind.lowest_face().into(), self.kind.highest_face().into());
        let count = u64::from(self.kind.count);
        let rules = &mut self.kind.rules;
        match modifier {
            Modifier::Explosion { compounds, penetrates, test } => {
                rules.explosion = test.or(Some(Test::equal_to(highest)));
                (rules.compounds, rules.penetrates) = (compounds, penetrates);
            }
            Modifier::Reroll { once, test } => {
                (rules.reroll, rules.rerolls_once) = (test.or(Some(Test::equal_to(lowest))), once);
                match test.map(Test::upper_bound) {
                    Some(Some(_)) => return self.check_reroll(),
                    Some(None) => self.reroll_needs_numbers = true,
                    None => self.reroll_needs_numbers = self.limits.strict,
                }
            }
            Modifier::Keep(end, kept) => {
                Problem::Keep.unless(kept > 0, span, "this keeps no dice")?;
                Problem::Keep.unless(
                    kept <= count,
                    span,
                    "this keeps more dice than are thrown",
                )?;
                let other_end = if end == End::Highest { End::Lowest } else { End::Highest };
                return self.drop_dice(other_end, count - kept, span);
            }
            Modifier::Drop(end, dropped) => return self.drop_dice(end, dropped, span),
            Modifier::Floor(floor) => rules.floor = floor.min(i32::MAX as u64) as i32,
            Modifier::Ceiling(ceiling) => rules.ceiling = ceiling.min(i32::MAX as u64) as i32,
            Modifier::Success(test) => rules.success = Some(test),
            Modifier::Failure(test) => rules.failure = Some(test),
            Modifier::Critical(test) => rules.critical = test.or(Some(Test::equal_to(highest))),
            Modifier::Fumble(test) => rules.fumble = test.or(Some(Test::equal_to(lowest))),
            // Korokoro accepts a sort on Fate dice and discards it.
            Modifier::Sort(sort) => rules.sort = (self.kind.die != Die::Fate).then_some(sort),
            Modifier::Unique { once } => {
                rules.unique = true;
                return Problem::Unique.unless(
                    !once,
                    span,
                    "unique dice are always unique; there is no uo",
                );
            }
        }
        Ok(())
    }

    #[inline]
    fn fill_slot(&mut self, modifier: Modifier, span: Span) -> Checked {
        let slot = match modifier {
            Modifier::Explosion { .. } => Slot::Explosion,
            Modifier::Reroll { .. } => Slot::Reroll,
            Modifier::Drop(end, _) if !self.has(Slot::Keep) => {
                self.dropped_end = (!self.limits.strict).then_some(end);
                Slot::Keep
            }
            Modifier::Drop(end, _) if self.dropped_end.take().is_some_and(|first| first != end) => {
                return Ok(());
            }
            Modifier::Keep(..) | Modifier::Drop(..) => Slot::Keep,
            Modifier::Floor(_) => Slot::Floor,
            Modifier::Ceiling(_) => Slot::Ceiling,
            Modifier::Success(_) => Slot::Success,
            Modifier::Failure(_) => Slot::Failure,
            Modifier::Critical(_) => Slot::Critical,
            Modifier::Fumble(_) => Slot::Fumble,
            Modifier::Sort(_) => Slot::Sort,
            Modifier::Unique { .. } => Slot::Unique,
        };
        Problem::Twice.unless(
            !self.has(slot),
            span,
            "these dice already have a modifier of this sort",
        )?;
        self.filled |= slot.bit();
        self.spans[slot as usize] = span;
        Ok(())
    }

    fn drop_dice(&mut self, end: End, dropped: u64, span: Span) -> Checked {
        Problem::Keep.unless(dropped > 0 || !self.limits.strict, span, "this keeps every die")?;
        Problem::Keep.unless(
            dropped == 0 || dropped < self.kind.kept().into(),
            span,
            "this drops every die",
        )?;
        match end {
            End::Highest => self.kind.rules.drop_highest = dropped as u32,
            End::Lowest => self.kind.rules.drop_lowest = dropped as u32,
        }
        Ok(())
    }

    #[inline]
    fn has(&self, slot: Slot) -> bool {
        self.filled & slot.bit() != 0
    }

    #[inline]
    fn is_fate(&self) -> bool {
        matches!(self.kind.die, Die::Fate)
    }

    /// Passes when `holds`, and otherwise blames the modifier in `slot`.
    #[inline]
    fn require(&self, holds: bool, problem: Problem, slot: Slot, reason: &'static str) -> Checked {
        problem.unless(holds, self.spans[slot as usize], reason)
    }

    /// How many faces a test matches. Weights play no part.
    fn matching_faces(&self, test: Test) -> u32 {
        let runs = test.runs_within(self.kind.lowest_face(), self.kind.highest_face());
        runs.map(|(first, last)| (last - first + 1) as u32).sum()
    }

    /// Checks 8 to 17, which need all the modifiers.
    #[inline]
    pub(super) fn check(&mut self, deferred: &mut Option<NotationError>) -> Checked {
        self.kind.method = Method::of(&self.kind.die, &self.kind.rules);
        if self.filled & !Slot::Keep.bit() == 0 { Ok(()) } else { self.check_together(deferred) }
    }

    fn check_together(&mut self, deferred: &mut Option<NotationError>) -> Checked {
        self.check_explosion_company()?;
        let (counts, keeps) = (self.has(Slot::Success), self.has(Slot::Keep));
        let reason = "failures count only beside a success test";
        self.require(
            counts || !self.has(Slot::Failure),
            Problem::Successes,
            Slot::Failure,
            reason,
        )?;
        let reason = "the strict notation cannot both keep dice and count successes";
        self.require(
            !(counts && keeps && self.limits.strict),
            Problem::Successes,
            Slot::Success,
            reason,
        )?;
        self.check_explosion_test()?;
        self.check_reroll()?;
        self.check_clamps()?;
        self.check_judged(deferred)?;
        self.check_unique()
    }

    fn check_explosion_company(&self) -> Checked {
        if !self.has(Slot::Explosion) {
            return Ok(());
        }
        let require =
            |holds, reason| self.require(holds, Problem::Explode, Slot::Explosion, reason);
        require(!self.is_fate(), "Fate dice cannot explode")?;
        let is_small = self.kind.sides <= self.limits.most_special_sides();
        require(is_small, "in the strict notation, exploding dice have a limit of 100 sides")?;
        if self.has(Slot::Keep) {
            require(!self.limits.strict, "the strict notation cannot both explode and keep dice")?;
            require(
                self.kind.rules.compounds,
                "rollers disagree on what to keep of exploding dice",
            )?;
        }
        Ok(())
    }

    fn check_explosion_test(&mut self) -> Checked {
        let Some(test) = self.kind.rules.explosion else { return Ok(()) };
        let (matching, highest) = (self.matching_faces(test), self.kind.highest_face());
        self.require(matching > 0, Problem::Explode, Slot::Explosion, "no face would explode")?;
        self.require(
            matching < self.kind.sides,
            Problem::Explode,
            Slot::Explosion,
            "every face would explode",
        )?;
        if matching == 1 && test.matches(highest) {
            self.kind.rules.explosion = Some(Test::equal_to(highest.into()));
        }
        Ok(())
    }

    fn check_reroll(&mut self) -> Checked {
        let Some(test) = self.kind.rules.reroll else { return Ok(()) };
        let (matching, sides) = (self.matching_faces(test), self.kind.sides);
        let require = |holds, reason| self.require(holds, Problem::Reroll, Slot::Reroll, reason);
        require(
            !(self.is_fate() && self.reroll_needs_numbers),
            "on Fate dice a reroll is written with < or <=",
        )?;
        require(matching > 0, "no face would be rerolled")?;
        require(matching < sides, "every face would be rerolled")?;
        require(
            self.kind.rules.rerolls_once || 2 * matching <= sides,
            "r can reroll at most half of the faces",
        )?;
        // The lowest faces have one spelling, however they were typed.
        let lowest_faces = (self.kind.lowest_face(), self.kind.lowest_face() + matching as i32 - 1);
        if test.runs_within(lowest_faces.0, lowest_faces.1).next() == Some(lowest_faces) {
            self.kind.rules.reroll = Some(Test::at_most(lowest_faces.1.into()));
        }
        Ok(())
    }

    fn check_clamps(&self) -> Checked {
        let (Rules { floor, ceiling, .. }, sides) = (self.kind.rules, self.kind.sides as i32);
        for (slot, is_in_range, reason) in [
            (
                Slot::Floor,
                (2..=sides).contains(&floor),
                "min must be from 2 to the number of sides",
            ),
            (
                Slot::Ceiling,
                (1..sides).contains(&ceiling),
                "max must be from 1 to one below the number of sides",
            ),
            (Slot::Ceiling, floor <= ceiling, "max cannot be below min"),
        ] {
            if self.has(slot) {
                self.require(
                    !self.is_fate(),
                    Problem::Clamp,
                    slot,
                    "Fate dice take no min or max",
                )?;
                self.require(is_in_range, Problem::Clamp, slot, reason)?;
            }
        }
        Ok(())
    }

    fn check_unique(&self) -> Checked {
        const COMPANY: u16 =
            Slot::Unique.bit() | Slot::Critical.bit() | Slot::Fumble.bit() | Slot::Sort.bit();
        if !self.has(Slot::Unique) {
            return Ok(());
        }
        let Kind { count, sides, ref die, .. } = self.kind;
        let require = |holds, reason| self.require(holds, Problem::Unique, Slot::Unique, reason);
        require(*die == Die::Numbered, "only fair numbered dice can be unique")?;
        require(count >= 2, "it takes two or more dice to be unique")?;
        require(count <= sides, "there are more unique dice than sides")?;
        let is_small = sides <= self.limits.most_special_sides();
        require(is_small, "in the strict notation, unique dice have a limit of 100 sides")?;
        require(
            self.filled & !COMPANY == 0,
            "unique dice take no other modifier but cs, cf and a sort",
        )
    }
}
