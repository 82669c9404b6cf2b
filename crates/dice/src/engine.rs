//! The only code that turns a stream into faces, and faces into a total (Korokoro's generator,
//! sections 4 to 6). Rolling, holding and reading a record back differ only in their [`Source`].

mod keep;
mod source;
mod thrower;

pub(crate) use self::source::{Drawing, Faces, Holding, Recording, Replaying, Source};
use self::thrower::{Fair, Loaded, Thrower, Unique};
use crate::Dice;
use crate::kind::{Die, Kind, MOST_EXTRA_DICE, Rules, meets};

// The stream is an argument of its own throughout. The compiler then knows that recording a face
// cannot touch it, and keeps the generator's state in registers.

/// Throws every kind, left to right, and gives the total.
#[inline]
pub(crate) fn throw<S: Source<R>, R: ?Sized>(dice: &Dice, source: &mut S, stream: &mut R) -> i64 {
    match (dice.kinds(), dice.formula()) {
        ([kind], None) => throw_kind(kind, source, stream) + i64::from(dice.bonus),
        _ => throw_several(dice, source, stream),
    }
}

#[inline(never)]
fn throw_several<S: Source<R>, R: ?Sized>(dice: &Dice, source: &mut S, stream: &mut R) -> i64 {
    let kinds = dice.kinds();
    let mut kind_total = |index: usize| throw_kind(&kinds[index], source, stream);
    match dice.formula() {
        Some(formula) => formula.evaluate(kind_total, |_, _| {}),
        None => (0..kinds.len()).map(&mut kind_total).sum::<i64>() + i64::from(dice.bonus),
    }
}

/// Throws one kind and gives its total.
#[inline(never)]
pub(crate) fn throw_kind<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    let rules = &kind.rules;
    match &kind.die {
        Die::Numbered | Die::Fate if !rules.unique => {
            throw_pool(kind, Fair::new(kind), source, stream)
        }
        _ => throw_unusual(kind, source, stream),
    }
}

#[inline(never)]
fn throw_unusual<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let mut total = 0;
    match &kind.die {
        Die::Loaded(sums) => total = throw_pool(kind, Loaded::new(kind, sums), source, stream),
        Die::Custom(sides) => source.faces(stream, &mut Fair::new(kind), kind.count, |face| {
            total += i64::from(sides[face as usize - 1].worth());
        }),
        Die::Numbered | Die::Fate => {
            source
                .faces(stream, &mut Unique::new(kind), kind.count, |face| total += i64::from(face));
        }
    }
    total
}

#[inline(always)]
fn throw_pool<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    die: impl Thrower,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    let rules = &kind.rules;
    if rules.reroll.is_some() | rules.explosion.is_some() | rules.clamps() {
        throw_settled(kind, die, source, stream)
    } else {
        keep::total(kind, Bare { count: kind.count, die, source, stream })
    }
}

#[inline(never)]
fn throw_settled<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    die: impl Thrower,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    keep::total(kind, Settled { kind, die, source, stream })
}

/// The amounts of a kind's original dice, in the order thrown.
trait Amounts {
    fn for_each(self, each: impl FnMut(i32));
}

/// Dice whose amount is simply their face.
struct Bare<'a, D, S, R: ?Sized> {
    count: u32,
    die: D,
    source: &'a mut S,
    stream: &'a mut R,
}

impl<D: Thrower, S: Source<R>, R: ?Sized> Amounts for Bare<'_, D, S, R> {
    #[inline(always)]
    fn for_each(mut self, each: impl FnMut(i32)) {
        self.source.faces(self.stream, &mut self.die, self.count, each);
    }
}

/// Dice that reroll, explode or clamp. Where each throw is scored, the amount is the summed score.
struct Settled<'a, D, S, R: ?Sized> {
    kind: &'a Kind,
    die: D,
    source: &'a mut S,
    stream: &'a mut R,
}

impl<D: Thrower, S: Source<R>, R: ?Sized> Amounts for Settled<'_, D, S, R> {
    #[inline(always)]
    fn for_each(mut self, mut each: impl FnMut(i32)) {
        let rules = &self.kind.rules;
        let scores_throws = rules.success.is_some() && rules.judges_each_throw();
        for _ in 0..self.kind.count {
            let mut amount = 0;
            let next_face = || self.source.face(self.stream, &mut self.die);
            settle(rules, next_face, |_, landing| {
                if let Landing::Stands { worth, .. } = landing {
                    amount += if scores_throws { rules.score(worth) } else { worth };
                }
            });
            each(amount);
        }
    }
}

/// What became of one face, before any keep.
#[derive(Clone, Copy)]
pub(crate) enum Landing {
    Rerolled,
    Stands { worth: i32, explodes: bool },
}

/// Settles one original die with its rerolls and extra dice, telling `observe` of every face.
#[inline(always)]
pub(crate) fn settle(
    rules: &Rules,
    mut next_face: impl FnMut() -> i32,
    mut observe: impl FnMut(i32, Landing),
) {
    let (mut extra_dice, mut rerolls) = (0, 0);
    loop {
        let face = next_face();
        if meets(rules.reroll, face) && rerolls < rules.most_rerolls() {
            observe(face, Landing::Rerolled);
            rerolls += 1;
            continue;
        }
        let explodes = meets(rules.explosion, face) && extra_dice < MOST_EXTRA_DICE;
        observe(face, Landing::Stands { worth: rules.worth(face, extra_dice > 0), explodes });
        if !explodes {
            return;
        }
        // Each extra die may be rerolled afresh, but the extra dice are counted for the original.
        (extra_dice, rerolls) = (extra_dice + 1, 0);
    }
}
