//! The sides of custom dice.

use alloc::string::String;

/// One side of a custom die: its text, and perhaps a value, a colour and several copies.
///
/// ```
/// use evenhand_dice::{KindBuilder, Side};
///
/// let sides = [Side::new("Hit").with_value(1).with_colour("#2a7"), Side::new("Miss")];
/// assert_eq!(KindBuilder::custom(2, sides).build()?.to_string(), "2d[Hit=1#2a7,Miss]");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub(crate) text: String,
    /// The value, or 0. As an `Option` it would cost each throw a branch that cannot be predicted.
    worth: i32,
    has_value: bool,
    pub(crate) colour: Option<String>,
    copies: u32,
}

/// The symbols in the text of a side.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('+')
}

impl Side {
    /// A side that shows this text. A text that is a whole number is its own value.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), worth: 0, has_value: false, colour: None, copies: 1 }
    }

    /// Sets what the side adds to the total.
    #[must_use]
    pub fn with_value(self, value: i32) -> Self {
        Self { worth: value, has_value: true, ..self }
    }

    /// Sets the colour: `#` and three or six hexadecimal digits.
    #[must_use]
    pub fn with_colour(self, colour: impl Into<String>) -> Self {
        Self { colour: Some(colour.into()), ..self }
    }

    /// `{n}`: makes it stand for so many sides, from 0.
    #[must_use]
    pub fn with_copies(self, copies: u32) -> Self {
        Self { copies, ..self }
    }

    /// The text that the side shows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The parts of its text that `+` divides: two for `Hit+Edge`, and one for most sides.
    pub fn symbols(&self) -> impl Iterator<Item = &str> + Clone {
        symbols(&self.text)
    }

    /// How often it shows a symbol.
    pub fn count(&self, symbol: &str) -> usize {
        self.symbols().filter(|&own| own == symbol).count()
    }

    /// How many sides of the die it stands for.
    pub fn copies(&self) -> u32 {
        self.copies
    }

    /// What the side adds to the total, if it has a value.
    pub fn value(&self) -> Option<i32> {
        self.has_value.then_some(self.worth)
    }

    /// The colour, with its `#`.
    pub fn colour(&self) -> Option<&str> {
        self.colour.as_deref()
    }

    #[inline]
    pub(crate) fn worth(&self) -> i32 {
        self.worth
    }
}
