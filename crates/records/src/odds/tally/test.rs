//! Pearson's chi-square test, with Korokoro's verdicts.

use std::ops::Range;

use serde::Serialize;
use statrs::function::gamma::gamma_ur;

/// The test is sound where every group is expected at least this often.
pub const LEAST_EXPECTED: f64 = 5.0;
/// A roll with more equally likely totals than Korokoro's largest die has sides needs no more
/// results than that die does.
const MOST_SIDES: f64 = 1000.0;
/// The greatest whole number that every reader of JSON holds.
pub const MOST_RESULTS: u64 = 1 << 53;

/// What a tally comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// There are too few results to test.
    TooFew,
    /// `p` is 0.05 or more: nothing to see. This does not prove that the dice are fair.
    Fair,
    /// `p` is below 0.05, as it is for fair dice in one test of twenty.
    Unusual,
    /// `p` is below 0.001.
    Lopsided,
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub groups: usize,
    pub statistic: f64,
    pub p: f64,
}

impl Test {
    /// The counts must add up to the [`minimum`] or more, so that they make at least two groups.
    pub fn new(counts: &[u64], expected: &[f64]) -> Self {
        let groups = pooled(expected, LEAST_EXPECTED);
        let terms = groups.iter().map(|group| {
            let count = counts[group.clone()].iter().sum::<u64>() as f64;
            let expected: f64 = expected[group.clone()].iter().sum();
            (count - expected).powi(2) / expected
        });
        let (statistic, freedom): (f64, _) = (terms.sum(), (groups.len() - 1) as f64);
        let p = if statistic > 0.0 { gamma_ur(freedom / 2.0, statistic / 2.0) } else { 1.0 };
        Self { groups: groups.len(), statistic, p }
    }

    pub fn verdict(self) -> Verdict {
        match self.p {
            0.05.. => Verdict::Fair,
            0.001.. => Verdict::Unusual,
            _ => Verdict::Lopsided,
        }
    }
}

/// The fewest results with which the likeliest is expected five times, and with which the results
/// can be cut into two groups that both are. There must be two chances or more.
pub fn minimum(chances: &[f64]) -> u64 {
    let likeliest = chances.iter().copied().fold(1.0 / MOST_SIDES, f64::max);
    // The best cut is beside the middle result. Each side is added up by itself, since one less a
    // chance that is nearly one would have no digits left.
    let mut so_far = 0.0;
    let below_middle = chances.iter().take_while(|&chance| {
        so_far += chance;
        so_far < 0.5
    });
    let middle = below_middle.count();
    let sum = |side: &[f64]| side.iter().fold(0.0, |sum, chance| sum + chance);
    let lesser_side = |cut: usize| f64::min(sum(&chances[..cut]), sum(&chances[cut..]));
    let best_cut = lesser_side(middle).max(lesser_side(middle + 1));
    // Korokoro divides in doubles too, which gives 246 for a d49.
    let minimum = (LEAST_EXPECTED / likeliest.min(best_cut)).ceil();
    (minimum as u64).min(MOST_RESULTS)
}

/// Joins neighbours, from the first on, until each group is expected `least` times. What is left
/// at the end joins the last group. The counts play no part, or the test would not be valid.
pub fn pooled(expected: &[f64], least: f64) -> Vec<Range<usize>> {
    let (mut groups, mut start, mut sum) = (Vec::new(), 0, 0.0);
    for (end, expected) in (1..).zip(expected) {
        sum += expected;
        // Sums of doubles can fall just short of what is exactly enough.
        if sum >= least * (1.0 - 1e-6) {
            groups.push(start..end);
            (start, sum) = (end, 0.0);
        }
    }
    let last_start = groups.pop().map_or(0, |last| last.start);
    groups.push(last_start..expected.len());
    groups
}
