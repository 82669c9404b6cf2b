//! The kinds of refusal, and their names (`docs/notation.md`, "Refusals").

use core::fmt;

/// The kind of a refusal. The first twenty are Korokoro's, and the rest belong to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The text is not notation, or is too long.
    Shape,
    /// The number of repeats.
    Times,
    /// A label.
    Label,
    /// The number of dice.
    Count,
    /// The sides of a custom die, or a modifier on one.
    Custom,
    /// The number of sides.
    Sides,
    /// The weights of a loaded die.
    Weights,
    /// A modifier given twice.
    Twice,
    /// `r` or `ro`.
    Reroll,
    /// A keep or a drop.
    Keep,
    /// `u`.
    Unique,
    /// An explosion.
    Explode,
    /// A success or failure test.
    Successes,
    /// `min` or `max` on a die.
    Clamp,
    /// `cs` or `cf`.
    Marks,
    /// The number of kinds.
    Kinds,
    /// The size of the bonus.
    Bonus,
    /// The structure or the size of a formula.
    Math,
    /// A divisor that could be zero.
    Zero,
    /// A total that could be a fraction.
    Fraction,
    /// A name, or its value.
    Name,
    /// A comparison, or something that must be a condition.
    Condition,
    /// A question about a pool.
    Pool,
}

impl Problem {
    /// The name of the problem, such as `"keep"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shape => "shape",
            Self::Times => "times",
            Self::Label => "label",
            Self::Count => "count",
            Self::Custom => "custom",
            Self::Sides => "sides",
            Self::Weights => "weights",
            Self::Twice => "twice",
            Self::Reroll => "reroll",
            Self::Keep => "keep",
            Self::Unique => "unique",
            Self::Explode => "explode",
            Self::Successes => "successes",
            Self::Clamp => "clamp",
            Self::Marks => "marks",
            Self::Kinds => "kinds",
            Self::Bonus => "bonus",
            Self::Math => "math",
            Self::Zero => "zero",
            Self::Fraction => "fraction",
            Self::Name => "name",
            Self::Condition => "condition",
            Self::Pool => "pool",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
