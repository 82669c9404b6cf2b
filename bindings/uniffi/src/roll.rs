//! The records of rolls.

use evenhand_api::{Side, Term, Throw};
use evenhand_dice::{Mark as ThrowMark, Status as ThrowStatus};

use crate::types::Count;

/// One roll: its total, and what became of every face.
#[derive(Debug, uniffi::Record)]
pub struct Roll {
    /// The written form of the dice, with any given values filled in.
    notation: String,
    /// What the roll comes to.
    total: i64,
    /// Every face in the order thrown, rerolled and dropped ones too.
    faces: Vec<i32>,
    /// What became of each of those faces.
    dice: Vec<Throw>,
    /// The labelled terms, in the order written.
    terms: Vec<Term>,
    /// The roll as a line of text, such as `2d20kh1+5: 24  [19 (12)]`.
    text: String,
}

/// One throw of one die.
#[uniffi::remote(Record)]
pub struct Throw {
    /// The face shown. For a custom die, the position of its side, from 1.
    face: i32,
    /// The side shown, for a custom die.
    side: Option<Side>,
    /// The face after `min`, `max` and penetration, or the value of a custom side.
    worth: i32,
    /// How many sides the die has.
    sides: u32,
    /// Whether it is a Fate die, whose faces are −1, 0 and 1.
    fate: bool,
    /// Whether the face counts.
    status: ThrowStatus,
    /// Whether it brought an extra die.
    exploded: bool,
    /// The index of the original die, from 0. Rerolls and extra dice share it.
    die: Count,
    /// The index of its kind of dice, from 0.
    kind: Count,
    /// 1 for a success, −1 for a failure, and otherwise 0.
    score: i32,
    /// Its mark, if `cs` or `cf` matched.
    mark: Option<ThrowMark>,
}

/// A side of a custom die.
#[uniffi::remote(Record)]
pub struct Side {
    /// What it says.
    text: String,
    /// What it adds to the total, if it has a value.
    value: Option<i32>,
    /// Its colour, if it has one.
    colour: Option<String>,
    /// How many sides of the die it stands for.
    #[uniffi(default = 1)]
    copies: u32,
}

/// Whether a face counts.
#[uniffi::remote(Enum)]
pub enum ThrowStatus {
    /// It counts.
    Kept,
    /// A keep or a drop left it out.
    Dropped,
    /// The die was thrown again.
    Rerolled,
}

/// The mark that `cs` or `cf` puts on a die. It does not change the total.
#[uniffi::remote(Enum)]
pub enum ThrowMark {
    /// `cs` matched.
    Success,
    /// `cf` matched.
    Failure,
}

/// A labelled term of a roll, such as the `3d6[fire]` of `3d6[fire]+2`.
#[uniffi::remote(Record)]
pub struct Term {
    /// The text between the brackets.
    label: String,
    /// The subtotal, with the sign that stands before the term.
    total: i64,
}

impl Roll {
    pub fn of(roll: &evenhand_dice::Roll) -> Self {
        Self {
            notation: roll.dice().to_string(),
            total: roll.total(),
            faces: roll.faces().collect(),
            dice: Throw::all_of(roll),
            terms: roll.terms().map(Term::from).collect(),
            text: roll.to_string(),
        }
    }
}
