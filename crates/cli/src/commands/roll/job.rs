//! An input that has been read, and is ready to throw.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Hold, HoldError, Limits, Message, Roll};
use evenhand_records::rolls::Refusal;

use super::Args;

pub enum Request {
    Job(Job),
    Message(Message),
}

impl Request {
    pub fn read(input: &str, args: &Args) -> Result<Self, Box<Refusal>> {
        if !args.message {
            return Job::read(input, args).map(Self::Job);
        }
        let message = Message::parse_with(input, args.notation.values(), &Limits::EVERYDAY);
        message.map(Self::Message).map_err(|error| Box::new(Refusal::of_notation(input, &error)))
    }
}

/// Dice, and how to throw them.
pub struct Job {
    pub dice: Dice,
    pub hold: Option<Hold>,
    pub times: u32,
}

impl Job {
    /// The dice as they are written.
    pub fn of(dice: &Dice) -> Self {
        Self { dice: dice.clone(), hold: None, times: dice.times() }
    }

    fn read(input: &str, args: &Args) -> Result<Self, Box<Refusal>> {
        let dice = args.notation.parse(input)?;
        // Korokoro holds no formula, not even one that only adds.
        let is_refused = args.notation.is_strict() && dice.bonus().is_none();
        let hold = |faces| if is_refused { Err(HoldError::NotHoldable) } else { dice.hold(faces) };
        let hold = args.hold.as_ref().map(|faces| hold(&faces.0)).transpose();
        let hold = hold.map_err(|error| Refusal::of_input(input, "hold", error))?;
        Ok(Self { times: args.times.unwrap_or(dice.times()), dice, hold })
    }

    /// The totals that [`rolls`](Self::rolls) would give, without their records.
    pub fn totals(&self, rng: &mut impl Rng) -> impl Iterator<Item = i64> {
        (0..self.times).map(|_| match &self.hold {
            Some(hold) => hold.total(rng),
            None => self.dice.total(rng),
        })
    }

    /// Throws each roll as it is taken, so that none is kept.
    pub fn rolls(&self, rng: &mut impl Rng) -> impl ExactSizeIterator<Item = Roll> {
        (0..self.times).map(|_| match &self.hold {
            Some(hold) => hold.roll(rng),
            None => self.dice.roll(rng),
        })
    }
}
