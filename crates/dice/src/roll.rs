//! The record of one roll. It holds the faces; what became of each is worked out on demand.

mod text;
mod throws;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use self::throws::{Mark, Status, Throw};
use crate::Dice;
use crate::engine::{self, Faces, Recording, Replaying, Source};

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

impl Roll {
    // Inlined, the roll is built where its caller wants it.
    #[inline(always)]
    pub(crate) fn throw<R: ?Sized>(dice: &Dice, source: impl Source<R>, stream: &mut R) -> Self {
        let mut recording = Recording { source, faces: Faces::new() };
        let total = engine::throw(dice, &mut recording, stream);
        Self { dice: dice.clone(), faces: recording.faces, total, held: None }
    }

    pub(crate) fn with_held(self, held: Arc<[bool]>) -> Self {
        Self { held: Some(held), ..self }
    }

    /// The kinds' totals plus the bonus, or the value of the formula.
    #[inline]
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Every face in the order thrown, rerolled and dropped ones too. A custom die's face is the
    /// position of its side, from 1.
    #[inline]
    pub fn faces(&self) -> impl ExactSizeIterator<Item = i32> + DoubleEndedIterator + Clone {
        self.faces.iter()
    }

    /// What was thrown.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// For a roll made with a [`Hold`](crate::Hold), whether each die was held.
    pub fn held(&self) -> Option<&[bool]> {
        self.held.as_deref()
    }

    /// The labelled terms, in the order written.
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
        let mut terms = Vec::new();
        if let Some(formula) = self.dice.formula().filter(|formula| !formula.labels.is_empty()) {
            let mut faces = self.faces.iter();
            formula.evaluate(
                |index| engine::throw_kind(&self.dice.kinds()[index], &mut Replaying, &mut faces),
                |index, total| terms.push(Term { label: &formula.labels[index], total }),
            );
            for index in formula.subtracted_labels() {
                terms[index].total = -terms[index].total;
            }
        }
        terms.into_iter()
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
