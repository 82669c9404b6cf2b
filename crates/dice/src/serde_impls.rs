//! `Dice` as its text, and `Roll` in Korokoro's field names (its dice behaviour, 7 and 10.2).

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::{Replaying, settle};
use crate::{Dice, Mark, Roll, Side, Status, Term, Throw};

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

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
        let has_groups = notation.kinds().len() > 1;
        let dice: Vec<_> = self.throws().map(|throw| ThrowFields::new(throw, has_groups)).collect();
        let fields = RollFields {
            notation,
            faces: self.faces().collect(),
            kept: dice.iter().map(|throw| throw.status == Status::Kept).collect(),
            total: self.total(),
            successes: notation.counts_successes(),
            words: notation.has_custom_dice().then(|| dice.iter().map(ThrowFields::word).collect()),
            held: self.held(),
            loaded: notation.is_loaded(),
            terms: self.terms().collect(),
            dice,
        };
        fields.serialize(serializer)
    }
}

/// The fields from which all the others follow.
#[derive(Deserialize)]
#[serde(rename = "Roll")]
struct StoredRoll {
    notation: Dice,
    faces: Vec<i32>,
    total: i64,
    held: Option<Vec<bool>>,
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRoll { notation, faces, total, held } = StoredRoll::deserialize(deserializer)?;
        if !can_show(&notation, &faces) {
            return Err(D::Error::custom("`faces` is not something that the notation can throw"));
        }
        let roll = Self::throw(&notation, Replaying, &mut faces.into_iter());
        if roll.total() != total {
            let found = roll.total();
            return Err(D::Error::custom(format_args!(
                "`total` is {total}, but the faces give {found}"
            )));
        }
        let Some(mask) = held else { return Ok(roll) };
        roll.hold(&mask).map_err(D::Error::custom)?;
        Ok(roll.with_held(mask.into()))
    }
}

fn can_show(dice: &Dice, faces: &[i32]) -> bool {
    let mut faces = faces.iter().copied();
    let mut is_possible = true;
    for kind in dice.kinds() {
        let mut showing = BTreeSet::new();
        let mut next_face = || {
            let face = faces.next().filter(|&face| kind.weight(face) > 0);
            is_possible &= face.is_some_and(|face| !kind.rules.unique || showing.insert(face));
            face.unwrap_or(1)
        };
        for _ in 0..kind.count {
            settle(&kind.rules, &mut next_face, |_, _| {});
        }
    }
    is_possible && faces.next().is_none()
}
