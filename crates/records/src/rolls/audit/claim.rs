//! What a file says about one roll, whatever the file's format.

use std::fmt::Display;
use std::rc::Rc;

use evenhand_dice::{Dice, Hold, Limits, Roll, Sfc32};
use serde::Serialize;
use serde_json::json;

use super::notes::Notes;
use super::sets::SetClaim;
use crate::rolls::{Cause, Difference, Mismatch};
use crate::text::{shortened, unescape_cell};

/// A mismatch shows lists of faces up to this long whole, and otherwise only the first wrong face.
const SHOWN_FACES: usize = 100;

/// What a file says about a roll's seed.
#[derive(Clone, Copy)]
pub enum Seed<'a> {
    Given(&'a str),
    /// The roll was thrown with no seed.
    None,
    /// The file leaves it out, which in CSV may also mean the empty seed.
    Blank,
    /// A cell that starts with an apostrophe, which may only be there to keep the cell text.
    Escaped(&'a str),
}

impl<'a> Seed<'a> {
    /// The seed as it stands in the file.
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Given(text) | Self::Escaped(text) => Some(text),
            Self::None | Self::Blank => None,
        }
    }

    pub fn may_be(self, seed: &str) -> bool {
        match self {
            Self::Given(given) => given == seed,
            Self::None => false,
            Self::Blank => seed.is_empty(),
            Self::Escaped(cell) => cell == seed || unescape_cell(cell) == Some(seed),
        }
    }
}

pub struct Claim<'a> {
    pub line: u64,
    pub notation: &'a str,
    pub seed: Seed<'a>,
    pub faces: &'a [i64],
    /// CSV leaves out the total of a words-only roll.
    pub total: Option<i64>,
    pub held: Option<&'a [bool]>,
    pub set: SetClaim<'a>,
    /// Whether the file shows that another run of the program starts with this roll.
    pub starts_run: bool,
}

impl Claim<'_> {
    pub fn held_faces(&self) -> u64 {
        self.held.map_or(0, |mask| mask.iter().filter(|&&is_held| is_held).count() as u64)
    }

    pub fn check_total(&self, roll: &Roll) -> Checked {
        if self.total == Some(roll.total()) || self.total.is_none() && roll.dice().is_words_only() {
            return Ok(());
        }
        Err(Fault::wrong_field("total", roll.total(), self.total))
    }
}

/// A notation that has been read.
pub struct Notation {
    pub text: String,
    pub dice: Dice,
    /// The written form with no `n#` and no label. A hold looks back for a roll with the same one.
    pub body: String,
}

impl Notation {
    pub fn read(text: &str) -> Checked<Self> {
        let dice = Dice::parse_stored(text, &Limits::EVERYDAY).map_err(|error| {
            Fault::new(Cause::Refused, format_args!("its notation is refused: {error}"))
        })?;
        let body = dice.one_throw().to_string();
        Ok(Self { text: text.to_owned(), dice, body })
    }
}

/// A claim that is ready to be thrown again, from any place in any stream.
pub struct Attempt {
    pub notation: Rc<Notation>,
    pub faces: Vec<i64>,
    hold: Option<Hold>,
}

impl Attempt {
    pub fn new(notation: Rc<Notation>, claim: &Claim<'_>) -> Checked<Self> {
        let hold = claim.held.map(|mask| hold_of(&notation.dice, claim.faces, mask)).transpose()?;
        Ok(Self { notation, faces: claim.faces.to_vec(), hold })
    }

    pub fn throw(&self, stream: &mut Sfc32) -> Roll {
        match &self.hold {
            Some(hold) => hold.roll(stream),
            None => self.notation.dice.roll(stream),
        }
    }

    pub fn has_faces_of(&self, roll: &Roll) -> bool {
        roll.faces().map(i64::from).eq(self.faces.iter().copied())
    }

    pub fn mismatch(&self, expected: &Roll) -> Mismatch {
        let expected: Vec<_> = expected.faces().map(i64::from).collect();
        if expected.len().max(self.faces.len()) <= SHOWN_FACES {
            return mismatch("faces", &expected, &self.faces);
        }
        let index = expected.iter().zip(&self.faces).take_while(|(a, b)| a == b).count();
        mismatch(format_args!("faces[{index}]"), expected.get(index), self.faces.get(index))
    }

    /// About how much memory it may hold. Dice take far more than their notation.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 16 * self.faces.len() + 32 * self.notation.text.len()
    }
}

fn hold_of(dice: &Dice, faces: &[i64], mask: &[bool]) -> Checked<Hold> {
    if mask.len() != faces.len() {
        return Err(Fault::new(Cause::Refused, "its held dice do not match its faces"));
    }
    // No die shows `i32::MAX`, so a face that is too large is refused with the rest.
    let faces = faces.iter().map(|&face| i32::try_from(face).unwrap_or(i32::MAX));
    let kept: Vec<_> = faces.zip(mask).map(|(face, is_held)| is_held.then_some(face)).collect();
    dice.hold(&kept)
        .map_err(|error| Fault::new(Cause::Refused, format_args!("its hold is refused: {error}")))
}

/// Compares the fields of a roll that only the file's format knows, once its faces agree.
pub type CheckRest<'a> = &'a mut dyn FnMut(&Notation, &Roll, &mut Notes) -> Checked;

pub type Checked<T = ()> = Result<T, Box<Fault>>;

/// A [`Difference`] that does not yet know its place.
#[derive(Clone)]
pub struct Fault {
    pub cause: Cause,
    pub reason: String,
    pub mismatch: Option<Mismatch>,
}

impl Fault {
    pub fn new(cause: Cause, reason: impl Display) -> Box<Self> {
        Box::new(Self { cause, reason: reason.to_string(), mismatch: None })
    }

    pub fn wrong_field(
        field: impl Display,
        expected: impl Serialize,
        found: impl Serialize,
    ) -> Box<Self> {
        Self::new(Cause::WrongField, "the faces are right, but this does not follow from the roll")
            .with(mismatch(field, expected, found))
    }

    pub fn with(mut self: Box<Self>, mismatch: Mismatch) -> Box<Self> {
        self.mismatch = Some(mismatch);
        self
    }

    pub fn at(self, roll: u64, line: u64, notation: &str) -> Difference {
        let Self { cause, reason, mismatch } = self;
        Difference { roll, line, notation: shortened(notation), mismatch, cause, reason }
    }
}

pub fn mismatch(field: impl Display, expected: impl Serialize, found: impl Serialize) -> Mismatch {
    Mismatch { field: field.to_string(), expected: json!(expected), found: json!(found) }
}
