//! A kind: one dice term with its modifiers, such as `4d6kh3`, after it has passed every check.
//!
//! A die's *face* is what it showed, its *worth* is what that face contributes, and its *amount* is
//! what an original die comes to together with its explosions.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use evenhand_prng::Picker;

use crate::Test;
use crate::engine::Method;

/// How often `r` throws one die again before the face stands.
pub(crate) const MOST_REROLLS: u32 = 10;
/// How many extra dice one original die can bring.
pub(crate) const MOST_EXTRA_DICE: u32 = 10;

/// Two kinds are equal exactly when they are written alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub count: u32,
    /// The number of faces.
    pub sides: u32,
    pub die: Die,
    /// Picks below the number of faces or, for a loaded die, below the sum of the weights.
    pub picker: Picker,
    pub rules: Rules,
    /// Follows from the die and the rules.
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Die {
    Numbered,
    /// The faces −1, 0 and 1.
    Fate,
    /// The running sums of the reduced weights, from face 1 up.
    Loaded(Arc<Vec<u32>>),
    /// A face is a position in this list, from 1.
    Custom(Arc<Vec<Side>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub reroll: Option<Test>,
    pub explosion: Option<Test>,
    /// `min`: the least worth, or `i32::MIN`.
    pub floor: i32,
    /// `max`: the greatest worth, or `i32::MAX`.
    pub ceiling: i32,
    /// Every keep is stored as the dice that it leaves out. At least one die is kept.
    pub drop_lowest: u32,
    pub drop_highest: u32,
    pub success: Option<Test>,
    pub failure: Option<Test>,
    pub critical: Option<Test>,
    pub fumble: Option<Test>,
    pub rerolls_once: bool,
    pub compounds: bool,
    pub penetrates: bool,
    pub unique: bool,
    pub sort: Option<Sort>,
}

impl Rules {
    pub const NONE: Self = Self {
        reroll: None,
        explosion: None,
        floor: i32::MIN,
        ceiling: i32::MAX,
        drop_lowest: 0,
        drop_highest: 0,
        success: None,
        failure: None,
        critical: None,
        fumble: None,
        rerolls_once: false,
        compounds: false,
        penetrates: false,
        unique: false,
        sort: None,
    };

    #[inline]
    pub fn most_rerolls(&self) -> u32 {
        if self.rerolls_once { 1 } else { MOST_REROLLS }
    }

    #[inline]
    pub fn clamps(&self) -> bool {
        (self.floor != i32::MIN) | (self.ceiling != i32::MAX)
    }

    #[inline]
    pub fn drops(&self) -> bool {
        self.drop_lowest | self.drop_highest != 0
    }

    /// Whether successes and marks judge each extra die by itself, rather than the whole amount.
    #[inline]
    pub fn judges_each_throw(&self) -> bool {
        self.explosion.is_some() && !self.compounds
    }

    /// The worth of a face of any die but a custom one.
    #[inline]
    pub fn worth(&self, face: i32, is_extra: bool) -> i32 {
        face.max(self.floor).min(self.ceiling) - i32::from(self.penetrates & is_extra)
    }

    /// 1 for a success, otherwise −1 for a failure, otherwise 0.
    #[inline]
    pub fn score(&self, amount: i32) -> i32 {
        let succeeds = meets(self.success, amount);
        i32::from(succeeds) - i32::from(!succeeds & meets(self.failure, amount))
    }
}

#[inline]
pub(crate) fn meets(test: Option<Test>, amount: i32) -> bool {
    test.is_some_and(|test| test.matches(amount))
}

impl Kind {
    #[inline]
    pub fn lowest_face(&self) -> i32 {
        if matches!(self.die, Die::Fate) { -1 } else { 1 }
    }

    #[inline]
    pub fn highest_face(&self) -> i32 {
        self.lowest_face() + self.sides as i32 - 1
    }

    /// How many of the picks give this face.
    pub fn weight(&self, face: i32) -> u32 {
        if !(self.lowest_face()..=self.highest_face()).contains(&face) {
            return 0;
        }
        match (&self.die, face as usize) {
            (Die::Loaded(sums), 1) => sums[0],
            (Die::Loaded(sums), face) => sums[face - 1] - sums[face - 2],
            _ => 1,
        }
    }

    /// The side behind a face of a custom die.
    #[inline]
    pub fn side(&self, face: i32) -> Option<&Side> {
        match &self.die {
            Die::Custom(sides) => Some(&sides[face as usize - 1]),
            _ => None,
        }
    }

    /// How many original dice count toward the total.
    #[inline]
    pub fn kept(&self) -> u32 {
        self.count - self.rules.drop_lowest - self.rules.drop_highest
    }

    /// Whether a sum would throw the two as one kind.
    pub fn merges_with(&self, other: &Self) -> bool {
        self.sides == other.sides
            && self.rules == other.rules
            && self.die == other.die
            && !self.rules.drops()
    }
}

/// The order in which a display may show a kind's dice. Records stay in the order thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// `sa`
    Ascending,
    /// `sd`
    Descending,
}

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
    pub(crate) value: Option<i32>,
    /// The value or 0, set when the die is checked, so that throwing needs no branch.
    pub(crate) worth: i32,
    pub(crate) colour: Option<String>,
}

impl Side {
    /// A side that shows this text. A text that is a whole number is its own value.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), value: None, worth: 0, colour: None }
    }

    /// Sets what the side adds to the total.
    #[must_use]
    pub fn with_value(self, value: i32) -> Self {
        Self { value: Some(value), worth: value, ..self }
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
        self.value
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
