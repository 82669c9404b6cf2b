//! The audit of the rolls under one seed.

use evenhand_dice::{Roll, Sfc32};

use super::claim::{Attempt, CheckRest, Checked, Claim, Fault, Notation, Seed};
use super::courses::{Budget, Course, Courses, Departure};
use super::holds::{Doubt, LastFaces};
use super::notes::Notes;
use super::sets::{SetClaim, Sets};
use super::{AuditOptions, SeedChoice, spreadsheet};
use crate::rolls::{Cause, Difference, NoteKind, SeedReport};
use crate::text::{quoted, shortened};

/// A report gives a seed up to this long exactly, so that a host can ask to check it alone.
const MOST_SEED_BYTES: usize = 1_000;

/// What the tracks of all the seeds share.
pub struct Shared<'a> {
    pub options: &'a AuditOptions,
    pub notes: Notes,
    pub last_faces: LastFaces,
    pub budget: Budget,
}

/// How much has been found to agree.
#[derive(Clone, Copy, Default)]
pub struct Agreed {
    pub rolls: u64,
    pub held_faces: u64,
}

/// A difference, and what agreed before it.
struct Setback {
    difference: Difference,
    before: Agreed,
}

/// How a track ended.
pub struct Outcome {
    pub report: SeedReport,
    pub held_faces: u64,
    /// Where the stream stands after the seed's last roll, if they all pass.
    pub stream: Option<Sfc32>,
}

pub struct Track {
    seed: String,
    /// How many rolls the file has had under the seed.
    rolls: u64,
    /// The place in the file of the first of them.
    first_place: u64,
    agreed: Agreed,
    courses: Courses,
    sets: Sets,
    /// The roll whose faces no accepted course gives. Later rolls may explain it or, where late
    /// starts are allowed, clear it.
    wrong_faces: Option<Setback>,
    /// Whether the seed failed before it had shown itself to be the right one.
    failed_at_start: bool,
    /// The first fault of any other sort.
    fault: Option<Setback>,
    starts_inside_set: bool,
}

impl Track {
    /// `resumed` is where the stream stands, if an earlier track of the seed has ended.
    pub fn new(seed: &str, resumed: Option<Sfc32>, options: &AuditOptions) -> Self {
        let mut courses = Courses::new(Sfc32::from_text(seed), options.allow_restarts);
        if let Some(stream) = resumed {
            courses.resume(stream);
        }
        Self {
            seed: if seed.len() <= MOST_SEED_BYTES { seed.to_owned() } else { shortened(seed) },
            rolls: 0,
            first_place: 0,
            agreed: Agreed::default(),
            courses,
            sets: Sets::Between,
            wrong_faces: None,
            failed_at_start: false,
            fault: None,
            starts_inside_set: false,
        }
    }

