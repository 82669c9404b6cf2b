//! What is known of a distribution without its weights: enough to price the work on it.

use core::num::NonZeroI64;

use num_integer::Integer;

use super::price::{Arithmetic, Price};
use super::table::Table;
use crate::tree::{Binary, Fraction, Interval, Unary};

/// Far past any budget, and short of an infinity that would spoil the prices.
const MOST_VALUES: f64 = 1e30;

/// Every count here is an upper bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// Bounds on the values, rounded down.
    pub ends: (i64, i64),
    /// What that rounding took from each bound, as a numerator and a denominator. It is `None` if
    /// the values are whole. An [`Interval`] would be plainer, but is slower to read and to copy.
    pub rests: Option<[(i64, NonZeroI64); 2]>,
    /// Whole values lie a multiple of this apart. It is 0 for a constant.
    pub stride: i64,
    /// How many values are possible.
    pub len: f64,
    /// How many runs of values, each a stride from the last, have one weight.
    pub runs: f64,
    /// The logarithm of the sum of the weights.
    pub bits: f64,
}

impl Outline {
    /// Every multiple of `stride` from `low` to `high`, with any weights.
    #[inline]
    pub fn whole((low, high): (i64, i64), stride: i64, bits: f64) -> Self {
        let stride = if low == high { 0 } else { stride };
        let len = slots((low, high), stride);
        Self { ends: (low, high), rests: None, stride, len, runs: len, bits }
    }

    /// Any `len` fractions within the bounds.
    pub fn fractions(bounds: Interval, len: f64, bits: f64) -> Self {
        let (ends, len) = (bounds.ends(), len.min(MOST_VALUES));
        let rests = [(bounds.low, ends.0), (bounds.high, ends.1)].map(|(bound, end)| {
            let Fraction { numerator, denominator } = bound - end.into();
            (numerator as i64, NonZeroI64::new(denominator).expect("a denominator is positive"))
        });
        Self { ends, rests: Some(rests), stride: 0, len, runs: len, bits }
    }

    pub fn constant(value: Fraction) -> Self {
        match value.denominator {
            1 => Self::whole((value.floor(), value.floor()), 0, 0.0),
            _ => Self::fractions(Interval { low: value, high: value }, 1.0, 0.0),
        }
    }

    #[inline]
    pub fn of<W>(table: &Table<i64, W>, bits: f64) -> Self {
        let mut stride = 0;
        for pair in table.windows(2) {
            let gap = pair[1].0 - pair[0].0;
            stride = if gap == 1 { 1 } else { gap.gcd(&stride) };
            if stride == 1 {
                break;
            }
        }
        let (ends, len) = ((table[0].0, table[table.len() - 1].0), table.len() as f64);
        Self { ends, rests: None, stride, len, runs: len, bits }
    }

    #[inline]
    pub fn at_most(self, len: f64) -> Self {
        Self { len: self.len.min(len), runs: self.runs.min(len), ..self }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.rests.is_none()
    }

    /// Exact bounds on the values.
    pub fn bounds(&self) -> Interval {
        let ends = Interval::whole(self.ends);
        let Some(rests) = self.rests else { return ends };
        let [low, high] = rests.map(|(numerator, denominator)| Fraction {
            numerator: numerator.into(),
            denominator: denominator.get(),
        });
        Interval { low: ends.low + low, high: ends.high + high }
    }

    pub fn is_constant(&self) -> bool {
        self.len == 1.0
    }

    #[inline]
    pub fn has_gaps(&self) -> bool {
        self.len < self.slots(self.stride)
    }

    /// The length of a series that holds these values a `stride` apart.
    #[inline]
    pub fn slots(&self, stride: i64) -> f64 {
        slots(self.ends, stride)
    }

    /// The table of these values.
    #[inline]
    pub fn table(&self, arithmetic: Arithmetic) -> Price {
        arithmetic.entries(self.len, self.is_whole()) + arithmetic.digits(self.len, self.bits)
    }

