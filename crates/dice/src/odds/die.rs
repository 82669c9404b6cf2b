//! One original die, after its rerolls, explosions, clamps and tests.

use alloc::vec::Vec;

use num_integer::Integer;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::sum;
use super::table::{self, Table};
use super::weight::{Form, Weight};
use crate::tree::{Kind, MOST_EXTRA_DICE, Rules, Side, meets};

/// The throws in the longest chain, rerolls aside.
pub(super) fn most_throws(kind: &Kind) -> u32 {
    if kind.rules.explosion.is_some() { MOST_EXTRA_DICE + 1 } else { 1 }
}

/// The faces of a die, where the copies of a side are one.
pub(super) fn different_faces(kind: &Kind) -> usize {
    kind.custom_sides().map_or(kind.sides as usize, <[_]>::len)
}

/// How many equally likely outcomes a kind has at most, unless that is too many to hold. The
/// weights of the kind, at any count, add up to a divisor of this or, for unique dice, to less.
pub(super) fn outcomes(kind: &Kind) -> Option<u128> {
    if kind.rules.unique && kind.rolled.is_none() {
        // These are counted as sets, and no smaller set has more ways than the middle one.
        let one_more = |sets: u128, dice: u32| {
            Some(sets.checked_mul((kind.sides - dice).into())? / u128::from(dice + 1))
        };
        return (0..kind.count.min(kind.sides / 2))
            .try_fold(1, one_more)?
            .checked_pow(kind.repeats);
    }
    let Picks { all, rerolls, reroll_chance: (_, out_of) } = Picks::of(kind);
    let throw = u128::from(out_of).checked_pow(rerolls)?.checked_mul(all.into())?;
    throw.checked_pow(kind.count * kind.repeats * most_throws(kind))
}

/// The length of a kind's weights, where that bears on their cost.
pub(super) fn bits<W: Weight>(kind: &Kind) -> f64 {
    if W::FORM != Form::Big {
        return 0.0;
    }
    let Picks { all, rerolls, reroll_chance: (_, out_of) } = Picks::of(kind);
    let throw = libm::log2(all.into()) + f64::from(rerolls) * libm::log2(out_of.into());
    let bits = throw * f64::from(kind.count * most_throws(kind));
    // Unique dice are a set of the sides.
    if kind.rules.unique { bits.min(kind.sides.into()) } else { bits }
}

/// The picks of one throw, and the chance of a reroll in lowest terms.
#[derive(Clone, Copy)]
struct Picks {
    all: u32,
    rerolls: u32,
    reroll_chance: (u32, u32),
}

impl Picks {
    fn of(kind: &Kind) -> Self {
        let between = |first: i32, last: i32| match kind.weights() {
            Some(_) => (first..=last).map(|face| kind.weight(face)).sum(),
            None => (last - first + 1) as u32,
        };
        let all = between(kind.lowest_face(), kind.highest_face());
        let Some(test) = kind.rules.reroll else {
            return Self { all, rerolls: 0, reroll_chance: (0, 1) };
        };
        let runs = test.runs_within(kind.lowest_face(), kind.highest_face());
        let matching: u32 = runs.map(|(first, last)| between(first, last)).sum();
        let divisor = matching.gcd(&all);
        let reroll_chance = (matching / divisor, all / divisor);
        Self { all, rerolls: kind.rules.most_rerolls(), reroll_chance }
    }
}

/// A face that stands once the rerolls are over, or all the copies of a side.
pub(super) struct Throw<'a, W> {
    pub side: Option<&'a Side>,
    pub worth: i32,
    /// Whether it meets the test for an explosion.
    pub explodes: bool,
    pub weight: W,
}

pub(super) struct Die<'a, W> {
    kind: &'a Kind,
    /// What a pick weighs once the rerolls are over, if it fails their test and if it meets it.
    per_pick: [W; 2],
    /// The sum of the weights of one throw.
    pub throw_weight: W,
}

impl<'a, W: Weight> Die<'a, W> {
    pub fn of(kind: &'a Kind) -> Self {
        // Every rule is named, so that a new one cannot be left out of the odds unseen.
        let Rules {
            // These are about one die, and are counted in this file.
            reroll: _,
            rerolls_once: _,
            explosion: _,
            compounds: _,
            penetrates: _,
            floor: _,
            ceiling: _,
            success: _,
            failure: _,
            // These are about several dice: see `kind.rs`.
            drop_lowest: _,
            drop_highest: _,
            unique: _,
            // These change no total.
            critical: _,
            fumble: _,
            sort: _,
        } = kind.rules;
        // With q the chance of a reroll, the two weights are as 1 + q + … + qⁿ to qⁿ.
        let Picks { all, rerolls, reroll_chance } = Picks::of(kind);
        let (matching, out_of) = (W::of(reroll_chance.0.into()), W::of(reroll_chance.1.into()));
        let (mut stands, mut matches) = (W::of(1), W::of(1));
        for _ in 0..rerolls {
            matches.multiply(&matching);
            stands.multiply(&out_of);
            stands.add(&matches);
        }
        let throw_weight = out_of.power(rerolls).times(&W::of(all.into()));
        Self { kind, per_pick: [stands, matches], throw_weight }
    }

