//! Saving a bag or a circle, and refusing a state that play could not have left.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::roster::{NOBODY, Roster, Seat, SeatIndex};
use crate::seat_bag::SeatBag;
use crate::seat_circle::SeatCircle;
use crate::state::{BagState, CircleState, RoundState};
use crate::{Bag, Circle, Error, Format};

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("the saved state is damaged: {0}")]
    Refused(#[from] Error),
    #[error("the saved state is damaged: `{field}` {fault}")]
    Contradiction { field: &'static str, fault: &'static str },
}

fn require(holds: bool, field: &'static str, fault: &'static str) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(Damage::Contradiction { field, fault }) }
}

/// Turns the ids of a saved state back into seats.
struct Seats<'a, P> {
    seating: SeatIndex<'a, P>,
    present: u32,
    departed: Vec<P>,
}

impl<'a, P: Ord> Seats<'a, P> {
    fn new(players: &'a [P]) -> Result<Self, Error> {
        let seating = SeatIndex::new(players)?;
        Ok(Self { seating, present: players.len() as u32, departed: Vec::new() })
    }

    fn of_present(&self, id: &P, field: &'static str) -> Result<Seat, Damage> {
        let fault = "names somebody who is not in the roster";
        self.seating.seat_of(id).ok_or(Damage::Contradiction { field, fault })
    }

    fn of_present_or_departed(&mut self, id: P) -> Seat {
        self.seating.seat_of(&id).unwrap_or_else(|| {
            self.departed.push(id);
            self.present + self.departed.len() as Seat - 1
        })
    }

    fn seat_bag(
        &mut self,
        state: RoundState<P>,
        excluded: Seat,
        field: &'static str,
    ) -> Result<SeatBag, Damage> {
        let mut seat_bag = SeatBag::new(state.rng);
        seat_bag.last = state.last.map_or(NOBODY, |id| self.of_present_or_departed(id));
        (seat_bag.fresh, seat_bag.excluded) = (state.fresh, excluded);

        let mut is_queued = alloc::vec![false; self.present as usize];
        let mut queue = Vec::new();
        for id in &state.queue {
            let seat = self.of_present(id, field)?;
            require(!is_queued[seat as usize], field, "queues somebody twice")?;
            require(seat != excluded, field, "queues the caller")?;
            require(
                seat_bag.fresh || seat != seat_bag.last,
                field,
                "queues the one it has just dealt",
            )?;
            is_queued[seat as usize] = true;
            queue.push(seat);
        }
        seat_bag.set_queue(self.present, queue);

        if seat_bag.pool() > 0 && seat_bag.fresh {
            require(!seat_bag.is_dealt_out(), field, "is fresh and yet empty")?;
        } else if seat_bag.pool() > 0 {
            require(seat_bag.last != NOBODY, field, "has begun a round and yet dealt nobody")?;
        }
        Ok(seat_bag)
    }
}

fn roster<P>(mut players: Vec<P>, departed: Vec<P>) -> Roster<P> {
    let present = players.len();
    players.extend(departed);
    Roster::resume(players, present)
}

fn resume_bag<P: Ord>(state: BagState<P>) -> Result<Bag<P>, Damage> {
    let mut seats = Seats::new(&state.members)?;
    let seat_bag = seats.seat_bag(state.bag, NOBODY, "bag")?;
    let departed = seats.departed;
    Ok(Bag { roster: roster(state.members, departed), seat_bag })
}

fn resume_circle<P: Ord>(state: CircleState<P>) -> Result<Circle<P>, Damage> {
    let CircleState { format, players, index, calls_this_caller, callers, .. } = state;
    let mut seats = Seats::new(&players)?;
    let caller = state.caller.map_or(Ok(NOBODY), |id| seats.of_present(&id, "caller"))?;

    let mut seat_circle = SeatCircle::new(format, 0);
    (seat_circle.index, seat_circle.turn_start) = (index, index.saturating_sub(calls_this_caller));
    if format == Format::Relay {
        seat_circle.callers = seats.seat_bag(callers, NOBODY, "callers")?;
        let is_dealt = caller != NOBODY && caller == seat_circle.callers.last;
        require(is_dealt || players.is_empty(), "caller", "is not the last of `callers`")?;
        require(calls_this_caller <= index, "callsThisCaller", "is more than `index`")?;
    } else {
        let is_unused = callers.queue.is_empty() && callers.last.is_none() && !callers.fresh;
        require(is_unused, "callers", "is in use outside a relay")?;
        require(caller == NOBODY, "caller", "is set outside a relay")?;
        require(calls_this_caller == index, "callsThisCaller", "is not `index`, outside a relay")?;
        seat_circle.callers = SeatBag::new(callers.rng);
    }
    seat_circle.receivers = seats.seat_bag(state.receivers, caller, "receivers")?;
    let has_dealt = seat_circle.receivers.last != NOBODY;
    require(has_dealt == (index > 0), "index", "disagrees with the last of `receivers`")?;
    require(format != Format::Free || index == 0, "index", "counts calls in the free format")?;
    if let Some(calls) = state.calls_per_caller {
        seat_circle.set_override(calls)?;
    }
    seat_circle.fit_to(players.len());
    let departed = seats.departed;
    Ok(Circle { roster: roster(players, departed), seat_circle })
}

impl<P: Serialize> Serialize for Bag<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state().serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de> + Ord> Deserialize<'de> for Bag<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        resume_bag(BagState::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl<P: Serialize> Serialize for Circle<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state().serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de> + Ord> Deserialize<'de> for Circle<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        resume_circle(CircleState::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
