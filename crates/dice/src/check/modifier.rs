//! The checks on a kind's modifiers (`docs/notation.md`, "Modifiers"), in Korokoro's order.

use crate::error::{Checked, NotationError, Problem, Span};
use crate::syntax::{Modifier, TypedTest};
use crate::tree::{Die, End, Explode, Kind, Rules, Test};

pub(super) const TWICE: &str = "these dice already have a modifier of this sort";
pub(super) const FATE_REROLL: &str = "on Fate dice a reroll is written with < or <=";

/// A sort of modifier, of which a kind can have one.
#[derive(Clone, Copy)]
pub(super) enum Slot {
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

    /// The problem that a fault in such a modifier is.
    fn problem(self) -> Problem {
        match self {
            Self::Explosion => Problem::Explode,
            Self::Reroll => Problem::Reroll,
            Self::Keep => Problem::Keep,
            Self::Floor | Self::Ceiling => Problem::Clamp,
            Self::Success | Self::Failure => Problem::Successes,
            Self::Critical | Self::Fumble => Problem::Marks,
            Self::Sort => Problem::Shape,
            Self::Unique => Problem::Unique,
        }
    }
}

/// A kind that is taking on its modifiers.
pub(super) struct KindDraft<'a> {
    pub kind: &'a mut Kind,
    /// For each slot that is filled, where its modifier stands.
    spans: [Option<Span>; Slot::COUNT],
    /// The end of a lone drop, to which a drop at the other end can be added.
    dropped_end: Option<End>,
    /// Whether the reroll is one that Fate dice cannot take.
    reroll_needs_numbers: bool,
}

impl<'a> KindDraft<'a> {
    pub fn new(kind: &'a mut Kind) -> Self {
        Self { kind, spans: [None; Slot::COUNT], dropped_end: None, reroll_needs_numbers: false }
    }

    /// Adds a modifier whose `number` has been looked up, with the checks that need no later one.
    pub fn apply(&mut self, modifier: Modifier, span: Span, number: Checked<i64>) -> Checked {
        use Modifier::{Drop, Keep, Success, Unique};
        let suits_custom_dice =
            matches!(modifier, Keep(..) | Drop(..) | Success(_) | Unique { .. });
        let reason = "a custom die takes no modifier but u, a keep, a drop and a bare test";
        Problem::Custom.unless(suits_custom_dice || self.kind.deck().is_none(), span, reason)?;
        self.fill_slot(modifier, span)?;
        let number = number?;
        let test = |TypedTest(comparison, _)| Some(Test::new(comparison, number));
        let test_or = |typed: Option<TypedTest>, face: i32| {
            typed.map_or(Some(Test::equal_to(face.into())), test)
        };
        let worth = number.min(i32::MAX.into()) as i32;
        let (lowest, highest) = (self.kind.lowest_face(), self.kind.highest_face());
        let rules = &mut self.kind.rules;
        match modifier {
            Modifier::Explosion(how, typed) => {
                rules.explosion = test_or(typed, highest);
                rules.compounds = matches!(how, Explode::Compound | Explode::CompoundPenetrating);
                rules.penetrates =
                    matches!(how, Explode::Penetrating | Explode::CompoundPenetrating);
            }
            Modifier::Reroll { once, test: typed } => {
                (rules.reroll, rules.rerolls_once) = (test_or(typed, lowest), once);
                // Korokoro checks a reroll with `<` or `<=` at once, and any other after all the modifiers.
                if rules.reroll.and_then(Test::upper_bound).is_some() {
                    return self.check_reroll();
                }
                self.reroll_needs_numbers = typed.is_some();
            }
            Modifier::Keep(end, _) => return self.keep_dice(end, number, span),
            Modifier::Drop(end, _) => return self.drop_dice(end, number, span),
            Modifier::Floor(_) => rules.floor = worth,
            Modifier::Ceiling(_) => rules.ceiling = worth,
            Modifier::Success(typed) => rules.success = test(typed),
            Modifier::Failure(typed) => rules.failure = test(typed),
            Modifier::Critical(typed) => rules.critical = test_or(typed, highest),
            Modifier::Fumble(typed) => rules.fumble = test_or(typed, lowest),
            // Korokoro accepts a sort on Fate dice and discards it.
            Modifier::Sort(sort) => rules.sort = (self.kind.die != Die::Fate).then_some(sort),
            Modifier::Unique { once } => {
                rules.unique = true;
                let reason = "unique dice are always unique; there is no uo";
                return Problem::Unique.unless(!once, span, reason);
            }
        }
        Ok(())
    }

