//! One kind as a pool. It has one source, unless its extra dice are dice of their own.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::smallvec;

use super::{Face, Pool, Start};
use crate::odds::cost::Cost;
use crate::odds::die::{self, Die};
use crate::odds::meter::{Meter, Metered};
use crate::odds::series::{self, Run, binomials};
use crate::odds::table;
use crate::odds::weight::Weight;
use crate::tree::{Kind, MOST_EXTRA_DICE, Shown};

impl<'a, W: Weight> Pool<'a, W> {
    /// The dice of a kind whose count has this distribution.
    pub fn of_kind(kind: &'a Kind, counts: &[(i64, W)], meter: &mut Meter<'_>) -> Metered<Self> {
        let (die, splits_chains) = (Die::<W>::of(kind), kind.rules.judges_each_throw());
        let bits = die::bits::<W>(kind) + table::weight(counts).bits();
        let dice = kind.count * if splits_chains { die::most_throws(kind) } else { 1 };
        let sources = if splits_chains { source_of(kind, true, true) + 1 } else { 1 };
        let mut pool = Self {
            faces: Self::faces(kind, &die, meter)?,
            die_bits: smallvec![bits / f64::from(dice.max(1)); sources],
            is_unique: kind.rules.unique,
            starts: Vec::new(),
            bits,
        };
        // A count below the greatest weighs as much as all the throws that it does not make.
        let (most, throw) = (counts[counts.len() - 1].0 as u32, &die.throw_weight);
        for (count, weight) in counts {
            let (count, mut weight) = (*count as u32, weight.clone());
            meter.hold(Cost::products::<W>(most as usize, bits, 0.0) + Self::room(1, bits))?;
            if kind.rules.unique && counts.len() > 1 {
                // The walk counts sets of faces. With their orders, every count has the same weight.
                let factors =
                    (0..most).map(|die| if die < count { die + 1 } else { kind.sides - die });
                factors.for_each(|factor| weight.multiply(&W::of(factor.into())));
            } else {
                weight = weight.times(&throw.power((most - count) * die::most_throws(kind)));
            }
            if splits_chains {
                pool.start_chains((kind, count), (&weight, throw), meter)?;
            } else {
                let rules = kind.with_count(count).rules;
                let drops = (rules.drop_lowest, rules.drop_highest);
                pool.starts.push(Start { left: smallvec![count], drops, weight });
            }
        }
        Ok(pool)
    }

    fn faces(
        kind: &'a Kind,
        die: &Die<'a, W>,
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<(Face<'a>, W)>> {
        let (rules, bits) = (&kind.rules, die::bits::<W>(kind) / f64::from(kind.count.max(1)));
        let face = |worth: i32, text, source: usize, faces| {
            let value = rules.value_of_die(worth).into();
            Face {
                shown: Shown { worth: worth.into(), text },
                value,
                pool: 0,
                source: source as u16,
                faces,
            }
        };
        if rules.compounds {
            let amounts = die.chains(|worth| worth, meter)?;
            meter.hold(Self::room(amounts.len(), bits))?;
            return Ok(amounts.into_iter().map(|(n, w)| (face(n as i32, "", 0, 1), w)).collect());
        }
        let positions: &[bool] = if rules.penetrates { &[false, true] } else { &[false] };
        let len = die::different_faces(kind) * positions.len();
        meter.hold(Self::room(len, bits))?;
        let mut faces = Vec::with_capacity(len);
        for &is_extra in positions {
            faces.extend(die.throws(is_extra, meter)?.map(|throw| {
                let (text, copies) =
                    throw.side.map_or(("", 1), |side| (side.text(), side.copies()));
                let source = source_of(kind, is_extra, throw.explodes);
                (face(throw.worth, text, source, copies), throw.weight)
            }));
        }
        Ok(faces)
    }

    /// Adds each way in which so many chains can be made up of dice that explode and dice that do
    /// not. Once those numbers are given, the dice of each source are alike and independent.
    fn start_chains(
        &mut self,
        (kind, count): (&Kind, u32),
        (weight, throw): (&W, &W),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (most_dice, bits) = (count * (MOST_EXTRA_DICE + 1), die::bits::<W>(kind));
        // A chain is short if it stops before the cap. Under penetration the first die is a source
        // apart, so only chains whose first die explodes are counted as short, and the rest as single.
        let first_explodes = u32::from(kind.rules.penetrates);
        let splits = if kind.rules.penetrates { count + 1 } else { 1 };
        let starts = f64::from(splits) * f64::from(count + 1) * f64::from(most_dice + 1) / 2.0;
        let products = Cost::products::<W>(2, bits, count.into()) * starts;
        meter.charge(products + Cost::list::<W>(3 * most_dice as usize, bits))?;
        let mut unthrown = vec![weight.clone()];
        (0..most_dice as usize).for_each(|dice| unthrown.push(unthrown[dice].times(throw)));

        // The ways for the short chains to share out so many further explosions.
        let (mut sharings, mut spare) = (vec![W::of(1)], Vec::new());
        let len = (MOST_EXTRA_DICE + 1 - first_explodes) as usize;
        for (short, choices) in (0..).zip(binomials::<W>(count)) {
            for (single, more_choices) in (0..splits).zip(binomials::<W>(count - short)) {
                let (capped, choices) = (count - short - single, choices.times(&more_choices));
                meter.hold(Self::room(sharings.len(), bits / 2.0))?;
                for (further, sharing) in (0..).zip(&sharings) {
                    let mut left: smallvec::SmallVec<_> = smallvec![0; self.die_bits.len()];
                    left[source_of(kind, false, false)] += single;
                    left[source_of(kind, false, true)] += short * first_explodes + capped;
                    left[source_of(kind, true, false)] += short;
                    left[source_of(kind, true, true)] += further + capped * MOST_EXTRA_DICE;
                    let weight = &unthrown[(most_dice - left.iter().sum::<u32>()) as usize];
                    let weight = weight.times(&choices.times(sharing));
                    self.starts.push(Start { left, drops: (0, 0), weight });
                }
            }
            let one_more = [Run { start: 0, len, weight: W::of(1) }];
            series::multiply(&mut sharings, &mut spare, &one_more, meter)?;
        }
        Ok(())
    }
}

/// The source of a die in a chain. An extra die differs from an original one only under penetration.
fn source_of(kind: &Kind, is_extra: bool, explodes: bool) -> usize {
    2 * usize::from(is_extra && kind.rules.penetrates) + usize::from(explodes)
}
