//! Reading notation, and throwing it.

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;

use evenhand_api::{Allowance, Error, Indexes, Reading, single};

use crate::batch;
use crate::odds::Odds;
use crate::roll::Roll;
use crate::stream::DiceStream;
use crate::types::{Count, GivenValue, Integers, Utf16Text};

/// Reads `notation` and throws it once, at the start of the seed's stream. With no seed, nobody can
/// predict or recompute the roll.
#[uniffi::export(default(seed = None, values))]
pub fn roll(
    notation: Utf16Text,
    seed: Option<Utf16Text>,
    values: HashMap<String, GivenValue>,
) -> Result<Roll, Error> {
    Dice::new(notation, values, false)?.roll(&DiceStream::new(seed)?)
}

/// The `@names` in `notation` that need values, without their `@`, each once and in the order typed.
#[uniffi::export]
pub fn names_in(notation: Utf16Text) -> Result<Vec<String>, Error> {
    let template = Reading::default().template(&notation.decoded(), Indexes::Utf16)?;
    Ok(template.names().map(String::from).collect())
}

/// Checked dice notation, such as `2d20kh1+5`. It prints as its one written form.
#[derive(Debug, PartialEq, Eq, Hash, uniffi::Object)]
#[uniffi::export(Display, Eq, Hash)]
pub struct Dice(evenhand_dice::Dice);

#[uniffi::export]
impl Dice {
    /// Reads the everyday notation, in which `values` gives each `@name` its value. With `strict` it
    /// reads only Korokoro's notation, which has no names.
    #[uniffi::constructor(default(strict = false, values))]
    pub fn new(
        notation: Utf16Text,
        values: HashMap<String, GivenValue>,
        strict: bool,
    ) -> Result<Self, Error> {
        let values = values.into_iter().map(|(name, value)| (name, value.0)).collect();
        let reading = Reading { strict, values, ..Reading::default() };
        reading.dice(&notation.decoded(), Indexes::Utf16).map(Self)
    }

    /// Throws the dice once, and records every face.
    pub fn roll(&self, stream: &DiceStream) -> Result<Roll, Error> {
        batch::RECORDED_THROWS.admit(self.throws(1))?;
        Ok(Roll::of(&self.single()?.roll(&mut *stream.lock())))
    }

    /// Throws the dice as many times as the `n#` before them asks, or else once.
    pub fn roll_set(&self, stream: &DiceStream) -> Result<Vec<Roll>, Error> {
        batch::RECORDED_THROWS.admit(self.throws(self.0.times().into()))?;
        Ok(self.0.roll_set(&mut *stream.lock()).rolls().iter().map(Roll::of).collect())
    }

    /// Throws only some of the dice. `held` has an entry for each die: the face that it keeps, or
    /// none to throw it.
    pub fn reroll(&self, stream: &DiceStream, held: Vec<Option<i32>>) -> Result<Roll, Error> {
        let hold = self.single()?.hold(&held)?;
        Ok(Roll::of(&hold.roll(&mut *stream.lock())))
    }

    /// The total that `roll` would give, from the same draws but with no record.
    pub fn total(&self, stream: &DiceStream) -> Result<i64, Error> {
        Ok(self.single()?.total(&mut *stream.lock()))
    }

    /// The next `count` totals, far sooner than one at a time. `count` is at most 1,000,000, and
    /// less for a roll of more than 1,000 dice.
    pub fn totals(&self, stream: &DiceStream, count: Count) -> Result<Integers, Error> {
        let dice = self.single()?;
        batch::TOTALS.admit(count as u64)?;
        batch::THROWS.admit(self.throws(count as u64))?;
        let stream = &mut *stream.lock();
        Ok((0..count).map(|_| dice.total(stream)).collect())
    }

    /// The odds of one roll's total. Large rolls can take a second, so keep this off the
    /// thread that draws the screen.
    pub fn odds(&self) -> Result<Odds, Error> {
        let go_on = &mut |_| ControlFlow::Continue(());
        evenhand_api::Odds::work_out(&self.0, Allowance::default(), go_on).map(Odds)
    }
}

impl Dice {
    /// The throws in so many rolls, with the rerolls and extra dice to be expected.
    fn throws(&self, rolls: u64) -> u64 {
        rolls.saturating_mul(self.0.expected_throws().ceil() as u64)
    }

    fn single(&self) -> Result<&evenhand_dice::Dice, Error> {
        single(&self.0, "rollSet")
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
