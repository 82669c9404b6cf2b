//! Interval arithmetic: bounds on each node, from the bounds on its operands.

use super::fraction::Fraction;
use super::kind::Kind;
use super::operator::{Binary, Unary};
use super::question::Question;
use super::rules::MOST_EXTRA_DICE;
use super::{Node, NodeId, Tree};

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Fraction,
    pub high: Fraction,
}

impl Interval {
    pub fn whole((low, high): (i64, i64)) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    /// The ends of an interval of whole values.
    pub fn ends(self) -> (i64, i64) {
        (self.low.floor(), self.high.floor())
    }

    pub fn includes_zero(self) -> bool {
        self.low.numerator <= 0 && self.high.numerator >= 0
    }

    /// The least interval that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn through(self, function: Unary) -> Self {
        let (low, high) = (function.apply(self.low), function.apply(self.high));
        match function {
            Unary::Floor | Unary::Ceil | Unary::Round => Self { low, high },
            Unary::Negate => Self { low: high, high: low },
            Unary::Abs if self.includes_zero() => Self { low: 0.into(), high: low.max(high) },
            Unary::Abs => Self { low: low.min(high), high: low.max(high) },
        }
    }

    /// A divisor must not include 0.
    pub fn with(self, operator: Binary, other: Self) -> Self {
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
            Binary::Compare(_) | Binary::And | Binary::Or => Self::whole((0, 1)),
        }
    }
}

impl Tree<'_> {
    /// Bounds on a node. They are wider than what can be thrown only under `abs` or a rule.
    pub fn bounds(self, id: NodeId) -> Interval {
        self.fold(id, |id, operands| self.bounds_from(id, |operand| operands[operand]))
    }

    /// Bounds on a node, given those of its operands by their position.
    pub fn bounds_from(self, id: NodeId, operand: impl Fn(usize) -> Interval) -> Interval {
        match self.node(id) {
            Node::Kind(kind) | Node::RolledKind(kind) => Interval::whole(self.kind(kind).range()),
            Node::Number(number) => Interval::whole((number.into(), number.into())),
            Node::Unary(function) => operand(0).through(function),
            node @ (Node::Binary(operator) | Node::List(operator, _)) => {
                (1..node.arity()).fold(operand(0), |left, next| left.with(operator, operand(next)))
            }
            Node::Label(_) => operand(0),
            Node::If => operand(1).union(operand(2)),
            Node::Name(name) => self.binding(name).bounds,
            Node::Query(question) => {
                let pool = self.pool(id - 1).expect("a query has a pool");
                Interval::whole(answers(self.question(question), self.kind(pool)))
            }
        }
    }
}

/// Bounds on the answer to a question about a kind.
fn answers(question: &Question, kind: &Kind) -> (i64, i64) {
    let splits_chains = kind.rules.judges_each_throw();
    let each = if splits_chains { 1 + MOST_EXTRA_DICE } else { 1 };
    let (fewest, most) = (i64::from(kind.fewest_kept()), i64::from(kind.kept() * each));
    let (lowest, highest) = if splits_chains { kind.throw_worths() } else { kind.amounts() }.ends();
    match *question {
        Question::Count(_) | Question::CountText(_) | Question::CountOtherText(_) => (0, most),
        Question::Highest(k) | Question::Lowest(k) if i64::from(k) > most => (0, 0),
        Question::Highest(k) | Question::Lowest(k) if i64::from(k) > fewest => {
            (lowest.min(0), highest.max(0))
        }
        Question::Highest(_) | Question::Lowest(_) => (lowest, highest),
        Question::Matches(k) => (i64::from(k == 1 && fewest > 0), most / i64::from(k)),
        Question::Run => (fewest.min(1), most.min(highest - lowest + 1)),
    }
}
