//! The state of a bag or a circle in the contract's own terms, with ids for seats. It is what `==`
//! compares, what `Debug` shows and what is saved.

use alloc::vec::Vec;

use evenhand_prng::Mulberry32;

use crate::Format;
use crate::deck::Deck;
use crate::roster::Roster;
use crate::rota::Rota;

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a bag's state"))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "Id: serde::Deserialize<'de>")))]
pub(crate) struct DeckState<Id> {
    pub(crate) rng: Mulberry32,
    pub(crate) queue: Vec<Id>,
    // Required, though it may be null: were it lost, other names would be dealt.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "serde::Deserialize::deserialize"))]
    pub(crate) last: Option<Id>,
    pub(crate) fresh: bool,
}

impl<'a, P> DeckState<&'a P> {
    fn of(deck: &Deck, ids: &'a [P]) -> Self {
        Self {
            rng: deck.rng.clone(),
            queue: deck.queue().map(|seat| &ids[seat as usize]).collect(),
            last: ids.get(deck.last as usize),
            fresh: deck.fresh,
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
    pub(crate) bag: DeckState<Id>,
}

impl<'a, P> BagState<&'a P> {
    pub(crate) fn of(roster: &'a Roster<P>, deck: &Deck) -> Self {
        let members = roster.players().iter().collect();
        Self { version: Version, members, bag: DeckState::of(deck, roster.ids()) }
    }
}

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a saved circle"))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "Id: serde::Deserialize<'de>")))]
pub(crate) struct CircleState<Id> {
    version: Version,
    pub(crate) format: Format,
    pub(crate) players: Vec<Id>,
    // Required, like a bag's `last`.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "serde::Deserialize::deserialize"))]
    pub(crate) calls_per_caller: Option<u64>,
    pub(crate) index: u64,
    pub(crate) caller: Option<Id>,
    pub(crate) calls_this_caller: u64,
    pub(crate) receivers: DeckState<Id>,
    pub(crate) callers: DeckState<Id>,
}

impl<'a, P> CircleState<&'a P> {
    pub(crate) fn of(roster: &'a Roster<P>, rota: &Rota) -> Self {
        Self {
            version: Version,
            format: rota.format,
            players: roster.players().iter().collect(),
            calls_per_caller: rota.calls_override,
            index: rota.index,
            caller: roster.ids().get(rota.caller() as usize),
            calls_this_caller: rota.calls_this_turn,
            receivers: DeckState::of(&rota.receivers, roster.ids()),
            callers: DeckState::of(&rota.callers, roster.ids()),
        }
    }
}
