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

/// The faces that each notation last showed, if that roll was checked.
#[derive(Default)]
pub struct LastFaces {
    by_body: HashMap<String, Vec<i32>>,
    bytes: usize,
}

impl LastFaces {
    pub fn check(&self, notation: &Notation, roll: &Roll) -> Checked {
        let mask = roll.held().unwrap_or_default();
        let mut held =
            roll.faces().enumerate().zip(mask).filter(|(_, is_held)| **is_held).peekable();
        if held.peek().is_none() {
            return Ok(());
        }
        let Some(earlier) = self.by_body.get(&notation.body) else {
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

    pub fn remember(&mut self, notation: &Notation, roll: &Roll) {
        if !notation.is_holdable {
            return;
        }
        if let Some(faces) = self.by_body.get_mut(&notation.body) {
            faces.clear();
            faces.extend(roll.faces());
        } else {
            if self.bytes > MOST_BYTES {
                *self = Self::default();
            }
            self.bytes += ENTRY_BYTES + notation.body.len() + roll.faces().len() * size_of::<i32>();
            self.by_body.insert(notation.body.clone(), roll.faces().collect());
        }
    }

    /// Takes in a roll that was not checked, so that no hold can rest on it or reach past it.
    pub fn forget(&mut self, notation: &Notation) {
        self.by_body.remove(&notation.body);
    }
}
