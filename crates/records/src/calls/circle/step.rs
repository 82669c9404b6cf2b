//! One request for calls.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::iter;
use std::ops::Not;

use evenhand_caller::{Format, OwnedCall};
use jiff::civil::Date;
use serde::Serialize;

use crate::calls::range::CallTable;
use crate::calls::session::MAX_FILE_BYTES;
use crate::calls::{Absence, ErrorKind, Name};
use crate::text::{Destination, written_bytes};

/// What one [`next`](super::SavedCircle::next) did. It is serialized as the saved circle has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Step {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) date: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) away: Vec<Name>,
    pub(in crate::calls) calls: Vec<StepCall>,
}

impl Step {
    /// The date that was given, such as `2027-01-31`.
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// Who was away, whether or not a call to them came up.
    pub fn away(&self) -> &[Name] {
        &self.away
    }

    /// The calls that were made.
    pub fn calls(&self) -> impl Iterator<Item = &OwnedCall<Name>> {
        self.calls.iter().filter(|held| !held.passed_over).map(|held| &held.call)
    }

    /// The calls that were passed over.
    pub fn passed_over(&self) -> impl Iterator<Item = &OwnedCall<Name>> {
        self.calls.iter().filter(|held| held.passed_over).map(|held| &held.call)
    }

    /// The calls that were passed over, for each player whose absence cost any.
    pub fn absences(&self) -> Vec<Absence> {
        let mut lost: BTreeMap<_, Vec<_>> = self.away.iter().map(|name| (name, vec![])).collect();
        for call in self.passed_over() {
            for player in players_in(call) {
                lost.entry(player).and_modify(|calls| calls.push(call.index));
            }
        }
        let absence = |(player, calls): (&Name, _)| Absence {
            player: player.clone(),
            date: self.date.clone(),
            calls,
        };
        lost.into_iter().filter(|(_, calls)| !calls.is_empty()).map(absence).collect()
    }

    /// Writes the calls that were made as a CSV log.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&self, out: impl Write, destination: Destination) -> io::Result<()> {
        let mut table = CallTable::new(out, destination)?;
        self.calls().try_for_each(|call| table.row(call.as_call()))?;
        table.0.flush()
    }

    /// The most that the step adds to a saved circle, with the comma and the indent before it.
    pub(super) fn bytes(&self) -> usize {
        6 + written_bytes(self, 2, MAX_FILE_BYTES)
    }

    pub(in crate::calls) fn last_index(&self) -> u64 {
        self.calls.last().map_or(0, |held| held.call.index)
    }
}

/// A call of the sequence, which a step made or passed over.
#[derive(Clone, Debug, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::calls) struct StepCall {
    #[serde(flatten)]
    pub(in crate::calls) call: OwnedCall<Name>,
    #[serde(skip_serializing_if = "Not::not")]
    pub(in crate::calls) passed_over: bool,
    /// The line of the file from which it was read, for messages. It takes no part in `==`.
    #[serde(skip)]
    pub(in crate::calls) line: u64,
}

impl StepCall {
    pub(super) fn new(call: OwnedCall<Name>, away: &HashSet<Name>) -> Self {
        Self { passed_over: involves_any(&call, away), call, line: 0 }
    }
}

impl PartialEq for StepCall {
    fn eq(&self, other: &Self) -> bool {
        (&self.call, self.passed_over) == (&other.call, other.passed_over)
    }
}

fn players_in(call: &OwnedCall<Name>) -> impl Iterator<Item = &Name> {
    iter::once(&call.receiver).chain(&call.caller)
}

pub(super) fn involves_any(call: &OwnedCall<Name>, players: &HashSet<Name>) -> bool {
    players_in(call).any(|player| players.contains(player))
}

/// The floor applies to those present, since among fewer everyone could tell who is next.
pub(super) fn check_present(format: Format, present: usize) -> Result<(), ErrorKind> {
    if present < format.floor().unwrap_or(0) {
        return Err(ErrorKind::TooFewPresent { format, present });
    }
    Ok(())
}

pub(super) fn parse_date(text: &str) -> Result<String, ErrorKind> {
    let date = text.parse::<Date>().ok().map(|date| date.to_string());
    date.filter(|date| date == text).ok_or_else(|| ErrorKind::BadDate(text.to_owned()))
}
