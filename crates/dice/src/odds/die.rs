//! One original die, after its rerolls, explosions, clamps and tests.

use alloc::vec::Vec;

use num_integer::Integer;
use smallvec::SmallVec;

use super::meter::{Meter, Metered};
use super::outline::{Outline, log2_binomial};
use super::price::{Arithmetic, Price, log2};
use super::series::{self, Run, Runs};
use super::table::{self, Table};
use super::weight::Weight;
use crate::tree::{Die, Kind, MOST_EXTRA_DICE, Rules, Test, meets};

/// Steps to find a segment and its weight.
const SEGMENT_STEPS: f64 = 50.0;

/// Whether each die counts as its face, and every face is as likely as the next.
#[inline]
pub(super) fn is_fair(kind: &Kind) -> bool {
    kind.has_simple_dice() && kind.rules.success.is_none()
}

/// The throws in the longest chain, rerolls aside.
pub(super) fn most_throws(kind: &Kind) -> u32 {
    if kind.rules.explosion.is_some() { MOST_EXTRA_DICE + 1 } else { 1 }
}

/// The logarithm of the sum of a kind's weights.
#[inline]
pub(super) fn kind_bits(kind: &Kind) -> f64 {
    if kind.rules.unique {
        return log2_binomial(kind.sides.into(), kind.count.into());
    }
    f64::from(kind.count * most_throws(kind)) * Picks::of(kind).bits()
}

/// The picks of one throw, and the chance of a reroll in lowest terms.
#[derive(Clone, Copy)]
struct Picks {
    all: u32,
    rerolls: u32,
    reroll_chance: (u32, u32),
}

impl Picks {
    #[inline]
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

    #[inline]
    fn bits(self) -> f64 {
        log2(self.all) + f64::from(self.rerolls) * log2(self.reroll_chance.1)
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
        Die::Numbered | Die::Fate | Die::Custom(_) => (last - first + 1) as u32,
    }
}

/// Neighbouring faces that every rule treats alike. They give `len` values that rise by one.
#[derive(Clone, Copy)]
struct Segment {
    face: i32,
    len: u32,
    /// The picks that give each value.
    picks: u32,
}

/// A kind's die as a few segments, however many sides it has. A custom die's values are its faces.
pub(super) struct OneDie<'a> {
    kind: &'a Kind,
    picks: Picks,
    segments: SmallVec<[Segment; 8]>,
    /// Whether a throw's value is its score, rather than its worth.
    scores_throws: bool,
}

impl<'a> OneDie<'a> {
    /// A die whose values are its scores if the kind has a success test, and otherwise its amounts.
    pub fn of(kind: &'a Kind) -> Self {
        Self::new(kind, kind.rules.success.is_some() && !kind.rules.compounds)
    }

    /// A die whose throws keep their worths, whatever the kind's success test.
    pub fn unscored(kind: &'a Kind) -> Self {
        Self::new(kind, false)
    }

    fn new(kind: &'a Kind, scores_throws: bool) -> Self {
        // Every rule is named, so that a new one cannot be left out of the odds unseen.
        let Rules {
            reroll,
            explosion,
            floor,
            ceiling,
            success,
            failure,
            // These change weights and values, but treat no faces apart.
            rerolls_once: _,
            compounds: _,
            penetrates: _,
            // These are about several dice: see `kind.rs`.
            drop_lowest: _,
            drop_highest: _,
            unique: _,
            // These change no total.
            critical: _,
            fumble: _,
            sort: _,
        } = kind.rules;
        let (lowest, highest) = (kind.lowest_face(), kind.highest_face());
        let mut starts = SmallVec::<[i32; 16]>::new();
        match kind.die {
            Die::Numbered | Die::Fate | Die::Custom(_) => starts.extend([lowest, highest + 1]),
            Die::Loaded(_) => starts.extend(lowest..highest + 2),
        }
        let in_order = starts.len();
        for test in [reroll, explosion].into_iter().flatten() {
            starts.extend(test.runs_within(lowest, highest).flat_map(|(a, b)| [a, b + 1]));
        }
        for test in [success, failure].into_iter().flatten().filter(|_| scores_throws) {
            // Under penetration a test meets an extra die one face higher.
            let runs = test.runs_within(lowest - 1, highest);
            starts.extend(runs.flat_map(|(a, b)| [a, a + 1, b + 1, b + 2]));
        }
        if kind.rules.clamps() {
            starts.extend([floor, ceiling]);
        }
        if starts.len() > in_order {
            starts.retain(|face| (lowest..=highest + 1).contains(face));
            starts.sort_unstable();
            starts.dedup();
        }

        let segments = starts.windows(2).filter_map(|ends| {
            let (face, faces, picks) = (ends[0], (ends[1] - ends[0]) as u32, kind.weight(ends[0]));
            let is_flat = scores_throws || face < floor || face >= ceiling;
            let (len, picks) = if is_flat { (1, picks * faces) } else { (faces, picks) };
            (picks > 0).then_some(Segment { face, len, picks })
        });
        Self { kind, picks: Picks::of(kind), segments: segments.collect(), scores_throws }
    }

