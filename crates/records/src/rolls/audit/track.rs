//! The replay of the rolls under one seed. This alone decides whether they pass.

use std::mem;

use evenhand_dice::{Roll, Sfc32};

use super::AuditOptions;
use super::claim::{Attempt, CheckRest, Checked, Claim, Fault};
use super::holds::LastFaces;
use super::notes::Notes;
use super::sets::{SetClaim, Sets};
use super::stream::Stream;
use crate::rolls::{Cause, NoteKind};
use crate::text::{quoted, shortened};

/// What the tracks of all the seeds share.
pub struct Shared<'a> {
    pub options: &'a AuditOptions,
    pub notes: Notes,
    pub last_faces: LastFaces,
}

/// Where in its stream a seed's first roll in the file was thrown, if not at the start.
#[derive(Clone)]
pub struct LateStart {
    pub place: Sfc32,
    /// The first rolls, if they are too few to tell this place from luck. They are not counted.
    pub unplaced: u32,
}

/// A roll of a file, with the seed that it is thrown from.
pub struct Turn<'a> {
    pub claim: &'a Claim<'a>,
    /// Its place in the file, from 1.
    pub number: u64,
    pub seed: &'a str,
    pub start: &'a Sfc32,
}

pub struct Track {
    pub stream: Stream,
    pub sets: Sets,
    pub starts_late: bool,
    pub has_failed: bool,
    unplaced: u32,
    has_rolls: bool,
}

impl Track {
    pub fn new(start: &Sfc32, late: Option<LateStart>) -> Self {
        let starts_late = late.is_some();
        let LateStart { place, unplaced } =
            late.unwrap_or(LateStart { place: start.clone(), unplaced: 0 });
        let (stream, sets) = (Stream::at(place), Sets::Between);
        Self { stream, sets, starts_late, has_failed: false, unplaced, has_rolls: false }
    }

    /// Throws the seed's next roll and compares all of it. It gives the roll if that counts as
    /// checked.
    pub fn check(
        &mut self,
        turn: &Turn<'_>,
        attempt: &Attempt,
        shared: &mut Shared<'_>,
        check_rest: CheckRest<'_>,
    ) -> Checked<Option<Roll>> {
        let is_first = !mem::replace(&mut self.has_rolls, true);
        if shared.options.allow_restarts && !is_first {
            self.stream.allow_restart(turn.start);
        }
        let Some(roll) = self.stream.throw(attempt) else {
            let expected = attempt.throw(&mut self.stream.place().clone());
            let reason = format!("the seed {} does not give these faces here", quoted(turn.seed));
            return Err(Fault::new(Cause::WrongFaces, reason).with(attempt.mismatch(&expected)));
        };
        turn.claim.check_total(&roll)?;
        check_rest(&attempt.notation, &roll, &mut shared.notes)?;

        // A late start may cut a set.
        let is_inside_set = matches!(turn.claim.set, SetClaim::Member { place: 2.., .. });
        if shared.options.allow_restarts && is_first && is_inside_set {
            (self.sets, self.starts_late) = (Sets::Unknown, true);
        }
        note_set(turn.claim, roll.dice().times().into(), &mut shared.notes);
        self.sets.check(turn.claim, turn.number)?;

        match shared.last_faces.check(&attempt.notation, &roll) {
            Err(_) if shared.options.trust_holds => shared.notes.count(NoteKind::HoldsOnTrust, 1),
            checked => checked?,
        }
        if self.unplaced > 0 {
            self.unplaced -= 1;
            shared.notes.count(NoteKind::TooFewToPlace, 1);
            return Ok(None);
        }
        Ok(Some(roll))
    }
}

/// Notes a set whose size is lost, or is not the `n#` of its notation, which is `times`.
fn note_set(claim: &Claim<'_>, times: u64, notes: &mut Notes) {
    let size = match claim.set {
        SetClaim::Member { of, .. } => of,
        SetClaim::Alone => 1,
        SetClaim::Lost => return notes.count(NoteKind::SetsAsDates, 1),
    };
    if times > 1 && size != times {
        notes.describe(NoteKind::SetSizes, || {
            format!("{size} for {}, on line {}", shortened(claim.notation), claim.line)
        });
    }
}
