//! One value of a checked roll.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::slice;

use super::group::Group;
use super::operator::{Binary, Comparison, Precedence, Unary};
use super::question::Question;
use super::step::Step;

/// A value, whose operands are thrown from left to right. The limit on brackets keeps it shallow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(i64),
    /// The total of the kind with this index, and its count if that is rolled.
    Kind(usize, Option<Box<Node>>),
    /// The result of the `let` with this index.
    Name(usize),
    Unary(Unary, Box<Node>),
    /// One or more steps of one precedence, taken from the left.
    Chain(Box<Node>, Vec<NodeStep>),
    /// A function of two or more values, applied from the left.
    List(Binary, Vec<Node>),
    /// A condition, the arm for 1 and the arm for 0. Only the chosen arm is thrown.
    If(Box<[Node; 3]>),
    Group(Box<Group>),
    /// A question about a pool, which is a `Kind`, a `Group` or the `Name` of one.
    Query(Question, Box<Node>),
    /// How many dice of a pool compare so with a whole value, which throws no dice.
    CountBy(Comparison, Box<[Node; 2]>),
    /// How many dice of one pool beat those of another.
    Beats(Box<[Node; 2]>),
}

pub(crate) type NodeStep = Step<Node, String>;

impl Node {
    /// Negating a number gives a negative number.
    pub fn through(self, function: Unary) -> Self {
        match (function, self) {
            (Unary::Negate, Self::Number(number)) => Self::Number(-number),
            (_, operand) => Self::Unary(function, Box::new(operand)),
        }
    }

    /// This value, and then one more step. `0-x` is stored as the negation of x, even if x is a number.
    pub fn then(self, step: NodeStep) -> Self {
        match (self, step) {
            (Self::Number(0), Step::Apply(Binary::Subtract, operand)) => {
                Self::Unary(Unary::Negate, Box::new(operand))
            }
            (Self::Chain(first, mut steps), step) if step.continues(&steps) => {
                steps.push(step);
                Self::Chain(first, steps)
            }
            (first, step) => Self::Chain(Box::new(first), vec![step]),
        }
    }

    /// The values straight under this one, from left to right.
    pub fn operands(&self) -> impl Iterator<Item = &Self> {
        let (nodes, steps): (&[Self], &[NodeStep]) = match self {
            Self::Number(_) | Self::Name(_) | Self::Kind(_, None) => (&[], &[]),
            Self::Kind(_, Some(operand)) | Self::Unary(_, operand) | Self::Query(_, operand) => {
                (slice::from_ref(operand), &[])
            }
            Self::Chain(first, steps) => (slice::from_ref(first), steps),
            Self::List(_, operands) => (operands, &[]),
            Self::If(operands) => (&operands[..], &[]),
            Self::Group(group) => (&group.members, &[]),
            Self::CountBy(_, operands) | Self::Beats(operands) => (&operands[..], &[]),
        };
        nodes.iter().chain(steps.iter().filter_map(Step::operand))
    }

    /// Shows `each` this node, and every one under it.
    pub fn visit<'a>(&'a self, each: &mut impl FnMut(&'a Self)) {
        each(self);
        self.operands().for_each(|operand| operand.visit(each));
    }

    /// Whether this node, or any under it, meets a test.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().any(|operand| operand.has(test))
    }

    /// How tightly it binds as it is written.
    pub fn precedence(&self) -> Precedence {
        match self {
            Self::Chain(_, steps) => steps[0].precedence(),
            Self::Unary(Unary::Negate, _) => Precedence::Sum,
            _ => Precedence::Operand,
        }
    }

    /// Whether it is a product with a label in it.
    pub fn is_labelled(&self) -> bool {
        matches!(self, Self::Chain(_, steps) if steps.iter().any(|step| step.operand().is_none()))
    }

    /// Whether it is worth 1 or 0 by its own operator.
    pub fn is_condition(&self) -> bool {
        self.precedence() <= Precedence::Comparison || matches!(self, Self::Unary(Unary::Not, _))
    }

    /// Whether every division in it is rounded or compared, so that it is sure to be whole.
    pub fn is_whole(&self) -> bool {
        let divides = |step: &NodeStep| matches!(step, Step::Apply(Binary::Divide, _));
        match self {
            Self::Number(_) | Self::Kind(..) | Self::Name(_) | Self::Group(_) => true,
            Self::Query(..) | Self::CountBy(..) | Self::Beats(_) => true,
            _ if self.is_condition() => true,
            Self::Unary(function, _) if function.rounds() => true,
            Self::Chain(_, steps) if steps.iter().any(divides) => false,
            Self::Unary(..) | Self::Chain(..) | Self::List(..) | Self::If(_) => {
                self.operands().all(Self::is_whole)
            }
        }
    }

    /// Whether it is more than arithmetic on dice and numbers.
    pub fn is_rule(&self) -> bool {
        match self {
            Self::Number(_) | Self::Kind(_, None) | Self::List(..) => false,
            Self::Unary(..) | Self::Chain(..) => self.is_condition(),
            Self::Kind(_, Some(_)) | Self::Name(_) | Self::If(_) | Self::Group(_) => true,
            Self::Query(..) | Self::CountBy(..) | Self::Beats(_) => true,
        }
    }
}
