//! The only code that turns a stream into faces, and faces into a total (Korokoro's generator,
//! sections 4 to 6). Rolling, holding and reading a record back differ only in their [`Source`].
//!
//! The stream is an argument of its own throughout. The compiler then knows that recording a face
//! cannot touch it, and keeps the generator's state in registers.

mod faces;
mod keep;
mod source;
mod thrower;

pub(crate) use self::faces::Faces;
pub(crate) use self::source::{Drawing, Holding, Recording, Replaying, Source};
use self::thrower::{Fair, Loaded, Thrower, Unique};
use crate::Dice;
use crate::kind::{Die, Kind, MOST_EXTRA_DICE, Rules, meets};

/// The least that the engine must do for a kind, worked out when the kind is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Fair dice whose faces are added up.
    Sum,
    /// Fair dice that explode, with every face added up.
    ExplodingSum,
    /// Fair dice that reroll, with the faces that stand added up.
    RerollingSum,
    /// Other fair dice whose amounts are their faces.
    Bare,
    /// Other fair dice.
    Settled,
    /// Loaded, custom or unique dice.
    Unusual,
}

impl Method {
    #[inline]
    pub fn of(die: &Die, rules: &Rules) -> Self {
        if rules.unique || !matches!(die, Die::Numbered | Die::Fate) {
            return Self::Unusual;
        }
        let adds_up = !rules.drops() && rules.success.is_none();
        match (rules.reroll.is_some(), rules.explosion.is_some(), adds_up) {
            _ if rules.clamps() || rules.penetrates => Self::Settled,
            (false, false, true) => Self::Sum,
            (false, false, false) => Self::Bare,
            (false, true, true) => Self::ExplodingSum,
            (true, false, true) => Self::RerollingSum,
            _ => Self::Settled,
        }
    }
}

/// Throws every kind, left to right, and gives the total.
#[inline(always)]
pub(crate) fn throw<S: Source<R>, R: ?Sized>(dice: &Dice, source: &mut S, stream: &mut R) -> i64 {
    match dice.only_kind() {
        Some(kind) => throw_kind(kind, source, stream) + i64::from(dice.bonus),
        None => throw_several(dice, source, stream),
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
#[inline(always)]
pub(crate) fn throw_kind<S: Source<R>, R: ?Sized>(
    kind: &Kind,
    source: &mut S,
    stream: &mut R,
) -> i64 {
    if kind.method == Method::Sum && kind.count as usize <= faces::FEW {
        // So few faces cannot overflow, and a narrow sum saves an instruction for each.
        let mut sum = 0;
        source.faces(kind, &mut Fair::new(kind), stream, |face| sum += face);
        sum.into()
    } else {
        throw_modified(kind, source, stream)
    }
}

#[inline(never)]
fn throw_modified<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    // Rules that are known to be absent are compiled out of the one loop that settles a die.
    let explosion =
        |kind: &Kind| (Fair::new(kind), Rules { explosion: kind.rules.explosion, ..Rules::NONE });
    let reroll = |kind: &Kind| {
        let Rules { reroll, rerolls_once, .. } = kind.rules;
        (Fair::new(kind), Rules { reroll, rerolls_once, ..Rules::NONE })
    };
    match kind.method {
        Method::Sum => keep::by_adding(kind, Bare, source, stream, i64::from),
        Method::ExplodingSum => {
            keep::by_adding(kind, Settled(explosion), source, stream, i64::from)
        }
        Method::RerollingSum => keep::by_adding(kind, Settled(reroll), source, stream, i64::from),
        Method::Bare => keep::total(kind, Bare, source, stream),
        Method::Settled => {
            keep::total(kind, Settled(|kind: &Kind| (Fair::new(kind), kind.rules)), source, stream)
        }
        Method::Unusual => throw_unusual(kind, source, stream),
    }
}

#[inline(never)]
fn throw_unusual<S: Source<R>, R: ?Sized>(kind: &Kind, source: &mut S, stream: &mut R) -> i64 {
    let mut total = 0;
    match &kind.die {
        Die::Loaded(sums) if Method::of(&Die::Numbered, &kind.rules) == Method::Sum => {
            source
                .faces(kind, &mut Loaded::new(kind, sums), stream, |face| total += i64::from(face));
        }
        Die::Loaded(sums) => {
            total = keep::total(
                kind,
                Settled(|kind: &Kind| (Loaded::new(kind, sums), kind.rules)),
                source,
                stream,
            )
        }
        Die::Custom(sides) => source.faces(kind, &mut Fair::new(kind), stream, |face| {
            total += i64::from(sides[face as usize - 1].worth());
        }),
        Die::Numbered | Die::Fate => {
            source.faces(kind, &mut Unique::new(kind), stream, |face| total += i64::from(face));
        }
    }
    total
}

/// A way to get the amounts of a kind's original dice, in the order thrown.
trait Amounts {
    fn for_each<S: Source<R>, R: ?Sized>(
        self,
        kind: &Kind,
        source: &mut S,
        stream: &mut R,
        each: impl FnMut(i32),
    );
}

/// Fair dice whose amounts are their faces.
struct Bare;

impl Amounts for Bare {
    #[inline(always)]
    fn for_each<S: Source<R>, R: ?Sized>(
        self,
        kind: &Kind,
        source: &mut S,
        stream: &mut R,
        each: impl FnMut(i32),
    ) {
        source.faces(kind, &mut Fair::new(kind), stream, each);
    }
}

/// Dice that may reroll, explode or clamp, with what gives their die and rules. Where each throw is scored,
/// the amount is the summed score.
struct Settled<F>(F);

impl<D: Thrower, F: FnOnce(&Kind) -> (D, Rules)> Amounts for Settled<F> {
    #[inline(always)]
    fn for_each<S: Source<R>, R: ?Sized>(
        self,
        kind: &Kind,
        source: &mut S,
        stream: &mut R,
        mut each: impl FnMut(i32),
    ) {
        let (mut die, ref rules) = self.0(kind);
        let scores_throws = rules.success.is_some() && rules.judges_each_throw();
        for _ in 0..kind.count {
            let mut amount = 0;
            settle(
                rules,
                || source.face(&mut die, stream),
                |_, landing| {
                    if let Landing::Stands { worth, .. } = landing {
                        amount += if scores_throws { rules.score(worth) } else { worth };
                    }
                },
            );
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
