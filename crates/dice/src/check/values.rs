//! The values that a caller gives to names.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::fmt::Display;

use crate::syntax::is_name;

/// Values for the names in a roll, such as the numbers on a character sheet.
///
/// A value is a whole number, or the text of a roll with no `let`, no `n#` and no `#` label. It may
/// use other values, though not in a circle. It is read only when a roll uses it.
///
/// ```
/// use evenhand_dice::{Dice, Limits, Values};
///
/// let sheet = Values::new().with("str", 3).with("damage", "1d8+@str");
/// let dice = Dice::parse_with("@damage", &sheet, &Limits::EVERYDAY)?;
/// assert_eq!(dice.to_string(), "1d8+3");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values(BTreeMap<String, String>);

impl Values {
    /// No values.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Gives a name, written without its `@`, a value. Any earlier value of that name is replaced.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Display) {
        self.0.insert(name.into(), value.to_string());
    }

    /// The same values and one more, as [`insert`](Self::insert) gives it.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Display) -> Self {
        self.insert(name, value);
        self
    }

    /// The text of a name's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A name and its value, as they are kept here.
    pub(crate) fn entry(&self, name: &str) -> Option<(&str, &str)> {
        self.0.get_key_value(name).map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The names and their values, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether a roll could use this name: letters, digits, `_` and `.`, with single `-` between them.
    pub fn is_name(name: &str) -> bool {
        is_name(name)
    }
}

impl<N: Into<String>, V: Display> Extend<(N, V)> for Values {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(name, value)| self.insert(name, value));
    }
}

impl<N: Into<String>, V: Display> FromIterator<(N, V)> for Values {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut values = Self::new();
        values.extend(pairs);
        values
    }
}
