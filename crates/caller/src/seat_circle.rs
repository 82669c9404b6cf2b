//! The contract's circle (`docs/caller-algorithm.md`, The circle), over seats instead of ids.

use evenhand_prng::Mulberry32;

use crate::roster::{NOBODY, Seat, SeatMoves};
use crate::seat_bag::SeatBag;
use crate::{Call, Error, Format};

const CALLER_STREAM: u32 = 0x9E37_79B9;

/// Who calls and who receives, as seats.
#[derive(Clone, Debug)]
pub(crate) struct SeatCircle {
    pub(crate) format: Format,
    /// The seat that it excludes is the caller's.
    pub(crate) receivers: SeatBag,
    pub(crate) callers: SeatBag,
    pub(crate) index: u64,
    /// The index when the caller's turn began.
    pub(crate) turn_start: u64,
    pub(crate) calls_override: Option<u64>,
    /// The length of a turn. Where the device calls, its one turn never ends.
    pub(crate) calls_per_turn: u64,
    pub(crate) has_calls: bool,
    /// Below this index there is a call and the turn goes on, so one comparison serves most calls.
    /// A value that is too low only costs time.
    plain_until: u64,
}

/// A call, as seats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatCall {
    pub(crate) index: u64,
    pub(crate) caller: Seat,
    pub(crate) receiver: Seat,
    pub(crate) round_start: bool,
}

impl SeatCall {
    #[inline]
    pub(crate) fn with_ids<P>(self, ids: &[P]) -> Call<'_, P> {
        Call {
            index: self.index,
            caller: ids.get(self.caller as usize),
            receiver: &ids[self.receiver as usize],
            round_start: self.round_start,
        }
    }
}

impl SeatCircle {
    /// A circle of no seats.
    pub(crate) fn new(format: Format, seed: u32) -> Self {
        Self {
            format,
            receivers: SeatBag::new(Mulberry32::new(seed)),
            callers: SeatBag::new(Mulberry32::new(seed ^ CALLER_STREAM)),
            index: 0,
            turn_start: 0,
            calls_override: None,
            calls_per_turn: u64::MAX,
            has_calls: false,
            plain_until: 0,
        }
    }

    #[inline]
    pub(crate) fn caller(&self) -> Seat {
        self.receivers.excluded
    }

    pub(crate) fn set_override(&mut self, calls_per_caller: u64) -> Result<(), Error> {
        self.format.check_override(calls_per_caller)?;
        self.calls_override = Some(calls_per_caller);
        self.calls_per_turn = calls_per_caller;
        self.plain_until = 0;
        Ok(())
    }

    /// The contract's `setPlayers`.
    pub(crate) fn set_players(&mut self, moves: &SeatMoves) {
        let mut caller = moves.new_seat(self.caller());
        if self.format == Format::Relay {
            self.callers.set_members(moves, NOBODY);
            if caller >= moves.present {
                caller = if moves.present == 0 { NOBODY } else { self.callers.take().0 };
                self.turn_start = self.index;
            }
        }
        self.receivers.set_members(moves, caller);
        self.fit_to(moves.present as usize);
    }

    /// Works out what follows from the number of players.
    pub(crate) fn fit_to(&mut self, players: usize) {
        self.plain_until = 0;
        self.has_calls = self.format.has_calls_among(players);
        if self.format == Format::Relay {
            self.calls_per_turn = self.calls_override.unwrap_or(players.max(2) as u64 - 1);
        }
    }

    /// The contract's `next`.
    #[inline]
    pub(crate) fn deal(&mut self) -> Option<SeatCall> {
        if self.index >= self.plain_until {
            if !self.has_calls || self.index == u64::MAX {
                return None;
            }
            if self.turn_is_over() {
                self.start_turn();
            }
            self.plain_until = self.turn_start.saturating_add(self.calls_per_turn);
        }
        let (receiver, round_start) = self.receivers.take();
        self.index += 1;
        Some(SeatCall { index: self.index, caller: self.caller(), receiver, round_start })
    }

    #[inline]
    pub(crate) fn calls_this_turn(&self) -> u64 {
        self.index - self.turn_start
    }

    #[inline]
    pub(crate) fn turn_is_over(&self) -> bool {
        self.calls_this_turn() >= self.calls_per_turn
    }

    /// The contract's `rotateCaller`. A receiver must be taken next.
    #[inline]
    pub(crate) fn start_turn(&mut self) {
        let (caller, _) = self.callers.take();
        self.receivers.exclude(caller);
        self.turn_start = self.index;
    }
}
