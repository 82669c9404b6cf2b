//! The normal form, by which rolls are compared.
//!
//! A tree keeps the shape that was typed, because Korokoro's written form shows it. But the written
//! form does not always read back as that shape: `a+(b+c)` loses its brackets, and `0-5` becomes the
//! number −5. Both shapes have the same normal form.

use alloc::boxed::Box;

use super::operator::{Binary, Unary};
use super::{Group, Node, NodeStep, Step};

impl Node {
    pub fn normal(&self) -> Self {
        let boxed = |operand: &Self| Box::new(operand.normal());
        let pair = |operands: &[Self; 2]| Box::new(operands.each_ref().map(Self::normal));
        match self {
            Self::Number(_) | Self::Name(_) => self.clone(),
            Self::Kind(kind, count) => Self::Kind(*kind, count.as_deref().map(boxed)),
            Self::Unary(function, operand) => operand.normal().through(*function),
            Self::Chain(first, steps) => steps.iter().fold(first.normal(), Self::then_normal),
            Self::List(operator, operands) => {
                Self::List(*operator, operands.iter().map(Self::normal).collect())
            }
            Self::If(operands) => Self::If(Box::new(operands.each_ref().map(Self::normal))),
            Self::Group(group) => {
                let members = group.members.iter().map(Self::normal).collect();
                Self::Group(Box::new(Group { members, times: group.times.clone(), ..**group }))
            }
            Self::Query(question, pool) => Self::Query(question.clone(), boxed(pool)),
            Self::CountBy(comparison, operands) => Self::CountBy(*comparison, pair(operands)),
            Self::Beats(pools) => Self::Beats(pair(pools)),
        }
    }

    /// Adds a step to a value that is in normal form.
    fn then_normal(self, step: &NodeStep) -> Self {
        let Step::Apply(operator, right) = step else { return self.then(step.clone()) };
        let right = right.normal();
        let regroups = joins(*operator, &right);
        match right {
            Self::Chain(first, steps) if regroups => {
                steps.into_iter().fold(self.then(Step::Apply(*operator, *first)), Self::then)
            }
            _ if *operator == Binary::Subtract && self == Self::Number(0) => {
                right.through(Unary::Negate)
            }
            _ => self.then(Step::Apply(*operator, right)),
        }
    }

    /// Whether the normal form changes this node itself, whatever it does to the operands.
    pub fn is_reshaped(&self) -> bool {
        match self {
            Self::Unary(Unary::Negate, operand) => matches!(**operand, Self::Number(_)),
            Self::Chain(_, steps) => steps.iter().any(
                |step| matches!(step, Step::Apply(operator, right) if joins(*operator, right)),
            ),
            _ => false,
        }
    }
}

/// Whether `a operator (right)` is the same as one chain with no brackets.
fn joins(operator: Binary, right: &Node) -> bool {
    let is_alike = matches!(right, Node::Chain(..)) && right.precedence() == operator.precedence();
    is_alike && operator.regroups() && !right.is_labelled()
}
