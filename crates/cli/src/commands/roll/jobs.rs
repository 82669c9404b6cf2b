//! The inputs, read one at a time into rolls that are ready to throw.

use std::{io, mem, slice};

use anyhow::{Context, Result};
use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Hold, Roll};

use super::Args;
use super::lines::Lines;
use crate::refusals::{Refusal, Refusals};

const DEFAULT_INPUT: &str = "2d6";

pub struct Job {
    pub dice: Dice,
    pub hold: Option<Hold>,
    pub times: u32,
}

impl Job {
    #[inline]
    pub fn roll(&self, rng: &mut impl Rng) -> Roll {
        match &self.hold {
            Some(hold) => hold.roll(rng),
            None => self.dice.roll(rng),
        }
    }

    fn read(input: &str, args: &Args) -> Result<Self, Box<Refusal>> {
        let dice = args.notation.parse(input)?;
        let hold = args.hold.as_ref().map(|faces| dice.hold(&faces.0)).transpose();
        let hold = hold.map_err(|error| Refusal::of_input(input, "hold", error))?;
        Ok(Self { times: args.times.unwrap_or(dice.times()), dice, hold })
    }
}

pub struct Jobs<'a> {
    args: &'a Args,
    arguments: slice::Iter<'a, String>,
    lines: Option<Lines>,
    has_had_input: bool,

    pub refusals: Refusals,
}

impl<'a> Jobs<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        Ok(Self {
            args,
            arguments: args.inputs.iter(),
            lines: args.stdin.then(Lines::from_stdin).transpose()?,

            has_had_input: false,
            refusals: Refusals::new(args.format.format()),
        })
    }

    /// The next input that is not refused. `flush` is called before a message and before waiting
    /// for a line, so that a program can send a roll and read its answer.
    pub fn next(&mut self, mut flush: impl FnMut() -> io::Result<()>) -> Result<Option<Job>> {
        loop {
            match self.read_input(&mut flush)? {
                Some(Ok(job)) => return Ok(Some(job)),
                Some(Err(refusal)) => {
                    flush()?;
                    self.refusals.report(*refusal);
                }
                None => return Ok(None),
            }
        }
    }

    fn read_input(
        &mut self,
        flush: impl FnMut() -> io::Result<()>,
    ) -> Result<Option<Result<Job, Box<Refusal>>>> {
        let is_first = !mem::replace(&mut self.has_had_input, true);
        if let Some(argument) = self.arguments.next() {
            return Ok(Some(Job::read(argument, self.args)));
        }
        if let Some(lines) = &mut self.lines
            && let Some((number, line)) = lines.next(flush).context("cannot read standard input")?
        {
            let job = line.and_then(|input| Job::read(input, self.args));
            return Ok(Some(job.map_err(|refusal| refusal.on_line(number))));
        }
        Ok(is_first.then(|| Job::read(DEFAULT_INPUT, self.args)))
    }
}