    /// What one throw can be, from the lowest face or the lowest worth up.
    pub fn throws(
        &self,
        is_extra: bool,
        meter: &mut Meter<'_>,
    ) -> Metered<impl Iterator<Item = Throw<'a, W>> + use<'_, 'a, W>> {
        let (kind, sides) = (self.kind, different_faces(self.kind));
        let making = Cost::products::<W>(sides, self.throw_weight.bits(), 0.0);
        meter.charge(making + Cost::values(sides, true))?;
        let by_worth = kind.deck().map_or(Vec::new(), |deck| deck.by_worth().collect());
        let faces =
            (kind.lowest_face()..).take(if by_worth.is_empty() { sides } else { by_worth.len() });
        let weighed = faces.map(|face| (face, kind.weight(face))).filter(|&(_, picks)| picks > 0);
        Ok(weighed.map(move |(face, picks)| {
            let side = by_worth.get((face - 1) as usize).copied();
            let picks = side.map_or(picks, Side::copies);
            Throw {
                side,
                worth: side.map_or(kind.rules.worth(face, is_extra), Side::worth),
                explodes: meets(kind.rules.explosion, face),
                weight: self.per_pick[usize::from(meets(kind.rules.reroll, face))]
                    .times(&W::of(picks.into())),
            }
        }))
    }

    /// What the die adds to its kind's total, from its lowest amount up. Under a success test the
    /// values need not rise, and can come again.
    pub fn ranked(&self, meter: &mut Meter<'_>) -> Metered<Vec<(i64, W)>> {
        let rules = &self.kind.rules;
        let value = |amount| rules.value_of_die(amount);
        if rules.explosion.is_none() {
            return self.listed(false, meter, |throw| Some(value(throw.worth)));
        }
        if !rules.compounds {
            return self.chains(value, meter);
        }
        let mut amounts = self.chains(|worth| worth, meter)?;
        amounts.iter_mut().for_each(|(amount, _)| *amount = value(*amount as i32).into());
        table::join_neighbours(&mut amounts);
        Ok(amounts)
    }

    /// The throws that have a `value`, with neighbours of one value joined.
    fn listed(
        &self,
        is_extra: bool,
        meter: &mut Meter<'_>,
        value: impl Fn(&Throw<'_, W>) -> Option<i32>,
    ) -> Metered<Vec<(i64, W)>> {
        let most = different_faces(self.kind);
        let mut entries: Vec<(i64, W)> = Vec::with_capacity(most.min(128));
        for throw in self.throws(is_extra, meter)? {
            let Some(value) = value(&throw).map(i64::from) else { continue };
            if let Some((_, weight)) = entries.last_mut().filter(|last| last.0 == value) {
                weight.add(&throw.weight);
                continue;
            }
            if entries.len() == entries.capacity() {
                meter.charge(Cost::list::<W>(most, self.throw_weight.bits()))?;
                entries.reserve_exact(most - entries.len());
            }
            entries.push((value, throw.weight));
        }
        meter.held += table::bytes(&entries);
        Ok(entries)
    }

    /// The sum of the values in a chain, built from its last extra die back to the original one.
    pub fn chains(
        &self,
        value: impl Fn(i32) -> i32,
        meter: &mut Meter<'_>,
    ) -> Metered<Table<i64, W>> {
        let (mut chain, mut chain_weight, held) = (Vec::new(), W::of(1), meter.held);
        meter.each((0..MOST_EXTRA_DICE + 1).rev(), |meter, extra_dice| {
            let mut throws = |goes_on| {
                self.listed(extra_dice > 0, meter, |throw| {
                    let explodes = throw.explodes && extra_dice < MOST_EXTRA_DICE;
                    (explodes == goes_on).then(|| value(throw.worth))
                })
            };
            let (mut sums, going_on) = (throws(false)?, throws(true)?);
            // A chain that stops here weighs as much as all the throws that it does not make.
            meter.charge(Cost::products::<W>(
                sums.len(),
                chain_weight.bits(),
                table::bits(&sums),
            ))?;
            sums.iter_mut().for_each(|(_, weight)| weight.multiply(&chain_weight));
            if !going_on.is_empty() {
                let going_on = table::collect(going_on, meter)?;
                sums.extend(sum::add(core::mem::take(&mut chain), going_on, meter)?);
            }
            meter.held = held + table::bytes(&sums);
            chain = table::collect(sums, meter)?;
            chain_weight.multiply(&self.throw_weight);
            Ok(())
        })?;
        Ok(chain)
    }
}
