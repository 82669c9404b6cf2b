//! Everything that this crate refuses.

use crate::{Format, MAX_PLAYERS, MAX_REPLAY};

/// Why a roster, an override, a change or a seek was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An id is in the roster twice.
    #[error("the same player is in the roster twice, at places {} and {}", first + 1, second + 1)]
    RepeatedPlayer {
        /// Where the id first stands, from 0.
        first: usize,
        /// Where it stands again.
        second: usize,
    },
    /// The roster is longer than [`MAX_PLAYERS`].
    #[error("the roster has {players} players, and the limit is {MAX_PLAYERS}")]
    TooManyPlayers {
        /// The roster's length.
        players: usize,
    },
    /// The override of calls per caller is 0.
    #[error("calls per caller must be at least 1")]
    ZeroCallsPerCaller,
    /// Calls per caller was overridden in a format where no player calls.
    #[error("calls per caller applies only to the relay format, and this is the {format} format")]
    OverrideOutsideRelay {
        /// The format in use.
        format: Format,
    },
    /// The text is not the name of a [`Format`].
    #[error("the format must be relay, call or free")]
    UnknownFormat,
    /// A roster change comes before one that the session already has.
    #[error("changes are out of order: one after call {after} follows one after call {previous}")]
    ChangeOutOfOrder {
        /// The calls made before the refused change.
        after: u64,
        /// The calls made before the session's last change.
        previous: u64,
    },
    /// A circle was asked to seek to an index that it has passed.
    #[error("a circle cannot go back from call {from} to call {to}; rebuild it from its session")]
    SeekBackwards {
        /// The circle's index.
        from: u64,
        /// The index asked for.
        to: u64,
    },
    /// The format is `free`, or the roster is below the format's floor, before the index sought.
    #[error("there are no calls after call {after}")]
    CallsEnd {
        /// The index of the last call, or 0 if there is none.
        after: u64,
    },
    /// No jump leads to the index sought, and replaying would pass [`MAX_REPLAY`].
    #[error(
        "that call is too far to reach: turns and rounds are out of step, through an override or \
         a roster change, so the calls before it must be replayed, and the limit is {MAX_REPLAY}"
    )]
    SeekTooFar,
}
