//! Odds found by throwing every sequence of picks through the engine.

use core::convert::Infallible;
use std::collections::{BTreeMap, HashMap};
use std::prelude::v1::*;

use num_integer::Integer;

use crate::rand_core::TryRng;
use crate::{BigUint, Piece, Roll, Status};

pub(super) type Counts<T> = BTreeMap<T, BigUint>;

/// Gives these words and then zeros. A small word is its own pick.
pub(super) struct Script<'a>(std::slice::Iter<'a, u32>);

impl TryRng for Script<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next().copied().unwrap_or(0))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        unreachable!("dice draw 32 bits at a time")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("dice draw 32 bits at a time")
    }
}

/// The counts, in lowest terms, of what is `seen` in each roll. It is `None` if there are more
/// prefixes than `most_prefixes`.
pub(super) fn enumerate<T: Clone + Ord>(
    most_prefixes: usize,
    throw: &dyn Fn(&mut Script<'_>) -> Roll,
    seen: &dyn Fn(&Roll) -> T,
) -> Option<Counts<T>> {
    let mut enumeration = Enumeration { throw, seen, most_prefixes, known: HashMap::new() };
    enumeration.after(&mut Vec::new()).map(reduced)
}

pub(super) fn reduced<T>(mut counts: Counts<T>) -> Counts<T> {
    let divisor = counts.values().fold(BigUint::ZERO, |divisor, count| divisor.gcd(count));
    counts.values_mut().for_each(|count| *count /= &divisor);
    counts
}

/// How many throws come before this one since its kind was begun, which a group may do again.
fn place_in_its_kind(roll: &Roll, mut throw: usize) -> usize {
    for piece in roll.pieces() {
        match piece {
            Piece::Dice { throws, .. } if throws.len() > throw => break,
            Piece::Dice { throws, .. } => throw -= throws.len(),
            _ => {}
        }
    }
    throw
}

/// Prefixes are merged when their records have the same standing faces and as many rerolls under
/// way, which keeps the caps of ten within reach.
struct Enumeration<'a, T> {
    throw: &'a dyn Fn(&mut Script<'_>) -> Roll,
    seen: &'a dyn Fn(&Roll) -> T,
    most_prefixes: usize,
    known: HashMap<(Vec<i32>, usize), Counts<T>>,
}

impl<T: Clone + Ord> Enumeration<'_, T> {
    fn after(&mut self, picks: &mut Vec<u32>) -> Option<Counts<T>> {
        let roll = (self.throw)(&mut Script(picks.iter()));
        let is_thrown = |&(index, _): &(usize, _)| roll.held().is_none_or(|held| !held[index]);
        let thrown: Vec<_> = roll.throws().enumerate().filter(is_thrown).map(|(_, t)| t).collect();
        let (before, [next, ..]) = thrown.split_at(picks.len()) else {
            return Some([((self.seen)(&roll), 1u8.into())].into());
        };
        let is_rerolled = |throw: &&crate::Throw<'_>| throw.status() == Status::Rerolled;
        let standing = before.iter().filter(|throw| !is_rerolled(throw)).map(|throw| throw.face());
        let key = (standing.collect(), before.iter().rev().take_while(is_rerolled).count());
        if let Some(counts) = self.known.get(&key) {
            return Some(counts.clone());
        }
        if self.known.len() > self.most_prefixes {
            return None;
        }

        let kind = &roll.dice().kinds()[next.kind()];
        let drawn = if kind.is_unique() { place_in_its_kind(&roll, before.len()) } else { 0 };
        let choices = kind.weights().map_or(kind.sides(), Iterator::sum) - drawn as u32;
        let mut branches = Vec::new();
        for pick in 0..choices {
            picks.push(pick);
            let counts = self.after(picks)?;
            branches.push((counts.values().sum::<BigUint>(), counts));
            picks.pop();
        }
        // The picks are equally likely, so every branch is scaled to the same sum.
        let common = branches.iter().fold(BigUint::from(1u8), |common, (sum, _)| common.lcm(sum));
        let mut all = Counts::new();
        for (sum, counts) in branches {
            for (result, count) in counts {
                *all.entry(result).or_default() += count * &common / &sum;
            }
        }
        self.known.insert(key, all.clone());
        Some(all)
    }
}
