//! The state of a bag or a circle in the contract's own terms, with ids for seats. It is what `==`
//! compares, what `Debug` shows and what is saved.
//!
//! An `Option` that is missing from a saved state is `None`, because TOML has no null to write.

use alloc::vec::Vec;

use evenhand_prng::Mulberry32;

use crate::Format;
use crate::roster::Roster;
use crate::seat_bag::SeatBag;
use crate::seat_circle::SeatCircle;

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a bag's state"))]
pub(crate) struct RoundState<Id> {
    pub(crate) rng: Mulberry32,
    pub(crate) queue: Vec<Id>,
    pub(crate) last: Option<Id>,
    pub(crate) fresh: bool,
}

impl<'a, P> RoundState<&'a P> {
    fn of(seat_bag: &SeatBag, ids: &'a [P]) -> Self {
        Self {
            rng: seat_bag.rng.clone(),
            queue: seat_bag.queue().map(|seat| &ids[seat as usize]).collect(),
            last: ids.get(seat_bag.last as usize),
            fresh: seat_bag.fresh,
        }
    }
}

/// The version of every stored form: 1.
#[derive(Debug, PartialEq)]
pub(crate) struct Version;

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a saved bag"))]
pub(crate) struct BagState<Id> {
    version: Version,
    pub(crate) members: Vec<Id>,
    pub(crate) bag: RoundState<Id>,
}

impl<'a, P> BagState<&'a P> {
    pub(crate) fn of(roster: &'a Roster<P>, seat_bag: &SeatBag) -> Self {
        let members = roster.players().iter().collect();
        Self { version: Version, members, bag: RoundState::of(seat_bag, roster.ids()) }
    }
}

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a saved circle"))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub(crate) struct CircleState<Id> {
    version: Version,
    pub(crate) format: Format,
    pub(crate) players: Vec<Id>,
    pub(crate) calls_per_caller: Option<u64>,
    pub(crate) index: u64,
    pub(crate) caller: Option<Id>,
    pub(crate) calls_this_caller: u64,
    pub(crate) receivers: RoundState<Id>,
    pub(crate) callers: RoundState<Id>,
}

impl<'a, P> CircleState<&'a P> {
    pub(crate) fn of(roster: &'a Roster<P>, seat_circle: &SeatCircle) -> Self {
        Self {
            version: Version,
            format: seat_circle.format,
            players: roster.players().iter().collect(),
            calls_per_caller: seat_circle.calls_override,
            index: seat_circle.index,
            caller: roster.ids().get(seat_circle.caller() as usize),
            calls_this_caller: seat_circle.calls_this_turn(),
            receivers: RoundState::of(&seat_circle.receivers, roster.ids()),
            callers: RoundState::of(&seat_circle.callers, roster.ids()),
        }
    }
}
