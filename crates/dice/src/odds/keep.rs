//! Keeping some dice. Every method splits the outcomes on the value of the lowest die kept.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::Meter;
use super::die::is_fair;
use super::price::{Arithmetic, Price, cheapest};
use super::series::{self, zeros};
use super::shape::Shape;
use super::table::Table;
use super::weight::Weight;
use crate::Test;
use crate::kind::{Kind, MOST_EXTRA_DICE, Rules};

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// A fair die, dropping at one end: the dice above the split are a few binomial terms.
    Binomials,
    /// Dropping at one end: the dice above the split are a power of one series.
    Powers,
    /// Any keep: a series for each number of dice placed so far, from the best value down.
    Placing,
}

/// A keep, turned so that it drops no more dice at the top than at the bottom.
#[derive(Clone, Copy)]
pub(super) struct Keep {
    count: u32,
    kept: u32,
    top: u32,
    bottom: u32,
    is_turned: bool,
}

impl Keep {
    pub fn of(kind: &Kind) -> Self {
        let Rules { drop_lowest, drop_highest, .. } = kind.rules;
        let (top, bottom) = (drop_lowest.min(drop_highest), drop_lowest.max(drop_highest));
        Self { count: kind.count, kept: kind.kept(), top, bottom, is_turned: top < drop_highest }
    }

    pub fn forecast(
        self,
        kind: &Kind,
        die: &Shape,
        arithmetic: Arithmetic,
        room: f64,
    ) -> (Shape, Method, Price) {
        let ((low, high), rules) = (die.ends(), &kind.rules);
        let (count, kept, top) = (f64::from(self.count), f64::from(self.kept), f64::from(self.top));
        let bits = die.bits * count;
        let sum = Shape::whole(low * i64::from(self.kept), high * i64::from(self.kept), 1, bits);
        let ranks = if rules.success.is_some() { score_ranks(kind) } else { die.len };
        let (places, dropped) = (top + kept, f64::from(self.bottom));
        let step = arithmetic.product(bits, die.bits) + arithmetic.scaling(bits) / 2.0;
        let downward = if arithmetic.is_exact() { 0.0 } else { dropped };
        let tails = 2.0 * arithmetic.power(dropped, bits) + 2.0 * (places + downward) * step + 20.0;
        let shared = Price::steps(ranks * tails)
            + arithmetic.series(2.0 * places, 2.0 * places, bits)
            + sum.series_and_table(arithmetic);
        // Over all the splits, the dice above one span half of the die on average.
        let (width, spans) = ((high - low) as f64, (ranks - 1.0) * (high - low) as f64 / 2.0);

        let placed_bits = die.bits * places;
        // The best value only starts the series and the worst only ends them.
        let middle = (ranks - 2.0).max(0.0);
        let moves = places + middle * places * places / 2.0;
        let mean_span = width * (ranks - 3.0).max(0.1) / (2.0 * (ranks - 1.0).max(1.0));
        let cells = middle * mean_span * kept * (kept - 1.0) * (kept - 2.0).max(0.0) / 6.0;
        let last_cells = ranks * places + spans * kept * (kept - 1.0) / 2.0;
        let states = places + width * kept * (kept - 1.0) / 2.0;
        let steps = moves
            * (2.0 * arithmetic.product(placed_bits / 3.0, die.bits)
                + arithmetic.scaling(placed_bits / 3.0))
            + (moves + cells) * arithmetic.product(placed_bits / 2.0, placed_bits / 4.0)
            + last_cells * arithmetic.product(placed_bits * 0.7, bits - placed_bits * 0.7);
        let placing = Price::steps(steps) + arithmetic.sums(states, states, placed_bits * 0.7);

        let runs = if rules.success.is_some() { (2.0, 2.0) } else { (die.len, die.runs) };
        let runs = (runs.0, (runs.1 + 1.0) / 2.0, die.bits);
        let cells = spans * kept * (kept - 1.0) / 2.0 + ranks * kept;
        let powers = Price::steps(cells * series::steps_per_place(arithmetic, bits, runs))
            + Price::steps(ranks * kept * (30.0 + arithmetic.product(bits, kept.min(bits))))
            + arithmetic.sums(2.0 * (sum.len - width), 2.0 * (sum.len - width), bits);

        let row_bits = kept * (2.0 + f64::from((self.count / self.kept).ilog2()));
        let terms = (ranks + 4.0) * kept * (kept + 1.0) / 2.0;
        let steps = terms * arithmetic.product(bits - die.bits * kept * 0.7, row_bits * 0.7)
            + (kept - 1.0) * sum.len * arithmetic.sum(bits);
        let binomials = Price::steps(steps) + arithmetic.series(ranks * kept, ranks * kept, bits);

        let one_end = self.top == 0;
        let others = [
            one_end.then_some((Method::Powers, shared + powers)),
            (one_end && is_fair(kind) && arithmetic.is_exact())
                .then_some((Method::Binomials, shared + binomials)),
        ];
        let (method, price) = cheapest(room, (Method::Placing, shared + placing), others);
        (sum, method, price)
    }

