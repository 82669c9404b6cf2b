//! Naming the cause of wrong faces, once the replay is over. Nothing here makes a file pass.
//!
//! One roll proves little: a d20 agrees with any stream one time in twenty. So each theory of what
//! happened is tried on the rolls that follow. Its evidence is how unlikely their agreement would be
//! by chance, in bits, less a charge for the number of such theories that could have been tried.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Roll, Sfc32};

use super::notes::Notes;
use super::spreadsheet;
use super::stream::Stream;
use super::track::LateStart;
use super::trail::{Failure, Step, Trail};
use crate::rolls::{Cause, NoteKind, SeedReport};
use crate::text::quoted;

/// One in 200. It is enough for a theory that holds to the seed's last roll.
const LIKELY_BITS: f64 = 7.6;
/// One in a million. It is enough whatever comes after.
const CERTAIN_BITS: f64 = 20.0;
/// The charge for something that can happen in only a few ways.
const SMALL_CHARGE_BITS: f64 = 2.0;

/// How many numbers of a stream may have been used before a file starts.
const MOST_DRAWS_BEFORE: u32 = 100_000;
/// How many may be missing in the middle of a file.
const MOST_DRAWS_MISSING: u32 = 1_000;

/// The work that the searches of one pass may do, counted roughly in faces. After that, only the
/// theories that need no search are tried.
pub const MOST_WORK: usize = 8_000_000;
const WORK_PER_ROLL: usize = 8;

/// That the rolls from step `first` on were thrown from `place`.
struct Theory {
    cause: Cause,
    reason: String,
    first: usize,
    place: Sfc32,
    charge: f64,
}

/// How far some rolls agree with a stream.
#[derive(Clone, Copy)]
struct Run {
    /// The index of the first step that does not.
    end: usize,
    restarts: u64,
    evidence: f64,
}

/// The search on one seed that has wrong faces.
pub struct Search<'a> {
    start: &'a Sfc32,
    trail: &'a Trail,
    failure: &'a Failure,
    work_left: &'a mut usize,
}

impl<'a> Search<'a> {
    pub fn of(start: &'a Sfc32, trail: &'a Trail, work_left: &'a mut usize) -> Option<Self> {
        Some(Self { start, trail, failure: trail.failure.as_ref()?, work_left })
    }

    /// Puts the cause in the seed's report, if a theory has enough evidence.
    pub fn explain(mut self, report: &mut SeedReport, is_from_file: bool, notes: &mut Notes) {
        let is_seed_in_doubt = self.is_seed_in_doubt();
        let mut theories = self.restarts();
        theories.extend(self.faults_of_one_roll());
        if is_seed_in_doubt {
            theories.extend(self.other_seeds(&report.seed));
        }
        let mut tried = Vec::from_iter(theories.into_iter().flat_map(|it| self.tried(it)));
        // Looking for a place in the stream takes far more work than the theories above.
        if tried.iter().all(|(_, run)| run.evidence < CERTAIN_BITS) {
            let gaps = [self.missing_rolls(), is_seed_in_doubt.then(|| self.late()).flatten()];
            tried.extend(gaps.into_iter().flatten().flat_map(|it| self.tried(it)));
        }

        let borne_out = tried.iter().filter(|(_, run)| self.is_borne_out(*run));
        let best = borne_out.max_by(|(_, a), (_, b)| a.evidence.total_cmp(&b.evidence));
        if let (Some((theory, run)), Some(difference)) = (best, &mut report.difference) {
            (difference.cause, difference.reason) = (theory.cause, theory.reason.clone());
            if self.is_whole(*run) {
                report.restarts = run.restarts + u64::from(theory.cause == Cause::Restart);
                report.starts_late = theory.cause == Cause::LateStart;
            }
        } else {
            if tried.iter().any(|(it, run)| it.cause == Cause::Restart && self.is_whole(*run)) {
                notes.describe(NoteKind::MayRestart, || quoted(&report.seed));
            }
            if is_seed_in_doubt && is_from_file && spreadsheet::may_have_rewritten(&report.seed) {
                notes.describe(NoteKind::SeedMayBeRewritten, || quoted(&report.seed));
            }
        }
    }

