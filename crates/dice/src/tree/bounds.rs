//! Interval arithmetic: bounds on each node, from the bounds on its operands.

use super::fraction::Fraction;
use super::operator::{Binary, Unary};
use super::question::Question;
use super::{Node, Pool, Step, Tree};

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Fraction,
    pub high: Fraction,
    /// Whether only the whole values among them can occur.
    pub is_whole: bool,
}

impl Interval {
    pub fn whole((low, high): (i64, i64)) -> Self {
        Self { low: low.into(), high: high.into(), is_whole: true }
    }

    pub fn exact(value: Fraction) -> Self {
        Self { low: value, high: value, is_whole: value.denominator == 1 }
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
        let is_whole = self.is_whole && other.is_whole;
        Self { low: self.low.min(other.low), high: self.high.max(other.high), is_whole }
    }

    pub fn through(self, function: Unary) -> Self {
        let (low, high) = (function.apply(self.low), function.apply(self.high));
        let (low, high) = match function {
            Unary::Floor | Unary::Ceil | Unary::Round => (low, high),
            Unary::Negate | Unary::Not => (high, low),
            Unary::Abs if self.includes_zero() => (0.into(), low.max(high)),
            Unary::Abs => (low.min(high), low.max(high)),
        };
        Self { low, high, is_whole: self.is_whole || function.rounds() }
    }

    /// A divisor must not include 0.
    pub fn with(self, operator: Binary, other: Self) -> Self {
        let apply = |left, right| operator.apply(left, right);
        let is_whole = self.is_whole && other.is_whole && operator != Binary::Divide;
        match operator {
            Binary::Add | Binary::Max | Binary::Min => Self {
                low: apply(self.low, other.low),
                high: apply(self.high, other.high),
                is_whole,
            },
            Binary::Subtract => {
                Self { low: self.low - other.high, high: self.high - other.low, is_whole }
            }
            Binary::Multiply | Binary::Divide => {
                let [a, b] = [apply(self.low, other.low), apply(self.low, other.high)];
                let [c, d] = [apply(self.high, other.low), apply(self.high, other.high)];
                Self { low: a.min(b).min(c.min(d)), high: a.max(b).max(c.max(d)), is_whole }
            }
            Binary::Mod if self.low == self.high && other.low == other.high => {
                Self::exact(apply(self.low, other.low))
            }
            // A remainder stops short of its divisor, by 1 if it is whole.
            Binary::Mod => {
                let (zero, gap) = (Fraction::from(0), Fraction::from(i64::from(is_whole)));
                Self { low: zero.min(other.low + gap), high: zero.max(other.high - gap), is_whole }
            }
            Binary::Compare(_) | Binary::And | Binary::Or => Self::whole((0, 1)),
        }
    }
}

impl Tree {
    /// Bounds on a node. They are wider than what can be thrown only under `abs`, `mod`, a rule or
    /// a test on cards.
    pub fn bounds(&self, node: &Node) -> Interval {
        match node {
            &Node::Number(number) => Interval::whole((number, number)),
            &Node::Kind(kind, _) => Interval::whole(self.kinds[kind].range()),
            &Node::Name(name) => self.bindings[name].bounds,
            Node::Unary(function, operand) => self.bounds(operand).through(*function),
            Node::Chain(first, steps) => {
                steps.iter().fold(self.bounds(first), |left, step| match step {
                    Step::Apply(operator, right) => left.with(*operator, self.bounds(right)),
                    Step::Label(_) => left,
                })
            }
            Node::List(operator, operands) => {
                let with = |left: Interval, right| left.with(*operator, self.bounds(right));
                operands[1..].iter().fold(self.bounds(&operands[0]), with)
            }
            Node::If(operands) => self.bounds(&operands[1]).union(self.bounds(&operands[2])),
            Node::Group(group) => Interval::whole(group.range),
            Node::Query(question, pool) => Interval::whole(answers(question, self.asked(pool))),
            Node::CountBy(_, operands) => {
                Interval::whole((0, self.asked(&operands[0]).sizes().1.into()))
            }
            Node::Beats(pools) => {
                let [own, other] = pools.each_ref().map(|pool| self.asked(pool).sizes().1);
                Interval::whole((0, own.min(other).into()))
            }
        }
    }
}

/// Bounds on the answer to a question about a pool.
fn answers(question: &Question, pool: Pool<'_>) -> (i64, i64) {
    let ((fewest, most), (lowest, highest)) = (pool.sizes(), pool.worths());
    let (fewest, most) = (i64::from(fewest), i64::from(most));
    match *question {
        Question::Count(_) | Question::CountOtherText(_) => (0, most),
        Question::CountText(ref symbol) => {
            let Pool::Kind(kind) = pool else { unreachable!("only custom dice have symbols") };
            let sides = kind.custom_sides().unwrap_or_default().iter();
            (0, most * sides.map(|side| side.count(symbol) as i64).max().unwrap_or(0))
        }
        Question::Highest(k) | Question::Lowest(k) if i64::from(k) > most => (0, 0),
        Question::Highest(k) | Question::Lowest(k) if i64::from(k) > fewest => {
            (lowest.min(0), highest.max(0))
        }
        Question::Highest(_) | Question::Lowest(_) => (lowest, highest),
        Question::Matches(k) => (i64::from(k == 1 && fewest > 0), most / i64::from(k)),
        Question::Run => (fewest.min(1), most.min(highest - lowest + 1)),
    }
}
