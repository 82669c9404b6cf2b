//! Throwing some dice again while others keep their faces.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;
use core::slice::Iter;

use evenhand_prng::rand_core::Rng;

use crate::dice::Dice;
use crate::engine::{self, Thrower};
use crate::roll::Roll;
use crate::tree::{Kind, Rules};

/// Dice of which some are held. A held die keeps its face and takes nothing from the stream.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
///
/// let dice: Dice = "5d6".parse()?;
/// let hold = dice.hold(&[Some(6), None, None, Some(4), None])?;
/// assert!(hold.roll(&mut Sfc32::from_text("table")).faces().eq([6, 1, 2, 4, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub(crate) dice: Dice,
    /// For each die in the order thrown, the face that it keeps.
    pub(crate) faces: Vec<Option<i32>>,
    mask: Arc<[bool]>,
}

/// Why dice cannot be held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HoldError {
    /// The roll does more than add, or has a modifier other than `cs` and `cf`.
    #[error("dice can be held only in a roll that adds them up, with no modifier but cs and cf")]
    NotHoldable,
    /// There is not one entry for each die.
    #[error("the roll has {dice} dice, but the hold lists {entries}")]
    WrongLength {
        /// The number of dice.
        dice: usize,
        /// The number of entries given.
        entries: usize,
    },
    /// A die is to keep a face that it never shows.
    #[error("die {} cannot show the face {face}", .die + 1)]
    ImpossibleFace {
        /// The index of the die, from 0.
        die: usize,
        /// The face given.
        face: i32,
    },
}

impl Dice {
    /// Holds dice. For each die in the order thrown, after merging, `faces` gives the face that it
    /// keeps, or `None` to throw it. A custom die's face is its place among all the copies of the sides,
    /// from 1.
    ///
    /// # Errors
    ///
    /// The roll cannot be held, or `faces` does not fit its dice.
    pub fn hold(&self, faces: &[Option<i32>]) -> Result<Hold, HoldError> {
        self.check_holdable(faces.len())?;
        let kinds = self.kinds().iter().flat_map(|kind| iter::repeat_n(kind, kind.count as usize));
        for (die, (kind, &face)) in kinds.zip(faces).enumerate() {
            if let Some(face) = face.filter(|&face| kind.weight(face) == 0) {
                return Err(HoldError::ImpossibleFace { die, face });
            }
        }
        let mask = faces.iter().map(Option::is_some).collect();
        Ok(Hold { dice: self.clone(), faces: faces.to_vec(), mask })
    }

    /// Whether any of the dice can be held: the roll only adds, with no modifier but `cs` and `cf`.
    pub fn is_holdable(&self) -> bool {
        let is_bare =
            |kind: &Kind| Rules { critical: None, fumble: None, ..kind.rules } == Rules::NONE;
        self.tree().constant.is_some() && self.kinds().iter().all(is_bare)
    }

    fn check_holdable(&self, entries: usize) -> Result<(), HoldError> {
        if !self.is_holdable() {
            return Err(HoldError::NotHoldable);
        }
        let dice = self.kinds().iter().map(|kind| kind.count as usize).sum();
        if dice == entries { Ok(()) } else { Err(HoldError::WrongLength { dice, entries }) }
    }
}

impl Roll {
    /// Holds the dice of this roll that `mask` marks, for another throw.
    ///
    /// # Errors
    ///
    /// The roll cannot be held, or `mask` does not have one flag for each face.
    pub fn hold(&self, mask: &[bool]) -> Result<Hold, HoldError> {
        self.dice().check_holdable(mask.len())?;
        let faces = self.faces().zip(mask).map(|(face, &held)| held.then_some(face)).collect();
        Ok(Hold { dice: self.dice().clone(), faces, mask: mask.into() })
    }
}

impl Hold {
    /// Throws the dice that are not held, and records every face.
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Roll {
        let mut held = self.faces.iter();
        let next_face = |die: &mut Thrower| next_face(&mut held, die, rng);
        Roll::record(&self.dice, next_face).with_held(self.mask.clone())
    }

    /// The total that [`roll`](Self::roll) would give, from the same draws but with no record.
    pub fn total<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        let mut held = self.faces.iter();
        engine::throw(self.dice.tree(), &mut |die: &mut Thrower| next_face(&mut held, die, rng))
    }
}

/// The face that the next die keeps, or else a new one. Dice that can be held take one throw each.
fn next_face<R: Rng + ?Sized>(held: &mut Iter<Option<i32>>, die: &mut Thrower, rng: &mut R) -> i32 {
    held.next().copied().flatten().unwrap_or_else(|| die.throw(rng))
}