    /// A place to replay the seed from, where late starts are allowed.
    pub fn late_start(mut self) -> Option<LateStart> {
        let late = self.late().filter(|_| !self.trail.has_earlier_rolls)?;
        let (Theory { place, charge, .. }, run) = self.tried(late)?;
        let first_run = self.follow(0, place.clone(), false);
        if first_run.evidence - charge >= LIKELY_BITS {
            return Some(LateStart { place, unplaced: 0 });
        }
        // Any few faces occur somewhere in a stream, so only the rolls after a restart will count.
        let restarts_at = |&step: &usize| {
            run.restarts > 0
                && *self.work_left > 0
                && self.follow(step, self.start.clone(), true).end >= run.end
        };
        let unplaced = (1..first_run.end).find(restarts_at).unwrap_or(first_run.end) as u32;
        let is_accepted = run.end == self.trail.steps.len() || self.is_borne_out(run);
        is_accepted.then_some(LateStart { place, unplaced })
    }

    /// Whether the rolls before the wrong faces are so few that they could agree with any seed.
    fn is_seed_in_doubt(&mut self) -> bool {
        !self.trail.has_earlier_rolls
            && self.follow(0, self.start.clone(), false).evidence < CERTAIN_BITS
    }

    /// The rolls just before the wrong faces may have agreed by luck, so each could be the restart.
    fn restarts(&self) -> Vec<Theory> {
        let steps = self.trail.steps.iter().enumerate().take(self.failure.index + 1);
        let theory = |(first, step): (usize, &Step)| Theory {
            cause: Cause::Restart,
            reason: format!(
                "the seed's stream restarts at roll {}, as when a page is reloaded or two runs are \
                 joined",
                step.number
            ),
            first,
            place: self.start.clone(),
            // Every run starts its stream afresh, so there a restart needs no more evidence.
            charge: if step.starts_run { -LIKELY_BITS } else { 0.0 },
        };
        steps.skip(usize::from(!self.trail.has_earlier_rolls)).map(theory).collect()
    }

    fn faults_of_one_roll(&self) -> Vec<Theory> {
        let Failure { index, place: before, .. } = self.failure;
        let Some(step) = self.trail.steps.get(*index) else { return Vec::new() };
        let mut after = before.clone();
        step.attempt.throw(&mut after);
        let theory = |cause, reason: &str, place| {
            let (first, charge) = (index + 1, SMALL_CHARGE_BITS);
            Theory { cause, reason: reason.to_owned(), first, place, charge }
        };
        let changed = "the rolls after it agree, so this one was changed";
        let mut theories = vec![theory(Cause::ChangedRoll, changed, after)];
        // A first roll that was added looks just like a late start of one roll and then a restart.
        if !self.fails_at_first_roll() {
            let added = "the rolls after it agree without it, so it was added";
            theories.push(theory(Cause::AddedRoll, added, before.clone()));
        }
        theories
    }

    fn fails_at_first_roll(&self) -> bool {
        self.failure.index == 0 && !self.trail.has_earlier_rolls
    }

    fn other_seeds(&self, seed: &str) -> Vec<Theory> {
        let (spellings, seed) = (spreadsheet::spellings_before(seed), quoted(seed));
        let charge = ((spellings.len() + self.failure.other_seed.iter().len()) as f64).log2();
        let theory = |other: &str, reason| {
            let place = Sfc32::from_text(other);
            Theory { cause: Cause::OtherSeed, reason, first: 0, place, charge }
        };
        let of_file = self.failure.other_seed.iter().map(|other| {
            let shown = quoted(other);
            theory(
                other,
                format!("the file's own seed {shown} gives these faces, and {seed} does not"),
            )
        });
        let rewritten = spellings.iter().map(|other| {
            let found = format!("the seed {} gives these faces", quoted(other));
            theory(other, format!("{found}, so it was rewritten as {seed}, as by a spreadsheet"))
        });
        of_file.chain(rewritten).collect()
    }

    fn missing_rolls(&mut self) -> Option<Theory> {
        let Failure { index: first, place, .. } = self.failure;
        if self.fails_at_first_roll() {
            return None;
        }
        let (place, charge) = self.skip_ahead(*first, place.clone(), MOST_DRAWS_MISSING)?;
        let reason = "the seed gives these faces later, so a roll may be missing or out of order";
        Some(Theory {
            cause: Cause::MissingRolls,
            reason: reason.into(),
            first: *first,
            place,
            charge,
        })
    }

