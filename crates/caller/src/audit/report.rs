//! What an audit found.

use alloc::vec::Vec;
use core::fmt;

use super::Tally;
use crate::{Call, Format};

/// The result of an [`Audit`](crate::Audit). It borrows its ids from the session, and
/// [`into_owned`](Self::into_owned) frees it from that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<'s, P> {
    pub(super) checked: u64,
    pub(super) first_difference: Option<Difference<'s, P>>,
    pub(super) tallies: Vec<Tally<'s, P>>,
}

impl<'s, P> Report<'s, P> {
    /// How many calls agree with the session, before any difference.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// The first call that differs. The log passes if there is none.
    pub fn first_difference(&self) -> Option<&Difference<'s, P>> {
        self.first_difference.as_ref()
    }

    /// Everyone's turns in the calls that agree, in the order in which they enter the session.
    pub fn tallies(&self) -> &[Tally<'s, P>] {
        &self.tallies
    }

    /// The [`tallies`](Self::tallies), without copying them.
    pub fn into_tallies(self) -> Vec<Tally<'s, P>> {
        self.tallies
    }
}

/// The first call of a log that is not the session's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference<'s, P> {
    pub(super) index: u64,
    pub(super) expected: Option<Call<'s, P>>,
    pub(super) field: Option<Field>,
    pub(super) cause: Option<Cause>,
}

impl<'s, P> Difference<'s, P> {
    /// Which call it is, by its place in the log.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The session's call, unless its calls have ended.
    pub fn expected(&self) -> Option<Call<'s, P>> {
        self.expected
    }

    /// The first field that differs, where there are both a call and an entry to compare.
    pub fn field(&self) -> Option<Field> {
        self.field
    }

    /// What explains the difference, if something does.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }
}

/// A part of a call. They are compared in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CallField"))]
pub enum Field {
    /// Who was called.
    Receiver,
    /// Who called.
    Caller,
    /// Whether the call opened a round.
    RoundStart,
    /// The call's number.
    Index,
}

/// What explains a [`Difference`]. From [`Misnumbered`](Self::Misnumbered) on, it is the reading that best
/// fits the entries that follow: a strong hint, and no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind"))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase", rename_all_fields = "camelCase"))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CallCause"))]
pub enum Cause {
    /// The log has no entries.
    EmptyLog,
    /// The entry names somebody who is in none of the session's rosters.
    UnknownPlayer,
    /// The session has no more calls.
    CallsEnded,
    /// The calls are right, and their numbers are not.
    Misnumbered,
    /// This entry is wrong, and those after it are right.
    Changed,
    /// This call and a later one have changed places.
    Swapped {
        /// The index of the later call.
        with: u64,
    },
    /// The previous call is there twice.
    Repeated,
    /// An entry was put in, and this call follows it.
    Inserted,
    /// Calls were left out.
    Missed {
        /// How many.
        calls: u64,
    },
    /// The game was played in another format.
    OtherFormat {
        /// The format that fits.
        format: Format,
    },
    /// The game was played with its roster sorted.
    SortedRoster,
    /// The game was played with another number of calls per caller.
    OtherOverride {
        /// The override that fits, or `None` for none.
        calls_per_caller: Option<u64>,
    },
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyLog => write!(f, "the log is empty"),
            Self::UnknownPlayer => write!(f, "an unknown name, which is not in the roster"),
            Self::CallsEnded => write!(f, "the session's calls have ended"),
            Self::Misnumbered => write!(f, "the call is right, and is misnumbered"),
            Self::Changed => write!(f, "this call was changed, and the next ones agree"),
            Self::Swapped { with } => write!(f, "this call was swapped with call {with}"),
            Self::Repeated => write!(f, "the previous call was repeated"),
            Self::Inserted => write!(f, "an extra call was inserted"),
            Self::Missed { calls: 1 } => write!(f, "this call was missed"),
            Self::Missed { calls } => write!(f, "{calls} calls were missed"),
            Self::OtherFormat { format } => write!(f, "the log fits the {format} format"),
            Self::SortedRoster => write!(f, "the log fits the roster sorted"),
            Self::OtherOverride { calls_per_caller: Some(calls) } => {
                write!(f, "the log fits an override that sets calls per caller to {calls}")
            }
            Self::OtherOverride { calls_per_caller: None } => {
                write!(f, "the log fits the session without its override of calls per caller")
            }
        }
    }
}
