//! The `math` of a spec: a formula as a tree.

use std::borrow::Cow;

use evenhand_dice::{Binary, Dice, Expression, Form, Unary};
use serde::{Deserialize, Serialize};

/// Korokoro's formulas have at most 40 nodes, so none is deeper.
const MOST_DEPTH: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Math {
    Dice { group: usize },
    Number { value: i64 },
    Op { op: Operator, left: Box<Self>, right: Box<Self> },
    Call { name: Cow<'static, str>, args: Vec<Self> },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Operator {
    #[serde(rename = "+")]
    Add,
    #[serde(rename = "-")]
    Subtract,
    #[serde(rename = "*")]
    Multiply,
    #[serde(rename = "/")]
    Divide,
}

impl Math {
    /// The formula of a roll, unless it has more than Korokoro's arithmetic.
    pub fn of(dice: &Dice) -> Option<Self> {
        Self::of_part(dice.formula(), MOST_DEPTH)
    }

    fn of_part(part: Expression<'_>, depth: usize) -> Option<Self> {
        let inner = |part| Self::of_part(part, depth.checked_sub(1)?);
        Some(match part.form() {
            Form::Kind(group) => Self::Dice { group },
            Form::Number(value) => Self::Number { value },
            Form::Unary(Unary::Negate, part) => {
                Self::op(Self::Number { value: 0 }, Operator::Subtract, inner(part)?)
            }
            Form::Unary(function, part) => {
                Self::Call { name: function.spelling().into(), args: vec![inner(part)?] }
            }
            Form::List(function, parts) => {
                let args = parts.into_iter().map(inner).collect::<Option<_>>()?;
                Self::Call { name: function.spelling().into(), args }
            }
            Form::Binary(operator, left, right) => {
                let op = match operator {
                    Binary::Add => Operator::Add,
                    Binary::Subtract => Operator::Subtract,
                    Binary::Multiply => Operator::Multiply,
                    Binary::Divide => Operator::Divide,
                    _ => return None,
                };
                Self::op(inner(left)?, op, inner(right)?)
            }
            _ => return None,
        })
    }

    fn op(left: Self, op: Operator, right: Self) -> Self {
        Self::Op { op, left: Box::new(left), right: Box::new(right) }
    }

    /// Whether the two differ only in ways that the written form loses: `a+(b+c)` is written
    /// `a+b+c`, and `0-5` is written `-5`.
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.clone().settled() == other.clone().settled()
    }

    fn settled(self) -> Self {
        match self {
            Self::Dice { .. } | Self::Number { .. } => self,
            Self::Op { op, left, right } => Self::joined(left.settled(), op, right.settled()),
            Self::Call { name, args } => {
                Self::Call { name, args: args.into_iter().map(Self::settled).collect() }
            }
        }
    }

    /// An operator over two settled operands, itself settled.
    fn joined(left: Self, op: Operator, right: Self) -> Self {
        use Operator::{Add, Divide, Multiply, Subtract};
        match (left, op, right) {
            (Self::Number { value: 0 }, Subtract, Self::Number { value }) => {
                Self::Number { value: value.saturating_neg() }
            }
            (first, Add, Self::Op { op: next @ (Add | Subtract), left, right })
            | (first, Multiply, Self::Op { op: next @ (Multiply | Divide), left, right }) => {
                Self::op(Self::joined(first, op, *left), next, *right)
            }
            (left, op, right) => Self::op(left, op, right),
        }
    }
}
