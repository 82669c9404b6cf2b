//! The size of a formula, from its leaves up (`docs/notation.md`, "Limits"). What passes here can
//! be worked out exactly, with no overflow and no division by zero.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Checker, strict};
use crate::engine;
use crate::error::{Checked, NotationError, Problem};
use crate::tree::{Binary, Fraction, Interval, Node, Step, Unary};

/// The largest whole number that every JSON reader holds exactly.
pub(super) const LARGEST_TOTAL: i64 = 1 << 53;

/// How large a formula may be.
pub(super) struct Caps {
    /// Dice, numbers, operators and calls.
    pub nodes: usize,
    /// Arguments of `max` or `min`, and members of a group.
    pub arguments: usize,
    pub magnitude: i64,
    pub magnitude_text: &'static str,
    pub denominator: f64,
    /// Different values of one node.
    pub width: f64,
    /// Pairs of values that one operator combines.
    pub pairs: f64,
}

/// Odds have a budget of their own, so the everyday notation does not cap widths.
const EVERYDAY: Caps = Caps {
    nodes: 2000,
    arguments: 100,
    magnitude: LARGEST_TOTAL,
    magnitude_text: "2^53",
    denominator: 1e18,
    width: f64::INFINITY,
    pairs: f64::INFINITY,
};

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub bounds: Interval,
    /// At most how many different values it takes.
    width: f64,
    /// At most how large its denominator is.
    denominator: f64,
}

