//! What a file says about one roll, whatever the file's format.

use std::fmt::Display;

use evenhand_dice::{Dice, Expression, Form, Hold, HoldError, Limits, Roll, Sfc32};
use serde::Serialize;
use serde_json::json;

use super::notes::Notes;
use super::sets::SetClaim;
use crate::rolls::{Cause, Difference, Mismatch, one_throw};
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

    pub fn has_faces_of(&self, roll: &Roll) -> bool {
        roll.faces().map(i64::from).eq(self.faces.iter().copied())
    }

    pub fn faces_mismatch(&self, expected: &Roll) -> Mismatch {
        let expected: Vec<_> = expected.faces().map(i64::from).collect();
        if expected.len().max(self.faces.len()) <= SHOWN_FACES {
            return mismatch("faces", &expected, self.faces);
        }
        let index = expected.iter().zip(self.faces).take_while(|(a, b)| a == b).count();
        mismatch(format_args!("faces[{index}]"), expected.get(index), self.faces.get(index))
    }

    pub fn check_total(&self, roll: &Roll) -> Checked {
        if self.total == Some(roll.total()) || self.total.is_none() && roll.dice().is_words_only() {
            return Ok(());
        }
        Err(Fault::wrong_field("total", roll.total(), self.total))
    }
}

/// A notation that has been read, with what the audit asks about it for every roll.
pub struct Notation {
    pub text: String,
    pub dice: Dice,
    /// The written form with no `n#` and no label. A hold looks back for a roll with the same one.
    pub body: String,
    pub has_labels: bool,
    pub is_holdable: bool,
}

impl Notation {
    pub fn read(text: &str) -> Checked<Self> {
        let dice = Dice::parse_stored(text, &Limits::EVERYDAY).map_err(|error| {
            Fault::new(Cause::Refused, format_args!("its notation is refused: {error}"))
        })?;
        let body = one_throw(&dice);
        let mut parts = dice.bindings().map(|(_, value)| value).chain([dice.formula()]);
        let has_labels = dice.label().is_some() || parts.any(has_label);
        drop(parts);
        let is_holdable = dice.hold(&[]).err() != Some(HoldError::NotHoldable);
        Ok(Self { text: text.to_owned(), dice, body, has_labels, is_holdable })
    }
}

fn has_label(part: Expression<'_>) -> bool {
    match part.form() {
        Form::Label(..) => true,
        Form::RolledKind { count: part, .. } | Form::Unary(_, part) | Form::Query(_, part) => {
            has_label(part)
        }
        Form::Binary(_, left, right) => has_label(left) || has_label(right),
        Form::List(_, parts) => parts.into_iter().any(has_label),
        Form::If { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().any(has_label)
        }
        _ => false,
    }
}

/// A claim that is ready to be thrown again, from any place in any stream.
pub struct Attempt<'a> {
    pub claim: &'a Claim<'a>,
    dice: &'a Dice,
    hold: Option<Hold>,
}

impl<'a> Attempt<'a> {
    pub fn new(claim: &'a Claim<'a>, dice: &'a Dice) -> Checked<Self> {
        let Some(mask) = claim.held else { return Ok(Self { claim, dice, hold: None }) };
        if mask.len() != claim.faces.len() {
            return Err(Fault::new(Cause::Refused, "its held dice do not match its faces"));
        }
        // No die shows `i32::MAX`, so a face that is too large is refused with the rest.
        let faces = claim.faces.iter().map(|&face| i32::try_from(face).unwrap_or(i32::MAX));
        let kept: Vec<_> = faces.zip(mask).map(|(face, is_held)| is_held.then_some(face)).collect();
        let hold = dice.hold(&kept).map_err(|error| {
            Fault::new(Cause::Refused, format_args!("its hold is refused: {error}"))
        })?;
        Ok(Self { claim, dice, hold: Some(hold) })
    }

    pub fn throw(&self, stream: &mut Sfc32) -> Roll {
        match &self.hold {
            Some(hold) => hold.roll(stream),
            None => self.dice.roll(stream),
        }
    }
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
