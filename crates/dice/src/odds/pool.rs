//! A pool's total and the answers to questions about it, by a walk through its faces.
//!
//! The walk goes from one end of the die to the other, and at each face decides how many of the
//! dice left show it. A state holds only what the questions need to know of the faces so far, so
//! the many ways to one state are merged.

mod states;
mod tracker;
mod walk;
mod ways;

use alloc::vec;
use alloc::vec::Vec;

use self::states::{SORTS, States};
use self::walk::Walk;
use super::cost::Cost;
use super::die::{self, Die};
use super::meter::{Meter, Metered};
use super::rows::Rows;
use super::series::{self, Run, binomials};
use super::table;
use super::value::Reading;
use super::weight::Weight;
use crate::tree::{Kind, MOST_EXTRA_DICE};

/// Neighbouring faces that the questions cannot tell apart.
#[derive(Clone, Copy)]
struct Face {
    /// What a question sees: the face of a custom die, and the worth of any other.
    die: i32,
    worth: i32,
    /// What it adds to the total, if that is wanted.
    value: i32,
    /// Which sort of dice can show it. Only the dice of `!` and `!p` come in several.
    sort: usize,
    /// How many faces it stands for.
    faces: u32,
}

/// How many of the lowest dice, and of the highest, are dropped.
fn drops(kind: &Kind) -> (u32, u32) {
    (kind.rules.drop_lowest, kind.rules.drop_highest)
}

/// The outcomes of a kind whose count has this distribution, with a column for each reading.
pub(super) fn outcomes<W: Weight>(
    kind: &Kind,
    counts: &[(i64, W)],
    readings: &[Reading<'_>],
    meter: &mut Meter<'_>,
) -> Metered<Rows<W>> {
    let (die, wants_total) = (Die::<W>::of(kind), readings.contains(&None));
    let questions = Vec::from_iter(readings.iter().flatten().copied());
    let mut faces = faces(kind, &die, wants_total, meter)?;
    meter.hold(Cost::memory(40.0 * (faces.len() * questions.len()) as f64))?;
    faces.dedup_by(|(next, next_weight), (face, weight): &mut (Face, W)| {
        let is_alike = (face.sort, face.value) == (next.sort, next.value)
            && questions.iter().all(|question| tracker::confuses(question, kind, face, next));
        if is_alike {
            weight.add(next_weight);
            face.faces += next.faces;
        }
        is_alike
    });
    let (faces, weights) = faces.into_iter().unzip();
    let states = States::new(kind, faces, &questions, wants_total);
    let bits = die::bits::<W>(kind) + table::weight(counts).bits();
    let mut walk = Walk::new(states, bits);

    // A count below the greatest weighs as much as all the throws that it does not make.
    let (most, throw) = (counts[counts.len() - 1].0 as u32, &die.throw_weight);
    for (count, weight) in counts {
        let count = *count as u32;
        let unthrown = (most - count) * die::most_throws(kind);
        meter.charge(Cost::products::<W>(most as usize, bits, 0.0))?;
        let mut weight = weight.clone();
        if kind.rules.unique && counts.len() > 1 {
            // The walk counts sets of faces. With their orders, every count has the same weight.
            let factors = (0..most).map(|die| if die < count { die + 1 } else { kind.sides - die });
            factors.for_each(|factor| weight.multiply(&W::of(factor.into())));
        } else {
            weight = weight.times(&throw.power(unthrown));
        }
        if kind.rules.judges_each_throw() {
            start_chains(&mut walk, (kind, count), (&weight, throw), meter)?;
        } else {
            walk.start([count, 0, 0, 0], drops(&kind.with_count(count)), &weight, meter)?;
        }
    }
    walk.run(weights, readings.iter().position(Option::is_none), meter)
}

/// The sort of a die in a chain. An extra die differs from an original one only under penetration.
fn sort_of(kind: &Kind, is_extra: bool, explodes: bool) -> usize {
    2 * usize::from(is_extra && kind.rules.penetrates) + usize::from(explodes)
}

/// The faces in ascending order of worth, with their weights.
fn faces<W: Weight>(
    kind: &Kind,
    die: &Die<'_, W>,
    wants_total: bool,
    meter: &mut Meter<'_>,
) -> Metered<Vec<(Face, W)>> {
    let rules = &kind.rules;
    let face = |die: i32, worth: i32, sort| {
        let value = if rules.success.is_some() { rules.score(worth) } else { worth };
        Face { die, worth, value: if wants_total { value } else { 0 }, sort, faces: 1 }
    };
    let each = Cost::list::<W>(2, die::bits::<W>(kind) / f64::from(kind.count.max(1)));
    let each = each + Cost::memory(48.0);
    if rules.compounds {
        let amounts = die.chains(|worth| worth, meter)?;
        meter.hold(each * amounts.len() as f64)?;
        return Ok(amounts.into_iter().map(|(n, w)| (face(n as i32, n as i32, 0), w)).collect());
    }
    let positions: &[bool] = if rules.penetrates { &[false, true] } else { &[false] };
    meter.hold(each * f64::from(kind.sides) * positions.len() as f64)?;
    let mut faces = Vec::with_capacity(kind.sides as usize * positions.len());
    for &is_extra in positions {
        faces.extend(die.throws(is_extra, meter)?.map(|throw| {
            let die = if kind.custom_sides().is_some() { throw.face } else { throw.worth };
            (face(die, throw.worth, sort_of(kind, is_extra, throw.explodes)), throw.weight)
        }));
    }
    if !faces.is_sorted_by_key(|(face, _)| face.worth) {
        faces.sort_by_key(|(face, _)| face.worth);
    }
    Ok(faces)
}

/// Starts the walk for each way in which so many chains can be made up of dice that explode and
/// dice that do not. Once those numbers are given, the dice of each sort are alike and independent.
fn start_chains<W: Weight>(
    walk: &mut Walk<'_, W>,
    (kind, count): (&Kind, u32),
    (weight, throw): (&W, &W),
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let (most_dice, bits) = (count * (MOST_EXTRA_DICE + 1), die::bits::<W>(kind));
    // A chain is short if it stops before the cap. Under penetration the first die is a sort apart,
    // so only chains whose first die explodes are counted as short, and the rest as single dice.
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
            for (further, sharing) in (0..).zip(&sharings) {
                let mut left = [0; SORTS];
                left[sort_of(kind, false, false)] += single;
                left[sort_of(kind, false, true)] += short * first_explodes + capped;
                left[sort_of(kind, true, false)] += short;
                left[sort_of(kind, true, true)] += further + capped * MOST_EXTRA_DICE;
                let weight = &unthrown[(most_dice - left.iter().sum::<u32>()) as usize];
                walk.start(left, (0, 0), &weight.times(&choices.times(sharing)), meter)?;
            }
        }
        let one_more = [Run { start: 0, len, weight: W::of(1) }];
        series::multiply(&mut sharings, &mut spare, &one_more, meter)?;
    }
    Ok(())
}