impl Checker<'_> {
    pub(super) fn check_formula(&self) -> Checked {
        let mut nodes = 0;
        self.tree.visit(|node| match node {
            // Korokoro counts a negation as the two nodes of `0-x`.
            Node::Unary(Unary::Negate, _) => nodes += 2,
            Node::Chain(_, steps) => nodes += steps.len(),
            _ => nodes += 1,
        });
        if nodes > self.caps().nodes {
            return Err(self.past_limit("dice, numbers and operators are", &self.caps().nodes));
        }
        self.bounds(&self.tree.root)?;
        let reason = "a division must be rounded with floor, ceil or round";
        Problem::Fraction.unless(self.tree.root.is_whole(), self.body, reason)
    }

    /// Bounds on a node, which is refused if it could grow too large or divide by zero.
    pub(super) fn bounds(&self, node: &Node) -> Checked<Interval> {
        self.estimate(node, false).map(|estimate| estimate.bounds)
    }

    /// The value of a node with no dice and no `let` name under it.
    pub(super) fn constant(&self, node: &Node) -> Checked<Fraction> {
        self.estimate(node, true).map(|exact| exact.bounds.low)
    }

    /// The bounds on each part of a constant are one exact value. So its conditions are decided, and
    /// a fault in an arm that is not taken does no harm.
    fn estimate(&self, node: &Node, is_constant: bool) -> Checked<Estimate> {
        let estimate = |operand| self.estimate(operand, is_constant);
        match node {
            // These were checked where they were built.
            Node::Group(_) | Node::Query(..) | Node::CountBy(..) | Node::Beats(_)
                if is_constant =>
            {
                Ok(Estimate::whole(Interval::exact(engine::constant(&self.tree, node))))
            }
            Node::Number(_)
            | Node::Kind(..)
            | Node::Name(_)
            | Node::Group(_)
            | Node::Query(..)
            | Node::CountBy(..)
            | Node::Beats(_) => Ok(Estimate::whole(self.tree.bounds(node))),
            Node::Unary(function, operand) => {
                let operand = estimate(operand)?;
                let result = Estimate { bounds: operand.bounds.through(*function), ..operand };
                self.capped(if function.rounds() {
                    Estimate { denominator: 1.0, ..result }
                } else {
                    result
                })
            }
            Node::Chain(first, steps) => steps.iter().try_fold(estimate(first)?, |left, step| {
                let &Step::Apply(operator, ref right) = step else { return Ok(left) };
                let right = estimate(right)?;
                if is_constant && operator.is_condition() {
                    let holds = operator.apply(left.bounds.low, right.bounds.low);
                    return Ok(Estimate::whole(Interval::exact(holds)));
                }
                self.combine_all(operator, &[left, right])
            }),
            Node::List(operator, operands) => {
                let operands: Vec<_> = operands.iter().map(estimate).collect::<Checked<_>>()?;
                self.combine_all(*operator, &operands)
            }
            Node::If(operands) => {
                let condition = estimate(&operands[0])?;
                if is_constant {
                    return estimate(
                        &operands[if condition.bounds.low.floor() == 1 { 1 } else { 2 }],
                    );
                }
                let (then, otherwise) = (estimate(&operands[1])?, estimate(&operands[2])?);
                let either = self.combine(Binary::Max, then, otherwise)?;
                Ok(Estimate { bounds: then.bounds.union(otherwise.bounds), ..either })
            }
        }
    }

    fn combine_all(&self, operator: Binary, operands: &[Estimate]) -> Checked<Estimate> {
        let pairs: f64 = operands.iter().map(|operand| operand.width).product();
        if pairs > self.caps().pairs {
            return Err(self.past_limit("pairs of values are", &(self.caps().pairs as u64)));
        }
        let combine = |left, right: &Estimate| self.combine(operator, left, *right);
        self.capped(operands[1..].iter().try_fold(operands[0], combine)?)
    }

    fn combine(&self, operator: Binary, left: Estimate, right: Estimate) -> Checked<Estimate> {
        let (mut width, mut denominator) =
            (left.width * right.width, left.denominator * right.denominator);
        let mut growth = 1.0;
        let [least, greatest] = magnitudes(right.bounds);
        match operator {
            Binary::Add | Binary::Subtract => {}
            Binary::Multiply => growth = greatest,
            Binary::Divide | Binary::Mod if right.bounds.includes_zero() => {
                return Err(Problem::Zero.at(self.body, "the divisor could be zero"));
            }
            Binary::Divide => {
                (growth, denominator) = (1.0 / least, denominator * greatest);
            }
            Binary::Mod => {}
            Binary::Max | Binary::Min => {
                (width, denominator) =
                    (left.width + right.width, left.denominator.max(right.denominator));
            }
            Binary::Compare(_) | Binary::And | Binary::Or => denominator = 1.0,
        }
        // These two come before the exact bounds, which could otherwise overflow.
        if denominator > self.caps().denominator {
            return Err(self.past_limit("denominators could go", &(self.caps().denominator as u64)));
        }
        if magnitudes(left.bounds)[1] * growth > 2.0 * LARGEST_TOTAL as f64 {
            return Err(self.too_large());
        }
        let bounds = left.bounds.with(operator, right.bounds);
        Ok(Estimate { bounds, width, denominator })
    }

    fn capped(&self, estimate: Estimate) -> Checked<Estimate> {
        let (Estimate { bounds, width, .. }, caps) = (estimate, self.caps());
        self.admit_magnitude(bounds.high.ceil().max(-bounds.low.floor()))?;
        let width = if bounds.is_whole { width.min(integers(bounds)) } else { width };
        if width > caps.width {
            return Err(self.past_limit("different values are", &(caps.width as u64)));
        }
        Ok(Estimate { width, ..estimate })
    }

    pub(super) fn admit_magnitude(&self, magnitude: i64) -> Checked {
        if magnitude > self.caps().magnitude { Err(self.too_large()) } else { Ok(()) }
    }

    pub(super) fn caps(&self) -> &'static Caps {
        if self.limits.strict { &strict::CAPS } else { &EVERYDAY }
    }

    fn too_large(&self) -> NotationError {
        self.past_limit("values could go", &self.caps().magnitude_text)
    }

    #[cold]
    fn past_limit(&self, what: &str, limit: &dyn Display) -> NotationError {
        Problem::Math.at(self.body, format!("the formula's {what} past the limit of {limit}"))
    }
}

impl Estimate {
    fn whole(bounds: Interval) -> Self {
        Self { bounds, width: integers(bounds), denominator: 1.0 }
    }
}

/// The sizes of the two ends, the smaller first.
fn magnitudes(bounds: Interval) -> [f64; 2] {
    let (low, high) = (bounds.low.to_f64().abs(), bounds.high.to_f64().abs());
    [low.min(high), low.max(high)]
}

fn integers(bounds: Interval) -> f64 {
    let (low, high) = bounds.ends();
    (high - low + 1) as f64
}