    /// The sum of the kept values, from a die's values in the order of their rank.
    pub fn sums<W: Weight>(
        self,
        method: Method,
        mut ranked: Vec<(i64, W)>,
        meter: &mut Meter<'_>,
    ) -> Table<i64, W> {
        let (low, high) = ends(&ranked);
        ranked.iter_mut().for_each(|(value, _)| {
            *value = if self.is_turned { high - *value } else { *value - low }
        });
        if self.is_turned {
            ranked.reverse();
        }
        let mut sums = zeros((high - low) as usize * self.kept as usize + 1);
        match method {
            Method::Binomials => self.by_binomials(&mut sums, ranked.len(), meter),
            Method::Powers => self.by_powers(&mut sums, &ranked, meter),
            Method::Placing => self.by_placing(&mut sums, &ranked, (high - low) as usize, meter),
        }
        if self.is_turned {
            sums.reverse();
        }
        series::to_table(sums, low * i64::from(self.kept), 1)
    }

    /// Appends, for 1, 2, … dice still to be placed, the weight of the ways in which those and the
    /// dice dropped at the bottom are none above the split, and only dropped ones below it.
    fn push_tails<W: Weight>(self, tails: &mut Vec<W>, at: &W, below: &W) {
        let (dropped, start) = (self.bottom, tails.len());
        let mut up_to = below.clone();
        up_to.add(at);
        // One more die multiplies a tail by `up_to`, less the ways in which it is one too many below.
        tails.push(below.power(dropped + 1));
        for placed in 1..self.top + self.kept {
            tails.push(tails[tails.len() - 1].scaled(dropped + placed, placed).times(at));
        }
        let tails = &mut tails[start..];
        if W::ARITHMETIC.is_exact() {
            let mut tail = up_to.power(dropped);
            for excess in tails {
                tail = tail.times(&up_to);
                tail.subtract(excess);
                excess.clone_from(&tail);
            }
        } else {
            // Run from the longest tail down, the same rule only adds.
            let mut term = at.power(self.count);
            let (mut tail, odds) = (term.clone(), below.over(at));
            for fallen in 0..dropped {
                term = term.times(&odds).scaled(self.count - fallen, fallen + 1);
                tail.add(&term);
            }
            for excess in tails.iter_mut().rev() {
                core::mem::swap(excess, &mut tail);
                tail.add(excess);
                tail = tail.over(&up_to);
            }
        }
    }

    /// With a faces above the split, j dice there give xʲ·(1 − xᵃ)ʲ / (1 − x)ʲ. The numerators of
    /// all the splits are added first, so each division is made once.
    fn by_binomials<W: Weight>(self, sums: &mut [W], faces: usize, meter: &mut Meter<'_>) {
        let kept = self.kept as usize;
        let mut tails = Vec::with_capacity(faces * kept);
        for split in 0..faces {
            self.push_tails(&mut tails, &W::of(1), &W::of(split as u64));
            meter.report(split, faces * kept);
        }
        let choices: Vec<W> = binomials(self.count).take(kept).collect();
        for above in (0..kept).rev() {
            for (power, binomial) in binomials::<W>(above as u32).enumerate() {
                let factor = binomial.times(&choices[above]);
                let factor = if power % 2 == 1 { factor.negated() } else { factor };
                for (split, tails) in tails.chunks_exact(kept).enumerate() {
                    if let Some(sum) =
                        sums.get_mut(kept * split + above + power * (faces - 1 - split))
                    {
                        sum.add_product(&tails[kept - 1 - above], &factor);
                    }
                }
            }
            if above > 0 {
                series::accumulate(sums, 1);
            }
            meter.report(kept - above, kept);
        }
    }

