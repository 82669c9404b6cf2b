//! What a reader of a verdict must know besides whether the calls agree.

use std::collections::HashSet;
use std::fmt;

use evenhand_caller::{Format, Session};
use serde::{Serialize, Serializer};

use crate::calls::Name;
use crate::text::{listed, quoted_list};

/// A part of what decides a game's calls, as a log has it. It is serialized as the name of its
/// field in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The seed.
    Seed(u32),
    /// The format.
    Format(Format),
    /// The starting roster.
    Roster,
    /// The override of calls per caller, or `None` for none.
    CallsPerCaller(Option<u64>),
    /// This many roster changes.
    Changes(usize),
    /// Who was away, in a saved circle.
    Absences,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "seed ({seed})"),
            Self::Format(format) => write!(f, "format ({format})"),
            Self::Roster => write!(f, "roster"),
            Self::CallsPerCaller(Some(calls)) => {
                write!(f, "override of calls per caller ({calls})")
            }
            Self::CallsPerCaller(None) => write!(f, "override of calls per caller (none)"),
            Self::Changes(changes) => write!(f, "roster changes ({changes})"),
            Self::Absences => write!(f, "absences"),
        }
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Seed(_) => "seed",
            Self::Format(_) => "format",
            Self::Roster => "players",
            Self::CallsPerCaller(_) => "callsPerCaller",
            Self::Changes(_) => "changes",
            Self::Absences => "away",
        })
    }
}

/// Something that an audit took on trust, did not check, or found odd. It is displayed, and
/// serialized, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// These were not declared, and were taken from the log itself.
    FromLog(Vec<Part>),
    /// The log's own session has these parts, and what was declared has others.
    LogDisagrees(Vec<Part>),
    /// Roster changes that leave the same players, and so can only serve to steer the calls.
    SameRoster {
        /// How many there are.
        changes: u64,
        /// The calls made before the first.
        first_after: u64,
    },
    /// The log has calls that the declared circle passed over.
    ListsPassedOver {
        /// How many.
        calls: u64,
    },
    /// The log stops before the declared circle does, or goes on after it.
    CircleStandsAt {
        /// The circle's last call.
        index: u64,
    },
    /// Lines of text stand above the header.
    UncheckedTitles {
        /// How many.
        lines: u64,
        /// The first of them.
        first_line: u64,
    },
    /// Rows hold something, but no call.
    UncheckedRows {
        /// How many.
        rows: u64,
        /// The line of the first.
        first_line: u64,
    },
    /// These columns, or fields of the calls, hold something that is not a part of a call.
    UncheckedColumns(Vec<String>),
    /// A JSON log has these fields beside its session and its calls.
    UncheckedFields(Vec<String>),
    /// A saved circle has dates.
    UncheckedDates,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromLog(parts) => write!(
                f,
                "the log itself gave the {}, so this shows consistency and no more",
                listed(parts.iter())
            ),
            Self::LogDisagrees(parts) => write!(
                f,
                "the log's own session differs in its {}; what was declared wins",
                listed(parts.iter())
            ),
            Self::SameRoster { changes: 1, first_after } => write!(
                f,
                "the change after call {first_after} is to the same roster, and can steer the calls"
            ),
            Self::SameRoster { changes, first_after } => write!(
                f,
                "{changes} changes, the first after call {first_after}, are to the same roster, and \
                 can steer the calls"
            ),
            Self::ListsPassedOver { calls } => {
                write!(
                    f,
                    "the circle passed over {calls} of the log's calls, so they count as no turn"
                )
            }
            Self::CircleStandsAt { index } => {
                write!(f, "the log does not end where the circle stands, after call {index}")
            }
            Self::UncheckedTitles { lines: 1, first_line } => {
                write!(f, "not checked: line {first_line}, above the header")
            }
            Self::UncheckedTitles { lines, first_line } => {
                write!(f, "not checked: {lines} lines above the header, from line {first_line}")
            }
            Self::UncheckedRows { rows: 1, first_line } => {
                write!(f, "not checked: line {first_line}, which holds no call")
            }
            Self::UncheckedRows { rows, first_line } => {
                write!(f, "not checked: {rows} rows that hold no call, from line {first_line}")
            }
            Self::UncheckedColumns(names) => {
                write!(f, "not checked: what the calls have under {}", quoted_list(names))
            }
            Self::UncheckedFields(names) => {
                write!(f, "not checked: the log's {}", quoted_list(names))
            }
            Self::UncheckedDates => write!(f, "not checked: the dates"),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A note on the parts of a log's own session that are not those against which it was checked.
pub(super) fn disagreement(logged: &Session<Name>, used: &Session<Name>) -> Option<Note> {
    let calls_per_caller = logged.calls_per_caller();
    let parts = [
        (logged.seed() != used.seed(), Part::Seed(logged.seed())),
        (logged.format() != used.format(), Part::Format(logged.format())),
        (logged.players() != used.players(), Part::Roster),
        (calls_per_caller != used.calls_per_caller(), Part::CallsPerCaller(calls_per_caller)),
        (logged.changes() != used.changes(), Part::Changes(logged.changes().len())),
    ];
    let differing: Vec<_> =
        parts.into_iter().filter_map(|(differs, part)| differs.then_some(part)).collect();
    (!differing.is_empty()).then_some(Note::LogDisagrees(differing))
}

/// A note on the changes that leave the same players as the change before them, or as the last call
/// had: in the same order, in another, or by a leave and a join with no call between.
pub(super) fn same_roster_note(session: &Session<Name>) -> Option<Note> {
    let are_the_same = |one: &[Name], other: &[Name]| {
        one.len() == other.len() && {
            let one: HashSet<_> = one.iter().collect();
            other.iter().all(|name| one.contains(name))
        }
    };
    let mut idle = session.changes().iter().zip(session.rosters()).filter(|&(change, previous)| {
        let at_last_call = change
            .after()
            .checked_sub(1)
            .map_or(session.players(), |index| session.players_at(index));
        are_the_same(change.players(), previous) || are_the_same(change.players(), at_last_call)
    });
    let first_after = idle.next()?.0.after();
    Some(Note::SameRoster { changes: 1 + idle.count() as u64, first_after })
}