    /// The series in which these values are added up, and the table made from it.
    #[inline]
    pub fn series_and_table(&self, arithmetic: Arithmetic) -> Price {
        arithmetic.slots(self.slots(self.stride))
            + arithmetic.digits(self.len, 2.0 * self.bits)
            + arithmetic.entries(self.len, true)
    }

    /// The sum of `count` such values, which are whole.
    #[inline]
    pub fn repeated(&self, count: u32) -> Self {
        let ((low, high), times) = (self.ends, i64::from(count));
        let sum = Self::whole((low * times, high * times), self.stride, self.bits * times as f64);
        // Few values that lie far apart give at most one sum for each way to choose among them.
        if sum.len > 1000.0 && self.has_gaps() {
            let choices = log2_binomial(self.len + f64::from(count) - 1.0, count.into());
            return sum.at_most(libm::ceil(libm::exp2(choices)));
        }
        sum
    }

    /// The sum of these values and others, which are all whole.
    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        let ends = (self.ends.0 + other.ends.0, self.ends.1 + other.ends.1);
        Self::whole(ends, self.stride.gcd(&other.stride), self.bits + other.bits)
            .at_most(self.len * other.len)
    }

    pub fn through(&self, function: Unary) -> Self {
        let bounds = self.bounds().through(function);
        let stride = match (function, self.is_whole()) {
            (Unary::Negate, true) => return Self { ends: bounds.ends(), ..*self },
            (Unary::Negate | Unary::Abs, false) => {
                return Self::fractions(bounds, self.len, self.bits);
            }
            (Unary::Abs, true) => self.stride.gcd(&self.ends.0),
            (Unary::Floor | Unary::Ceil | Unary::Round, true) => return *self,
            (Unary::Floor | Unary::Ceil | Unary::Round, false) => 1,
        };
        Self::whole(bounds.ends(), stride, self.bits).at_most(self.len)
    }

    pub fn with(&self, operator: Binary, other: &Self) -> Self {
        let (bounds, bits) = (self.bounds().with(operator, other.bounds()), self.bits + other.bits);
        let (mine, theirs) = (self.ends.0, other.ends.0);
        let pairs = self.len * other.len;
        let len = match operator {
            Binary::Max | Binary::Min => pairs.min(self.len + other.len),
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => pairs,
            Binary::Compare(_) | Binary::And | Binary::Or => pairs,
        };
        if !gives_whole(operator, self.is_whole() && other.is_whole()) {
            return Self::fractions(bounds, len, bits);
        }
        let stride = match operator {
            Binary::Add | Binary::Subtract => self.stride.gcd(&other.stride),
            Binary::Multiply => (mine * other.stride)
                .gcd(&(theirs * self.stride))
                .gcd(&(self.stride * other.stride)),
            Binary::Max | Binary::Min => self.stride.gcd(&other.stride).gcd(&(mine - theirs)),
            Binary::Divide | Binary::Compare(_) | Binary::And | Binary::Or => 1,
        };
        Self::whole(bounds.ends(), stride, bits).at_most(len)
    }
}

#[inline]
fn slots((low, high): (i64, i64), stride: i64) -> f64 {
    (if stride <= 1 { high - low } else { (high - low) / stride } + 1) as f64
}

/// Whether every result of an operator is whole, given whether both operands are.
pub(super) fn gives_whole(operator: Binary, are_whole: bool) -> bool {
    match operator {
        Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Max | Binary::Min => are_whole,
        Binary::Divide => false,
        Binary::Compare(_) | Binary::And | Binary::Or => true,
    }
}

pub(super) fn log2_binomial(n: f64, k: f64) -> f64 {
    let log_factorial = |n: f64| libm::lgamma(n + 1.0);
    (log_factorial(n) - log_factorial(k) - log_factorial(n - k)) * core::f64::consts::LOG2_E
}
