//! An input that has been read, and is ready to throw.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Hold, HoldError, Roll};
use evenhand_records::rolls::Refusal;

use super::Args;

pub struct Job {
    pub dice: Dice,
    pub hold: Option<Hold>,
    pub times: u32,
}

impl Job {
    pub fn read(input: &str, args: &Args) -> Result<Self, Box<Refusal>> {
        let dice = args.notation.parse(input)?;
        // Korokoro holds no formula, not even one that only adds.
        let is_refused = args.notation.is_strict() && dice.bonus().is_none();
        let hold = |faces| if is_refused { Err(HoldError::NotHoldable) } else { dice.hold(faces) };
        let hold = args.hold.as_ref().map(|faces| hold(&faces.0)).transpose();
        let hold = hold.map_err(|error| Refusal::of_input(input, "hold", error))?;
        Ok(Self { times: args.times.unwrap_or(dice.times()), dice, hold })
    }

    /// Throws each roll as it is taken, so that none is kept.
    pub fn rolls(&self, rng: &mut impl Rng) -> impl ExactSizeIterator<Item = Roll> {
        (0..self.times).map(|_| match &self.hold {
            Some(hold) => hold.roll(rng),
            None => self.dice.roll(rng),
        })
    }
}
