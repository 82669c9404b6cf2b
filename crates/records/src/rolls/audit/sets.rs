//! The check that each set is whole and in order.

use super::claim::{Checked, Claim, Fault, mismatch};
use crate::rolls::{Cause, Difference};
use crate::text::shortened;

/// What a file says about a roll's place in a set.
#[derive(Clone, Copy)]
pub enum SetClaim<'a> {
    Alone,
    /// `place` counts from 1. `id` names the set in JSON.
    Member {
        place: u64,
        of: u64,
        id: Option<&'a str>,
    },
    /// A spreadsheet has turned the cell into a date.
    Lost,
}

/// Where one seed's rolls stand among their sets.
pub enum Sets {
    Between,
    /// The next roll may have any place in a set.
    Unknown,
    Inside(Box<OpenSet>),
}

/// A set whose last roll is still to come.
pub struct OpenSet {
    notation: String,
    id: Option<String>,
    of: u64,
    /// The place of its latest roll in the set, and that roll's place and line in the file.
    place: u64,
    roll: u64,
    line: u64,
}

impl Sets {
    /// Takes the seed's next roll, which has the place `roll` in the file.
    pub fn check(&mut self, claim: &Claim<'_>, roll: u64) -> Checked {
        let (place, of, id) = match claim.set {
            SetClaim::Alone => (1, 1, None),
            SetClaim::Member { place, of, id } => (place, of, id),
            SetClaim::Lost => {
                *self = Self::Unknown;
                return Ok(());
            }
        };
        let broken = |reason, expected| {
            let found =
                matches!(claim.set, SetClaim::Member { .. }).then(|| format!("{place}/{of}"));
            Err(Fault::new(Cause::BrokenSet, reason).with(mismatch("set", expected, found)))
        };
        match self {
            _ if !(1..=of).contains(&place) => return broken("no set has such a place", None),
            Self::Between if place > 1 => {
                return broken("the set's first rolls are missing", Some(format!("1/{of}")));
            }
            Self::Inside(open) if (place, of) != (open.place + 1, open.of) => {
                let expected = format!("{}/{}", open.place + 1, open.of);
                return broken("the next roll of the set is missing", Some(expected));
            }
            Self::Inside(open) => {
                open.check_member(claim.notation, id)?;
                (open.place, open.roll, open.line) = (place, roll, claim.line);
            }
            _ if place < of => {
                let (notation, id) = (claim.notation.to_owned(), id.map(shortened));
                let line = claim.line;
                *self = Self::Inside(Box::new(OpenSet { notation, id, of, place, roll, line }));
            }
            _ => {}
        }
        if place == of {
            *self = Self::Between;
        }
        Ok(())
    }

    /// The fault of a set that is still open when the seed's rolls end.
    pub fn unfinished(&self) -> Option<Difference> {
        let Self::Inside(open) = self else { return None };
        Some(cut_short(open.place, open.of).at(open.roll, open.line, &open.notation))
    }
}

fn cut_short(rolls: u64, of: u64) -> Box<Fault> {
    Fault::new(Cause::BrokenSet, format!("its set stops here, after {rolls} of {of} rolls"))
}

impl OpenSet {
    fn check_member(&self, notation: &str, id: Option<&str>) -> Checked {
        let differs = |mismatch| {
            let reason = "it differs from the earlier rolls of its set";
            Err(Fault::new(Cause::BrokenSet, reason).with(mismatch))
        };
        if notation != self.notation {
            return differs(mismatch("notation", &self.notation, notation));
        }
        let id = id.map(shortened);
        if id != self.id {
            return differs(mismatch("set.id", &self.id, id));
        }
        Ok(())
    }
}
