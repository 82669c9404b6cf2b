//! One original die, after its rerolls, explosions, clamps and tests.

use alloc::vec::Vec;

use num_integer::Integer;
use smallvec::SmallVec;

use super::price::{Arithmetic, Price};
use super::series::{self, Run, Runs};
use super::shape::{Shape, log2_binomial};
use super::table;
use super::weight::Weight;
use crate::kind::{Die, Kind, MOST_EXTRA_DICE, meets};

/// The logarithm of the sum of a kind's weights.
pub(super) fn kind_bits(kind: &Kind) -> f64 {
    if kind.rules.unique {
        return log2_binomial(kind.sides.into(), kind.count.into());
    }
    let throws = if kind.rules.explosion.is_some() { MOST_EXTRA_DICE + 1 } else { 1 };
    f64::from(kind.count * throws) * Picks::of(kind).bits()
}

/// Whether each die is worth its face, and every face is as likely as the next.
pub(super) fn is_fair(kind: &Kind) -> bool {
    let rules = &kind.rules;
    matches!(kind.die, Die::Numbered | Die::Fate)
        && (rules.reroll, rules.explosion, rules.success) == (None, None, None)
        && !rules.clamps()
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
        let all = picks_between(kind, kind.lowest_face(), kind.highest_face());
        let Some(test) = kind.rules.reroll else {
            return Self { all, rerolls: 0, reroll_chance: (0, 1) };
        };
        let runs = test.runs_within(kind.lowest_face(), kind.highest_face());
        let matching: u32 = runs.map(|(first, last)| picks_between(kind, first, last)).sum();
        let divisor = matching.gcd(&all);
        let reroll_chance = (matching / divisor, all / divisor);
        Self { all, rerolls: kind.rules.most_rerolls(), reroll_chance }
    }

    fn bits(self) -> f64 {
        let bits = |count: u32| if count == 1 { 0.0 } else { libm::log2(count.into()) };
        bits(self.all) + f64::from(self.rerolls) * bits(self.reroll_chance.1)
    }

    /// What a pick weighs once the rerolls are over: `[if it stands, if it matches the test]`.
    /// With q the chance of a reroll, these are as 1 + q + … + qⁿ to qⁿ.
    fn weights<W: Weight>(self) -> [W; 2] {
        let (matching, all) = self.reroll_chance;
        (0..self.rerolls).fold([W::of(1), W::of(1)], |[stands, matches], _| {
            let matches = matches.times(&W::of(matching.into()));
            let mut stands = stands.times(&W::of(all.into()));
            stands.add(&matches);
            [stands, matches]
        })
    }

    fn sum<W: Weight>(self) -> W {
        W::of(self.reroll_chance.1.into()).power(self.rerolls).times(&W::of(self.all.into()))
    }
}

fn picks_between(kind: &Kind, first: i32, last: i32) -> u32 {
    match kind.die {
        Die::Loaded(_) => (first..=last).map(|face| kind.weight(face)).sum(),
        _ => (last - first + 1) as u32,
    }
}

/// Neighbouring faces that every rule treats alike. They give `len` values that rise by one.
#[derive(Clone, Copy)]
struct Stretch {
    face: i32,
    len: u32,
    /// The picks that give each value.
    picks: u32,
}

/// A kind's die as a few stretches, however many sides it has.
pub(super) struct Faces<'a> {
    kind: &'a Kind,
    picks: Picks,
    stretches: SmallVec<[Stretch; 8]>,
    /// Whether a throw's value is its score, rather than its worth.
    scores_throws: bool,
}

