//! The check that a held face was really thrown. A held die takes nothing from the stream, so the
//! seed cannot vouch for it. The nearest earlier roll of the same dice must.

use std::collections::HashMap;

use evenhand_dice::Roll;

use super::claim::{Checked, Fault, Notation, mismatch};
use crate::rolls::Cause;

/// The most memory for remembered faces. Past it they are all forgotten, and remembered afresh.
const MOST_BYTES: usize = 16 << 20;

/// What one entry takes besides its notation and its faces.
const ENTRY_BYTES: usize = 128;

/// A roll of a late start that could not yet be told from luck.
#[derive(Clone, Copy)]
pub struct Doubt {
    /// The place in the file of the first roll under its seed.
    pub track: u64,
    /// Its own place among that seed's rolls, from 1.
    pub roll: u64,
}

struct Shown {
    faces: Vec<i32>,
    doubt: Option<Doubt>,
}

/// The faces that each notation last showed, if that roll was checked.
#[derive(Default)]
pub struct LastFaces {
    by_body: HashMap<String, Shown>,
    bytes: usize,
}

impl LastFaces {
    /// `may_rest_on` decides whether an earlier roll that is in doubt can vouch for this one.
    pub fn check(
        &self,
        notation: &Notation,
        roll: &Roll,
        may_rest_on: impl FnOnce(Doubt) -> bool,
    ) -> Checked {
        let mask = roll.held().unwrap_or_default();
        let mut held =
            roll.faces().enumerate().zip(mask).filter(|(_, is_held)| **is_held).peekable();
        if held.peek().is_none() {
            return Ok(());
        }
        let shown = self.by_body.get(&notation.body);
        let Some(Shown { faces: earlier, .. }) =
            shown.filter(|shown| shown.doubt.is_none_or(may_rest_on))
        else {
            let reason = "it holds faces that no checked roll of the same dice showed before it";
            return Err(Fault::new(Cause::UnprovedHold, reason));
        };
        let Some(((die, face), _)) = held.find(|((die, face), _)| earlier.get(*die) != Some(face))
        else {
            return Ok(());
        };
        let reason = format!("die {} is held, but last showed another face", die + 1);
        let mismatch = mismatch(format_args!("faces[{die}]"), earlier.get(die), face);
        Err(Fault::new(Cause::UnprovedHold, reason).with(mismatch))
    }

    pub fn remember(&mut self, notation: &Notation, roll: &Roll, doubt: Option<Doubt>) {
        if !notation.is_holdable {
            return;
        }
        if let Some(shown) = self.by_body.get_mut(&notation.body) {
            shown.faces.clear();
            shown.faces.extend(roll.faces());
            shown.doubt = doubt;
        } else {
            if self.bytes > MOST_BYTES {
                *self = Self::default();
            }
            self.bytes += ENTRY_BYTES + notation.body.len() + roll.faces().len() * size_of::<i32>();
            self.by_body
                .insert(notation.body.clone(), Shown { faces: roll.faces().collect(), doubt });
        }
    }

    /// Takes in a roll that was not checked, so that no hold can rest on it or reach past it.
    pub fn forget(&mut self, notation: &Notation) {
        self.by_body.remove(&notation.body);
    }
}
