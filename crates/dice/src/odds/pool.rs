//! The totals of pools and the answers to questions about them, by a walk through their faces.
//!
//! A pool is one or more sources of dice. The dice of one source are alike, and are drawn with or
//! without replacement. The walk goes from one end of the faces to the other, and at each decides how
//! many of its source's dice show it. A state holds only what the questions need to know of the
//! faces so far, so the many ways to one state are merged.

mod kind;
mod states;
mod totals;
mod tracker;
mod walk;
mod ways;

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use self::states::States;
use self::walk::Walk;
use super::cost::Cost;
use super::group::Members;
use super::meter::{Meter, Metered};
use super::reading::Reading;
use super::rows::Rows;
use super::table;
use super::term::Term;
use super::weight::Weight;
use crate::tree::Shown;

/// Neighbouring faces of one source that the questions cannot tell apart.
#[derive(Clone, Copy)]
struct Face<'a> {
    shown: Shown<'a>,
    /// What it adds to its pool's total.
    value: i64,
    pool: u16,
    source: u16,
    /// How many faces it stands for.
    faces: u32,
}

/// One way for a pool to be made up.
struct Start<W> {
    /// The dice of each source.
    left: SmallVec<[u32; 4]>,
    /// How many of the lowest dice, and of the highest, are dropped.
    drops: (u32, u32),
    weight: W,
}

pub(super) struct Pool<'a, W> {
    /// In ascending order of worth, with their weights.
    faces: Vec<(Face<'a>, W)>,
    /// For each source, the logarithm of the sum of the weights of one die.
    die_bits: SmallVec<[f64; 4]>,
    is_unique: bool,
    /// The ways to make the pool up, which are several if its count is rolled or its dice explode.
    /// The last of them has about the most dice.
    starts: Vec<Start<W>>,
    /// The logarithm of the sum of all the weights.
    bits: f64,
}

impl<W: Weight> Pool<'_, W> {
    /// The cost of room for so many faces.
    fn room(faces: usize, bits: f64) -> Cost {
        Cost::list::<W>(2 * faces, bits) + Cost::memory(64.0 * faces as f64)
    }

    /// Each distribution among the members is a source.
    pub fn of_members(members: Members<'_, W>, meter: &mut Meter<'_>) -> Metered<Self> {
        let (rules, len) = (members.rules, members.dice.iter().map(|like| like.die.len()).sum());
        let die_bits =
            SmallVec::from_iter(members.dice.iter().map(|like| table::weight(&like.die).bits()));
        let left = SmallVec::from_iter(members.dice.iter().map(|like| like.count));
        let bits = die_bits.iter().zip(&left).map(|(bits, &dice)| bits * f64::from(dice)).sum();
        meter.hold(Self::room(len, 0.0))?;
        let mut faces = Vec::with_capacity(len);
        for (source, like) in (0..).zip(members.dice) {
            faces.extend(like.die.into_iter().map(|(total, weight)| {
                let value = rules.value_of_member(total);
                (Face { shown: total.into(), value, pool: 0, source, faces: 1 }, weight)
            }));
        }
        let start =
            Start { left, drops: (rules.drop_lowest, rules.drop_highest), weight: W::of(1) };
        Ok(Self { faces, die_bits, is_unique: false, starts: vec![start], bits })
    }
}

/// The distribution of the only thing that is read of some pools.
pub(super) fn answer<W: Weight>(
    pools: Vec<Pool<'_, W>>,
    reading: Reading,
    meter: &mut Meter<'_>,
) -> Metered<Term<W>> {
    Ok(outcomes(pools, &[reading], meter)?.into_table(meter)?.into())
}

/// The outcomes of independent pools, with a column for each reading.
pub(super) fn outcomes<W: Weight>(
    mut pools: Vec<Pool<'_, W>>,
    readings: &[Reading],
    meter: &mut Meter<'_>,
) -> Metered<Rows<W>> {
    meter.charge(Cost::steps(1000.0))?;
    let (faces, weights) = all_faces(&mut pools, readings, meter)?.into_iter().unzip();
    let mut walk = Walk::new(States::new(&pools, faces, readings), &pools);
    start(&mut walk, &pools, &mut Vec::new(), meter)?;
    walk.run(weights, meter)
}

/// Takes the faces of all the pools into one ascending list, and numbers their sources across them.
fn all_faces<'a, W: Weight>(
    pools: &mut [Pool<'a, W>],
    readings: &[Reading],
    meter: &mut Meter<'_>,
) -> Metered<Vec<(Face<'a>, W)>> {
    let (mut faces, mut sources) = (Vec::new(), 0);
    for (index, pool) in (0..).zip(pools) {
        for (face, _) in &mut pool.faces {
            (face.pool, face.source) = (index, sources + face.source);
        }
        sources += pool.die_bits.len() as u16;
        match index {
            0 => faces = core::mem::take(&mut pool.faces),
            _ => faces.append(&mut pool.faces),
        }
    }
    meter.hold(Cost::memory(40.0 * (faces.len() * readings.len()) as f64))?;
    if !faces.is_sorted_by_key(|(face, _)| face.shown.worth) {
        meter.charge(Pool::<W>::room(faces.len(), 0.0))?;
        faces.sort_by_key(|(face, _)| face.shown.worth);
    }
    faces.dedup_by(|(next, next_weight), (face, weight)| {
        let is_alike = face.source == next.source
            && readings.iter().all(|reading| tracker::confuses(reading, face, next));
        if is_alike {
            weight.add(next_weight);
            face.faces += next.faces;
        }
        is_alike
    });
    Ok(faces)
}

/// Starts the walk for each way to make up the `later` pools, after the ways `chosen` for the others.
fn start<'p, W: Weight>(
    walk: &mut Walk<'_, W>,
    later: &'p [Pool<'_, W>],
    chosen: &mut Vec<&'p Start<W>>,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let Some((pool, later)) = later.split_first() else { return walk.start(chosen, meter) };
    pool.starts.iter().try_for_each(|way| {
        chosen.push(way);
        start(walk, later, chosen, meter)?;
        chosen.pop();
        Ok(())
    })
}
