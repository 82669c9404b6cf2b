//! Ids and their seats. Everything that deals works on seats, which are places in the roster.

use alloc::vec::Vec;
use core::mem;

use crate::Error;

/// The most players that a roster, or members that a bag, can have.
pub const MAX_PLAYERS: usize = 1_000_000;

pub(crate) type Seat = u32;

/// Above every real seat, so that "nobody" needs no branch of its own while dealing.
pub(crate) const NOBODY: Seat = Seat::MAX;

/// Distinct ids, which can be looked up.
pub(crate) struct SeatIndex<'a, P> {
    ids: &'a [P],
    by_id: Vec<Seat>,
}

impl<'a, P: Ord> SeatIndex<'a, P> {
    pub(crate) fn new(ids: &'a [P]) -> Result<Self, Error> {
        if ids.len() > MAX_PLAYERS {
            return Err(Error::TooManyPlayers { players: ids.len() });
        }
        let mut by_id: Vec<Seat> = (0..ids.len() as Seat).collect();
        by_id.sort_by_key(|&seat| &ids[seat as usize]);
        let earliest_repeat = by_id
            .windows(2)
            .map(|pair| (pair[0] as usize, pair[1] as usize))
            .filter(|&(first, second)| ids[first] == ids[second])
            .min_by_key(|&(_, second)| second);
        match earliest_repeat {
            Some((first, second)) => Err(Error::RepeatedPlayer { first, second }),
            None => Ok(Self { ids, by_id }),
        }
    }

    pub(crate) fn seat_of(&self, id: &P) -> Option<Seat> {
        let found = self.by_id.binary_search_by_key(&id, |&seat| &self.ids[seat as usize]);
        found.ok().map(|at| self.by_id[at])
    }
}

/// The players in order, and after them those who have left but were the last that a bag dealt:
/// should one come back before the next shuffle, the bag must know them.
#[derive(Clone, Debug)]
pub(crate) struct Roster<P> {
    ids: Vec<P>,
    present: usize,
}

/// Where each seat of the previous roster went.
pub(crate) struct SeatMoves {
    seats: Vec<Seat>,
    pub(crate) present: u32,
}

impl SeatMoves {
    pub(crate) fn new_seat(&self, old: Seat) -> Seat {
        self.seats.get(old as usize).copied().unwrap_or(NOBODY)
    }
}

impl<P> Roster<P> {
    pub(crate) fn empty() -> Self {
        Self { ids: Vec::new(), present: 0 }
    }

    /// The first `present` ids are the players.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(ids: Vec<P>, present: usize) -> Self {
        Self { ids, present }
    }

    pub(crate) fn players(&self) -> &[P] {
        &self.ids[..self.present]
    }

    /// The id of every seat.
    #[inline]
    pub(crate) fn ids(&self) -> &[P] {
        &self.ids
    }

    /// Seats new players. Those in the `remembered` seats keep one even if they leave.
    pub(crate) fn replace(
        &mut self,
        players: Vec<P>,
        remembered: &[Seat],
    ) -> Result<SeatMoves, Error>
    where
        P: Ord,
    {
        let seating = SeatIndex::new(&players)?;
        // Most changes keep the order of those who stay, and then few need a search.
        let mut likely = 0;
        let find = |id| {
            let is_there = players.get(likely as usize) == Some(id);
            let seat = if is_there { Some(likely) } else { seating.seat_of(id) };
            seat.inspect(|seat| likely = seat + 1).unwrap_or(NOBODY)
        };
        let mut seats: Vec<_> = self.ids.iter().map(find).collect();
        self.present = players.len();
        for (old, id) in mem::replace(&mut self.ids, players).into_iter().enumerate() {
            if seats[old] == NOBODY && remembered.contains(&(old as Seat)) {
                seats[old] = self.ids.len() as Seat;
                self.ids.push(id);
            }
        }
        Ok(SeatMoves { seats, present: self.present as u32 })
    }
}
