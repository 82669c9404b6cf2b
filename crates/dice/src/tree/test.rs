//! The comparison that rerolls, explosions, successes and marks apply to a die.

use core::fmt;
use core::num::NonZeroU32;

use super::operator::Comparison;
use crate::limits::{Limit, Limits};

/// Past any amount that a die can reach, and far enough from the ends of `i32` not to wrap.
const BEYOND_REACH: i64 = 1 << 30;

/// A comparison with a number, such as the `>=8` of `6d10>=8`.
///
/// ```
/// use evenhand_dice::Test;
///
/// assert_eq!(Test::at_least(8).to_string(), ">=8");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Test {
    // Every comparison is a run of integers that may wrap around, so matching needs no branch.
    first: i32,
    length: NonZeroU32,
}

impl Test {
    /// `=n`
    #[inline]
    pub fn equal_to(n: i64) -> Self {
        Self::run(within_reach(n), within_reach(n))
    }

    /// `<>n`
    #[inline]
    pub fn other_than(n: i64) -> Self {
        Self::equal_to(n).opposite()
    }

    /// `<=n`
    #[inline]
    pub fn at_most(n: i64) -> Self {
        Self::run(i32::MIN, within_reach(n))
    }

    /// `>=n`
    #[inline]
    pub fn at_least(n: i64) -> Self {
        Self::run(within_reach(n), i32::MAX)
    }

    /// `<n` is stored as `<=n−1`, and `>n` as `>=n+1`.
    #[inline]
    pub fn new(comparison: Comparison, n: i64) -> Self {
        match comparison {
            Comparison::Equal => Self::equal_to(n),
            Comparison::NotEqual => Self::other_than(n),
            Comparison::Less => Self::at_most(n.saturating_sub(1)),
            Comparison::AtMost => Self::at_most(n),
            Comparison::Greater => Self::at_least(n.saturating_add(1)),
            Comparison::AtLeast => Self::at_least(n),
        }
    }

    /// Its operator, which is `=`, `<>`, `<=` or `>=`.
    pub fn comparison(self) -> Comparison {
        self.parts().0
    }

    /// The number that it compares with.
    pub fn number(self) -> i32 {
        self.parts().1
    }

    /// Its operator and a number that can be typed, since `>n` at the limit is stored as `>=n+1`.
    pub(crate) fn within_limit(self) -> (Comparison, i64) {
        let limit = i64::from(Limits::EVERYDAY.get(Limit::Number));
        match (self.comparison(), i64::from(self.number())) {
            (Comparison::AtMost, n) if n < -limit => (Comparison::Less, n + 1),
            (Comparison::AtLeast, n) if n > limit => (Comparison::Greater, n - 1),
            stored => stored,
        }
    }

    /// How it is written as a bare test. That takes no sign, so `<0` cannot be written `<=-1`.
    pub(crate) fn as_modifier(self) -> (&'static str, i64) {
        match self.within_limit() {
            (Comparison::AtMost, -1) => (Comparison::Less.spelling(), 0),
            (comparison, number) => (comparison.spelling(), number),
        }
    }

    fn parts(self) -> (Comparison, i32) {
        match (self.first, self.last()) {
            (i32::MIN, last) => (Comparison::AtMost, last),
            (first, i32::MAX) => (Comparison::AtLeast, first),
            (first, last) if first == last => (Comparison::Equal, first),
            (first, _) => (Comparison::NotEqual, first - 1),
        }
    }

    #[inline]
    fn run(first: i32, last: i32) -> Self {
        Self { first, length: NonZeroU32::MIN.saturating_add(last.wrapping_sub(first) as u32) }
    }

    #[inline]
    fn last(self) -> i32 {
        self.first.wrapping_add_unsigned(self.length.get() - 1)
    }

    #[inline]
    pub(crate) fn matches(self, amount: i32) -> bool {
        (amount.wrapping_sub(self.first) as u32) < self.length.get()
    }

    /// Whether the total of a group's member meets the test. Such a total may not fit an `i32`.
    pub(crate) fn matches_total(self, total: i64) -> bool {
        self.matches(total.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::run(self.last().wrapping_add(1), self.first.wrapping_sub(1))
    }

    /// The `n` of a test of the form `<=n`.
    pub(crate) fn upper_bound(self) -> Option<i32> {
        (self.first == i32::MIN).then(|| self.last())
    }

    /// The matching part of `low..=high`: at most two runs, ascending, as `(first, last)`.
    pub(crate) fn runs_within(self, low: i32, high: i32) -> impl Iterator<Item = (i32, i32)> {
        let (first, last) = (self.first, self.last());
        let runs = if first <= last {
            [(first, last), (1, 0)]
        } else {
            [(i32::MIN, last), (first, i32::MAX)]
        };
        runs.into_iter().map(move |(a, b)| (a.max(low), b.min(high))).filter(|(a, b)| a <= b)
    }
}

#[inline]
fn within_reach(n: i64) -> i32 {
    n.clamp(-BEYOND_REACH, BEYOND_REACH) as i32
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.comparison().spelling(), self.number())
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Test({self})")
    }
}