    /// Checks the seed's next roll, which has this `place` in the file, and gives it if it agrees.
    pub fn check(
        &mut self,
        (claim, place): (&Claim<'_>, u64),
        notation: Result<&Notation, &Fault>,
        shared: &mut Shared<'_>,
        check_rest: CheckRest<'_>,
    ) -> Option<Roll> {
        self.rolls += 1;
        if self.rolls == 1 {
            self.first_place = place;
        }
        if self.courses.is_empty() || self.fault.is_some() && self.wrong_faces.is_none() {
            return None;
        }
        let checked = notation.map_err(|fault| Box::new(fault.clone())).and_then(|notation| {
            let attempt = Attempt::new(claim, &notation.dice)?;
            let Some(roll) = self.throw(&attempt, place, &mut shared.budget) else {
                return Ok(None);
            };
            claim.check_total(&roll)?;
            check_rest(notation, &roll, &mut shared.notes)?;
            self.check_set(claim, place, notation, shared)?;
            let may_rest_on =
                |doubt: Doubt| doubt.track == self.first_place && self.courses.rely_on(doubt.roll);
            match shared.last_faces.check(notation, &roll, may_rest_on) {
                Err(_) if shared.options.trust_holds => {
                    shared.notes.count(NoteKind::HoldsOnTrust, 1)
                }
                checked => checked?,
            }
            Ok(Some(roll))
        });
        match checked {
            Ok(Some(roll)) => {
                self.agreed.rolls += 1;
                self.agreed.held_faces += claim.held_faces();
                return Some(roll);
            }
            Err(fault) if self.fault.is_none() => {
                self.fault = Some(self.setback(*fault, claim, place))
            }
            _ => {}
        }
        None
    }

    /// The doubt about the latest roll, if there is any. A hold that rests on it must then stand or
    /// fall with it.
    pub fn doubt(&self) -> Option<Doubt> {
        let doubt = Doubt { track: self.first_place, roll: self.rolls };
        (!self.courses.has_accepted()).then_some(doubt)
    }

    /// Follows the stream through one roll, and gives the roll if some course has its faces.
    fn throw(&mut self, attempt: &Attempt<'_>, place: u64, budget: &mut Budget) -> Option<Roll> {
        let claim = attempt.claim;
        let other_seeds = || {
            let mut seeds = spreadsheet::spellings_before(&self.seed);
            if let Seed::Given(given) = claim.seed
                && given != self.seed
                && given.len() <= MOST_SEED_BYTES
            {
                seeds.push(given.to_owned());
            }
            seeds
        };
        let was_opening = self.courses.is_opening();
        let step = self.courses.follow(attempt, place, other_seeds, budget);
        if let Some(expected) = &step.expected {
            let reason = format!("the seed {} does not give these faces here", quoted(&self.seed));
            let fault = Fault::new(Cause::WrongFaces, reason).with(claim.faces_mismatch(expected));
            self.wrong_faces = Some(self.setback(*fault, claim, place));
            self.failed_at_start = was_opening;
        }
        if self.wrong_faces.is_some() {
            if self.courses.has_accepted() {
                self.wrong_faces = None;
                self.courses.drop_explanations();
            } else {
                self.explain(Course::is_certain);
            }
        }
        step.agreeing
    }

    fn check_set(
        &mut self,
        claim: &Claim<'_>,
        place: u64,
        notation: &Notation,
        shared: &mut Shared<'_>,
    ) -> Checked {
        let (starts_inside, size) = match claim.set {
            SetClaim::Member { place, of, .. } => (place > 1, Some(of)),
            SetClaim::Alone => (false, Some(1)),
            SetClaim::Lost => (false, None),
        };
        // A late start may cut a set. Whether that passes is settled with the late start itself.
        let may_be_late = shared.options.allow_restarts || self.wrong_faces.is_some();
        if self.rolls == 1 && starts_inside && may_be_late {
            (self.sets, self.starts_inside_set) = (Sets::Unknown, true);
        }
        let times = u64::from(notation.dice.times());
        match size {
            None => shared.notes.count(NoteKind::SetsAsDates, 1),
            Some(size) if times > 1 && size != times => {
                shared.notes.describe(NoteKind::SetSizes, || {
                    format!("{size} for {}, on line {}", shortened(claim.notation), claim.line)
                })
            }
            Some(_) => {}
        }
        self.sets.check(claim, place)
    }

    fn setback(&self, fault: Fault, claim: &Claim<'_>, place: u64) -> Setback {
        Setback { difference: fault.at(place, claim.line, claim.notation), before: self.agreed }
    }

    /// Names the cause of the wrong faces, if it has none yet and a course has enough evidence.
    fn explain(&mut self, has_evidence: fn(&Course) -> bool) {
        if let Some(Setback { difference, .. }) = &mut self.wrong_faces
            && difference.cause == Cause::WrongFaces
            && let Some(course) = self.courses.best(has_evidence)
            && let Some(explanation) = explanation(&course.departure, &self.seed)
        {
            (difference.cause, difference.reason) = explanation;
            self.courses.drop_explanations();
        }
    }

    pub fn finish(mut self, shared: &mut Shared<'_>) -> Outcome {
        self.explain(Course::is_likely);
        let allow_restarts = shared.options.allow_restarts;
        let course = self
            .courses
            .best(|course| course.is_honest() && (allow_restarts || course.is_likely()));
        let is_late = |course: &Course| course.departure == Departure::LateStart;
        let unfinished = self.sets.unfinished().filter(|_| course.is_some());
        let unfinished = unfinished.map(|difference| Setback { difference, before: self.agreed });
        let fault = self.fault.or(unfinished);
        let is_restart = |course: &Course| matches!(course.departure, Departure::Restart(_));
        if course.is_none() && fault.is_none() && self.courses.best(is_restart).is_some() {
            shared.notes.describe(NoteKind::MayRestart, || quoted(&self.seed));
        }
        // A course accounts for the seed's rolls only if nothing else is wrong with them.
        let whole_course = course.filter(|_| fault.is_none());
        let wrong_faces = self.wrong_faces.filter(|_| !(allow_restarts && course.is_some()));
        let setback =
            wrong_faces.into_iter().chain(fault).min_by_key(|found| found.difference.roll);

        let mut report = SeedReport {
            seed: self.seed,
            rolls: self.rolls,
            checked: setback.as_ref().map_or(self.agreed, |setback| setback.before).rolls,
            restarts: whole_course.map_or(0, |course| course.restarts),
            starts_late: whole_course
                .is_some_and(|course| is_late(course) || self.starts_inside_set),
            difference: None,
        };
        let notes = &mut shared.notes;
        if let Some(Setback { difference, before }) = setback {
            let is_unexplained = difference.cause == Cause::WrongFaces && self.failed_at_start;
            let is_from_file = shared.options.seed == SeedChoice::FromFile;
            if is_unexplained && is_from_file && spreadsheet::may_have_rewritten(&report.seed) {
                notes.describe(NoteKind::SeedMayBeRewritten, || quoted(&report.seed));
            }
            report.difference = Some(difference);
            return Outcome { report, held_faces: before.held_faces, stream: None };
        }
        let unplaced = course.map_or(0, |course| {
            if is_late(course) && !course.is_likely() { report.checked } else { course.unplaced }
        });
        report.checked -= unplaced;
        notes.count(NoteKind::TooFewToPlace, unplaced);
        notes.count(NoteKind::Restarts, report.restarts);
        notes.count(NoteKind::LateStarts, report.starts_late.into());
        let stream = course.map(|course| course.stream.clone());
        Outcome { report, held_faces: self.agreed.held_faces, stream }
    }
}

fn explanation(departure: &Departure, seed: &str) -> Option<(Cause, String)> {
    let (cause, reason) = match departure {
        Departure::None => return None,
        Departure::Restart(roll) => {
            let reason = format!(
                "the seed's stream restarts at roll {roll}, as when a page is reloaded or two runs \
                 are joined"
            );
            return Some((Cause::Restart, reason));
        }
        Departure::OtherSeed(other) => {
            let rewritten =
                spreadsheet::spellings_before(seed).iter().any(|seed| **seed == **other);
            let (seed, other) = (quoted(seed), quoted(other));
            let reason = if rewritten {
                format!(
                    "the seed {other} gives these faces, so it was rewritten as {seed}, as by a spreadsheet"
                )
            } else {
                format!("the file's own seed {other} gives these faces, and {seed} does not")
            };
            return Some((Cause::OtherSeed, reason));
        }
        Departure::LateStart => {
            (Cause::LateStart, "the file has a late start: the seed's first rolls are missing")
        }
        Departure::MissingRolls => (
            Cause::MissingRolls,
            "the seed gives these faces later, so a roll may be missing or out of order",
        ),
        Departure::ChangedRoll => {
            (Cause::ChangedRoll, "the rolls after it agree, so this one was changed")
        }
        Departure::AddedRoll => {
            (Cause::AddedRoll, "the rolls after it agree without it, so it was added")
        }
    };
    Some((cause, reason.to_owned()))
}
