//! All that a roll's faces imply, owned.

use evenhand_dice::{Mark, Roll, Status};
use serde::Serialize;

/// What became of each die of a roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Details {
    /// Korokoro's line of text.
    pub text: String,
    /// For each face, whether it counts.
    pub kept: Vec<bool>,
    /// For each face, what became of it.
    pub throws: Vec<Throw>,
    /// The labelled terms, in the order written.
    pub terms: Vec<Term>,
    /// How the roll was decided: its body from left to right, as it fell.
    pub pieces: Vec<Piece>,
    /// How many kept custom dice show each side, in the order in which the sides are listed.
    pub side_counts: Vec<SideCount>,
    /// Whether the roll came to words, so that its total means nothing.
    pub is_words: bool,
}

/// How often the kept dice show one symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SideCount {
    /// The text of a side, or a part of it that `+` divides.
    pub side: String,
    /// How often it shows.
    pub count: usize,
}

/// One piece of a roll's body. Names, labels and sides are the user's text, just as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Piece {
    /// An operator, a bracket, a keyword or the name of a function.
    Text { text: String },
    /// A number.
    Number { value: i64 },
    /// The dice of one kind. `throws` are places in the throws of the details.
    Dice { kind: usize, throws: Vec<usize>, total: i64 },
    /// The name of a `let`, without its `@`, and its result.
    Name { name: String, value: i64 },
    /// The label of the term that has just ended.
    Label { text: String },
    /// A side that a `count` looks for.
    Side { text: String },
    /// An arm of an `if` that was not taken.
    Skipped,
}

/// One throw of one die.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Throw {
    /// The face shown. For a custom die, the position of its side, from 1.
    pub face: i32,
    /// The face after `min`, `max` and penetration, or the value of a custom side.
    pub worth: i32,
    /// How many sides the die has.
    pub sides: u32,
    /// Whether it is a Fate die, whose faces are -1, 0 and 1.
    pub fate: bool,
    /// The index of the original die, across kinds. Rerolls and extra dice share it.
    pub die: usize,
    /// The index of its kind of dice.
    pub kind: usize,
    /// Whether the face counts.
    pub status: Status,
    /// Whether it brought an extra die.
    pub exploded: bool,
    /// 1 for a success, -1 for a failure, and otherwise 0.
    pub score: i32,
    /// Its mark, if `cs` or `cf` matched.
    pub mark: Option<Mark>,
    /// The side shown, for a custom die.
    pub side: Option<Side>,
}

/// A side of a custom die.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Side {
    /// What it says.
    pub text: String,
    /// What it adds to the total, if it has a value.
    pub value: Option<i32>,
    /// Its colour, if it has one.
    pub colour: Option<String>,
    /// How many sides of the die it stands for.
    pub copies: u32,
}

/// A labelled term, such as the `3d6[fire]` of `3d6[fire]+2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Term {
    /// The text between the brackets.
    pub label: String,
    /// The subtotal, with the sign that stands before the term.
    pub total: i64,
}

impl Details {
    /// The details of a roll.
    pub fn of(roll: &Roll) -> Self {
        let (throws, mut shown) = (Throw::all_of(roll), 0);
        Self {
            text: roll.to_string(),
            kept: throws.iter().map(|throw| throw.status == Status::Kept).collect(),
            pieces: roll.pieces().into_iter().map(|piece| Piece::of(piece, &mut shown)).collect(),
            throws,
            is_words: roll.is_words(),
            side_counts: Vec::from_iter(
                roll.tally().iter().map(|(side, count)| SideCount { side: side.to_owned(), count }),
            ),
            terms: roll.terms().map(Term::from).collect(),
        }
    }
}

impl Piece {
    /// `shown` counts the throws in the pieces so far.
    fn of(piece: evenhand_dice::Piece<'_>, shown: &mut usize) -> Self {
        use evenhand_dice::Piece::*;
        match piece {
            Text(text) => Self::Text { text: text.to_owned() },
            Number(value) => Self::Number { value },
            Dice { kind, throws, total } => {
                *shown += throws.len();
                Self::Dice { kind, throws: (*shown - throws.len()..*shown).collect(), total }
            }
            Name { name, value } => Self::Name { name: name.to_owned(), value },
            Label(text) => Self::Label { text: text.to_owned() },
            SideText(text) => Self::Side { text: text.to_owned() },
            Skipped => Self::Skipped,
            _ => unreachable!("every piece has an owned form"),
        }
    }
}

impl Throw {
    /// Every throw of a roll, in the order thrown.
    pub fn all_of(roll: &Roll) -> Vec<Self> {
        roll.throws().map(|throw| Self::of(throw, roll)).collect()
    }

    fn of(throw: evenhand_dice::Throw<'_>, roll: &Roll) -> Self {
        Self {
            face: throw.face(),
            worth: throw.worth(),
            sides: throw.sides(),
            fate: roll.dice().kinds()[throw.kind()].is_fate(),
            die: throw.die(),
            kind: throw.kind(),
            status: throw.status(),
            exploded: throw.exploded(),
            score: throw.score().into(),
            mark: throw.mark(),
            side: throw.side().map(Side::from),
        }
    }
}

impl From<&evenhand_dice::Side> for Side {
    fn from(side: &evenhand_dice::Side) -> Self {
        let colour = side.colour().map(str::to_owned);
        Self { text: side.text().to_owned(), value: side.value(), colour, copies: side.copies() }
    }
}

impl From<evenhand_dice::Term<'_>> for Term {
    fn from(term: evenhand_dice::Term<'_>) -> Self {
        Self { label: term.label().to_owned(), total: term.total() }
    }
}
