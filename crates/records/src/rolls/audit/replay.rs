//! Sorting a file's rolls by seed, and gathering the verdict.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use evenhand_dice::{Roll, Sfc32};

use super::claim::{Attempt, CheckRest, Checked, Claim, Fault, Notation, Seed};
use super::notes::Notes;
use super::track::{LateStart, Shared, Track, Turn};
use super::trail::{self, Failure, Step, Trail};
use super::{AuditCause, AuditOptions, SeedChoice, spreadsheet};
use crate::rolls::{Cause, Difference, NoteKind, SeedReport, Verdict};
use crate::text::{quoted, shortened};

/// How many seeds get a report of their own. Korokoro's tray holds this many rolls.
const MOST_REPORTED_SEEDS: usize = 500;

const MOST_SEEDS: usize = 1_500_000;

/// A report gives a seed up to this long exactly, so that a host can ask to check it alone.
const MOST_SEED_BYTES: usize = 1_000;

/// How many notations are kept, since a game throws the same few again and again.
const MOST_NOTATIONS: usize = 64;

/// A seed is known by the start of its stream, which takes the same memory however long it is.
pub type BySeed<T> = HashMap<Sfc32, T>;

pub struct Replay<'a> {
    shared: Shared<'a>,
    late_starts: BySeed<LateStart>,
    verdict: Verdict,
    /// The place in the file of the latest roll, from 1.
    number: u64,
    /// The notations that were used last, with the latest at the end.
    notations: Vec<Rc<Notation>>,
    /// Each seed's index in `tracks` and, for the first seeds, in `trails` and the verdict's `seeds`.
    indexes: BySeed<usize>,
    tracks: Vec<Track>,
    trails: Vec<(Sfc32, Trail)>,
    room_for_trails: usize,
    declared: Naming,
}

/// Whether the file gives the declared seed for any roll. Until it does, that seed stands for
/// whichever the file gives, since a spreadsheet may have rewritten it or left it out.
#[derive(Default)]
struct Naming {
    is_named: bool,
    /// The rolls that were thrown from the declared seed before it was named.
    presumed: u64,
    /// Why the first of those goes unchecked, if the seed is named after all.
    first_presumed: Option<Difference>,
}

/// What a replay found. The verdict still lacks its notes, and the causes of wrong faces.
pub struct Findings {
    pub verdict: Verdict,
    pub notes: Notes,
    /// For each of the verdict's `seeds`, the start of its stream and its trail.
    pub trails: Vec<(Sfc32, Trail)>,
}

impl<'a> Replay<'a> {
    pub fn new(options: &'a AuditOptions, late_starts: BySeed<LateStart>) -> Self {
        let (notes, last_faces) = Default::default();
        Self {
            shared: Shared { options, notes, last_faces },
            late_starts,
            verdict: Verdict::default(),
            number: 0,
            notations: Vec::new(),
            indexes: HashMap::new(),
            tracks: Vec::new(),
            trails: Vec::new(),
            room_for_trails: trail::MOST_BYTES_AFTER,
            declared: Naming::default(),
        }
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.shared.notes
    }

    /// Keeps the difference, if it is the earliest in the file.
    pub fn add_difference(&mut self, difference: Difference) {
        let (first, order) =
            (&mut self.verdict.first_difference, |it: &Difference| (it.line, it.roll));
        if first.as_ref().is_none_or(|first| order(&difference) < order(first)) {
            *first = Some(difference);
        }
    }

    /// Checks the next roll of the file.
    pub fn check(
        &mut self,
        claim: &Claim<'_>,
        check_rest: CheckRest<'_>,
    ) -> Result<(), AuditCause> {
        self.number += 1;
        let (notation, mut checked) = (self.notation(claim.notation), None);
        if let Some(seed) = self.seed_of(claim) {
            let turn = Turn { claim, number: self.number, seed, start: &Sfc32::from_text(seed) };
            let attempt = notation.clone().and_then(|notation| Attempt::new(notation, claim));
            checked = self.check_turn(&turn, attempt, check_rest)?;
        }
        if let Ok(notation) = notation {
            self.shared.last_faces.replace(&notation, checked.as_ref());
            if notation.dice.has_labels() {
                self.notes().skip_field("label");
            }
        }
        Ok(())
    }

