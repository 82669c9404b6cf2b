//! What a kind's dice can come to, however unlikely.

use smallvec::SmallVec;

use super::kind::{Die, Kind};
use super::rules::MOST_EXTRA_DICE;
use super::test::Test;

/// A set of integers, as ascending runs `(first, last)` with gaps between them. A die of a million
/// sides is one run, so nothing here takes time in proportion to the sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ValueSet(SmallVec<[(i32, i32); 4]>);

impl FromIterator<(i32, i32)> for ValueSet {
    fn from_iter<I: IntoIterator<Item = (i32, i32)>>(runs: I) -> Self {
        let mut runs: SmallVec<[(i32, i32); 4]> = runs.into_iter().collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(runs)
    }
}

impl ValueSet {
    fn runs(&self) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The least and the greatest value of a set that is not empty.
    pub fn ends(&self) -> (i64, i64) {
        (self.0[0].0.into(), self.0[self.0.len() - 1].1.into())
    }

    pub fn meeting(&self, test: Test) -> Self {
        self.runs().flat_map(|(first, last)| test.runs_within(first, last)).collect()
    }

    pub fn any_meets(&self, test: Test) -> bool {
        self.runs().any(|(first, last)| test.runs_within(first, last).next().is_some())
    }

    fn sums_with(&self, other: &Self) -> impl Iterator<Item = (i32, i32)> {
        self.runs().flat_map(|(a, b)| other.runs().map(move |(c, d)| (a + c, b + d)))
    }
}

impl Kind {
    /// The faces that can show. A rerolled face can, since rerolls are capped.
    fn faces(&self) -> ValueSet {
        let (lowest, highest) = (self.lowest_face(), self.highest_face());
        match self.die {
            Die::Loaded(_) => (lowest..=highest)
                .filter(|&face| self.weight(face) > 0)
                .map(|face| (face, face))
                .collect(),
            _ => ValueSet(SmallVec::from_slice(&[(lowest, highest)])),
        }
    }

    fn worths(&self, faces: &ValueSet, is_extra: bool) -> ValueSet {
        if let Some(deck) = self.deck() {
            return deck.present().map(|side| (side.worth(), side.worth())).collect();
        }
        let worth = |face| self.rules.worth(face, is_extra);
        faces.runs().map(|(first, last)| (worth(first), worth(last))).collect()
    }

    /// The sums that one original die and its extra dice can make, each worth taken through `value`.
    fn chain_sums(&self, value: impl Fn(ValueSet) -> ValueSet) -> ValueSet {
        let faces = self.faces();
        let values = |faces: &ValueSet, is_extra| value(self.worths(faces, is_extra));
        let Some(explosion) = self.rules.explosion else { return values(&faces, false) };
        let (exploding, stopping) = (faces.meeting(explosion), faces.meeting(explosion.opposite()));
        (0..MOST_EXTRA_DICE).rev().fold(values(&faces, true), |rest, position| {
            let is_extra = position > 0;
            let (stops, goes_on) = (values(&stopping, is_extra), values(&exploding, is_extra));
            stops.runs().chain(goes_on.sums_with(&rest)).collect()
        })
    }

    /// The amounts that one original die can come to.
    pub(crate) fn amounts(&self) -> ValueSet {
        self.chain_sums(|worths| worths)
    }

    /// The worths that any one throw can have, an extra die's included.
    pub(crate) fn throw_worths(&self) -> ValueSet {
        let faces = self.faces();
        let can_explode = self.rules.explosion.is_some_and(|test| faces.any_meets(test));
        self.worths(&faces, false).runs().chain(self.worths(&faces, can_explode).runs()).collect()
    }

    fn scores(&self, values: ValueSet, success: Test) -> ValueSet {
        let others = values.meeting(success.opposite());
        let (fails, is_neutral) = match self.rules.failure {
            Some(failure) => (others.any_meets(failure), others.any_meets(failure.opposite())),
            None => (false, !others.is_empty()),
        };
        let outcomes = [(-1, fails), (0, is_neutral), (1, values.any_meets(success))];
        outcomes
            .into_iter()
            .filter(|&(_, occurs)| occurs)
            .map(|(score, _)| (score, score))
            .collect()
    }

    /// About how many throws the kind takes, erring high.
    pub(crate) fn expected_throws(&self) -> f64 {
        let all = self.weight_of(&self.faces());
        let chance = |test: Option<Test>| {
            test.map_or(0.0, |test| self.weight_of(&self.faces().meeting(test)) / all)
        };
        let tries = |chance: f64, more: u32| (0..more).fold(1.0, |later, _| 1.0 + chance * later);
        let throws = tries(chance(self.rules.reroll), self.rules.most_rerolls());
        let dice = tries(f64::min(1.0, throws * chance(self.rules.explosion)), MOST_EXTRA_DICE);
        f64::from(self.count) * f64::from(self.repeats) * dice * throws
    }

    fn weight_of(&self, faces: &ValueSet) -> f64 {
        let weight = |(first, last): (i32, i32)| match self.die {
            Die::Loaded(_) => (first..=last).map(|face| self.weight(face)).sum(),
            _ => last.abs_diff(first) + 1,
        };
        faces.runs().map(weight).sum::<u32>().into()
    }

    /// The least and the greatest total of the kind. Both can be thrown, unless its dice
    /// are unique and are tested, or are cards of a rolled count.
    pub(crate) fn range(&self) -> (i64, i64) {
        let (least, greatest) = match self.rules.success {
            None if self.has_simple_dice() => {
                (self.lowest_face().into(), self.highest_face().into())
            }
            None => self.amounts().ends(),
            Some(test) if self.rules.judges_each_throw() => {
                self.chain_sums(|worths| self.scores(worths, test)).ends()
            }
            Some(test) => self.scores(self.amounts(), test).ends(),
        };
        // Unique dice cannot all show the same face. With negative cards, the ends of a rolled count
        // need not give the ends of the total.
        let is_spread = self.rules.unique
            && self.rules.success.is_none()
            && (self.rolled.is_none() || least >= 0);
        let counts = [(self.fewest(), self.fewest_kept()), (self.count, self.kept())];
        let [few, many] = counts.map(|(count, kept)| {
            if !is_spread {
                return (i64::from(kept) * least, i64::from(kept) * greatest);
            }
            let sum_from = |first| self.sum_of_lowest(first + kept) - self.sum_of_lowest(first);
            let below = self.with_count(count).rules.drop_lowest;
            (sum_from(below), sum_from(self.sides - count + below))
        });
        (few.0.min(many.0), few.1.max(many.1))
    }

    /// The worth of so many of the lowest faces together, on a numbered or a custom die.
    fn sum_of_lowest(&self, faces: u32) -> i64 {
        let faces = i64::from(faces);
        let Some(deck) = self.deck() else { return faces * (faces + 1) / 2 };
        let (mut sum, mut left) = (0, faces);
        for (worth, copies) in deck.by_worth().map(|side| (side.worth(), side.copies())) {
            let taken = left.min(copies.into());
            (sum, left) = (sum + taken * i64::from(worth), left - taken);
        }
        sum
    }
}
