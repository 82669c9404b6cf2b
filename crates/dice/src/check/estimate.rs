//! The size of a formula, from its leaves up (`docs/notation.md`, "Limits"). What passes here can
//! be worked out exactly, with no overflow and no division by zero.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use super::Checker;
use crate::error::{Checked, NotationError, Problem};
use crate::tree::{Binary, Fraction, Interval, Node, NodeId, Unary};

/// The largest whole number that every JSON reader holds exactly.
pub(super) const LARGEST_TOTAL: i64 = 1 << 53;

struct Caps {
    magnitude: i64,
    magnitude_text: &'static str,
    denominator: f64,
    width: f64,
    pairs: f64,
}

const STRICT: Caps = Caps {
    magnitude: 1_000_000,
    magnitude_text: "1000000",
    denominator: 1e3,
    width: 1e6,
    pairs: 4e6,
};

/// Odds have a budget of their own, so the everyday notation does not cap widths.
const EVERYDAY: Caps = Caps {
    magnitude: LARGEST_TOTAL,
    magnitude_text: "2^53",
    denominator: 1e18,
    width: f64::INFINITY,
    pairs: f64::INFINITY,
};

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub bounds: Interval,
    /// Whether every division in it has been rounded.
    pub is_whole: bool,
    /// At most how many different values it takes.
    width: f64,
    /// At most how large its denominator is.
    denominator: f64,
}

impl Checker<'_> {
    pub(super) fn check_formula(&self) -> Checked {
        // Korokoro counts a negation as the two nodes of `0-x`.
        let weight = |node| if node == Node::Unary(Unary::Negate) { 2 } else { 1 };
        let nodes: usize = self.parts.entries.iter().map(|entry| weight(entry.node)).sum();
        if nodes > self.limits.most_nodes() {
            return Err(self.too_many_nodes());
        }
        let is_whole = self.estimate(self.parts.tree().root())?.is_whole;
        let reason = "a division must be rounded with floor, ceil or round";
        Problem::Fraction.unless(is_whole, self.body, reason)
    }

    pub(super) fn estimate(&self, id: NodeId) -> Checked<Estimate> {
        self.parts.tree().try_fold(id, |id, operands| self.estimate_node(id, operands))
    }

    /// The value of a node with no dice and no `let` name under it. The bounds of each part of it are
    /// one exact value, and a fault in an arm that is not taken does no harm.
    pub(super) fn constant(&self, id: NodeId) -> Checked<Fraction> {
        let tree = self.parts.tree();
        let exact = tree.fold(id, |id, operands: &[Checked<Estimate>]| {
            let value = |operand: usize| operands[operand].clone().map(|exact| exact.bounds.low);
            match tree.node(id) {
                Node::If => operands[if value(0)?.floor() == 1 { 1 } else { 2 }].clone(),
                Node::Binary(operator) if operator.is_condition() => {
                    let holds = operator.apply(value(0)?, value(1)?);
                    Ok(Estimate::whole(Interval { low: holds, high: holds }))
                }
                _ => {
                    self.estimate_node(id, &operands.iter().cloned().collect::<Checked<Vec<_>>>()?)
                }
            }
        });
        exact.map(|exact| exact.bounds.low)
    }

    fn estimate_node(&self, id: NodeId, operands: &[Estimate]) -> Checked<Estimate> {
        let tree = self.parts.tree();
        let bounds = || tree.bounds_from(id, |operand| operands[operand].bounds);
        match tree.node(id) {
            Node::Number(_)
            | Node::Kind(_)
            | Node::RolledKind(_)
            | Node::Name(_)
            | Node::Query(_) => Ok(Estimate::whole(bounds())),
            Node::Unary(function) => {
                let estimate = Estimate { bounds: bounds(), ..operands[0] };
                self.capped(if function.rounds() { estimate.made_whole() } else { estimate })
            }
            Node::Binary(operator) | Node::List(operator, _) => {
                let pairs: f64 = operands.iter().map(|operand| operand.width).product();
                if pairs > self.caps().pairs {
                    return Err(self.past_limit("pairs of values are", &(self.caps().pairs as u64)));
                }
                let combine = |left, right: &Estimate| self.combine(operator, left, *right);
                self.capped(operands[1..].iter().try_fold(operands[0], combine)?)
            }
            node @ Node::Label(_) => {
                let reason = "a labelled term needs a whole subtotal, so round it before the label";
                Problem::Fraction.unless(operands[0].is_whole, self.place_of(node), reason)?;
                Ok(operands[0])
            }
            Node::If => {
                let either = self.combine(Binary::Max, operands[1], operands[2])?;
                Ok(Estimate { bounds: bounds(), ..either })
            }
        }
    }

    fn combine(&self, operator: Binary, left: Estimate, right: Estimate) -> Checked<Estimate> {
        let (mut width, mut denominator) =
            (left.width * right.width, left.denominator * right.denominator);
        let (mut is_whole, mut growth) = (left.is_whole && right.is_whole, 1.0);
        let [least, greatest] = magnitudes(right.bounds);
        match operator {
            Binary::Add | Binary::Subtract => {}
            Binary::Multiply => growth = greatest,
            Binary::Divide => {
                let reason = "the divisor could be zero";
                Problem::Zero.unless(!right.bounds.includes_zero(), self.body, reason)?;
                (growth, denominator, is_whole) = (1.0 / least, denominator * greatest, false);
            }
            Binary::Max | Binary::Min => {
                (width, denominator) =
                    (left.width + right.width, left.denominator.max(right.denominator));
            }
            Binary::Compare(_) | Binary::And | Binary::Or => (denominator, is_whole) = (1.0, true),
        }
        // These two come before the exact bounds, which could otherwise overflow.
        if denominator > self.caps().denominator {
            return Err(self.past_limit("denominators could go", &(self.caps().denominator as u64)));
        }
        if magnitudes(left.bounds)[1] * growth > 2.0 * LARGEST_TOTAL as f64 {
            return Err(self.too_large());
        }
        let bounds = left.bounds.with(operator, right.bounds);
        Ok(Estimate { bounds, is_whole, width, denominator })
    }

    fn capped(&self, estimate: Estimate) -> Checked<Estimate> {
        let (Estimate { bounds, is_whole, width, .. }, caps) = (estimate, self.caps());
        if bounds.low.floor() < -caps.magnitude || bounds.high.ceil() > caps.magnitude {
            return Err(self.too_large());
        }
        let width = if is_whole { width.min(integers(bounds)) } else { width };
        if width > caps.width {
            return Err(self.past_limit("different values are", &(caps.width as u64)));
        }
        Ok(Estimate { width, ..estimate })
    }

    fn caps(&self) -> &'static Caps {
        if self.limits.strict { &STRICT } else { &EVERYDAY }
    }

    pub(super) fn too_many_nodes(&self) -> NotationError {
        self.past_limit("dice, numbers and operators are", &self.limits.most_nodes())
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
        Self { bounds, is_whole: true, width: integers(bounds), denominator: 1.0 }
    }

    fn made_whole(self) -> Self {
        Self { is_whole: true, denominator: 1.0, ..self }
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