    fn late(&mut self) -> Option<Theory> {
        let (place, charge) = self.skip_ahead(0, self.start.clone(), MOST_DRAWS_BEFORE)?;
        let reason = "the file has a late start: the seed's first rolls are missing";
        Some(Theory { cause: Cause::LateStart, reason: reason.into(), first: 0, place, charge })
    }

    /// The place, up to `most` draws on, from which most rolls agree, and its charge. Charges grow
    /// with the distance, so that all the places together have no better odds of agreeing by luck
    /// than one alone.
    fn skip_ahead(&mut self, first: usize, mut place: Sfc32, most: u32) -> Option<(Sfc32, f64)> {
        let (mut best, mut best_end) = (None, first);
        for skipped in 1..=most {
            place.next_u32();
            let run = self.follow(first, place.clone(), false);
            if run.end > best_end {
                let charge = (f64::from(skipped) * (f64::from(most).ln() + 1.0)).log2();
                (best, best_end) = (Some((place.clone(), charge)), run.end);
                if run.end == self.trail.steps.len() || run.evidence - charge >= CERTAIN_BITS {
                    break;
                }
            }
            if *self.work_left == 0 {
                break;
            }
        }
        best
    }

    /// The theory with its run, if that gets past the wrong faces.
    fn tried(&mut self, theory: Theory) -> Option<(Theory, Run)> {
        // An honest program, such as Korokoro's tray, may go on to restart again.
        let may_restart = matches!(theory.cause, Cause::Restart | Cause::LateStart);
        let mut run = self.follow(theory.first, theory.place.clone(), may_restart);
        run.evidence -= theory.charge;
        (run.end > self.failure.index).then_some((theory, run))
    }

    /// Throws the steps from `first` on, for as long as they agree.
    fn follow(&mut self, first: usize, place: Sfc32, may_restart: bool) -> Run {
        let (mut stream, mut end, mut bits) = (Stream::at(place), first, 0.0);
        for Step { attempt, .. } in self.trail.steps.range(first..) {
            if may_restart && end > first && *self.work_left > 0 {
                stream.allow_restart(self.start);
            }
            let work = stream.ways() * (attempt.faces.len() + WORK_PER_ROLL);
            *self.work_left = self.work_left.saturating_sub(work);
            let Some(roll) = stream.throw(attempt) else { break };
            (end, bits) = (end + 1, bits + surprise(&roll));
        }
        let restarts = stream.restarts();
        Run { end, restarts, evidence: bits - restarts as f64 * SMALL_CHARGE_BITS }
    }

    fn is_whole(&self, run: Run) -> bool {
        run.end == self.trail.steps.len() && !self.trail.has_later_rolls
    }

    fn is_borne_out(&self, run: Run) -> bool {
        run.evidence >= if self.is_whole(run) { LIKELY_BITS } else { CERTAIN_BITS }
    }
}

/// How unlikely the faces that a roll threw are, in bits.
fn surprise(roll: &Roll) -> f64 {
    let is_held = |die| roll.held().is_some_and(|mask| mask[die]);
    let mut drawn = vec![0u32; roll.dice().kinds().len()];
    let bits = roll.throws().filter(|throw| !is_held(throw.die())).map(|throw| {
        let kind = &roll.dice().kinds()[throw.kind()];
        match kind.weights().zip(kind.weights()) {
            Some((all, mut each)) => {
                let weight = each.nth(throw.face() as usize - 1).unwrap_or(1);
                (all.map(f64::from).sum::<f64>() / f64::from(weight)).log2()
            }
            // A unique die picks among the faces that the others have left. Where a group
            // repeats the kind, its later hands are given the fewest.
            None if kind.is_unique() => {
                let gone = drawn[throw.kind()].min(kind.count() - 1);
                drawn[throw.kind()] += 1;
                f64::from(kind.sides().saturating_sub(gone).max(1)).log2()
            }
            None => f64::from(kind.sides()).log2(),
        }
    });
    bits.sum()
}
