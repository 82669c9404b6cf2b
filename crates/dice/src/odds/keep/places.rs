//! A keep as a walk through the ranks, from the highest down.
//!
//! Sorted from the highest down, the dice fill so many places: first those dropped at the top, and
//! then those kept. For each number of places that the ranks so far can have filled, a series holds
//! what the kept dice among them add up to.

use alloc::vec::Vec;

use super::Keep;
use crate::odds::meter::{Meter, Metered};
use crate::odds::outline::Outline;
use crate::odds::price::{Arithmetic, Price};
use crate::odds::series::{self, binomials};
use crate::odds::weight::Weight;

/// Steps to start adding one series to another.
const START_STEPS: f64 = 4.0;

impl Keep {
    pub(super) fn price_of_places(
        self,
        (die, ranks): (&Outline, f64),
        sum: &Outline,
        arithmetic: Arithmetic,
    ) -> Price {
        let [top, kept, places] = [self.top, self.kept, self.places()].map(f64::from);
        // The last rank adds nothing to the series, so with only two each is a single weight.
        let width = if ranks > 2.0 { (die.ends.1 - die.ends.0) as f64 } else { 0.0 };
        let placed_bits = die.bits * places;
        let slots = places + width * kept * (kept - 1.0) / 2.0;
        let moves = places * (places - 1.0) / 2.0;
        // The weights that those moves carry. On average, half of a series is in use.
        let (repeats, start_steps) = match arithmetic.is_exact() {
            true => (top / 4.0 + kept / 6.0, START_STEPS),
            false => (kept / 12.0, arithmetic.quotient(placed_bits, die.bits)),
        };
        let moved = moves + width * (kept - 1.0) * (kept - 2.0) * repeats;
        let moving = moves * start_steps
            + moved * series::steps_per_multiple(arithmetic, placed_bits / 2.0, die);
        let finishing = self.steps_for_tails(arithmetic, sum.bits)
            + places * (START_STEPS + 2.0 * arithmetic.quotient(sum.bits, die.bits))
            + (places + slots) / 2.0 * arithmetic.product(sum.bits / 2.0, placed_bits / 2.0);
        Price::steps((ranks - 2.0).max(0.0) * moving + ranks * finishing)
            + arithmetic.sums(slots, 0.75 * placed_bits)
            + arithmetic.sums(2.0 * places + ranks, sum.bits)
            + sum.series_and_table(arithmetic)
    }

    /// The series of the sum, for a die whose `ranked` values run from 0 to `width`.
    pub(super) fn by_places<W: Weight>(
        self,
        (ranked, width): (Vec<(i64, W)>, usize),
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<W>> {
        let (places, kept) = (self.places() as usize, self.kept as usize);
        let kept_in = |filled: usize| filled.saturating_sub(self.top as usize);
        // The series count down from the greatest value in them, so that they start short and grow.
        let values = || ranked[1..].iter().map(|&(value, _)| value as usize);
        let greatest = values().max().unwrap_or(0);
        let spread = greatest - values().min().unwrap_or(0);
        // They stand in one list, each with room for every sum of its kept dice.
        let start =
            |filled| filled + spread * kept_in(filled) * kept_in(filled).saturating_sub(1) / 2;
        let mut filled_by = series::zeros::<W>(start(places));
        filled_by[0] = W::of(1);

        let mut belows = series::zeros::<W>(ranked.len());
        belows[1..].iter_mut().zip(&ranked).for_each(|(below, (_, at))| below.clone_from(at));
        series::accumulate(&mut belows, 1);
        let choices: Vec<W> = binomials(self.count).take(places).collect();
        let (mut sums, mut tails) = (series::zeros(width * kept + 1), Vec::with_capacity(places));
        // How far below the greatest the values so far have reached.
        let mut furthest = 0;
        for (done, ((value, at), below)) in ranked.iter().zip(&belows).rev().enumerate() {
            meter.report(done, ranked.len())?;
            let value = *value as usize;
            // This rank fills all the places that are left, which settles the sum.
            self.find_tails(&mut tails, at, below);
            let reached = if done == 0 { 1 } else { places };
            for (filled, tail) in tails.iter().rev().enumerate().take(reached) {
                let series = &filled_by[start(filled)..][..kept_in(filled) * furthest + 1];
                let most = kept_in(filled) * greatest + (kept - kept_in(filled)) * value;
                let sums = &mut sums[width * kept - most..];
                series::add_multiple(sums, series, &tail.times(&choices[filled]));
            }
            if done + 1 == ranked.len() {
                break;
            }
            furthest = furthest.max(greatest - value);
            // Or it fills fewer, which moves weight from one series to a later one.
            let mut fill = |from: usize, to: usize, ways: &W| {
                let (fewer, more) = filled_by.split_at_mut(start(to));
                let fewer = &fewer[start(from)..][..kept_in(from) * furthest + 1];
                let shift = (kept_in(to) - kept_in(from)) * (greatest - value);
                series::add_multiple(&mut more[shift..], fewer, ways);
            };
            for round in 1..places {
                if W::ARITHMETIC.is_exact() {
                    // Going one place at a time, as in Pascal's triangle, counts the ways to choose
                    // the rank's dice without multiplying by long integers.
                    let last = if done == 0 { round } else { places - 1 };
                    (round..last + 1).rev().for_each(|to| fill(to - 1, to, at));
                } else if places - 1 - round < reached {
                    // In floating point every factor costs the same, so each series goes straight
                    // to every later one. That moves far fewer weights.
                    let (from, mut ways) = (places - 1 - round, W::of(1));
                    for to in from + 1..places {
                        ways = ways.scaled(to as u32, (to - from) as u32).times(at);
                        fill(from, to, &ways);
                    }
                }
                meter.report(done * places + round, ranked.len() * places)?;
            }
        }
        sums.reverse();
        Ok(sums)
    }
}
