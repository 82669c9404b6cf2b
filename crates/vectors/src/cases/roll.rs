//! Cases of rolls, sets and holds.

use evenhand_dice::{Dice, Summary};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::input::TextSeed;
use super::{Case, Job, notation};
use crate::Bug;
use crate::port::{DiceStream, PlainRoll, Thrown, throw_pools};

/// Steps for one face of a set or a hold, and for one with its whole record.
const FACE: u64 = 10;
const RECORD: u64 = 200;

/// Throws with the job's port if that can read the notation, and else with our engine on the
/// port's stream.
struct Thrower {
    dice: Dice,
    ported: Option<PlainRoll>,
}

impl Thrower {
    fn new(notation: &str, job: &Job<'_, '_>) -> Result<Self, String> {
        let dice = notation::dice(notation, job)?;
        Ok(Self { dice, ported: job.port.and_then(|port| PlainRoll::read(port, notation)) })
    }

    fn throw(&self, stream: &mut DiceStream, job: &Job<'_, '_>) -> Result<Rolled, String> {
        let rolled = match &self.ported {
            Some(roll) => roll.throw(stream, &[]).into(),
            None => Rolled::from(&self.dice.roll(stream)),
        };
        job.budget.settle(rolled.faces.len() as u64 + 10, FACE).map(|()| rolled)
    }
}

#[derive(Serialize)]
struct Rolled {
    faces: Vec<i32>,
    total: i64,
}

impl From<&evenhand_dice::Roll> for Rolled {
    fn from(roll: &evenhand_dice::Roll) -> Self {
        Self { faces: roll.faces().collect(), total: roll.total() }
    }
}

impl From<Thrown> for Rolled {
    fn from(thrown: Thrown) -> Self {
        Self { faces: thrown.faces, total: thrown.total }
    }
}

/// A case of `rolls`.
#[derive(Serialize, Deserialize)]
pub(super) struct Roll {
    notation: String,
    seed: TextSeed,
    #[serde(skip_deserializing)]
    #[serde(flatten)]
    results: Recorded,
}

/// The part of a stored [`evenhand_dice::Roll`] that a case has.
#[derive(Default, Serialize, Deserialize)]
struct Recorded {
    faces: Vec<i32>,
    kept: Vec<bool>,
    total: i64,
    dice: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Box<RawValue>>,
}

impl Case for Roll {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let thrower = Thrower::new(&self.notation, job)?;
        let mut stream = DiceStream::new(&self.seed.units, job.port);
        let ported = match &thrower.ported {
            Some(roll) => Some(roll.throw(&mut stream, &[])),
            None => job.port.and_then(|port| throw_pools(port, &thrower.dice, stream.clone())),
        };
        let stored = match ported {
            Some(thrown) => to_raw_value(&thrown),
            None => {
                let roll = thrower.dice.roll(&mut stream);
                job.budget.settle(roll.faces().len() as u64, RECORD)?;
                to_raw_value(&roll)
            }
        };
        self.results = stored
            .and_then(|stored| serde_json::from_str(stored.get()))
            .expect("a stored roll has these fields");
        Ok(())
    }
}

/// A case of `set`.
#[derive(Serialize, Deserialize)]
pub(super) struct Set {
    notation: String,
    seed: TextSeed,
    #[serde(skip_deserializing)]
    rolls: Vec<Rolled>,
    #[serde(skip_deserializing)]
    sum: i128,
    #[serde(skip_deserializing)]
    highest: i64,
    #[serde(skip_deserializing)]
    lowest: i64,
}

impl Case for Set {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let thrower = Thrower::new(&self.notation, job)?;
        let fresh = DiceStream::new(&self.seed.units, job.port);
        let mut stream = fresh.clone();
        // A long formula takes time for each roll, however few its faces.
        job.budget.spend(thrower.dice.times().into(), 2 * self.notation.len() as u64)?;
        for _ in 0..thrower.dice.times() {
            if job.has(Bug::SetReseeded) {
                stream = fresh.clone();
            }
            self.rolls.push(thrower.throw(&mut stream, job)?);
        }
        let mut summary = Summary::new(self.rolls[0].total);
        self.rolls[1..].iter().for_each(|roll| summary.add(roll.total));
        (self.sum, self.highest, self.lowest) =
            (summary.sum(), summary.highest(), summary.lowest());
        Ok(())
    }
}

/// A case of `held`.
#[derive(Serialize, Deserialize)]
pub(super) struct Hold {
    notation: String,
    first: Seeded,
    held: Vec<bool>,
    second: Seeded,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `seed` and `faces`")]
struct Seeded {
    seed: TextSeed,
    #[serde(skip_deserializing)]
    faces: Vec<i32>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    total: Option<i64>,
}

impl Case for Hold {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let thrower = Thrower::new(&self.notation, job)?;
        let first = thrower.throw(&mut DiceStream::new(&self.first.seed.units, job.port), job)?;
        let kept =
            |(place, &held): (usize, &bool)| first.faces.get(place).copied().filter(|_| held);
        let kept: Vec<_> = self.held.iter().enumerate().map(kept).collect();
        let mut stream = DiceStream::new(&self.second.seed.units, job.port);
        let second = match &thrower.ported {
            Some(roll) => roll.throw(&mut stream, &kept).into(),
            None => {
                let hold = thrower.dice.hold(&kept).map_err(|error| error.to_string())?;
                Rolled::from(&hold.roll(&mut stream))
            }
        };
        let lists_total = job.fields.get("first").is_some_and(|first| first.fields().has("total"));
        (self.first.faces, self.first.total) = (first.faces, lists_total.then_some(first.total));
        (self.second.faces, self.second.total) = (second.faces, Some(second.total));
        Ok(())
    }
}
