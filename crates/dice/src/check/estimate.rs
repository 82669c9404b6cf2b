//! The size of a formula, from its leaves up (Korokoro's dice behaviour, section 5). What passes
//! here can be evaluated exactly, with no overflow and no division by zero.

use alloc::format;

use super::Draft;
use crate::Problem;
use crate::error::{Checked, Span};
use crate::formula::{Binary, Node, Step, Unary, fold, try_fold};
use crate::fraction::Fraction;
use crate::kind::Kind;

/// The largest whole number that every JSON reader holds exactly.
const LARGEST_TOTAL: i64 = 1 << 53;

struct Bounds {
    magnitude: i64,
    magnitude_text: &'static str,
    denominator: f64,
    width: f64,
    pairs: f64,
}

const STRICT: Bounds = Bounds {
    magnitude: 1_000_000,
    magnitude_text: "1000000",
    denominator: 1e3,
    width: 1e6,
    pairs: 4e6,
};

/// Odds have a budget of their own, so the everyday notation does not bound widths.
const EVERYDAY: Bounds = Bounds {
    magnitude: LARGEST_TOTAL,
    magnitude_text: "2^53",
    denominator: 1e18,
    width: f64::INFINITY,
    pairs: f64::INFINITY,
};

#[derive(Clone, Copy)]
struct Interval {
    low: Fraction,
    high: Fraction,
}

impl Interval {
    fn new((low, high): (i64, i64)) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    fn includes_zero(self) -> bool {
        self.low.numerator <= 0 && self.high.numerator >= 0
    }

    fn magnitudes(self) -> [f64; 2] {
        let (low, high) = (self.low.to_f64().abs(), self.high.to_f64().abs());
        [low.min(high), low.max(high)]
    }

    fn integers(self) -> f64 {
        (self.high.floor() - self.low.floor() + 1) as f64
    }

    fn through(self, function: Unary) -> Self {
        let (a, b) = (function.apply(self.low), function.apply(self.high));
        let low = if function == Unary::Abs && self.includes_zero() { 0.into() } else { a.min(b) };
        Self { low, high: a.max(b) }
    }

    fn with(self, operator: Binary, other: Self) -> Self {
        let apply = |left, right| operator.apply(left, right);
        match operator {
            Binary::Add | Binary::Max | Binary::Min => {
                Self { low: apply(self.low, other.low), high: apply(self.high, other.high) }
            }
            Binary::Subtract => Self { low: self.low - other.high, high: self.high - other.low },
            Binary::Multiply | Binary::Divide => {
                let [a, b] = [apply(self.low, other.low), apply(self.low, other.high)];
                let [c, d] = [apply(self.high, other.low), apply(self.high, other.high)];
                Self { low: a.min(b).min(c.min(d)), high: a.max(b).max(c.max(d)) }
            }
        }
    }
}

pub(super) fn range(nodes: &[Node], kinds: &[Kind]) -> (i64, i64) {
    let interval = fold(nodes, |step: Step<Interval>| match step {
        Step::Kind(index) => Interval::new(kinds[index].range()),
        Step::Number(number) => Interval::new((number.into(), number.into())),
        Step::Unary(function, operand) => operand.through(function),
        Step::Binary { operator, left, right, .. } => left.with(operator, right),
        Step::Label(_, operand) => operand,
    });
    (interval.low.floor(), interval.high.floor())
}

#[derive(Clone, Copy)]
struct Size {
    interval: Interval,
    /// A bound on the number of values.
    width: f64,
    /// What this multiplies into its parent's count of pairs: its width, or for the rest of a list
    /// of arguments, the product of theirs.
    pairs: f64,
    /// A bound on the denominator.
    denominator: f64,
    is_whole: bool,
}

impl Size {
    fn whole(range: (i64, i64)) -> Self {
        let width = (range.1 - range.0 + 1) as f64;
        Self {
            interval: Interval::new(range),
            width,
            pairs: width,
            denominator: 1.0,
            is_whole: true,
        }
    }
}

struct Estimator {
    bounds: &'static Bounds,
    body: Span,
}

#[inline]
pub(super) fn check(draft: &Draft, body: Span) -> Checked {
    if !draft.limits.strict && is_plainly_small(draft) { Ok(()) } else { estimate(draft, body) }
}

