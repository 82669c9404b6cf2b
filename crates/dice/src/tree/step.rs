//! The steps of a chain such as `a+b-c` or `2d6[fire]*2`. As a list, a long sum is not a deep tree.

use super::operator::{Binary, Precedence};

/// Something that is done to the value so far. `V` is an operand, and `L` a label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step<V, L> {
    Apply(Binary, V),
    /// Labels the product so far.
    Label(L),
}

impl<V, L> Step<V, L> {
    pub fn operand(&self) -> Option<&V> {
        match self {
            Self::Apply(_, operand) => Some(operand),
            Self::Label(_) => None,
        }
    }

    pub fn precedence(&self) -> Precedence {
        match self {
            Self::Apply(operator, _) => operator.precedence(),
            Self::Label(_) => Precedence::Product,
        }
    }

    /// Whether this step can follow the `earlier` ones of a chain with no brackets around them.
    pub fn continues(&self, earlier: &[Self]) -> bool {
        match (earlier.last(), self) {
            (None, _) | (Some(Self::Label(_)), Self::Label(_)) => false,
            (Some(last), _) => {
                last.precedence() == self.precedence()
                    && self.precedence() != Precedence::Comparison
            }
        }
    }
}