    #[inline]
    fn first_value(&self, segment: &Segment, is_extra: bool) -> i64 {
        let rules = &self.kind.rules;
        let worth = rules.worth(segment.face, is_extra);
        if self.scores_throws { rules.score(worth) } else { worth }.into()
    }

    fn last_value(&self, segment: &Segment, is_extra: bool) -> i64 {
        self.first_value(segment, is_extra) + i64::from(segment.len) - 1
    }

    fn weight<W: Weight>(&self, segment: &Segment, per_pick: &[W; 2]) -> W {
        let is_rerolled = meets(self.kind.rules.reroll, segment.face);
        per_pick[usize::from(is_rerolled)].times(&W::of(segment.picks.into()))
    }

    fn exploding(&self) -> impl Iterator<Item = &Segment> {
        self.segments.iter().filter(|segment| meets(self.kind.rules.explosion, segment.face))
    }

    /// The least and the greatest value of one throw.
    fn ends(&self, is_extra: bool) -> (i64, i64) {
        self.segments.iter().fold((i64::MAX, i64::MIN), |(low, high), segment| {
            (
                low.min(self.first_value(segment, is_extra)),
                high.max(self.last_value(segment, is_extra)),
            )
        })
    }

    /// The outline of the die's values, and the price of [`ranked`](Self::ranked).
    pub fn plan(&self, arithmetic: Arithmetic) -> (Outline, Price) {
        let (segments, throws) = (self.segments.len() as f64, f64::from(most_throws(self.kind)));
        if self.kind.rules.explosion.is_some() {
            let ((least, greatest), kept) = (self.kind.range(), i64::from(self.kind.kept()));
            let mut die =
                Outline::whole((least / kept, greatest / kept), 1, throws * self.picks.bits());
            // With one exploding value, each length of chain moves the same runs further up.
            if self.exploding().map(|segment| segment.len).sum::<u32>() == 1 {
                die.runs = die.runs.min(throws * (segments - 1.0) + 1.0);
            }
            return (die, self.price_of_chains(arithmetic));
        }
        let (ends, mut stride, mut len) = (self.ends(false), 0, 0.0);
        for segment in &self.segments {
            let gap = if segment.len > 1 { 1 } else { self.first_value(segment, false) - ends.0 };
            stride = gap.gcd(&stride);
            len += f64::from(segment.len);
        }
        let die = Outline::whole(ends, stride, self.picks.bits()).at_most(len);
        let price =
            Outline { len, ..die }.table(arithmetic) + Price::steps(SEGMENT_STEPS * segments);
        (Outline { runs: die.runs.min(segments), ..die }, price)
    }

    /// The most entries that [`ranked`](Self::ranked) has, given the die's outline.
    pub fn ranks(&self, outline: &Outline) -> f64 {
        let Rules { success, failure, .. } = self.kind.rules;
        let greatest = (self.kind.sides * most_throws(self.kind)) as i32;
        let cuts = |test: Test| {
            test.runs_within(1, greatest).chain(test.opposite().runs_within(1, greatest)).count()
                - 1
        };
        match success {
            Some(success) => (1 + cuts(success) + failure.map_or(0, cuts)) as f64,
            None => outline.len,
        }
    }

