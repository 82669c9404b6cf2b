//! A roll with names in it, read once and given values many times.

use alloc::string::{String, ToString};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use crate::check::Values;
use crate::dice::Dice;
use crate::error::NotationError;
use crate::limits::Limits;
use crate::read::{NO_VALUES, Origin, Reader, admit_length, earlier};
use crate::syntax::{Syntax, doubt, name_at};

/// A roll whose names, such as the `@str` of `1d20+@str`, have no values yet.
///
/// Reading it checks only its spelling. The rest is checked each time that it is given values. It
/// displays as it was typed, and with the `serde` feature it is stored so, without its limits.
///
/// ```
/// use evenhand_dice::{Template, Values};
///
/// let attack: Template = "1d20+@str >= @ac".parse()?;
/// assert!(attack.names().eq(["str", "ac"]));
/// let dice = attack.with(&Values::new().with("str", 3).with("ac", 15))?;
/// assert_eq!(dice.to_string(), "(1d20+3)>=15");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone)]
pub struct Template {
    text: String,
    limits: Limits,
    origin: Origin,
    syntax: Syntax,
}

impl Template {
    /// Reads the everyday notation within limits of your own, which hold for its dice too.
    ///
    /// # Errors
    ///
    /// The text is not notation, whatever values it is given.
    pub fn parse_within(text: &str, limits: &Limits) -> Result<Self, NotationError> {
        Self::parse(text, limits, Origin::Typed)
    }

    /// Reads a template that a program stored. As with [`Dice::parse_stored`], neither it nor its
    /// dice are refused for what their writer may have meant.
    ///
    /// # Errors
    ///
    /// As for [`parse_within`](Self::parse_within).
    pub fn parse_stored(text: &str, limits: &Limits) -> Result<Self, NotationError> {
        Self::parse(text, limits, Origin::Stored)
    }

    fn parse(text: &str, limits: &Limits, origin: Origin) -> Result<Self, NotationError> {
        admit_length(text, limits)?;
        let reader = Reader { values: &NO_VALUES, limits, origin };
        let parse = |hyphens_join: bool| {
            let syntax = Syntax::of(text, limits, &|_| hyphens_join);
            match (doubt::first(&syntax, text, &NO_VALUES), origin) {
                (Some(doubt), Origin::Typed) => Err(earlier(syntax.fault, doubt)),
                _ => syntax.fault.clone().map_or(Ok(syntax), Err),
            }
        };
        // A hyphen is first taken as a minus sign wherever an operand seems to follow it.
        let syntax = parse(false).or_else(|fault| parse(true).map_err(|_| fault));
        let syntax = syntax.map_err(|fault| reader.explain(fault, text))?;
        Ok(Self { text: text.to_string(), limits: *limits, origin, syntax })
    }

    /// The names that need values, without their `@`, each once and in the order typed.
    ///
    /// A `-` counts as part of a name unless a number, dice or a function follows it. So this lists
    /// `sneak-attack` for `@sneak-attack`, but `level` for `@level-1`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.syntax.free_names.iter().map(|&span| name_at(&self.text, span));
        let earlier = names.clone();
        let is_first = move |&(index, name): &(usize, &str)| {
            !earlier.clone().take(index).any(|other| other == name)
        };
        names.enumerate().filter(is_first).map(|(_, name)| name)
    }

    pub(crate) fn into_syntax(self) -> Syntax {
        self.syntax
    }

    /// The text as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same dice as if each name had been replaced by its bracketed value before parsing.
    ///
    /// # Errors
    ///
    /// A name has no value, a value cannot be read, or the roll breaks a rule or passes a limit.
    pub fn with(&self, values: &Values) -> Result<Dice, NotationError> {
        let Self { text, limits, origin, syntax } = self;
        let reader = Reader { values, limits, origin: *origin };
        // Where a name meets a hyphen, the values decide where it ends.
        let meets_hyphen =
            |&span| name_at(text, span).contains('-') || text[span.range().end..].starts_with('-');
        if syntax.free_names.iter().any(meets_hyphen) {
            return reader.read(text).map(Dice);
        }
        reader.check(syntax, text).map(Dice).map_err(|error| reader.explain(error, text))
    }
}

impl FromStr for Template {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::parse_within(text, &Limits::EVERYDAY)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&self.text).finish()
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.limits) == (&other.text, other.limits)
    }
}

impl Eq for Template {}

impl Hash for Template {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.text, self.limits).hash(state);
    }
}
