//! Throwing a file's rolls again, whatever the file's format.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::ControlFlow;

use evenhand_dice::{Dice, Roll, Sfc32};
use serde::Serialize;
use serde_json::{Value, json};

use super::verdict::{Difference, Verdict};
use crate::terminal::quoted;

/// What a file says about a roll's seed.
#[derive(Clone, Copy)]
pub enum Seed<'a> {
    Given(&'a str),
    /// The roll was thrown with no seed.
    None,
    /// The file does not settle it, for this reason.
    InDoubt(&'static str),
}

/// What a file says about one roll.
pub struct Claim<'a> {
    pub line: u64,
    pub notation: &'a str,
    pub seed: Seed<'a>,
    pub faces: &'a [i64],
    /// CSV leaves out the total of a words-only roll.
    pub total: Option<i64>,
    pub held: Option<&'a [bool]>,
}

/// A field in which the file and the replay differ.
#[derive(Debug, Serialize)]
pub struct Mismatch {
    pub field: String,
    pub expected: Value,
    pub found: Value,
}

impl Mismatch {
    pub fn unless_equal<T: PartialEq + Serialize + ?Sized>(
        field: impl Display,
        expected: &T,
        found: &T,
    ) -> Result<(), Box<Self>> {
        if expected == found {
            return Ok(());
        }
        Err(Box::new(Self {
            field: field.to_string(),
            expected: json!(expected),
            found: json!(found),
        }))
    }
}

pub struct Replay {
    declared_seed: Option<String>,
    streams: HashMap<String, Sfc32>,
    /// Exports repeat their notation from one roll to the next.
    last_read: Option<(String, Dice)>,
    verdict: Verdict,
}

impl Replay {
    pub fn new(declared_seed: Option<String>) -> Self {
        let verdict = Verdict { consistency_only: declared_seed.is_none(), ..Verdict::default() };
        Self { declared_seed, streams: HashMap::new(), last_read: None, verdict }
    }

    pub fn finish(self) -> Verdict {
        self.verdict
    }

    /// Checks the next roll, and breaks if it differs. `check_rest` compares whatever else the file
    /// says of it.
    pub fn check(
        &mut self,
        claim: &Claim,
        check_rest: impl FnOnce(&Roll) -> Result<(), Box<Mismatch>>,
    ) -> ControlFlow<()> {
        let place = self.verdict.checked + self.verdict.unseeded + 1;
        let at_place = |reason: String| Difference::new(place, claim, reason);
        let seed = match (claim.seed, &self.declared_seed) {
            (Seed::None, _) => Err("it was thrown with no seed"),
            (_, Some(declared)) => Ok(declared.as_str()),
            (Seed::Given(seed), None) => Ok(seed),
            (Seed::InDoubt(reason), None) => Err(reason),
        };
        let seed = match seed {
            Ok(seed) => seed,
            Err(reason) => {
                self.verdict.unseeded += 1;
                self.verdict.first_unseeded.get_or_insert_with(|| at_place(reason.to_owned()));
                return ControlFlow::Continue(());
            }
        };
        self.verdict.other_seed_in_file |=
            matches!(claim.seed, Seed::Given(given) if given != seed);
        let stream = match self.streams.get_mut(seed) {
            Some(stream) => stream,
            None => self.streams.entry(seed.to_owned()).or_insert(Sfc32::from_text(seed)),
        };

        let difference = match read_notation(&mut self.last_read, claim.notation)
            .and_then(|dice| throw(dice, claim, stream))
        {
            Err(reason) => at_place(reason),
            Ok(roll) => match compare(&roll, claim).and_then(|()| check_rest(&roll)) {
                Err(mismatch) => at_place(explain(&roll, claim, seed, stream)).with(*mismatch),
                Ok(()) => {
                    self.verdict.checked += 1;
                    self.verdict.held_faces += claim
                        .held
                        .map_or(0, |mask| mask.iter().filter(|&&held| held).count() as u64);
                    return ControlFlow::Continue(());
                }
            },
        };
        self.verdict.difference = Some(difference);
        ControlFlow::Break(())
    }
}

fn read_notation<'a>(
    last_read: &'a mut Option<(String, Dice)>,
    notation: &str,
) -> Result<&'a Dice, String> {
    let read = match last_read.take().filter(|(text, _)| text == notation) {
        Some(read) => read,
        None => {
            let dice =
                notation.parse().map_err(|error| format!("its notation is refused: {error}"))?;
            (notation.to_owned(), dice)
        }
    };
    Ok(&last_read.insert(read).1)
}

fn throw(dice: &Dice, claim: &Claim, stream: &mut Sfc32) -> Result<Roll, String> {
    let Some(mask) = claim.held else { return Ok(dice.roll(stream)) };
    if mask.len() != claim.faces.len() {
        return Err("its held dice do not match its faces".to_owned());
    }
    let face =
        |(&face, &held): (&i64, &bool)| held.then(|| i32::try_from(face).unwrap_or(i32::MAX));
    let faces: Vec<_> = claim.faces.iter().zip(mask).map(face).collect();
    let hold = dice.hold(&faces).map_err(|error| format!("its hold is refused: {error}"))?;
    Ok(hold.roll(stream))
}

fn has_faces(roll: &Roll, claim: &Claim) -> bool {
    roll.faces().map(i64::from).eq(claim.faces.iter().copied())
}

fn compare(roll: &Roll, claim: &Claim) -> Result<(), Box<Mismatch>> {
    if !has_faces(roll, claim) {
        return Mismatch::unless_equal(
            "faces",
            &roll.faces().collect::<Value>(),
            &json!(claim.faces),
        );
    }
    if claim.total.is_none() && roll.dice().is_words_only() {
        return Ok(());
    }
    Mismatch::unless_equal("total", &Some(roll.total()), &claim.total)
}

fn explain(roll: &Roll, claim: &Claim, seed: &str, stream: &Sfc32) -> String {
    let gives_the_faces = |mut stream| {
        throw(roll.dice(), claim, &mut stream).is_ok_and(|roll| has_faces(&roll, claim))
    };
    let cause = if has_faces(roll, claim) {
        "the faces are right, but this does not follow from them"
    } else if gives_the_faces(stream.clone()) {
        "these are the faces of the throw after it, so a roll may be missing or out of order"
    } else if gives_the_faces(Sfc32::from_text(seed)) {
        "these are the seed's first faces, so the file may join two runs with one seed"
    } else if gives_the_faces(Sfc32::from_text(seed.trim())) {
        "the seed has spaces around it, and gives these faces without them; settle it with --seed"
    } else {
        return format!("the seed {} does not give these faces here", quoted(seed));
    };
    cause.to_owned()
}