impl<'a> Faces<'a> {
    pub fn of(kind: &'a Kind) -> Self {
        let rules = &kind.rules;
        let scores_throws = rules.success.is_some() && !rules.compounds;
        let (lowest, highest) = (kind.lowest_face(), kind.highest_face());
        let mut starts = SmallVec::<[i32; 16]>::from_slice(&[lowest, highest + 1]);
        if matches!(kind.die, Die::Loaded(_) | Die::Custom(_)) {
            starts.extend(lowest..=highest);
        }
        for test in [rules.reroll, rules.explosion].into_iter().flatten() {
            starts.extend(test.runs_within(lowest, highest).flat_map(|(a, b)| [a, b + 1]));
        }
        for test in [rules.success, rules.failure].into_iter().flatten().filter(|_| scores_throws) {
            // Under penetration a test meets an extra die one face higher.
            let runs = test.runs_within(lowest - 1, highest);
            starts.extend(runs.flat_map(|(a, b)| [a, a + 1, b + 1, b + 2]));
        }
        if rules.clamps() {
            starts.extend([rules.floor, rules.ceiling]);
        }
        starts.retain(|face| (lowest..=highest + 1).contains(face));
        starts.sort_unstable();
        starts.dedup();

        let stretches = starts.windows(2).filter_map(|ends| {
            let (face, faces, picks) = (ends[0], (ends[1] - ends[0]) as u32, kind.weight(ends[0]));
            let is_flat = scores_throws || face < rules.floor || face >= rules.ceiling;
            let (len, picks) = if is_flat { (1, picks * faces) } else { (faces, picks) };
            (picks > 0).then_some(Stretch { face, len, picks })
        });
        Self { kind, picks: Picks::of(kind), stretches: stretches.collect(), scores_throws }
    }

    fn first_value(&self, stretch: &Stretch, is_extra: bool) -> i64 {
        let rules = &self.kind.rules;
        let worth = match self.kind.side(stretch.face) {
            Some(side) => side.worth(),
            None => rules.worth(stretch.face, is_extra),
        };
        if self.scores_throws { rules.score(worth) } else { worth }.into()
    }

    fn last_value(&self, stretch: &Stretch, is_extra: bool) -> i64 {
        self.first_value(stretch, is_extra) + i64::from(stretch.len) - 1
    }

    fn weight<W: Weight>(&self, stretch: &Stretch, per_pick: &[W; 2]) -> W {
        let is_rerolled = meets(self.kind.rules.reroll, stretch.face);
        per_pick[usize::from(is_rerolled)].times(&W::of(stretch.picks.into()))
    }

    fn exploding(&self) -> impl Iterator<Item = &Stretch> {
        self.stretches.iter().filter(|stretch| meets(self.kind.rules.explosion, stretch.face))
    }

    /// The least and the greatest value of one throw.
    fn ends(&self, is_extra: bool) -> (i64, i64) {
        self.stretches.iter().fold((i64::MAX, i64::MIN), |(low, high), stretch| {
            (
                low.min(self.first_value(stretch, is_extra)),
                high.max(self.last_value(stretch, is_extra)),
            )
        })
    }