    /// Hands a roll to its seed's track, unless that has failed, and gives it if it was checked.
    fn check_turn(
        &mut self,
        turn: &Turn<'_>,
        attempt: Checked<Attempt>,
        check_rest: CheckRest<'_>,
    ) -> Result<Option<Roll>, AuditCause> {
        let (index, claim) = (self.index_of(turn)?, turn.claim);
        let track = &mut self.tracks[index];
        let outcome = match &attempt {
            _ if track.has_failed => Ok(None),
            Ok(attempt) => track.check(turn, attempt, &mut self.shared, check_rest),
            Err(fault) => Err(fault.clone()),
        };
        let is_checked = matches!(outcome, Ok(Some(_)));
        if let Some((_, trail)) = self.trails.get_mut(index) {
            if outcome.as_ref().is_err_and(|fault| fault.cause == Cause::WrongFaces) {
                let other_seed = match claim.seed {
                    Seed::Given(seed) if seed != turn.seed && seed.len() <= MOST_SEED_BYTES => {
                        Some(seed.to_owned())
                    }
                    _ => None,
                };
                trail.failure = Some(Failure {
                    index: trail.steps.len(),
                    place: track.stream.place().clone(),
                    other_seed,
                });
            }
            let step =
                |attempt| Step { attempt, number: turn.number, starts_run: claim.starts_run };
            trail.add(attempt.ok().map(step), &mut self.room_for_trails);
            let report = &mut self.verdict.seeds[index];
            (report.rolls, report.checked) =
                (report.rolls + 1, report.checked + u64::from(is_checked));
        }
        if is_checked {
            self.verdict.checked += 1;
            self.verdict.held_faces += claim.held_faces();
        }
        Ok(outcome.unwrap_or_else(|fault| {
            self.fail(index, fault.at(turn.number, claim.line, claim.notation));
            None
        }))
    }

    fn fail(&mut self, index: usize, difference: Difference) {
        self.tracks[index].has_failed = true;
        if let Some(report) = self.verdict.seeds.get_mut(index) {
            report.difference = Some(difference.clone());
        }
        self.add_difference(difference);
    }

    /// The index of the roll's seed, which gets a track if it is new.
    fn index_of(&mut self, &Turn { seed, start, .. }: &Turn<'_>) -> Result<usize, AuditCause> {
        if let Some(&index) = self.indexes.get(start) {
            return Ok(index);
        }
        let index = self.tracks.len();
        if index == MOST_SEEDS {
            return Err(AuditCause::TooManySeeds(MOST_SEEDS));
        } else if index < MOST_REPORTED_SEEDS {
            let seed = if seed.len() <= MOST_SEED_BYTES { seed.into() } else { shortened(seed) };
            self.verdict.seeds.push(SeedReport { seed, ..SeedReport::default() });
            self.trails.push((start.clone(), Trail::default()));
        }
        self.indexes.insert(start.clone(), index);
        self.tracks.push(Track::new(start, self.late_starts.get(start).cloned()));
        Ok(index)
    }

    fn notation(&mut self, text: &str) -> Checked<Rc<Notation>> {
        let notation = match self.notations.iter().rposition(|known| known.text == text) {
            Some(index) => self.notations.remove(index),
            None => Rc::new(Notation::read(text)?),
        };
        if self.notations.len() == MOST_NOTATIONS {
            self.notations.remove(0);
        }
        self.notations.push(notation.clone());
        Ok(notation)
    }

