//! The record of one roll. It holds the faces; what became of each is worked out on demand.

mod pieces;
mod replay;
mod tally;
mod text;
mod throws;

use alloc::sync::Arc;
use alloc::vec::Vec;

use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

pub use self::pieces::Piece;
pub use self::tally::SideTally;
pub(crate) use self::text::{write_face, write_kept};
pub use self::throws::{Mark, Status, Throw};
use crate::dice::Dice;
use crate::engine::{self, Source, Thrower};

type Faces = SmallVec<[i32; 12]>;

/// One roll: its total, and every face in the order thrown.
///
/// It displays as Korokoro's line of text. With the `serde` feature it is stored in Korokoro's
/// field names, and a stored roll whose faces do not give its total is refused.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32, Status};
///
/// let roll = "2d20kh1+5".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
/// assert_eq!(roll.total(), 24);
/// assert!(roll.faces().eq([19, 12]));
/// assert_eq!(roll.throws().last().map(|throw| throw.status()), Some(Status::Dropped));
/// assert_eq!(roll.to_string(), "2d20kh1+5: 24  [19 (12)]");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    dice: Dice,
    faces: Faces,
    total: i64,
    held: Option<Arc<[bool]>>,
}

impl Dice {
    /// Throws the dice once and records every face. An `n#` is left to [`roll_set`](Self::roll_set).
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Roll {
        Roll::record(self, |die| die.throw(rng))
    }
}

/// Keeps each face that a function gives.
struct Recorder<'a, F>(&'a mut Faces, F);

impl<F: FnMut(&mut Thrower) -> i32> Source<'_> for Recorder<'_, F> {
    #[inline]
    fn face(&mut self, die: &mut Thrower) -> i32 {
        let face = self.1(die);
        self.0.push(face);
        face
    }

    #[inline]
    fn faces(&mut self, die: &mut Thrower, count: u32) -> impl Iterator<Item = i32> {
        let Self(faces, next_face) = self;
        let start = faces.len();
        faces.extend((0..count).map(|_| next_face(die)));
        faces[start..].iter().copied()
    }
}

impl Roll {
    /// Throws the dice with the faces that `next_face` gives.
    #[inline]
    pub(crate) fn record(dice: &Dice, next_face: impl FnMut(&mut Thrower) -> i32) -> Self {
        let mut roll = Self { dice: dice.clone(), faces: Faces::new(), total: 0, held: None };
        roll.total = engine::throw(dice.tree(), &mut Recorder(&mut roll.faces, next_face));
        roll
    }

    pub(crate) fn with_held(self, held: Arc<[bool]>) -> Self {
        Self { held: Some(held), ..self }
    }

    /// The kinds' totals plus the bonus, or the value of the formula.
    #[inline]
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Every face in the order thrown, rerolled and dropped ones too. A custom die's face is its
    /// place among all the copies of the sides, from 1.
    #[inline]
    pub fn faces(&self) -> impl ExactSizeIterator<Item = i32> + DoubleEndedIterator + Clone {
        self.faces.iter().copied()
    }

    /// What was thrown.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// For a roll made with a [`Hold`](crate::Hold), whether each die was held.
    pub fn held(&self) -> Option<&[bool]> {
        self.held.as_deref()
    }

    /// The total of each of [the kinds](Dice::kinds), or `None` for one in an arm that was not taken.
    /// A kind that a group repeats has the sum of its totals.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Sfc32};
    ///
    /// let roll = "2d6+1d4".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
    /// assert!(roll.subtotals().eq([Some(3), Some(1)]));
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn subtotals(&self) -> impl Iterator<Item = Option<i64>> {
        let mut totals = alloc::vec![None; self.dice.kinds().len()];
        for thrown in self.replay().thrown {
            *totals[thrown.kind].get_or_insert(0) += thrown.total;
        }
        totals.into_iter()
    }

    /// The labelled terms that were thrown, in the order written.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Sfc32};
    ///
    /// let roll = "2d6[fire] - 1d4[bane]".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
    /// let terms: Vec<_> = roll.terms().map(|term| (term.label(), term.total())).collect();
    /// assert_eq!(terms, [("fire", 3), ("bane", -1)]);
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn terms(&self) -> impl ExactSizeIterator<Item = Term<'_>> {
        if self.dice.tree().has_term_labels { self.replay().terms } else { Vec::new() }.into_iter()
    }
}

/// A labelled term of a roll, such as the `3d6[fire]` of `3d6[fire]+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Term<'a> {
    label: &'a str,
    total: i64,
}

impl<'a> Term<'a> {
    /// The text between the brackets.
    pub fn label(&self) -> &'a str {
        self.label
    }

    /// The subtotal, with the sign that stands before the term.
    pub fn total(&self) -> i64 {
        self.total
    }
}
