//! The contract's circle (`docs/caller-algorithm.md`, The circle).

use alloc::vec::Vec;
use core::fmt;

use crate::roster::Roster;
use crate::seat_circle::SeatCircle;
use crate::state::CircleState;
use crate::{Call, Error, Format, MAX_REPLAY};

/// The calls of one game. Every device that builds a circle from the same ordered roster, format
/// and seed, and makes the same roster changes at the same indexes, gets the same calls.
///
/// A circle keeps no history; a [`Game`](crate::Game) does. With the `serde` feature it saves and
/// resumes exactly, and a state that contradicts itself is refused.
///
/// ```
/// use evenhand_caller::{Circle, Format};
///
/// let mut circle = Circle::new(vec!["A", "B", "C"], Format::Relay, 0)?;
/// assert_eq!(circle.next_call(), None, "a relay needs four");
///
/// circle.set_players(vec!["A", "B", "C", "D"])?;
/// assert_eq!(circle.next_call().map(|call| call.index()), Some(1));
/// # Ok::<(), evenhand_caller::Error>(())
/// ```
#[derive(Clone)]
pub struct Circle<P> {
    pub(crate) roster: Roster<P>,
    pub(crate) seat_circle: SeatCircle,
}

impl<P: Ord> Circle<P> {
    /// A circle before its first call. The order of `players` matters. It makes no calls while they
    /// are fewer than the format's [floor](Format::floor).
    ///
    /// # Errors
    ///
    /// A player is there twice, or there are more than [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    pub fn new(players: Vec<P>, format: Format, seed: u32) -> Result<Self, Error> {
        let mut circle =
            Self { roster: Roster::empty(), seat_circle: SeatCircle::new(format, seed) };
        circle.force_set_players(players)?;
        Ok(circle)
    }

    /// Changes the roster before the next call, and tells whether it differed. The same players in
    /// the same order change nothing, so this is safe to call on every update from a lobby.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn set_players(&mut self, players: Vec<P>) -> Result<bool, Error> {
        let differs = players != self.players();
        if differs {
            self.force_set_players(players)?;
        }
        Ok(differs)
    }

    /// The contract's literal `setPlayers`, for keeping in step with a client that sends an
    /// unchanged roster again. At the end of a relay turn that shuffles a round for the outgoing
    /// caller, which alters the calls and leaves the tallies uneven.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn force_set_players(&mut self, players: Vec<P>) -> Result<(), Error> {
        let remembered = [self.seat_circle.receivers.last, self.seat_circle.callers.last];
        let moves = self.roster.replace(players, &remembered)?;
        self.seat_circle.set_players(&moves);
        Ok(())
    }
}

impl<P> Circle<P> {
    /// Gives each caller this many calls, whatever the roster, instead of one for each other player.
    ///
    /// # Errors
    ///
    /// `calls` is 0, or the format is not [`Relay`](Format::Relay).
    pub fn with_calls_per_caller(mut self, calls: u64) -> Result<Self, Error> {
        self.seat_circle.set_override(calls)?;
        Ok(self)
    }

    /// Makes the next call. There is none in [`Free`](Format::Free), below the format's floor, or
    /// after call `u64::MAX`.
    #[inline]
    pub fn next_call(&mut self) -> Option<Call<'_, P>> {
        Some(self.seat_circle.deal()?.with_ids(self.roster.ids()))
    }

    /// Fast-forwards until `index` calls have been made. Wherever a jump is possible, the time
    /// depends only on the number of players.
    ///
    /// # Errors
    ///
    /// The circle is past `index` or makes no calls, or it would have to replay more than
    /// [`MAX_REPLAY`] calls.
    pub fn seek(&mut self, index: u64) -> Result<(), Error> {
        self.seat_circle.seek(index, &mut { MAX_REPLAY })
    }

    /// How many calls have been made.
    pub fn index(&self) -> u64 {
        self.seat_circle.index
    }

    /// The roster, in order.
    pub fn players(&self) -> &[P] {
        self.roster.players()
    }

    /// Who calls.
    pub fn format(&self) -> Format {
        self.seat_circle.format
    }

    /// The override, if there is one.
    pub fn calls_per_caller(&self) -> Option<u64> {
        self.seat_circle.calls_override
    }

    pub(crate) fn state(&self) -> CircleState<&P> {
        CircleState::of(&self.roster, &self.seat_circle)
    }
}

impl<P: PartialEq> PartialEq for Circle<P> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<P: Eq> Eq for Circle<P> {}

impl<P: fmt::Debug> fmt::Debug for Circle<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}
