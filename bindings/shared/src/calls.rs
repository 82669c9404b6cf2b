//! Calls that own their names, in batches.

use evenhand_caller::{Game, Session};
use serde::Serialize;

use crate::{ErrorKind, Result};

/// The most calls that one request returns. A larger count is refused before memory runs out.
pub const MAX_BATCH: u64 = 1_000_000;

/// One call.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    /// Which call this is. The first is 1.
    pub index: u64,
    /// The player who calls, or `None` where the device does.
    pub caller: Option<String>,
    /// The player who is called.
    pub receiver: String,
    /// Whether the receiver is the first of a newly shuffled round.
    pub round_start: bool,
}

impl<P: AsRef<str>> From<evenhand_caller::Call<'_, P>> for Call {
    fn from(call: evenhand_caller::Call<'_, P>) -> Self {
        Self {
            index: call.index(),
            caller: call.caller().map(|name| name.as_ref().to_owned()),
            receiver: call.receiver().as_ref().to_owned(),
            round_start: call.round_start(),
        }
    }
}

/// Refuses a count past [`MAX_BATCH`].
pub fn check_batch(count: u64) -> Result<usize> {
    if count > MAX_BATCH {
        let reason = format_args!("a count of {count} is past the limit of {MAX_BATCH} at a time");
        return Err(ErrorKind::Argument.because(reason));
    }
    Ok(count as usize)
}

/// Makes the next `count` calls, or fewer if the calls end.
pub fn next_calls(game: &mut Game<String>, count: u64) -> Result<Vec<Call>> {
    let calls = std::iter::from_fn(|| game.next_call().map(Call::from));
    Ok(calls.take(check_batch(count)?).collect())
}

/// The `count` calls of a session that start with call `from`, or fewer if the calls end.
pub fn calls(session: Session<String>, from: u64, count: u64) -> Result<Vec<Call>> {
    next_calls(&mut game_before(session, from)?, count)
}

/// The game of a session, where its next call is call `from`.
pub fn game_before<P: Ord + Clone>(session: Session<P>, from: u64) -> Result<Game<P>> {
    let made = from.checked_sub(1);
    let made = made.ok_or_else(|| ErrorKind::Argument.because("the first call is number 1"))?;
    let mut game = Game::new(session);
    game.seek(made)?;
    Ok(game)
}

#[cfg(test)]
mod tests {
    use evenhand_caller::Format;

    use super::*;

    #[test]
    fn a_batch_starts_at_the_call_asked_for() {
        let players = ["A", "B", "C", "D"].map(String::from).to_vec();
        let session = Session::new(players, Format::Relay, 0).unwrap();
        let batch = |from, count| calls(session.clone(), from, count);
        assert_eq!(batch(4, 3).unwrap(), batch(1, 6).unwrap()[3..]);
        assert!(batch(0, 1).is_err() && batch(1, MAX_BATCH + 1).is_err());
    }
}
