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

    /// Remembers the latest roll of some dice. `roll` is `None` if it was not checked. The earlier
    /// faces are then forgotten, since a hold must match the latest roll.
    pub fn replace(&mut self, Notation { body, dice, .. }: &Notation, roll: Option<&Roll>) {
        if !dice.is_holdable() {
            return;
        }
        let bytes = |faces: &[i32]| ENTRY_BYTES + body.len() + size_of_val(faces);
        let earlier = self.by_body.remove_entry(body);
        self.bytes -= earlier.as_ref().map_or(0, |(_, faces)| bytes(faces));
        let Some(roll) = roll else { return };
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let faces = Vec::from_iter(roll.faces());
        self.bytes += bytes(&faces);
        self.by_body.insert(earlier.map_or_else(|| body.clone(), |(body, _)| body), faces);
    }
}
