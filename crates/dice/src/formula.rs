//! Arithmetic on the totals of kinds, as a tree stored in postfix order.

use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;

use smallvec::SmallVec;

use crate::fraction::Fraction;

pub(crate) type Nodes = SmallVec<[Node; 8]>;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub nodes: Nodes,
    /// The labels of terms, in the order written.
    pub labels: Vec<String>,
    /// Whether the total is the sum of the kinds and a constant, like `2d6+150`. Strict holds no formula.
    pub is_holdable: bool,
    /// Whether it would be a plain roll, were it not for its labels.
    pub is_labelled_plain: bool,
}

/// The last or only operand of a node ends just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// An index into the roll's kinds. Each kind appears once, in the order thrown.
    Kind(u32),
    Number(i32),
    Unary(Unary),
    Binary {
        operator: Binary,
        /// `max(a,b,c)` is stored as `max(a, max(b,c))`, with this set on the inner node.
        continues_list: bool,
        /// How many nodes the right operand takes.
        right_size: u32,
    },
    /// An index into the formula's labels. The value passes through, and is whole.
    Label(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Min,
}

impl Unary {
    #[inline]
    pub fn apply(self, value: Fraction) -> Fraction {
        match self {
            Self::Negate => -value,
            Self::Floor => value.floor().into(),
            Self::Ceil => value.ceil().into(),
            Self::Round => value.round().into(),
            Self::Abs => value.abs(),
        }
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Abs => "abs",
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, left: Fraction, right: Fraction) -> Fraction {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Max => left.max(right),
            Self::Min => left.min(right),
        }
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Max => "max",
            Self::Min => "min",
        }
    }
}

/// A node with the results of its operands.
pub(crate) enum Step<T> {
    Kind(usize),
    Number(i32),
    Unary(Unary, T),
    Binary { operator: Binary, continues_list: bool, left: T, right: T },
    Label(usize, T),
}

/// Works a tree out from its leaves up, left before right, stopping at the first error.
#[inline]
pub(crate) fn try_fold<T, E>(
    nodes: &[Node],
    mut visit: impl FnMut(Step<T>) -> Result<T, E>,
) -> Result<T, E> {
    const POSTFIX: &str = "operands come before their operator";
    // The newest result stays out of the stack, and so in registers.
    let mut waiting = SmallVec::<[T; 16]>::new();
    let mut newest: Option<T> = None;
    for &node in nodes {
        if let Node::Kind(_) | Node::Number(_) = node
            && let Some(result) = newest.take()
        {
            waiting.push(result);
        }
        let mut operand = || newest.take().expect(POSTFIX);
        newest = Some(visit(match node {
            Node::Kind(index) => Step::Kind(index as usize),
            Node::Number(number) => Step::Number(number),
            Node::Unary(function) => Step::Unary(function, operand()),
            Node::Binary { operator, continues_list, .. } => {
                let left = waiting.pop().expect(POSTFIX);
                Step::Binary { operator, continues_list, left, right: operand() }
            }
            Node::Label(index) => Step::Label(index as usize, operand()),
        })?);
    }
    Ok(newest.expect(POSTFIX))
}

#[inline]
pub(crate) fn fold<T>(nodes: &[Node], mut visit: impl FnMut(Step<T>) -> T) -> T {
    let Ok(result) = try_fold(nodes, |step| Ok::<T, Infallible>(visit(step)));
    result
}

impl Formula {
    /// The total. `kind_total` is asked for each kind once, in order, and `labelled` is told the
    /// value under each label.
    #[inline]
    pub fn evaluate(
        &self,
        mut kind_total: impl FnMut(usize) -> i64,
        mut labelled: impl FnMut(usize, i64),
    ) -> i64 {
        let value = fold(&self.nodes, |step: Step<Fraction>| match step {
            Step::Kind(index) => kind_total(index).into(),
            Step::Number(number) => i64::from(number).into(),
            Step::Unary(function, value) => function.apply(value),
            Step::Binary { operator, left, right, .. } => operator.apply(left, right),
            Step::Label(index, value) => {
                labelled(index, value.floor());
                value
            }
        });
        value.floor()
    }

    /// The node at which the left operand of the node at `index` ends, if it has one.
    pub fn left_operand(&self, index: usize) -> Option<usize> {
        match self.nodes[index] {
            Node::Binary { right_size, .. } => Some(index - 1 - right_size as usize),
            _ => None,
        }
    }

    /// The labels that reach back to the start of the term that ends at `index`.
    pub fn leading_labels(&self, index: usize) -> impl Iterator<Item = usize> {
        let spine = core::iter::successors(Some(index), |&index| match self.nodes[index] {
            Node::Label(_) => Some(index - 1),
            Node::Binary { operator: Binary::Multiply | Binary::Divide, .. } => {
                self.left_operand(index)
            }
            _ => None,
        });
        spine.filter_map(|index| match self.nodes[index] {
            Node::Label(label) => Some(label as usize),
            _ => None,
        })
    }

    /// The labels of terms that a minus sign stands before.
    pub fn subtracted_labels(&self) -> impl Iterator<Item = usize> {
        let subtracts = |node: &Node| {
            matches!(
                node,
                Node::Unary(Unary::Negate) | Node::Binary { operator: Binary::Subtract, .. }
            )
        };
        let signs = self.nodes.iter().enumerate().filter(move |(_, node)| subtracts(node));
        signs.flat_map(|(index, _)| self.leading_labels(index - 1))
    }
}
