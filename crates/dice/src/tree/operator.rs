//! What each operator and function does, and how it is spelled.

use super::fraction::Fraction;

/// A function of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unary {
    /// `-x`, which `0-x` is too.
    Negate,
    /// `floor(x)`
    Floor,
    /// `ceil(x)`
    Ceil,
    /// `round(x)`
    Round,
    /// `abs(x)`
    Abs,
    /// `not(condition)`
    Not,
}

/// An operator, or a function of two or more values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binary {
    /// `a+b`
    Add,
    /// `a-b`
    Subtract,
    /// `a*b`
    Multiply,
    /// `a/b`
    Divide,
    /// `max(a,b,…)`
    Max,
    /// `min(a,b,…)`
    Min,
    /// `a>=b` and the like, which are worth 1 or 0.
    Compare(Comparison),
    /// `a and b`
    And,
    /// `a or b`
    Or,
    /// `mod(a,b)`, the remainder that has the sign of b.
    Mod,
}

/// One of the six ways to compare two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `=`
    Equal,
    /// `<>`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

/// How tightly an operator binds, from the loosest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Operand,
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, value: Fraction) -> Fraction {
        match self {
            Self::Negate => -value,
            Self::Floor => value.floor().into(),
            Self::Ceil => value.ceil().into(),
            Self::Round => value.round().into(),
            Self::Abs => value.abs(),
            Self::Not => Fraction::from(1) - value,
        }
    }

    /// Whether the result is whole whatever the operand is.
    pub(crate) fn rounds(self) -> bool {
        match self {
            Self::Negate | Self::Abs | Self::Not => false,
            Self::Floor | Self::Ceil | Self::Round => true,
        }
    }

    /// The sign or the name, as it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Abs => "abs",
            Self::Not => "not",
        }
    }
}

impl Binary {
    // Most operands are whole, and a call would take longer than their arithmetic.
    #[inline(always)]
    pub(crate) fn apply(self, left: Fraction, right: Fraction) -> Fraction {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Mod => left.modulo(right),
            // The operands of `and` and `or` are 0 or 1.
            Self::Max | Self::Or => left.max(right),
            Self::Min | Self::And => left.min(right),
            Self::Compare(comparison) => i64::from(comparison.holds(left, right)).into(),
        }
    }

    #[inline]
    pub(crate) fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Compare(_) => Precedence::Comparison,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide => Precedence::Product,
            Self::Max | Self::Min | Self::Mod => Precedence::Operand,
        }
    }

    /// Whether the result is a condition, worth 1 or 0.
    #[inline]
    pub(crate) fn is_condition(self) -> bool {
        self.precedence() <= Precedence::Comparison
    }

    /// Whether brackets around a right operand of the same precedence make no difference.
    #[inline]
    pub(crate) fn regroups(self) -> bool {
        match self {
            Self::Add | Self::Multiply | Self::And | Self::Or => true,
            Self::Subtract
            | Self::Divide
            | Self::Compare(_)
            | Self::Max
            | Self::Min
            | Self::Mod => false,
        }
    }

    /// The sign or the name, as it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Max => "max",
            Self::Min => "min",
            Self::Mod => "mod",
            Self::Compare(comparison) => comparison.spelling(),
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

impl Comparison {
    pub(crate) fn holds<T: Ord>(self, left: T, right: T) -> bool {
        let order = left.cmp(&right);
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// The sign, as it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}
