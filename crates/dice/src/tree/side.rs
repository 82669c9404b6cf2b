//! The sides of custom dice.

use alloc::string::String;

/// One side of a custom die: its text, and perhaps a value and a colour.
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
}

impl Side {
    /// A side that shows this text. A text that is a whole number is its own value.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), worth: 0, has_value: false, colour: None }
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

    /// The text that the side shows.
    pub fn text(&self) -> &str {
        &self.text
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
