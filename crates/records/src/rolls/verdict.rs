//! The result of an audit, as data and in plain words.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Cause, Difference};
use crate::text::{counted, quoted};

/// How many seeds the text of a verdict lists, besides those that have a difference.
const SHOWN_SEEDS: usize = 20;

/// What an [`audit`](super::audit) found. It displays as lines of plain words: its
/// [`summary`](Self::summary), then its notes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RollsReport"))]
pub struct Verdict {
    /// Whether some rolls were checked, none differs, and none lacks a seed.
    pub ok: bool,
    /// The rolls that were thrown again and agree, up to the first difference of each seed.
    pub checked: u64,
    /// The first roll that differs or, if none does, the first with no known seed.
    pub first_difference: Option<Difference>,
    /// The rolls that were passed over for having no known seed.
    pub unseeded: u64,
    /// The first of those.
    pub first_unseeded: Option<Difference>,
    /// The held faces in the rolls that agree.
    pub held_faces: u64,
    /// Whether the seeds came from the file, so that a pass shows only that it is consistent.
    pub consistency_only: bool,
    /// How many seeds were checked.
    pub seed_count: u64,
    /// A report on each of the first 500 seeds, in the order of the file.
    pub seeds: Vec<SeedReport>,
    /// The fields or columns of the file that were not checked, up to 100 of them.
    pub unchecked: Vec<String>,
    /// Everything that was taken on trust or left unchecked, those fields included.
    pub notes: Vec<Note>,
}

/// What an audit found under one seed. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeedReport {
    /// The seed, shortened if it is longer than 1,000 bytes.
    pub seed: String,
    /// How many rolls the file has under it.
    pub rolls: u64,
    /// How many agree, up to the difference if there is one.
    pub checked: u64,
    /// How often its stream starts again. This and `starts_late` are given only where they
    /// account for the faces of every roll of the seed.
    pub restarts: u64,
    /// Whether the seed's first rolls are not in the file.
    pub starts_late: bool,
    /// The first of its rolls that does not pass.
    pub difference: Option<Difference>,
}

/// Something that a reader of a [`Verdict`] should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RollsNote"))]
pub struct Note {
    /// What it is about, so that a host can add advice of its own.
    pub kind: NoteKind,
    /// One sentence, with no capital or full stop.
    pub text: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum NoteKind {
    /// No seed was declared.
    SeedFromFile,
    /// The file gives another seed than the one declared.
    OtherSeed,
    /// A seed that fails from its start looks like a spreadsheet's work.
    SeedMayBeRewritten,
    /// A restart would explain a difference, but so would luck.
    MayRestart,
    /// Rolls were passed over, since one seed alone was checked.
    OtherSeedsSkipped,
    /// Restarts of a stream were accepted.
    Restarts,
    /// Late starts were accepted.
    LateStarts,
    /// The rolls of a late start were too few to check.
    TooFewToPlace,
    /// Held faces were taken on trust.
    HoldsOnTrust,
    /// The size of a set is not the `n#` of its notation.
    SetSizes,
    /// Loaded dice are not marked, in a file that has no place for the mark.
    UnmarkedLoaded,
    /// A spreadsheet has turned cells of `set` into dates.
    SetsAsDates,
    /// A spreadsheet has rewritten cells of `dice`.
    RewrittenDice,
    /// There are lines above the header.
    Titles,
    /// Some fields or columns were not checked.
    Fields,
}

impl Verdict {
    /// What no pass proves, each as a short paragraph.
    pub const LIMITS: [&str; 5] = [
        "That the seed was fair. Whoever picks it can try many, so declare it, or a hash of it, \
         before play. A seed read from the file shows consistency and no more.",
        "That the rolls were a surprise. Whoever knows the seed knows every future roll, and can \
         choose what to roll next accordingly.",
        "That the notation is what was asked for. Only the faces come from the seed: a natural 1 \
         on 1d20 can be rewritten as 1d20+19, and the file still passes.",
        "Who rolled, what for, or when. Labels and times can be changed freely.",
        "That the file is whole. One that stops early passes for the rolls that it has.",
    ];

