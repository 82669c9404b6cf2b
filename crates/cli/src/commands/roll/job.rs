//! An input that has been read, and is ready to throw.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Hold, HoldError, Limits, Message, Reply, Roll, Sfc32, SystemRng};
use evenhand_records::rolls::Refusal;
use evenhand_tables::{Book, Cause};

use super::Args;

pub enum Request {
    Job(Job),
    Message(Message),
    /// A message with a book. It is thrown as it is read, since a play can still be refused.
    Played(Reply),
}

/// Where the dice come from.
pub trait Stream: Rng {
    /// Does some work that takes no dice if it fails, so that the rolls around it can be audited.
    fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        work(self)
    }
}

impl Stream for SystemRng {}

impl Stream for Sfc32 {
    fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let before = self.clone();
        work(self).inspect_err(|_| *self = before)
    }
}

impl Request {
    pub fn read(
        input: &str,
        args: &Args,
        book: Option<&Book>,
        rng: &mut impl Stream,
    ) -> Result<Self, Box<Refusal>> {
        if !args.message {
            return Job::read(input, args).map(Self::Job);
        }
        let values = args.notation.given.values();
        if let Some(book) = book {
            let reply =
                rng.attempt(|rng| book.message(input, values, &Limits::EVERYDAY)?.roll(rng));
            return reply.map(Self::Played).map_err(|error| match error.cause() {
                Cause::Notation(cause)
                    if error.table().is_none() && input.get(cause.span()) == Some(cause.part()) =>
                {
                    Refusal::of_notation(input, cause).into()
                }
                _ => Refusal::of_input(input, "table", error).into(),
            });
        }
        let message = Message::parse_with(input, values, &Limits::EVERYDAY);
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