    fn fill_slot(&mut self, modifier: Modifier, span: Span) -> Checked {
        let slot = match modifier {
            Modifier::Explosion(..) => Slot::Explosion,
            Modifier::Reroll { .. } => Slot::Reroll,
            Modifier::Drop(end, _) if !self.has(Slot::Keep) => {
                self.dropped_end = Some(end);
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
        Problem::Twice.unless(self.spans[slot as usize].replace(span).is_none(), span, TWICE)
    }

    fn keep_dice(&mut self, end: End, kept: i64, span: Span) -> Checked {
        Problem::Keep.unless(kept > 0, span, "this keeps no dice")?;
        let reason = match self.kind.rolled {
            None => "this keeps more dice than are thrown",
            Some(_) => "this could keep more dice than are thrown",
        };
        Problem::Keep.unless(kept <= self.kind.fewest().into(), span, reason)?;
        if let Some(rolled) = &mut self.kind.rolled {
            rolled.keeps = Some(end);
        }
        let other_end = if end == End::Highest { End::Lowest } else { End::Highest };
        self.leave_out(other_end, self.kind.count - kept as u32);
        Ok(())
    }

    fn drop_dice(&mut self, end: End, dropped: i64, span: Span) -> Checked {
        let reason = match self.kind.rolled {
            None => "this drops every die",
            Some(_) => "this could drop every die",
        };
        Problem::Keep.unless(
            dropped == 0 || dropped < self.kind.fewest_kept().into(),
            span,
            reason,
        )?;
        self.leave_out(end, dropped as u32);
        Ok(())
    }

    fn leave_out(&mut self, end: End, dice: u32) {
        match end {
            End::Highest => self.kind.rules.drop_highest = dice,
            End::Lowest => self.kind.rules.drop_lowest = dice,
        }
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.spans[slot as usize].is_some()
    }

    /// Refuses the modifier in `slot`, if there is one, unless the condition `holds`.
    pub fn allow(&self, slot: Slot, holds: bool, reason: &'static str) -> Checked {
        self.spans[slot as usize].map_or(Ok(()), |span| slot.problem().unless(holds, span, reason))
    }

    /// How many faces a test matches. Weights play no part.
    fn matching_faces(&self, test: Test) -> u32 {
        let runs = test.runs_within(self.kind.lowest_face(), self.kind.highest_face());
        runs.map(|(first, last)| (last - first + 1) as u32).sum()
    }

    /// The checks that need all the modifiers.
    pub fn check_together(&mut self, deferred: &mut Option<NotationError>) -> Checked {
        let reason = "a keep or a drop goes by worth, and these sides have no values";
        self.allow(Slot::Keep, !self.kind.has_only_words(), reason)?;
        self.check_company()?;
        self.check_explosion_test()?;
        self.check_reroll()?;
        self.check_clamps()?;
        self.check_judged(deferred)?;
        self.check_unique()
    }

    /// What an explosion and an `f` can stand beside.
    pub fn check_company(&self) -> Checked {
        self.allow(Slot::Explosion, !self.kind.is_fate(), "Fate dice cannot explode")?;
        let reason = "rollers disagree on what to keep of exploding dice";
        self.allow(Slot::Explosion, !self.has(Slot::Keep) || self.kind.rules.compounds, reason)?;
        let reason = "failures count only beside a success test";
        self.allow(Slot::Failure, self.has(Slot::Success), reason)
    }

    pub fn check_explosion_test(&mut self) -> Checked {
        let Some(test) = self.kind.rules.explosion else { return Ok(()) };
        let (matching, highest) = (self.matching_faces(test), self.kind.highest_face());
        self.allow(Slot::Explosion, matching > 0, "no face would explode")?;
        self.allow(Slot::Explosion, matching < self.kind.sides, "every face would explode")?;
        // The highest face alone has one spelling, however it was typed.
        if matching == 1 && test.matches(highest) {
            self.kind.rules.explosion = Some(Test::equal_to(highest.into()));
        }
        Ok(())
    }

    pub fn check_reroll(&mut self) -> Checked {
        let Some(test) = self.kind.rules.reroll else { return Ok(()) };
        let (matching, sides) = (self.matching_faces(test), self.kind.sides);
        let require = |holds, reason| self.allow(Slot::Reroll, holds, reason);
        require(!(self.kind.is_fate() && self.reroll_needs_numbers), FATE_REROLL)?;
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

    pub fn check_clamps(&self) -> Checked {
        let (Rules { floor, ceiling, .. }, sides) = (self.kind.rules, self.kind.sides as i32);
        for slot in [Slot::Floor, Slot::Ceiling] {
            self.allow(slot, !self.kind.is_fate(), "Fate dice take no min or max")?;
        }
        let reason = "min must be from 2 to the number of sides";
        self.allow(Slot::Floor, (2..=sides).contains(&floor), reason)?;
        let reason = "max must be from 1 to one below the number of sides";
        self.allow(Slot::Ceiling, (1..sides).contains(&ceiling), reason)?;
        self.allow(Slot::Ceiling, floor <= ceiling, "max cannot be below min")
    }

    pub fn check_unique(&self) -> Checked {
        let Kind { count, sides, ref die, .. } = *self.kind;
        let require = |holds, reason| self.allow(Slot::Unique, holds, reason);
        let is_fair = matches!(die, Die::Numbered | Die::Custom(_));
        require(is_fair, "only fair numbered dice and custom dice can be unique")?;
        require(count <= sides, "there are more unique dice than sides")?;
        let others = [Slot::Explosion, Slot::Reroll, Slot::Floor, Slot::Ceiling, Slot::Failure];
        let reason =
            "unique dice take no other modifier but a keep, a drop, a bare test, cs, cf and a sort";
        require(!others.into_iter().any(|slot| self.has(slot)), reason)
    }
}
