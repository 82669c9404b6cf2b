//! A roll that has passed every check and is ready to throw.

use alloc::string::ToString;
use alloc::sync::Arc;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::RangeInclusive;
use core::str::FromStr;

use evenhand_prng::rand_core::Rng;

use crate::check::Values;
use crate::engine::{self, Thrower};
use crate::error::NotationError;
use crate::limits::{Limit, Limits};
use crate::read::{NO_VALUES, Origin, Reader};
use crate::text::displayed;
use crate::tree::{Kind, Tree};
use crate::written::{write_body, write_without_label};

/// Checked dice notation, such as `2d20kh1+5`. Throwing it cannot fail, and cloning it is cheap.
///
/// [`FromStr`] reads the everyday notation and [`Display`](fmt::Display) gives the one written
/// form, which [`parse_stored`](Self::parse_stored) always reads back. Two values are equal when
/// they are the same roll, however they were spelled. With the `serde` feature a `Dice` is stored as
/// its written form.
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
#[derive(Clone)]
pub struct Dice(pub(crate) Arc<Tree>);

impl Dice {
    /// Reads the everyday notation within limits of your own.
    ///
    /// # Errors
    ///
    /// The text cannot be read with certainty, breaks a rule, or passes a limit.
    pub fn parse_within(text: &str, limits: &Limits) -> Result<Self, NotationError> {
        Self::parse_with(text, &NO_VALUES, limits)
    }

    /// Reads the everyday notation, with values for its names. To read a text once and give it
    /// values many times, use a [`Template`](crate::Template).
    ///
    /// # Errors
    ///
    /// As for [`parse_within`](Self::parse_within), or a name has no value that can be read.
    pub fn parse_with(text: &str, values: &Values, limits: &Limits) -> Result<Self, NotationError> {
        Reader::of_typed(values, limits).read(text).map(Self)
    }

    /// Reads a text that a program wrote, such as the notation in an export or a saved roll.
    ///
    /// The other readers refuse a text whose writer may have meant another roll. This one has no
    /// such doubts, so it reads whatever any release wrote. If the text is a written form, of this
    /// release or an earlier one, the dice display as that same text.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Limits};
    ///
    /// let dice = Dice::parse_stored("1d20>=15+5", &Limits::EVERYDAY)?;
    /// assert_eq!((dice.to_string().as_str(), dice.range()), ("1d20>=15+5", 5..=6));
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text is not notation, breaks a rule, or passes a limit.
    pub fn parse_stored(text: &str, limits: &Limits) -> Result<Self, NotationError> {
        Reader { values: &NO_VALUES, limits, origin: Origin::Stored }.read(text).map(Self)
    }

    /// Reads Korokoro's notation, with its limits, problems and parts.
    ///
    /// # Errors
    ///
    /// Korokoro refuses the text, or would silently throw another roll than the one asked for.
    pub fn parse_strict(text: &str) -> Result<Self, NotationError> {
        Self::parse_within(text, &Limits::STRICT)
    }

    /// The total that [`roll`](Self::roll) would give, from the same draws but with no record.
    pub fn total<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        self.total_with_faces(rng, |_| {})
    }

    /// The [`total`](Self::total), with each face handed to `each` as it is thrown. It is for programs
    /// that keep faces in a store of their own.
    pub fn total_with_faces<R: Rng + ?Sized>(&self, rng: &mut R, mut each: impl FnMut(i32)) -> i64 {
        engine::throw(self.tree(), &mut |die: &mut Thrower| {
            let face = die.throw(rng);
            each(face);
            face
        })
    }

    /// The `n` of `n#`, or 1.
    pub fn times(&self) -> u32 {
        self.tree().times
    }

    /// The label of the whole roll.
    pub fn label(&self) -> Option<&str> {
        self.tree().label.as_deref()
    }

    /// The kinds of dice, after merging, in the order written.
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.tree().kinds
    }

    /// The bonus of a plain roll, which is 0 if it has none. A formula gives `None`.
    pub fn bonus(&self) -> Option<i32> {
        self.tree().bonus().filter(|_| !self.tree().has_term_labels)
    }

    /// Bounds on the total of one roll. Both ends can be thrown, unless an `abs`, a `mod`, a test
    /// on unique dice, or a rule such as `if` makes them wider.
    pub fn range(&self) -> RangeInclusive<i64> {
        let (least, greatest) = self.tree().bounds(&self.tree().root).ends();
        least..=greatest
    }

    /// Whether the total is a number of successes: a plain roll whose kinds all count them.
    pub fn counts_successes(&self) -> bool {
        self.kinds().iter().all(|kind| kind.success().is_some()) && self.tree().bonus().is_some()
    }

    /// Whether every die is a custom one with no values, and no rule makes a number of them, so that
    /// the total means nothing.
    pub fn is_words_only(&self) -> bool {
        self.kinds().iter().all(Kind::has_only_words) && !self.tree().has_rules()
    }

    /// Whether any die is loaded.
    pub fn is_loaded(&self) -> bool {
        self.kinds().iter().any(|kind| kind.weights().is_some())
    }

    /// About how many throws one roll takes, rerolls and extra dice included. It errs high: it takes
    /// the greatest of each rolled count, and both arms of each `if`. An `n#` plays no part.
    pub fn expected_throws(&self) -> f64 {
        self.tree().expected_throws()
    }

    /// Whether the strict notation reads the written form, and so Korokoro does.
    pub fn is_strict(&self) -> bool {
        Reader::of_typed(&NO_VALUES, &Limits::STRICT).reads(&self.to_string())
    }

    /// As [`is_strict`](Self::is_strict), with up to 100 dice. Korokoro's ceiling can be raised that
    /// far, though it then takes only plain dice, which this does not test.
    pub fn is_strict_with_many_dice(&self) -> bool {
        Reader::of_typed(&NO_VALUES, &Limits::STRICT.with(Limit::Dice, 100))
            .reads(&self.to_string())
    }

    /// Whether the roll, or any term of it, has a label.
    pub fn has_labels(&self) -> bool {
        self.label().is_some() || self.tree().has_term_labels
    }

    /// The written form of one throw: less the `n#`, and the label of the whole roll.
    ///
    /// ```
    /// let dice: evenhand_dice::Dice = "6#4d6dl1[fire] # abilities".parse()?;
    /// assert_eq!(dice.one_throw().to_string(), "4d6kh3[fire]");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn one_throw(&self) -> impl fmt::Display {
        displayed(|f| write_body(f, self.tree()))
    }

    /// The written form less the label of the whole roll, as in Korokoro's CSV.
    ///
    /// ```
    /// let dice: evenhand_dice::Dice = "6#4d6dl1 # abilities".parse()?;
    /// assert_eq!(dice.without_label().to_string(), "6#4d6kh3");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn without_label(&self) -> impl fmt::Display {
        displayed(|f| write_without_label(f, self.tree()))
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree {
        &self.0
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree().fmt(f)
    }
}

impl FromStr for Dice {
    type Err = NotationError;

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
        Arc::ptr_eq(&self.0, &other.0) || self.0.identity() == other.0.identity()
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.identity().hash(state);
    }
}