    /// The shape of the die's values, and the price of [`ranked`](Self::ranked).
    pub fn forecast(&self, arithmetic: Arithmetic) -> (Shape, Price) {
        let ((low, high), throw_bits) = (self.ends(false), self.picks.bits());
        let stretches = self.stretches.len() as f64;
        let values = self.stretches.iter().map(|stretch| f64::from(stretch.len)).sum();
        if self.kind.rules.explosion.is_none() {
            let gaps = self.stretches.iter().map(|stretch| match stretch.len {
                1 => self.first_value(stretch, false) - low,
                _ => 1,
            });
            let stride = gaps.fold(0, |stride, gap| gap.gcd(&stride));
            let shape = Shape::whole(low, high, stride, throw_bits).at_most(values);
            let shape = Shape { runs: shape.runs.min(stretches), ..shape };
            return (shape, shape.table(arithmetic) + Price::steps(100.0 * stretches));
        }

        let throws = f64::from(MOST_EXTRA_DICE + 1);
        let furthest = self.exploding().map(|stretch| self.last_value(stretch, false).max(1)).max();
        let reach = i64::from(MOST_EXTRA_DICE) * furthest.unwrap_or(0) + high;
        let sums = Shape::whole(-1, reach.max(1), 1, throws * throw_bits);
        let exploding = self.exploding().map(|stretch| f64::from(stretch.len)).sum();
        let runs = (exploding, self.exploding().count() as f64, throw_bits);
        let per_place = series::steps_per_place(arithmetic, sums.bits / 2.0, runs);
        let price = Price::steps(throws / 2.0 * sums.len * (per_place + arithmetic.sum(0.0)))
            + arithmetic.sums(sums.len, sums.len, sums.bits)
            + sums.series_and_table(arithmetic);

        let ((least, greatest), kept) = (self.kind.range(), i64::from(self.kind.kept()));
        let shape = Shape::whole(least / kept, greatest / kept, 1, sums.bits);
        if exploding != 1.0 {
            return (shape, price);
        }
        // With one exploding value, each length of chain moves the same runs further up.
        let runs = shape.runs.min(throws * (stretches - 1.0) + 1.0);
        let period =
            furthest.filter(|_| self.kind.rules.success.is_none()).map(|value| value as u32);
        (Shape { runs, period, ..shape }, price)
    }

    /// The die's values from its lowest amount up. Scores need not rise, and can come again.
    pub fn ranked<W: Weight>(&self) -> Vec<(i64, W)> {
        let rules = &self.kind.rules;
        let per_pick = self.picks.weights::<W>();
        let mut ranked = Vec::new();
        if rules.explosion.is_some() {
            ranked = self.chains(&per_pick);
        } else {
            ranked.reserve_exact(self.stretches.iter().map(|stretch| stretch.len as usize).sum());
            for stretch in &self.stretches {
                let values = self.first_value(stretch, false)..self.last_value(stretch, false) + 1;
                let weight = self.weight(stretch, &per_pick);
                ranked.extend(values.map(|value| (value, weight.clone())));
            }
        }
        if rules.success.is_some() && !self.scores_throws {
            ranked.iter_mut().for_each(|(value, _)| *value = rules.score(*value as i32).into());
        }
        table::join_neighbours(&mut ranked);
        ranked.shrink_to_fit();
        ranked
    }

    /// The sums of a chain, built from its last extra die back to the original one.
    fn chains<W: Weight>(&self, per_pick: &[W; 2]) -> Vec<(i64, W)> {
        let (mut rest, mut rest_first, mut rest_sum) = (alloc::vec![W::of(1)], 0, W::of(1));
        let mut spare = Vec::new();
        for position in (0..=MOST_EXTRA_DICE).rev() {
            let is_extra = position > 0;
            let (low, high) = self.ends(is_extra);
            let first = low + rest_first.min(0);
            let (mut stops, mut goes_on) = (Runs::new(), Runs::new());
            for stretch in &self.stretches {
                let explodes =
                    position < MOST_EXTRA_DICE && meets(self.kind.rules.explosion, stretch.face);
                let (runs, offset) =
                    if explodes { (&mut goes_on, rest_first) } else { (&mut stops, 0) };
                let start = (self.first_value(stretch, is_extra) + offset - first) as usize;
                let weight = self.weight(stretch, per_pick);
                runs.push(Run { start, len: stretch.len as usize, weight });
            }
            let reach = goes_on.iter().map(|run| run.start + run.len - 1).max().unwrap_or(0);
            series::multiply(&mut rest, &mut spare, &goes_on, reach);
            rest.resize(rest.len().max((high - first) as usize + 1), W::of(0));
            // A chain that stops here weighs as much as all the throws that it did not make.
            for run in &stops {
                let weight = run.weight.times(&rest_sum);
                rest[run.start..][..run.len].iter_mut().for_each(|sum| sum.add(&weight));
            }
            (rest_first, rest_sum) = (first, rest_sum.times(&self.picks.sum()));
        }
        drop(spare);
        series::to_table(rest, rest_first, 1)
    }
}
