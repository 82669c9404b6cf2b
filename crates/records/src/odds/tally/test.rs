//! Pearson's chi-square test, or for two groups the exact test, with Korokoro's verdicts.

use std::iter::successors;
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
/// The exact test takes time with the root of the rarer group's expected count. Past this, the
/// chi-square test agrees with it to three decimals.
const MOST_FOR_EXACT: f64 = 1e8;
/// Doubles that differ by less than this share stand for equal numbers.
const ROUNDING: f64 = 1e-9;

/// What a tally comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "TallyVerdict"))]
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

/// Neighbouring results that are tested as one.
#[derive(Clone, Debug)]
pub struct Group {
    /// Their places among the possible results.
    pub places: Range<usize>,
    pub count: u64,
    pub expected: f64,
}

impl Group {
    /// The counts in groups that are each expected `least` times.
    pub fn all(counts: &[u64], expected: &[f64], least: f64) -> Vec<Self> {
        let groups = pooled(expected, least).into_iter().map(|places| Self {
            count: counts[places.clone()].iter().sum(),
            expected: expected[places.clone()].iter().sum(),
            places,
        });
        groups.collect()
    }

    fn excess(&self) -> f64 {
        self.count as f64 - self.expected
    }

    /// Its part of the chi-square.
    fn straying(&self) -> f64 {
        self.excess().powi(2) / self.expected
    }
}

#[derive(Clone, Debug)]
pub struct Test {
    pub groups: usize,
    pub statistic: f64,
    pub p: f64,
    pub is_exact: bool,
    /// The group that strays most, unless every count is within half a result of what is expected.
    pub furthest: Option<Group>,
}

impl Test {
    /// The counts must add up to the [`minimum`] or more, so that they make at least two groups.
    /// Their variance is `variance_share` of that of independent results.
    pub fn new(counts: &[u64], expected: &[f64], variance_share: f64) -> Self {
        let groups = Group::all(counts, expected, LEAST_EXPECTED);
        let statistic = groups.iter().map(Group::straying).sum::<f64>() / variance_share;
        let exact = match &groups[..] {
            _ if variance_share < 1.0 => None,
            [first, second] if first.expected <= second.expected => binomial_test(first, second),
            [first, second] => binomial_test(second, first),
            _ => None,
        };
        let freedom = (groups.len() - 1) as f64;
        let tail = || if statistic > 0.0 { gamma_ur(freedom / 2.0, statistic / 2.0) } else { 1.0 };
        // Of two that stray as far, the one that came up too often is named.
        let rank = |it: &Group| it.straying() * (1.0 + ROUNDING.copysign(it.excess()));
        let straying = groups.iter().filter(|group| group.excess().abs() > 0.5);
        let furthest = straying.rev().max_by(|a, b| rank(a).total_cmp(&rank(b))).cloned();
        let (p, is_exact) = (exact.unwrap_or_else(tail), exact.is_some());
        Self { groups: groups.len(), statistic, p, is_exact, furthest }
    }

    pub fn verdict(&self) -> Verdict {
        match self.p {
            0.05.. => Verdict::Fair,
            0.001.. => Verdict::Unusual,
            _ => Verdict::Lopsided,
        }
    }
}

/// The chance that the rarer of two groups lies at least this far from its expected count, on
/// either side.
///
/// Each count is weighed against its neighbour, outwards from the expected one. So no factorial is
/// needed, and the sums stay accurate for any number of results.
fn binomial_test(rarer: &Group, other: &Group) -> Option<f64> {
    if rarer.expected > MOST_FOR_EXACT {
        return None;
    }
    let (results, odds) = ((rarer.count + other.count) as f64, rarer.expected / other.expected);
    // How much likelier a count of `count + 1` is than one of `count`.
    let rise = |count: f64| odds * (results - count) / (count + 1.0);
    let start = Some((rarer.expected.floor(), 1.0));
    let upwards = successors(start, |&(count, weight)| Some((count + 1.0, weight * rise(count))));
    let downwards = successors(start, |&(count, weight)| {
        (count > 0.0).then(|| (count - 1.0, weight / rise(count - 1.0)))
    });
    let matters = |&(_, weight): &(f64, f64)| weight >= f64::MIN_POSITIVE;
    let distance = rarer.excess().abs() - ROUNDING * rarer.expected.sqrt();
    let (mut as_far, mut all) = (0.0, 0.0);
    for (count, weight) in upwards.take_while(matters).chain(downwards.skip(1).take_while(matters))
    {
        all += weight;
        as_far += if (count - rarer.expected).abs() >= distance { weight } else { 0.0 };
    }
    Some(as_far / all)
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
fn pooled(expected: &[f64], least: f64) -> Vec<Range<usize>> {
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