    /// Horner's rule in the series of one die above the split.
    fn by_powers<W: Weight>(self, sums: &mut [W], ranked: &[(i64, W)], meter: &mut Meter<'_>) {
        let kept = self.kept as usize;
        let choices: Vec<W> = binomials(self.count).take(kept).collect();
        let (mut tails, mut below) = (Vec::with_capacity(kept), W::of(0));
        let (mut part, mut spare) =
            (Vec::with_capacity(sums.len()), Vec::with_capacity(sums.len()));
        for (split, (value, at)) in ranked.iter().enumerate() {
            tails.clear();
            self.push_tails(&mut tails, at, &below);
            below.add(at);
            let rest = if kept > 1 { &ranked[split..] } else { &ranked[split..=split] };
            let (low, high) = ends(rest);
            let runs = series::runs(&rest[1..], low, 1);
            part.clear();
            part.push(W::of(0));
            for (equal, tail) in tails.iter().enumerate() {
                if equal > 0 {
                    series::multiply(&mut part, &mut spare, &runs, (high - low) as usize);
                }
                part[equal * (value - low) as usize].add_product(tail, &choices[kept - 1 - equal]);
                meter.report(split * kept + equal, ranked.len() * kept);
            }
            let first = (kept - 1) * low as usize + *value as usize;
            sums[first..].iter_mut().zip(&part).for_each(|(sum, weight)| sum.add(weight));
        }
    }

    /// Places count down from the greatest value, so that the series start short.
    fn by_placing<W: Weight>(
        self,
        sums: &mut [W],
        ranked: &[(i64, W)],
        greatest: usize,
        meter: &mut Meter<'_>,
    ) {
        let places = (self.top + self.kept) as usize;
        let kept_of = |placed: usize| placed.saturating_sub(self.top as usize);
        let mut belows = vec![W::of(0)];
        for (rank, (_, weight)) in ranked.iter().enumerate() {
            belows.push(weight.clone());
            let (before, newest) = belows.split_at_mut(rank + 1);
            newest[0].add(&before[rank]);
        }
        let mut states: Vec<Vec<W>> = vec![Vec::new(); places];
        states[0].push(W::of(1));
        let mut tails = Vec::with_capacity(places);
        for (done, (split, (value, at))) in ranked.iter().enumerate().rev().enumerate() {
            let depth = greatest - *value as usize;
            tails.clear();
            self.push_tails(&mut tails, at, &belows[split]);
            for (placed, tail) in (0..places).rev().zip(&tails) {
                let (state, later) = states[placed..].split_first_mut().expect("within the places");
                let shift = |then: usize| (kept_of(then) - kept_of(placed)) * depth;
                series::add_multiple(&mut sums[shift(places)..], state, tail);
                if state.is_empty() || split == 0 {
                    continue;
                }
                let mut ways = W::of(1);
                for (equal, next) in (1..).zip(later) {
                    ways = ways.scaled(self.count - placed as u32 - equal + 1, equal).times(at);
                    let (then, shift) = (placed + equal as usize, shift(placed + equal as usize));
                    if next.len() < shift + state.len() {
                        next.reserve_exact(kept_of(then) * greatest + 1 - next.len());
                        next.resize(shift + state.len(), W::of(0));
                    }
                    series::add_multiple(&mut next[shift..], state, &ways);
                }
                meter.report((done + 1) * places - placed, ranked.len() * places);
            }
        }
        sums.reverse();
    }
}

/// How many stretches the success and failure tests cut a die's amounts into, at most.
fn score_ranks(kind: &Kind) -> f64 {
    let throws = if kind.rules.explosion.is_some() { MOST_EXTRA_DICE + 1 } else { 1 };
    let greatest = (kind.sides * throws) as i32;
    let tests = [kind.rules.success, kind.rules.failure].into_iter().flatten();
    let cuts = |test: Test| {
        test.runs_within(1, greatest).chain(test.opposite().runs_within(1, greatest)).count() - 1
    };
    1.0 + tests.map(cuts).sum::<usize>() as f64
}

fn ends<W>(entries: &[(i64, W)]) -> (i64, i64) {
    entries
        .iter()
        .fold((i64::MAX, i64::MIN), |(low, high), &(value, _)| (low.min(value), high.max(value)))
}

/// The ways to choose 0, 1, … `count` things out of `count`.
fn binomials<W: Weight>(count: u32) -> impl Iterator<Item = W> {
    (0..=count).scan(W::of(1), move |ways, chosen| {
        let next = ways.scaled(count - chosen, chosen + 1);
        Some(core::mem::replace(ways, next))
    })
}