    /// Whether some roll was thrown again and did not pass, or could not be a roll at all. A file
    /// that is neither [`ok`](Self::ok) nor refuted has nothing false in it: its rolls agree wherever
    /// their seed is known, and the [`unseeded`](Self::unseeded) ones were not checked.
    pub fn is_refuted(&self) -> bool {
        let is_unchecked = |cause| matches!(cause, Cause::Unseeded | Cause::SeedInDoubt);
        self.first_difference.as_ref().is_some_and(|first| !is_unchecked(first.cause))
    }

    /// The verdict without its notes. A pass starts with `ok` if the seed was declared, and with
    /// `consistent` if it came from the file. Otherwise the last line starts with `not verified`.
    pub fn summary(&self) -> String {
        let agreeing = agreeing(self.checked);
        let mut lines = Vec::new();
        if self.ok {
            lines.push(match (self.consistency_only, self.seed_count) {
                (false, _) => format!("ok: {agreeing} with the seed, face for face"),
                (true, seeds) => {
                    let seeds = counted(seeds, "seed");
                    format!(
                        "consistent: {agreeing}, face for face, with {seeds} that the file gives"
                    )
                }
            });
            lines.extend(self.seed_lines());
            return lines.join("\n");
        }
        let unseeded = self
            .first_unseeded
            .as_ref()
            .filter(|&roll| Some(roll) != self.first_difference.as_ref());
        lines.extend(self.first_difference.iter().chain(unseeded).map(Difference::to_string));
        lines.extend(self.seed_lines());
        let outcome = if self.unseeded > 0 {
            format!("{agreeing}, and {} had no known seed", self.unseeded)
        } else if self.first_difference.is_none() {
            "the file has no rolls that could be checked".to_owned()
        } else if matches!(&*self.seeds, [only] if only.difference == self.first_difference) {
            format!("before it, {agreeing}")
        } else {
            agreeing
        };
        lines.push(format!("not verified: {outcome}"));
        lines.join("\n")
    }

    /// A line for each seed, unless there is one seed and it would say nothing new.
    fn seed_lines(&self) -> Vec<String> {
        let has_breaks = |seed: &SeedReport| seed.restarts > 0 || seed.starts_late;
        if self.seed_count < 2 && self.unseeded == 0 && !self.seeds.iter().any(has_breaks) {
            return Vec::new();
        }
        let seeds = self.seeds.iter().enumerate();
        let shown = seeds.filter(|(index, seed)| *index < SHOWN_SEEDS || seed.difference.is_some());
        let mut lines: Vec<_> = shown.map(|(_, seed)| format!("  {seed}")).collect();
        let others = self.seed_count - lines.len() as u64;
        if others > 0 {
            lines.push(format!("  and {}", counted(others, "more seed")));
        }
        lines
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {}", note.text))
    }
}

impl Display for SeedReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}: ", quoted(&self.seed))?;
        let breaks = match (self.starts_late, self.restarts) {
            (false, 0) => None,
            (true, 0) => Some("a late start".to_owned()),
            (false, restarts) => Some(counted(restarts, "restart")),
            (true, restarts) => Some(format!("a late start and {}", counted(restarts, "restart"))),
        };
        match (&self.difference, breaks) {
            (None, None) => write!(f, "{}", agreeing(self.checked)),
            (None, Some(breaks)) => write!(f, "{}, with {breaks}", agreeing(self.checked)),
            (Some(_), Some(breaks)) => {
                write!(
                    f,
                    "the faces of {} agree, but only with {breaks}",
                    counted(self.rolls, "roll")
                )
            }
            (Some(Difference { roll, line, reason, .. }), None) => {
                let (checked, rolls) = (self.checked, counted(self.rolls, "roll"));
                write!(f, "{checked} of {rolls} checked; at roll {roll}, on line {line}, {reason}")
            }
        }
    }
}

fn agreeing(rolls: u64) -> String {
    format!("{} {}", counted(rolls, "roll"), if rolls == 1 { "agrees" } else { "agree" })
}
