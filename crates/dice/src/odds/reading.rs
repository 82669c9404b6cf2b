//! What is read of the pools that are thrown together.

use crate::tree::{Comparison, Question};

/// One thing that is read of one pool, which is known by its place among those thrown together.
/// A value that is no pool has only a total.
#[derive(Clone, PartialEq)]
pub(super) struct Reading {
    pub pool: usize,
    pub ask: Ask,
}

#[derive(Clone, PartialEq)]
pub(super) enum Ask {
    Total,
    /// Any question but a count by worth.
    Question(Question),
    /// How many dice compare so with a number.
    Count(Comparison, i64),
    /// How many dice compare so with the operand at this place. It becomes a `Count` once the
    /// operand is known.
    CountBy(Comparison, usize),
    /// How many of its dice beat those of the pool at this place.
    Beats(usize),
}

impl Reading {
    pub const TOTAL: Self = Self { pool: 0, ask: Ask::Total };
}

impl Ask {
    /// How many dice there are.
    pub const SIZE: Self = Self::Count(Comparison::AtLeast, i64::MIN);
}

impl From<&Question> for Ask {
    fn from(question: &Question) -> Self {
        match question {
            Question::Count(test) => Self::Count(test.comparison(), test.number().into()),
            _ => Self::Question(question.clone()),
        }
    }
}
