//! How large a roll may be.

/// One measure of a roll's size. See [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Characters in the text: 2,000.
    Length,
    /// Levels of brackets: 64.
    Depth,
    /// The `n` of `n#`: 10,000.
    Times,
    /// Dice asked for in one roll, or members of one group, with their repeats: 10,000.
    Dice,
    /// Throws in all the rolls of an `n#` set or of a message, with the rerolls and extra dice to be expected: 2,000,000.
    SetThrows,
    /// Kinds of dice, as typed: 100.
    Kinds,
    /// Sides of a die, with all the copies of custom ones: 1,000,000.
    Sides,
    /// A number in a formula, or the value of a custom side: 10^9.
    Number,
    /// Sides of a custom die, as typed: 1,000, as far as the limit on length allows.
    CustomSides,
    /// Characters in a label: 200.
    LabelLength,
    /// Characters in a [`Message`](crate::Message): 4,000.
    MessageLength,
    /// Rolls in a message, with an `n#` set counting as one: 50.
    Rolls,
}

const LIMITS: usize = Limit::Rolls as usize + 1;

impl Limit {
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Length => "characters",
            Self::Depth => "levels of brackets",
            Self::Times => "repeats",
            Self::Dice => "dice",
            Self::SetThrows => "throws in a set",
            Self::Kinds => "kinds of dice",
            Self::Sides => "sides",
            Self::Number => "for a number",
            Self::CustomSides => "sides on a custom die",
            Self::LabelLength => "characters in a label",
            Self::MessageLength => "characters in a message",
            Self::Rolls => "rolls in a message",
        }
    }
}

/// The limits within which the everyday notation is read.
///
/// Limits can be lowered but not raised, so that every [`Dice`](crate::Dice) can be stored as text
/// and read back by anyone.
///
/// ```
/// use evenhand_dice::{Dice, Limit, Limits};
///
/// let small = Limits::EVERYDAY.with(Limit::Dice, 50);
/// let error = Dice::parse_within("51d6", &small).unwrap_err();
/// assert_eq!(error.limit(), Some(Limit::Dice));
/// assert_eq!(error.to_string(), "“51”: this is past the limit of 50 dice");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// In the order of [`Limit`].
    values: [u32; LIMITS],
    /// Korokoro's notation: its narrower rules and spelling, and the limits that only it has.
    pub(crate) strict: bool,
}

impl Limits {
    /// The default and highest limits, which [`Limit`] lists.
    pub const EVERYDAY: Self = Self { values: [0; LIMITS], strict: false }
        .set(Limit::Length, 2000)
        .set(Limit::Depth, 64)
        .set(Limit::Times, 10_000)
        .set(Limit::Dice, 10_000)
        .set(Limit::SetThrows, 2_000_000)
        .set(Limit::Kinds, 100)
        .set(Limit::Sides, 1_000_000)
        .set(Limit::Number, 1_000_000_000)
        .set(Limit::CustomSides, 1000)
        .set(Limit::LabelLength, 200)
        .set(Limit::MessageLength, 4000)
        .set(Limit::Rolls, 50);

    /// Korokoro's limits. The everyday ones stand for those that it lacks, and are never reached.
    pub(crate) const STRICT: Self = Self { strict: true, ..Self::EVERYDAY }
        .set(Limit::Length, 400)
        .set(Limit::Times, 100)
        .set(Limit::Dice, 10)
        .set(Limit::Kinds, 4)
        .set(Limit::Sides, 1000)
        .set(Limit::Number, 9999)
        .set(Limit::CustomSides, 20)
        .set(Limit::LabelLength, 40);

    /// The value of one limit.
    pub const fn get(&self, limit: Limit) -> u32 {
        self.values[limit as usize]
    }

    /// Sets one limit to `value`, or to its value in [`EVERYDAY`](Self::EVERYDAY) if that is lower.
    #[must_use]
    pub const fn with(self, limit: Limit, value: u32) -> Self {
        let highest = Self::EVERYDAY.get(limit);
        self.set(limit, if value < highest { value } else { highest })
    }

    const fn set(mut self, limit: Limit, value: u32) -> Self {
        self.values[limit as usize] = value;
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::EVERYDAY
    }
}