    /// The seed to throw a roll from. A roll that has none is accounted for here.
    fn seed_of<'s>(&mut self, claim: &Claim<'s>) -> Option<&'s str>
    where
        'a: 's,
    {
        let options = self.shared.options;
        let (cause, reason) = match (&options.seed, claim.seed) {
            (SeedChoice::Only(only), seed) if seed.may_be(only) => return Some(only),
            (SeedChoice::Only(only), seed) => {
                self.notes().describe(NoteKind::OtherSeedsSkipped, || match seed {
                    Seed::Given(given) => {
                        format!("on line {} ({})", claim.line, beside(given, only))
                    }
                    _ => format!("on line {}", claim.line),
                });
                return None;
            }
            (_, Seed::None) => (Cause::Unseeded, "it was thrown with no seed"),
            (SeedChoice::Declared(declared), seed) if seed.may_be(declared) => {
                self.meet_declared_seed();
                return Some(declared);
            }
            (SeedChoice::Declared(_), seed) if self.declared.is_named => not_declared(seed),
            (SeedChoice::Declared(declared), seed) => {
                let (cause, reason) = not_declared(seed);
                let unchecked =
                    || Fault::new(cause, reason).at(self.number, claim.line, claim.notation);
                self.declared.first_presumed.get_or_insert_with(unchecked);
                self.declared.presumed += 1;
                if let Some(given) = seed.text() {
                    self.notes().describe(NoteKind::OtherSeed, || beside(given, declared));
                }
                return Some(declared);
            }
            (SeedChoice::FromFile, Seed::Given(seed)) => return Some(seed),
            (SeedChoice::FromFile, Seed::Blank) => {
                (Cause::SeedInDoubt, "the file gives no seed for it, or else the empty one")
            }
            (SeedChoice::FromFile, Seed::Escaped(_)) => (
                Cause::SeedInDoubt,
                "the apostrophe before its seed may or may not be part of the seed",
            ),
        };
        self.verdict.unseeded += 1;
        let difference = || Fault::new(cause, reason).at(self.number, claim.line, claim.notation);
        self.verdict.first_unseeded.get_or_insert_with(difference);
        None
    }

    /// The file gives the declared seed. So the rolls that were presumed to have it did not, and
    /// whatever came of throwing them is forgotten.
    fn meet_declared_seed(&mut self) {
        let Naming { presumed, first_presumed, .. } =
            mem::replace(&mut self.declared, Naming { is_named: true, ..Naming::default() });
        let Some(first) = first_presumed else { return };
        let old = mem::take(&mut self.verdict);
        self.verdict.first_difference =
            old.first_difference.filter(|it| it.cause == Cause::AboveHeader);
        self.verdict.unseeded = old.unseeded + presumed;
        self.verdict.first_unseeded =
            old.first_unseeded.filter(|it| it.roll < first.roll).or(Some(first));
        (self.indexes, self.tracks, self.trails, self.shared.last_faces) = Default::default();
        self.room_for_trails = trail::MOST_BYTES_AFTER;
        self.notes().forget_throws();
    }

    pub fn finish(mut self) -> Findings {
        for index in 0..self.tracks.len() {
            let track = &self.tracks[index];
            let (restarts, starts_late) = (track.stream.restarts(), track.starts_late);
            if track.has_failed {
                continue;
            } else if let Some(difference) = track.sets.unfinished() {
                self.fail(index, difference);
                continue;
            }
            self.notes().count(NoteKind::Restarts, restarts);
            self.notes().count(NoteKind::LateStarts, starts_late.into());
            if let Some(report) = self.verdict.seeds.get_mut(index) {
                (report.restarts, report.starts_late) = (restarts, starts_late);
            }
        }
        let Self { shared: Shared { options, mut notes, .. }, mut verdict, trails, .. } = self;
        verdict.seed_count = self.tracks.len() as u64;
        verdict.first_difference = verdict.first_difference.or(verdict.first_unseeded.clone());
        verdict.ok = verdict.checked > 0 && verdict.first_difference.is_none();
        verdict.consistency_only = options.seed == SeedChoice::FromFile;
        if verdict.consistency_only && verdict.checked > 0 {
            notes.count(NoteKind::SeedFromFile, verdict.seed_count);
        }
        Findings { verdict, notes, trails }
    }
}

/// Why a roll goes unchecked, in a file that gives the declared seed for others.
fn not_declared(seed: Seed<'_>) -> (Cause, &'static str) {
    match seed.text() {
        Some(_) => (Cause::SeedInDoubt, "the file gives it another seed than the declared one"),
        None => (Cause::Unseeded, "the file gives no seed for it"),
    }
}

/// The seed that the file gives, and how it may have come from the one that was declared.
fn beside(given: &str, declared: &str) -> String {
    if spreadsheet::spellings_before(given).iter().any(|seed| seed == declared) {
        format!("{}, as a spreadsheet rewrites {}", quoted(given), quoted(declared))
    } else {
        quoted(given)
    }
}
