//! A stored roll or set. Text formats get Korokoro's fields (`docs/dice-algorithm.md`, "Records"),
//! and binary ones only the four from which the others follow.

use alloc::borrow::Cow;
use alloc::string::ToString;
use alloc::vec::Vec;

use evenhand_prng::Sfc32;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::at_most::AtMost;
use crate::dice::Dice;
use crate::limits::{Limit, Limits};
use crate::roll::{Mark, Roll, Status, Term, Throw};
use crate::set::Set;
use crate::tree::{MOST_EXTRA_DICE, MOST_REROLLS, Side};

const MOST_DICE: usize = Limits::EVERYDAY.get(Limit::Dice) as usize;
const MOST_FACES: usize = MOST_DICE * ((1 + MOST_EXTRA_DICE) * (1 + MOST_REROLLS)) as usize;
const MOST_TIMES: usize = Limits::EVERYDAY.get(Limit::Times) as usize;
const SET_FORMAT: u32 = 1;

#[derive(Serialize)]
#[serde(rename = "Roll")]
struct RollFields<'a> {
    notation: &'a Dice,
    faces: Vec<i32>,
    kept: Vec<bool>,
    total: i64,
    dice: Vec<ThrowFields<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    successes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<&'a [bool]>,
    #[serde(skip_serializing_if = "is_default")]
    loaded: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terms: Vec<Term<'a>>,
}

#[derive(Serialize)]
#[serde(rename = "Throw")]
struct ThrowFields<'a> {
    face: i32,
    status: Status,
    exploded: bool,
    die: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    counts: i8,
    #[serde(skip_serializing_if = "Option::is_none")]
    critical: Option<Mark>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<'a> ThrowFields<'a> {
    fn new(throw: Throw<'a>, has_groups: bool) -> Self {
        Self {
            face: throw.face(),
            status: throw.status(),
            exploded: throw.exploded(),
            die: throw.die(),
            group: has_groups.then_some(throw.kind()),
            label: throw.side().map(Side::text),
            value: (throw.side().is_some() || throw.worth() != throw.face())
                .then_some(throw.worth()),
            counts: throw.score(),
            critical: throw.mark(),
        }
    }

    fn word(&self) -> Cow<'a, str> {
        self.label.map_or_else(|| self.face.to_string().into(), Cow::Borrowed)
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let notation = self.dice();
        if !serializer.is_human_readable() {
            // Compact formats have no names for fields, so none can be left out.
            let (faces, held) =
                (self.faces().collect(), self.held().map(|held| AtMost(held.to_vec())));
            let (notation, faces, total) = (notation.clone(), AtMost(faces), self.total());
            return StoredRoll { notation, faces, total, held }.serialize(serializer);
        }
        let has_groups = notation.kinds().len() > 1;
        let has_custom_dice = notation.kinds().iter().any(|kind| kind.custom_sides().is_some());
        let dice: Vec<_> = self.throws().map(|throw| ThrowFields::new(throw, has_groups)).collect();
        let fields = RollFields {
            notation,
            faces: self.faces().collect(),
            kept: dice.iter().map(|throw| throw.status == Status::Kept).collect(),
            total: self.total(),
            successes: notation.counts_successes(),
            words: has_custom_dice.then(|| dice.iter().map(ThrowFields::word).collect()),
            held: self.held(),
            loaded: notation.is_loaded(),
            terms: self.terms().collect(),
            dice,
        };
        fields.serialize(serializer)
    }
}

/// The fields from which all the others follow.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Roll")]
struct StoredRoll {
    notation: Dice,
    faces: AtMost<i32, MOST_FACES>,
    total: i64,
    held: Option<AtMost<bool, MOST_DICE>>,
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRoll { notation, faces, total, held } = StoredRoll::deserialize(deserializer)?;
        let roll = checked_roll(&notation, faces.0, total)?;
        let Some(AtMost(mask)) = held else { return Ok(roll) };
        roll.hold(&mask).map_err(D::Error::custom)?;
        Ok(roll.with_held(mask.into()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Set")]
struct StoredSet {
    format: u32,
    notation: Dice,
    rolls: AtMost<RollOfSet, MOST_TIMES>,
}

#[derive(Serialize, Deserialize)]
struct RollOfSet {
    faces: AtMost<i32, MOST_FACES>,
    total: i64,
}

impl Serialize for Set {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored =
            |roll: &Roll| RollOfSet { faces: AtMost(roll.faces().collect()), total: roll.total() };
        let (notation, rolls) = (self.rolls()[0].dice().clone(), self.iter().map(stored).collect());
        StoredSet { format: SET_FORMAT, notation, rolls: AtMost(rolls) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Set {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSet { format, notation, rolls: AtMost(rolls) } =
            StoredSet::deserialize(deserializer)?;
        if format != SET_FORMAT {
            return Err(D::Error::custom(format_args!(
                "this release cannot read a set of format {format}"
            )));
        }
        if rolls.len() != notation.times() as usize {
            let (found, times) = (rolls.len(), notation.times());
            return Err(D::Error::custom(format_args!(
                "`rolls` has {found}, but the notation asks for {times}"
            )));
        }
        let rolls = rolls.into_iter().map(|roll| checked_roll(&notation, roll.faces.0, roll.total));
        rolls.collect::<Result<_, _>>().map(Self::new)
    }
}

fn checked_roll<E: Error>(dice: &Dice, faces: Vec<i32>, total: i64) -> Result<Roll, E> {
    let (mut faces, mut is_possible) = (faces.into_iter(), true);
    let roll = Roll::record(dice, |die| {
        faces.next().filter(|&face| die.shows(face)).unwrap_or_else(|| {
            // The roll is refused. Real faces keep the rest of the formula within its bounds.
            is_possible = false;
            die.throw(&mut Sfc32::from_text(""))
        })
    });
    if !is_possible || faces.next().is_some() {
        return Err(E::custom("`faces` is not something that the notation can throw"));
    }
    match roll.total() {
        found if found == total => Ok(roll),
        found => Err(E::custom(format_args!("`total` is {total}, but the faces give {found}"))),
    }
}
