//! Sorting a file's rolls by seed, and gathering the verdict.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use evenhand_dice::Sfc32;

use super::claim::{CheckRest, Checked, Claim, Fault, Notation, Seed};
use super::notes::Notes;
use super::track::{Outcome, Shared, Track};
use super::{AuditCause, AuditOptions, SeedChoice, spreadsheet};
use crate::rolls::{Cause, Difference, NoteKind, Verdict};
use crate::text::quoted;

/// How many seeds get a report of their own. Korokoro's tray holds this many rolls.
const MOST_REPORTED_SEEDS: usize = 500;

const MOST_SEEDS: usize = 1_500_000;

/// How many notations are kept, since a game throws the same few again and again.
const MOST_NOTATIONS: usize = 64;

pub struct Replay<'a> {
    shared: Shared<'a>,
    verdict: Verdict,
    /// The place in the file of the latest roll, from 1.
    place: u64,
    /// The notations that were used last, with the latest at the end.
    notations: Vec<Rc<Notation>>,
    /// The first seeds, whose tracks last to the end of the file. A seed is known by the start of
    /// its stream, which takes the same memory however long the seed is.
    reported: Vec<Track>,
    reported_by_start: HashMap<Sfc32, usize>,
    /// Of the later seeds only the current one has a track. The others keep their place in the stream.
    current: Option<(Sfc32, Track)>,
    resting: HashMap<Sfc32, Sfc32>,
    /// The seed of the latest roll, and its place in `reported` if it has one.
    latest_seed: Option<String>,
    latest_report: Option<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(options: &'a AuditOptions) -> Self {
        let (notes, last_faces, budget) = Default::default();
        Self {
            shared: Shared { options, notes, last_faces, budget },
            verdict: Verdict::default(),
            place: 0,
            notations: Vec::new(),
            reported: Vec::new(),
            reported_by_start: HashMap::new(),
            current: None,
            resting: HashMap::new(),
            latest_seed: None,
            latest_report: None,
        }
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.shared.notes
    }

    /// Takes in a difference that belongs to no seed, or to one whose track has ended.
    pub fn add_difference(&mut self, difference: Difference) {
        let first = &mut self.verdict.first_difference;
        if first
            .as_ref()
            .is_none_or(|first| (difference.line, difference.roll) < (first.line, first.roll))
        {
            *first = Some(difference);
        }
    }

    /// Checks the next roll. It breaks if reading on could add nothing to the verdict.
    pub fn check(
        &mut self,
        claim: &Claim<'_>,
        check_rest: CheckRest<'_>,
    ) -> Result<ControlFlow<()>, AuditCause> {
        self.place += 1;
        let notation = self.notation(claim.notation);
        let mut agreeing = None;
        if let Some(seed) = self.seed_of(claim) {
            if self.turn_to(seed)?.is_break() {
                let line = claim.line;
                self.notes().describe(NoteKind::Stopped, || format!("line {line}"));
                return Ok(ControlFlow::Break(()));
            }
            let track = match self.latest_report {
                Some(index) => &mut self.reported[index],
                None => &mut self.current.as_mut().expect("the seed has a track").1,
            };
            let notation = notation.as_deref().map_err(|fault| &**fault);
            let roll = track.check((claim, self.place), notation, &mut self.shared, check_rest);
            agreeing = roll.map(|roll| (roll, track.doubt()));
        }
        if let Ok(notation) = notation {
            match &agreeing {
                Some((roll, doubt)) => self.shared.last_faces.remember(&notation, roll, *doubt),
                None => self.shared.last_faces.forget(&notation),
            }
            if notation.has_labels {
                self.notes().skip_field("label");
            }
        }
        Ok(ControlFlow::Continue(()))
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
            (SeedChoice::Declared(declared), seed) => {
                if let Some(given) = seed.text().filter(|_| !seed.may_be(declared)) {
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
        let difference = || Fault::new(cause, reason).at(self.place, claim.line, claim.notation);
        self.verdict.first_unseeded.get_or_insert_with(difference);
        None
    }

    /// Makes this the latest seed, with a track, unless the audit should stop.
    fn turn_to(&mut self, seed: &str) -> Result<ControlFlow<()>, AuditCause> {
        if self.latest_seed.as_deref() == Some(seed) {
            return Ok(ControlFlow::Continue(()));
        }
        self.latest_seed = Some(seed.to_owned());
        let start = &Sfc32::from_text(seed);
        self.latest_report = self.reported_by_start.get(start).copied();
        let is_current = self.current.as_ref().is_some_and(|(current, _)| current == start);
        if is_current || self.latest_report.is_some() {
            return Ok(ControlFlow::Continue(()));
        }
        if self.reported.len() < MOST_REPORTED_SEEDS {
            self.latest_report = Some(self.reported.len());
            self.reported_by_start.insert(start.clone(), self.reported.len());
            self.reported.push(Track::new(seed, None, self.shared.options));
            return Ok(ControlFlow::Continue(()));
        }
        if let Some((start, track)) = self.current.take() {
            let Some(stream) = self.finish_track(track).stream else {
                return Ok(ControlFlow::Break(()));
            };
            self.resting.insert(start, stream);
        }
        let resumed = self.resting.get(start).cloned();
        if resumed.is_none() && self.reported.len() + self.resting.len() == MOST_SEEDS {
            return Err(AuditCause::TooManySeeds(MOST_SEEDS));
        }
        self.verdict.seed_count += u64::from(resumed.is_none());
        self.current = Some((start.clone(), Track::new(seed, resumed, self.shared.options)));
        Ok(ControlFlow::Continue(()))
    }

    fn finish_track(&mut self, track: Track) -> Outcome {
        let outcome = track.finish(&mut self.shared);
        self.verdict.checked += outcome.report.checked;
        self.verdict.held_faces += outcome.held_faces;
        if let Some(difference) = &outcome.report.difference {
            self.add_difference(difference.clone());
        }
        outcome
    }

    pub fn finish(mut self) -> Verdict {
        self.verdict.seed_count += self.reported.len() as u64;
        for track in std::mem::take(&mut self.reported) {
            let report = self.finish_track(track).report;
            self.verdict.seeds.push(report);
        }
        if let Some((_, track)) = self.current.take() {
            self.finish_track(track);
        }
        let Self { shared: Shared { options, mut notes, .. }, mut verdict, .. } = self;
        verdict.first_difference = verdict.first_difference.or(verdict.first_unseeded.clone());
        verdict.ok = verdict.checked > 0 && verdict.first_difference.is_none();
        verdict.consistency_only = options.seed == SeedChoice::FromFile;
        if verdict.consistency_only && verdict.checked > 0 {
            notes.count(NoteKind::SeedFromFile, verdict.seed_count);
        }
        notes.add_to(&mut verdict);
        verdict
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
