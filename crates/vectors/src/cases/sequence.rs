//! Cases of the caller's circle.

use std::iter;

use evenhand_caller::{Error, Format, Game, Session};
use serde::{Deserialize, Serialize};

use super::bag::PLAYER;
use super::input::{Players, Whole, WordSeed};
use super::{Case, Job};
use crate::Bug;
use crate::port::{Call, Id};

/// Steps for a call that a seek has to replay.
const REPLAYED_CALL: u64 = 5;
/// A generous number of rounds that one jump shuffles.
const ROUNDS_PER_JUMP: u64 = 32;
/// The wrong ports cannot jump, so they are not tried past this call.
const MOST_PORTED_CALLS: u64 = 20_000;

/// A `sequence_` case of sey's, with the rest of a session and a range of calls added.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sequence {
    players: Players,
    seed: WordSeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calls_per_caller: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Whole>,
    /// Demands the `roundStart` column, which sey's own cases lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    round_starts: Option<bool>,
    #[serde(skip_deserializing)]
    calls: Vec<Call>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `after` and `players`")]
struct Change {
    after: Whole,
    players: Players,
}

impl Case for Sequence {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let session = self.session(job)?;
        let listed = job.fields.items("calls");
        let count = job.length(self.count, listed.len())?;
        let skipped = self.from.map_or(Ok(1), |from| from.within("from", 1..=u64::MAX))? - 1;
        let skipped = if job.has(Bug::Index32Bits) { skipped % (1 << 32) } else { skipped };
        let end = skipped.saturating_add(count as u64);
        self.calls = match job.port.filter(|_| end <= MOST_PORTED_CALLS) {
            Some(port) => {
                let largest = stretches(&session, end).map(|(players, _)| players).max();
                job.budget.spend(end, 100 + 20 * largest.unwrap_or(0))?;
                port.calls(&session).skip(skipped as usize).take(count).collect()
            }
            None => {
                job.budget.spend(calls_replayed(&session, skipped), REPLAYED_CALL)?;
                our_calls(session, skipped, count).map_err(|error| error.to_string())?
            }
        };
        let has_column = || listed.iter().any(|call| call.fields().has("roundStart"));
        if !self.round_starts.unwrap_or_else(has_column) {
            self.calls.iter_mut().for_each(|call| call.round_start = None);
        }
        Ok(())
    }
}

impl Sequence {
    fn session(&self, job: &Job<'_, '_>) -> Result<Session<Id>, String> {
        let text = |error: Error| error.to_string();
        let ids = |players: &Players| {
            // The session checks each roster, and then the game seats it.
            job.budget.spend(players.len(), 2 * PLAYER).map(|()| players.ids())
        };
        let format = self.format.as_deref().map_or(Ok(Format::Relay), str::parse).map_err(text)?;
        let mut session =
            Session::new(ids(&self.players)?, format, self.seed.bits()).map_err(text)?;
        if let Some(calls) = self.calls_per_caller {
            let calls = calls.within("callsPerCaller", 1..=u64::MAX)?;
            session = session.with_calls_per_caller(calls).map_err(text)?;
        }
        for change in self.changes.iter().flatten() {
            let after = change.after.within("after", 0..=u64::MAX)?;
            session.push_change(after, ids(&change.players)?).map_err(text)?;
        }
        Ok(session)
    }
}

fn our_calls(session: Session<Id>, skipped: u64, count: usize) -> Result<Vec<Call>, Error> {
    let mut game = Game::new(session);
    match game.seek(skipped) {
        Err(Error::CallsEnd { .. }) => return Ok(Vec::new()),
        sought => sought?,
    }
    let next = || {
        game.next_call().map(|call| Call {
            index: call.index(),
            caller: call.caller().cloned(),
            receiver: call.receiver().clone(),
            round_start: Some(call.round_start()),
        })
    };
    Ok(iter::from_fn(next).take(count).collect())
}

/// The size of each roster, and how many of the first `end` calls it makes.
fn stretches(session: &Session<Id>, end: u64) -> impl Iterator<Item = (u64, u64)> {
    let changes = || session.changes().iter().map(|change| (change.after(), change.players()));
    let ends = changes().map(|(after, _)| after).chain([end]);
    let starts = iter::once((0, session.players())).chain(changes());
    starts.zip(ends).map(move |((start, players), stop)| {
        (players.len() as u64, stop.min(end).saturating_sub(start))
    })
}

/// About the most calls that a seek replays. A relay can jump only once a turn and a round end
/// together: soon after a change, and never under an override that is not whole rounds.
fn calls_replayed(session: &Session<Id>, index: u64) -> u64 {
    let replayed = |(change, (players, calls)): (usize, (u64, u64))| {
        let jump = ROUNDS_PER_JUMP * players;
        let is_whole = |turn: u64| turn.is_multiple_of(players.saturating_sub(1));
        match session.format() {
            _ if session.format().floor().is_none_or(|floor| players < floor as u64) => 0,
            Format::Relay if !session.calls_per_caller().is_none_or(is_whole) => calls,
            Format::Relay if change > 0 => calls.min(jump * players),
            _ => calls.min(jump),
        }
    };
    stretches(session, index).enumerate().map(replayed).sum()
}
