//! A roll that has passed every check and is ready to throw.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::RangeInclusive;
use core::str::FromStr;

use evenhand_prng::rand_core::Rng;

use crate::formula::Formula;
use crate::kind::{Die, Kind};
use crate::{Limits, NotationError, Roll, check, engine, parse};

/// Checked dice notation, such as `2d20kh1+5`. Throwing it cannot fail, and cloning it is cheap.
///
/// [`FromStr`] reads the everyday notation and [`Display`](fmt::Display) gives the one written
/// form. Two values are equal when they are written alike, so comparing or hashing them writes them
/// out. With the `serde` feature a `Dice` is stored as its written form.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
///
/// let dice: Dice = "4D6 dl1".parse()?;
/// assert_eq!(dice.to_string(), "4d6kh3");
/// assert_eq!(dice.range(), 3..=18);
/// assert_eq!(dice.total(&mut Sfc32::from_text("table")), 8);
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
pub struct Dice {
    /// Most rolls are one kind and a bonus, and then nothing is allocated or counted.
    pub(crate) first_kind: Kind,
    /// Added to the kinds of a plain roll; 0 in a formula.
    pub(crate) bonus: i32,
    pub(crate) times: u32,
    pub(crate) extras: Option<Arc<Extras>>,
}

#[derive(Debug)]
pub(crate) struct Extras {
    /// All the kinds, or none if the first is the only one.
    pub kinds: Vec<Kind>,
    pub formula: Option<Formula>,
    pub label: Option<String>,
}

impl Dice {
    /// Reads the everyday notation within limits of your own.
    ///
    /// # Errors
    ///
    /// The text cannot be read with certainty, breaks a rule, or passes a limit.
    #[inline]
    pub fn parse_within(text: &str, limits: &Limits) -> Result<Self, NotationError> {
        parse::parse(text, limits)
    }

    /// Reads Korokoro's notation, with its limits, problems and parts.
    ///
    /// # Errors
    ///
    /// Korokoro refuses the text, or would silently throw another roll than the one asked for.
    pub fn parse_strict(text: &str) -> Result<Self, NotationError> {
        parse::parse(text, &Limits::STRICT)
    }

    /// Throws the dice once and records every face. An `n#` is left to [`roll_set`](Self::roll_set).
    #[inline(always)]
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Roll {
        Roll::throw(self, engine::Drawing, rng)
    }

    /// The total that [`roll`](Self::roll) would give, from the same draws but with no record.
    #[inline]
    pub fn total<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        engine::throw(self, &mut engine::Drawing, rng)
    }

    /// The `n` of `n#`, or 1.
    pub fn times(&self) -> u32 {
        self.times
    }

    /// The label of the whole roll.
    pub fn label(&self) -> Option<&str> {
        self.extras.as_ref()?.label.as_deref()
    }

    /// Bounds on the total of one roll. Both ends can be thrown, unless an `abs` makes them wider.
    pub fn range(&self) -> RangeInclusive<i64> {
        let (least, greatest) = check::range(self);
        least..=greatest
    }

    /// Whether the total is a number of successes: a plain roll whose kinds all count them.
    pub fn counts_successes(&self) -> bool {
        self.formula().is_none_or(|formula| formula.is_labelled_plain)
            && self.kinds().iter().all(|kind| kind.rules.success.is_some())
    }

    /// Whether every die is a custom one with no values, so that the total means nothing.
    pub fn is_words_only(&self) -> bool {
        self.kinds().iter().all(|kind| {
            matches!(&kind.die, Die::Custom(sides) if sides.iter().all(|side| side.value.is_none()))
        })
    }

    /// Whether any die is loaded.
    pub fn is_loaded(&self) -> bool {
        self.kinds().iter().any(|kind| matches!(kind.die, Die::Loaded(_)))
    }

    pub(crate) fn has_custom_dice(&self) -> bool {
        self.kinds().iter().any(|kind| matches!(kind.die, Die::Custom(_)))
    }

    /// The written form, read and written until it stops changing. Korokoro writes a typed `0-5` as
    /// `(-5)` but the number as `-5`, and dice must equal what their written form reads as.
    fn settled_text(&self) -> String {
        let mut text = self.to_string();
        while self.formula().is_some()
            && let Ok(rewritten) =
                parse::read(&text, &Limits::EVERYDAY).map(|dice| dice.to_string())
            && rewritten != text
        {
            text = rewritten;
        }
        text
    }

    /// The kinds, after merging, in the order thrown.
    #[inline]
    pub(crate) fn kinds(&self) -> &[Kind] {
        match &self.extras {
            Some(extras) if !extras.kinds.is_empty() => &extras.kinds,
            _ => core::slice::from_ref(&self.first_kind),
        }
    }

    /// The kind of a roll that has nothing else but a bonus.
    #[inline]
    pub(crate) fn only_kind(&self) -> Option<&Kind> {
        self.extras.is_none().then_some(&self.first_kind)
    }

    #[inline]
    pub(crate) fn formula(&self) -> Option<&Formula> {
        self.extras.as_ref()?.formula.as_ref()
    }
}

impl Clone for Dice {
    // Every roll clones its dice. With the counted parts done first, the rest is one plain copy.
    #[inline(always)]
    fn clone(&self) -> Self {
        let (die, extras) = (self.first_kind.die.clone(), self.extras.clone());
        Self { first_kind: Kind { die, ..self.first_kind }, extras, ..*self }
    }
}

impl FromStr for Dice {
    type Err = NotationError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::parse_within(text, &Limits::EVERYDAY)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Dice").field(&self.to_string()).finish()
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.settled_text() == other.settled_text()
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.settled_text().hash(state);
    }
}
