//! What is known of a distribution without its weights: enough to price the work on it.

use num_integer::Integer;

use super::price::{Arithmetic, Price};
use super::table::Table;
use super::weight::Weight;
use crate::formula::{Binary, Unary};
use crate::fraction::Fraction;

/// Every count here is an upper bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub low: Fraction,
    pub high: Fraction,
    /// Whole values lie a multiple of this apart. It is 0 for a constant.
    pub stride: i64,
    /// How many values are possible.
    pub len: f64,
    /// How many runs of values, each a stride from the last, have one weight.
    pub runs: f64,
    /// For a die that explodes on one value, how many places further on its runs come again.
    pub period: Option<u32>,
    /// The logarithm of the sum of the weights.
    pub bits: f64,
    pub is_whole: bool,
}

impl Shape {
    /// Every multiple of `stride` from `low` to `high`, with any weights.
    pub fn whole(low: i64, high: i64, stride: i64, bits: f64) -> Self {
        let (stride, len) = if low == high { (0, 1) } else { (stride, (high - low) / stride + 1) };
        let len = len as f64;
        Self {
            low: low.into(),
            high: high.into(),
            stride,
            len,
            runs: len,
            period: None,
            bits,
            is_whole: true,
        }
    }

    pub fn of<W: Weight>(table: &Table<i64, W>, bits: f64) -> Self {
        let (low, high) = (table[0].0, table[table.len() - 1].0);
        let mut stride = 0;
        for pair in table.windows(2) {
            stride = (pair[1].0 - pair[0].0).gcd(&stride);
            if stride == 1 {
                break;
            }
        }
        let runs = table.chunk_by(|a, b| b.0 - a.0 == stride && a.1 == b.1).count() as f64;
        Self { len: table.len() as f64, runs, ..Self::whole(low, high, stride, bits) }
    }

    pub fn at_most(self, len: f64) -> Self {
        Self { len: self.len.min(len), runs: self.runs.min(len), ..self }
    }

    pub fn is_constant(&self) -> bool {
        self.len == 1.0
    }

    pub fn ends(&self) -> (i64, i64) {
        (self.low.floor(), self.high.floor())
    }

    /// The length of a series that holds these values a `stride` apart.
    pub fn slots(&self, stride: i64) -> f64 {
        let (low, high) = self.ends();
        (high - low) as f64 / stride.max(1) as f64 + 1.0
    }

    /// The runs in such a series.
    pub fn runs_at(&self, stride: i64) -> f64 {
        if stride == self.stride { self.runs } else { self.len }
    }

    /// The table of these values.
    pub fn table(&self, arithmetic: Arithmetic) -> Price {
        arithmetic.series(0.0, self.len, self.bits) + self.listing(arithmetic, self.is_whole)
    }

    /// That table without the digits of big integers, with its values as whole numbers or not.
    pub fn listing(&self, arithmetic: Arithmetic, is_whole: bool) -> Price {
        let wider = if arithmetic == Arithmetic::Word { 32.0 } else { 24.0 };
        arithmetic.listing(self.len) + Price::memory(if is_whole { 0.0 } else { wider * self.len })
    }

    /// What it takes to copy whole values into fractions.
    pub fn as_fractions(&self, arithmetic: Arithmetic) -> Price {
        if self.is_whole { self.listing(arithmetic, false) } else { Price::default() }
    }

    /// The series in which these values are added up, and the table made from it.
    pub fn series_and_table(&self, arithmetic: Arithmetic) -> Price {
        arithmetic.series(self.slots(self.stride), 0.0, 0.0)
            + arithmetic.growth(self.len, self.bits)
            + self.table(arithmetic)
    }

    /// The sum of `count` such values.
    pub fn repeated(&self, count: u32) -> Self {
        let ((low, high), times) = (self.ends(), i64::from(count));
        let sum = Self::whole(low * times, high * times, self.stride, self.bits * f64::from(count));
        if sum.len < 100.0 || self.len == self.slots(self.stride) {
            return sum;
        }
        sum.at_most(multisets(self.len, count))
    }

    pub fn through(&self, function: Unary) -> Self {
        let (a, b) = (function.apply(self.low), function.apply(self.high));
        let (low, high) = (a.min(b), a.max(b));
        match function {
            Unary::Abs if self.low.numerator < 0 && self.high.numerator > 0 => {
                let stride = self.stride.gcd(&self.low.floor());
                Self::between(0.into(), high, stride, self.is_whole, self.bits, self.len)
            }
            Unary::Negate | Unary::Abs => Self { low, high, ..*self },
            _ if self.is_whole => *self,
            _ => Self::between(low, high, 1, true, self.bits, self.len),
        }
    }

    pub fn with(&self, operator: Binary, other: &Self) -> Self {
        let apply = |left, right| operator.apply(left, right);
        let (a, b) = (apply(self.low, other.low), apply(self.low, other.high));
        let (c, d) = (apply(self.high, other.low), apply(self.high, other.high));
        let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        let is_whole = self.is_whole && other.is_whole && operator != Binary::Divide;
        let (mine, theirs) = (self.low.floor(), other.low.floor());
        let stride = match operator {
            _ if !is_whole => 0,
            Binary::Multiply => (mine * other.stride)
                .gcd(&(theirs * self.stride))
                .gcd(&(self.stride * other.stride)),
            Binary::Max | Binary::Min => self.stride.gcd(&other.stride).gcd(&(mine - theirs)),
            _ => self.stride.gcd(&other.stride),
        };
        let is_extreme = matches!(operator, Binary::Max | Binary::Min);
        let len = if is_extreme { self.len + other.len } else { self.len * other.len };
        Self::between(low, high, stride, is_whole, self.bits + other.bits, len)
    }

    fn between(
        low: Fraction,
        high: Fraction,
        stride: i64,
        is_whole: bool,
        bits: f64,
        len: f64,
    ) -> Self {
        if is_whole {
            Self::whole(low.floor(), high.floor(), stride, bits).at_most(len)
        } else {
            // Far past any budget, and short of an infinity that would spoil the sums.
            let len = len.min(1e30);
            Self { low, high, stride: 0, len, runs: len, period: None, bits, is_whole }
        }
    }
}

/// The ways to take `count` things of so many `sorts`, in no order.
pub(super) fn multisets(sorts: f64, count: u32) -> f64 {
    libm::ceil(libm::exp2(log2_binomial(sorts + f64::from(count) - 1.0, count.into())))
}

pub(super) fn log2_binomial(n: f64, k: f64) -> f64 {
    let log_factorial = |n: f64| libm::lgamma(n + 1.0);
    (log_factorial(n) - log_factorial(k) - log_factorial(n - k)) * core::f64::consts::LOG2_E
}
