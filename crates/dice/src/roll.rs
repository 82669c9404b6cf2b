//! The record of one roll. It holds the faces; what became of each is worked out on demand.

mod pieces;
mod tally;
mod text;
mod throws;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

pub use self::pieces::Piece;
pub use self::tally::SideTally;
pub(crate) use self::text::write_kept;
pub use self::throws::{Mark, Status, Throw};
use crate::dice::Dice;
use crate::engine::{self, Faces, Recording, Replaying};
use crate::tree::{Binary, Node, Unary};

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
    // Inlined, the roll is built where its caller wants it.
    #[inline(always)]
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Roll {
        let mut recording = Recording(Faces::new());
        let total = engine::throw(&self.0, &mut recording, rng);
        Roll { dice: self.clone(), faces: recording.0, total, held: None }
    }
}

impl Roll {
    /// The roll with these faces, which the dice must be able to throw.
    pub(crate) fn from_faces(dice: &Dice, faces: &[i32]) -> Self {
        let total = engine::throw(&dice.0, &mut Replaying, &mut { faces });
        Self { dice: dice.clone(), faces: faces.iter().copied().collect(), total, held: None }
    }

    fn face_list(&self) -> SmallVec<[i32; 16]> {
        self.faces.iter().collect()
    }

    /// The value of each node of the tree, or `None` in an arm that was not taken.
    fn node_values(&self) -> Vec<Option<i64>> {
        let (tree, faces) = (self.dice.tree(), self.face_list());
        let mut faces = &faces[..];
        let mut values = vec![None; tree.entries.len()];
        let replay = &mut |_, kind: &_, pool: Option<&mut _>| {
            engine::throw_kind(kind, pool, &mut Replaying, &mut faces)
        };
        engine::evaluate(tree, replay, &mut values);
        values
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

    /// The total of each of [the kinds](Dice::kinds), or `None` for one in an arm that was not taken.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Sfc32};
    ///
    /// let roll = "2d6+1d4".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
    /// assert!(roll.subtotals().eq([Some(3), Some(1)]));
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn subtotals(&self) -> impl Iterator<Item = Option<i64>> {
        let nodes = self.dice.tree().entries.iter().map(|entry| entry.node).zip(self.node_values());
        nodes
            .filter(|(node, _)| matches!(node, Node::Kind(_) | Node::RolledKind(_)))
            .map(|(_, total)| total)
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
        let (tree, mut terms) = (self.dice.tree(), Vec::new());
        if !tree.tables.labels.is_empty() {
            let mut values = self.node_values();
            let subtracts = |&id: &usize| {
                matches!(tree.node(id), Node::Unary(Unary::Negate) | Node::Binary(Binary::Subtract))
            };
            for label in
                (0..=tree.root()).filter(subtracts).flat_map(|id| tree.leading_labels(id - 1))
            {
                values[label] = values[label].map(|total| -total);
            }
            for (entry, value) in tree.entries.iter().zip(values) {
                if let (Node::Label(label), Some(total)) = (entry.node, value) {
                    terms.push(Term { label: tree.label(label), total });
                }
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