    /// The die's values from its lowest amount up. Scores need not rise, and can come again.
    pub fn ranked<W: Weight>(&self, meter: &mut Meter<'_>) -> Metered<Vec<(i64, W)>> {
        let rules = &self.kind.rules;
        let mut ranked = Vec::new();
        if rules.explosion.is_some() {
            ranked = self.chains(meter)?;
        } else {
            let per_pick = self.picks.weights::<W>();
            ranked.reserve_exact(self.segments.iter().map(|segment| segment.len as usize).sum());
            for segment in &self.segments {
                let values = self.first_value(segment, false)..self.last_value(segment, false) + 1;
                let weight = self.weight(segment, &per_pick);
                ranked.extend(values.map(|value| (value, weight.clone())));
            }
        }
        if rules.success.is_some() && !self.scores_throws {
            ranked.iter_mut().for_each(|(value, _)| *value = rules.score(*value as i32).into());
        }
        table::join_neighbours(&mut ranked);
        Ok(ranked)
    }

    /// The sum of the weights of one throw.
    pub fn throw_weight<W: Weight>(&self) -> W {
        self.picks.sum()
    }

    /// Tells `each` what one unscored throw can be: the face of a custom die or the worth of any
    /// other, whether it meets the test for an explosion, and its weight.
    pub fn for_each_throw<W: Weight>(&self, is_extra: bool, mut each: impl FnMut(i32, bool, W)) {
        let per_pick = self.picks.weights::<W>();
        for segment in &self.segments {
            let first = self.first_value(segment, is_extra) as i32;
            let explodes = meets(self.kind.rules.explosion, segment.face);
            let weight = self.weight(segment, &per_pick);
            (first..first + segment.len as i32).for_each(|die| each(die, explodes, weight.clone()));
        }
    }

    /// The series of a chain's sums is multiplied by the exploding segments once for each throw.
    pub fn price_of_chains(&self, arithmetic: Arithmetic) -> Price {
        let (throws, throw_bits) = (f64::from(most_throws(self.kind)), self.picks.bits());
        let furthest = self.exploding().map(|segment| self.last_value(segment, false).max(1)).max();
        let reach = i64::from(MOST_EXTRA_DICE) * furthest.unwrap_or(0) + self.ends(false).1;
        let sums = Outline::whole((-1, reach.max(1)), 1, throws * throw_bits);
        let len = self.exploding().map(|segment| f64::from(segment.len)).sum();
        let exploding =
            Outline { len, runs: self.exploding().count() as f64, bits: throw_bits, ..sums };
        let each =
            series::steps_per_place(arithmetic, sums.bits, &exploding) + arithmetic.sum(sums.bits);
        Price::steps(throws / 2.0 * sums.len * each)
            + arithmetic.sums(sums.len, sums.bits)
            + sums.series_and_table(arithmetic)
    }

    /// The sums of a chain, built from its last extra die back to the original one.
    pub fn chains<W: Weight>(&self, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
        let per_pick = &self.picks.weights::<W>();
        let (mut rest, mut rest_first, mut rest_sum) = (alloc::vec![W::of(1)], 0, W::of(1));
        let mut spare = Vec::new();
        for position in (0..=MOST_EXTRA_DICE).rev() {
            let is_extra = position > 0;
            let (low, high) = self.ends(is_extra);
            let first = low + rest_first.min(0);
            let (mut stops, mut goes_on) = (Runs::new(), Runs::new());
            for segment in &self.segments {
                let explodes =
                    position < MOST_EXTRA_DICE && meets(self.kind.rules.explosion, segment.face);
                let (runs, offset) =
                    if explodes { (&mut goes_on, rest_first) } else { (&mut stops, 0) };
                let start = (self.first_value(segment, is_extra) + offset - first) as usize;
                let weight = self.weight(segment, per_pick);
                runs.push(Run { start, len: segment.len as usize, weight });
            }
            series::multiply(&mut rest, &mut spare, &goes_on);
            rest.resize(rest.len().max((high - first) as usize + 1), W::of(0));
            // A chain that stops here weighs as much as all the throws that it did not make.
            for run in &stops {
                let weight = run.weight.times(&rest_sum);
                rest[run.start..][..run.len].iter_mut().for_each(|sum| sum.add(&weight));
            }
            (rest_first, rest_sum) = (first, rest_sum.times(&self.picks.sum()));
            meter.report((MOST_EXTRA_DICE - position) as usize, MOST_EXTRA_DICE as usize + 1)?;
        }
        drop(spare);
        Ok(series::to_table(rest, rest_first, 1))
    }
}
