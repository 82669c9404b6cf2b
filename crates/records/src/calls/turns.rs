//! Everyone's turns, and the calls that they missed by being away.

use std::collections::HashMap;
use std::fmt;

use evenhand_caller::{OwnedCall, Tally};
use serde::Serialize;

use super::Name;
use crate::text::shortened;

/// One player's share of the calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turns {
    /// Whose turns these are.
    pub player: Name,
    /// The calls that they made.
    pub as_caller: u64,
    /// The calls that they received.
    pub as_receiver: u64,
    /// The most calls in a row that the sequence gave to others while they were in the roster.
    pub longest_wait: u64,
    /// The calls to them that were passed over, because they or the caller were away. The counts
    /// of turns leave out every call that was passed over. JSON has the field only if it is not 0.
    #[serde(skip_serializing_if = "is_zero")]
    pub passed_over: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The tallies of a stretch of the sequence, less the calls in it that were passed over.
pub(super) fn turns_of<'a>(
    tallies: Vec<Tally<'_, Name>>,
    passed_over: impl Iterator<Item = &'a OwnedCall<Name>>,
) -> Vec<Turns> {
    let (mut not_made, mut not_received) = (HashMap::new(), HashMap::new());
    for call in passed_over {
        *not_received.entry(&call.receiver).or_insert(0) += 1;
        *not_made.entry(call.caller.as_ref()).or_insert(0) += 1;
    }
    let turns = |tally: Tally<'_, Name>| {
        let passed_over = not_received.get(tally.player()).copied().unwrap_or(0);
        let not_made = not_made.get(&Some(tally.player())).copied().unwrap_or(0);
        // A forged circle may claim to have passed over more than the sequence has.
        Turns {
            player: tally.player().clone(),
            as_caller: tally.as_caller().saturating_sub(not_made),
            as_receiver: tally.as_receiver().saturating_sub(passed_over),
            longest_wait: tally.longest_wait(),
            passed_over,
        }
    };
    tallies.into_iter().map(turns).collect()
}

/// The calls that one [`Step`](super::Step) of a circle passed over because one player was away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Absence {
    /// Who was away.
    pub player: Name,
    /// The date of the step, if it has one.
    pub date: Option<String>,
    /// The index of each call, in order.
    pub calls: Vec<u64>,
}

impl fmt::Display for Absence {
    /// As in `Bo, away on 2027-01-05: calls 7, 9 to 12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, away", shortened(&self.player))?;
        if let Some(date) = &self.date {
            write!(f, " on {date}")?;
        }
        let mut before = if self.calls.len() == 1 { ": call " } else { ": calls " };
        for run in self.calls.chunk_by(|index, next| index.checked_add(1) == Some(*next)) {
            match run {
                [first, .., last] => write!(f, "{before}{first} to {last}")?,
                _ => write!(f, "{before}{}", run[0])?,
            }
            before = ", ";
        }
        Ok(())
    }
}
