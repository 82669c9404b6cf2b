//! A roll or a value that may use the results of earlier rolls.

mod parts;

use alloc::sync::Arc;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

pub use self::parts::Needs;
use crate::check::Values;
use crate::dice::Dice;
use crate::error::{NotationError, Problem};
use crate::limits::Limits;
use crate::read::{NO_VALUES, Origin, Reader};
use crate::syntax::{Syntax, name_at};
use crate::template::Template;
use crate::text::trim;
use crate::thrown::Thrown;

/// A roll, or a value with no dice, whose names may stand for the results of earlier rolls.
///
/// Those results, and the answers to questions about them, are typed in as numbers. So what is left
/// is an ordinary roll, which can be recorded and checked by itself, or else just a number.
///
/// ```
/// use evenhand_dice::{Dice, Formula, Names, Sfc32, Thrown, Worked};
///
/// struct Attack(Thrown);
///
/// impl Names for Attack {
///     fn result(&self, name: &str) -> Option<&Thrown> {
///         (name == "attack").then_some(&self.0)
///     }
/// }
///
/// let attack = "4d6".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
/// assert!(attack.faces().eq([1, 2, 1, 5]));
/// let damage: Formula = "(count(@attack,=1))d8+@attack".parse()?;
/// let damage = damage.work_out(&Attack(Thrown::of(&attack)))?;
/// assert_eq!(damage, Worked::Dice("2d8+9".parse()?));
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone)]
pub struct Formula(Arc<Parsed>);

struct Parsed {
    text: Arc<str>,
    syntax: Syntax,
    /// Whether it is a name that a question is asked about, so that it stands for the whole pool.
    is_asked: bool,
    /// What it comes to, if it has no names.
    fixed: Option<Worked>,
}

/// What the names of a [`Formula`] stand for. A result hides a number, and a number hides a value.
pub trait Names {
    /// The result of an earlier roll. A given value cannot use it.
    fn result(&self, _name: &str) -> Option<&Thrown> {
        None
    }

    /// A given whole number. One past ±2^53 is refused.
    fn number(&self, _name: &str) -> Option<i64> {
        None
    }

    /// Any other given values.
    fn values(&self) -> &Values {
        &NO_VALUES
    }
}

impl Names for Values {
    fn values(&self) -> &Values {
        self
    }
}

/// What a [`Formula`] comes to once its names are typed in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Worked {
    /// It has no dice.
    Value(Thrown),
    /// It is still to be thrown.
    Dice(Dice),
}

impl FromStr for Formula {
    type Err = NotationError;

    /// A formula with no names gets every check now, and one with names only that of its spelling.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let syntax = text.parse::<Template>()?.into_syntax();
        if let Some((_, span)) = syntax.head.times {
            let reason = "this takes one result; for a sum of repeats, use a group such as {3#1d6}";
            return Err(Problem::Times.at(span, reason).in_text(text));
        }
        let mut parsed = Parsed { text: text.into(), syntax, is_asked: false, fixed: None };
        if parsed.syntax.free_names.is_empty() {
            parsed.fixed = Some(parsed.work_out(&NO_VALUES)?);
        }
        Ok(Self(Arc::new(parsed)))
    }
}

impl Parsed {
    fn work_out(&self, names: &dyn Names) -> Result<Worked, NotationError> {
        let reader =
            Reader { values: names.values(), limits: &Limits::EVERYDAY, origin: Origin::Typed };
        let worked = reader.work_out(&self.syntax, &self.text, names);
        worked.map_err(|error| error.in_text(&self.text))
    }
}

impl Formula {
    /// Types in what its names stand for.
    ///
    /// # Errors
    ///
    /// A name stands for nothing, or what is left breaks a rule or passes a limit.
    pub fn work_out(&self, names: &dyn Names) -> Result<Worked, NotationError> {
        let pool = self.0.is_asked.then(|| names.result(self.names().next()?)).flatten();
        match (&self.0.fixed, pool) {
            (Some(fixed), _) => Ok(fixed.clone()),
            (None, Some(pool)) => Ok(Worked::Value(pool.clone())),
            (None, None) => self.0.work_out(names),
        }
    }

    /// Its dice, if it has some and has no names.
    pub fn dice(&self) -> Option<&Dice> {
        if let Some(Worked::Dice(dice)) = &self.0.fixed { Some(dice) } else { None }
    }

    /// Each use of a name, without its `@`. A `-` is read as in [`Template::names`].
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.syntax.free_names.iter().map(|&span| name_at(&self.0.text, span))
    }

    /// Whether its own text has dice. A given value may bring some too.
    pub fn has_dice(&self) -> bool {
        self.0.syntax.values().any(parts::has_dice)
    }

    /// The bytes of its text, which tell about how long it takes to work out.
    pub fn size(&self) -> usize {
        self.0.syntax.span.range().len()
    }

    /// Whether it is a comparison, or an `and`, `or` or `not`.
    pub fn is_comparison(&self) -> bool {
        parts::is_comparison(&self.0.syntax.body)
    }

    /// Whether it is just one name.
    pub fn is_name(&self) -> bool {
        parts::bare_name(&self.0.syntax.body).is_some()
    }

    /// Its text without any label, and whether it is asked about.
    fn identity(&self) -> (&str, bool) {
        (trim(&self.0.text[self.0.syntax.span.range()]), self.0.is_asked)
    }
}

/// A formula displays as it was typed.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.identity().0)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({self})")
    }
}

/// Two formulas are equal if they are typed alike, and both or neither stand for a whole pool.
impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