#[inline(never)]
fn estimate(draft: &Draft, body: Span) -> Checked {
    let nodes: usize = draft.nodes.iter().map(counted_nodes).sum();
    let most_nodes = draft.limits.most_nodes();
    let estimator =
        Estimator { bounds: if draft.limits.strict { &STRICT } else { &EVERYDAY }, body };
    if nodes > most_nodes {
        return Err(estimator.past_limit("dice, numbers and operators are", &most_nodes));
    }

    let size = try_fold(&draft.nodes, |step| match step {
        Step::Kind(index) => Ok(Size::whole(draft.kinds()[index].range())),
        Step::Number(number) => Ok(Size::whole((number.into(), number.into()))),
        Step::Unary(function, operand) => estimator.unary(function, operand),
        Step::Binary { operator, continues_list, left, right } => {
            let size = estimator.binary(operator, left, right)?;
            if continues_list { Ok(size) } else { estimator.bounded(size) }
        }
        Step::Label(index, size) => {
            let reason = "a labelled term needs a whole subtotal, so round it before the label";
            Problem::Fraction
                .unless(size.is_whole, draft.place_of(Node::Label(index as u32)), reason)
                .map(|()| size)
        }
    })?;
    Problem::Fraction.unless(
        size.is_whole,
        body,
        "a division must be rounded with floor, ceil or round",
    )
}

/// Passes most everyday formulas without the estimate. With no division every value is whole, and
/// no sum or product of the leaves exceeds the product of their sizes, each taken as at least 2.
#[inline]
fn is_plainly_small(draft: &Draft) -> bool {
    let size = |node: &Node| match *node {
        Node::Kind(index) => draft.kinds()[index as usize].magnitude_bound().max(2),
        Node::Number(number) => number.unsigned_abs().max(2).into(),
        Node::Binary { operator: Binary::Divide, .. } => u64::MAX,
        _ => 1,
    };
    2 * draft.nodes.len() <= draft.limits.most_nodes()
        && draft.nodes.iter().map(size).fold(1, u64::saturating_mul) <= LARGEST_TOTAL as u64
}

/// How many nodes Korokoro would count.
fn counted_nodes(node: &Node) -> usize {
    match node {
        Node::Binary { continues_list: true, .. } | Node::Label(_) => 0,
        Node::Unary(Unary::Negate) => 2,
        _ => 1,
    }
}

impl Estimator {
    fn unary(&self, function: Unary, operand: Size) -> Checked<Size> {
        let size = Size { interval: operand.interval.through(function), ..operand };
        self.bounded(match function {
            Unary::Negate | Unary::Abs => size,
            Unary::Floor | Unary::Ceil | Unary::Round => {
                Size { denominator: 1.0, is_whole: true, ..size }
            }
        })
    }

    fn binary(&self, operator: Binary, left: Size, right: Size) -> Checked<Size> {
        let pairs = left.pairs * right.pairs;
        if pairs > self.bounds.pairs {
            return Err(self.past_limit("pairs of values are", &self.bounds.pairs));
        }
        let (mut width, mut denominator) = (pairs, left.denominator * right.denominator);
        let mut growth = 1.0;
        match operator {
            Binary::Add | Binary::Subtract => {}
            Binary::Multiply => growth = right.interval.magnitudes()[1],
            Binary::Divide => {
                Problem::Zero.unless(
                    !right.interval.includes_zero(),
                    self.body,
                    "the divisor could be zero",
                )?;
                let [least, greatest] = right.interval.magnitudes();
                (growth, denominator) = (1.0 / least, denominator * greatest);
            }
            Binary::Max | Binary::Min => {
                (width, denominator) =
                    (left.width + right.width, left.denominator.max(right.denominator));
            }
        }
        // These two come before the exact interval, which could otherwise overflow.
        if denominator > self.bounds.denominator {
            return Err(self.past_limit("denominators could go", &self.bounds.denominator));
        }
        if left.interval.magnitudes()[1] * growth > 2.0 * LARGEST_TOTAL as f64 {
            return Err(self.too_large());
        }
        let is_whole = left.is_whole && right.is_whole && operator != Binary::Divide;
        Ok(Size {
            interval: left.interval.with(operator, right.interval),
            width,
            pairs,
            denominator,
            is_whole,
        })
    }

    fn bounded(&self, size: Size) -> Checked<Size> {
        let Interval { low, high } = size.interval;
        if low.floor() < -self.bounds.magnitude || high.ceil() > self.bounds.magnitude {
            return Err(self.too_large());
        }
        let width =
            if size.is_whole { size.width.min(size.interval.integers()) } else { size.width };
        if width > self.bounds.width {
            return Err(self.past_limit("different values are", &self.bounds.width));
        }
        Ok(Size { width, pairs: width, ..size })
    }

    fn too_large(&self) -> crate::NotationError {
        self.past_limit("values could go", &self.bounds.magnitude_text)
    }

    #[cold]
    fn past_limit(&self, what: &str, limit: &dyn core::fmt::Display) -> crate::NotationError {
        Problem::Math.at(self.body, format!("the formula's {what} past the limit of {limit}"))
    }
}
