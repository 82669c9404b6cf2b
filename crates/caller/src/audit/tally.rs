//! Each player's turns and longest wait.

use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU64;

use super::{ExpectedCall, PlayerNumber};

/// One player's share of the calls that an audit found to agree.
///
/// With the `serde` feature it is written as `{"player", "asCaller", "asReceiver", "longestWait"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub struct Tally<'s, P> {
    pub(super) player: &'s P,
    pub(super) as_caller: u64,
    pub(super) as_receiver: u64,
    pub(super) longest_wait: u64,
}

impl<'s, P> Tally<'s, P> {
    /// Whose tally this is.
    pub fn player(&self) -> &'s P {
        self.player
    }

    /// The calls that they made.
    pub fn as_caller(&self) -> u64 {
        self.as_caller
    }

    /// The calls that they received.
    pub fn as_receiver(&self) -> u64 {
        self.as_receiver
    }

    /// The most calls in a row that went to others while they were in the roster.
    pub fn longest_wait(&self) -> u64 {
        self.longest_wait
    }
}

/// It is as large as a [`Tally`], so that the tallies can take over the memory of the counts.
#[derive(Clone, Debug, Default)]
struct Counts {
    as_caller: u64,
    as_receiver: u64,
    longest_wait: u64,
    /// The first call of their wait, which is the one after their last call or their joining. It
    /// is `None` while they are out of the roster, or if no call can follow.
    waiting_from: Option<NonZeroU64>,
}

impl Counts {
    /// Ends a wait that lasted up to and including this call.
    fn end_wait(&mut self, index: u64) {
        let wait = self.waiting_from.take().map_or(0, |from| index - (from.get() - 1));
        self.longest_wait = self.longest_wait.max(wait);
    }
}

#[inline]
fn call_after(index: u64) -> Option<NonZeroU64> {
    NonZeroU64::MIN.checked_add(index)
}

#[derive(Clone, Debug)]
pub(super) struct Tallies {
    counts: Vec<Counts>,
    roster: Vec<PlayerNumber>,
}

impl Tallies {
    pub(super) fn new(players: usize, roster: &[PlayerNumber], index: u64) -> Self {
        let mut tallies =
            Self { counts: alloc::vec![Counts::default(); players], roster: Vec::new() };
        tallies.change_roster(roster, index);
        tallies
    }

    #[inline]
    pub(super) fn count(&mut self, call: &ExpectedCall) {
        if let Some(caller) = call.caller {
            self.counts[caller as usize].as_caller += 1;
        }
        let receiver = &mut self.counts[call.receiver as usize];
        receiver.as_receiver += 1;
        receiver.end_wait(call.index - 1);
        receiver.waiting_from = call_after(call.index);
    }

    pub(super) fn change_roster(&mut self, roster: &[PlayerNumber], index: u64) {
        let from = |&player: &PlayerNumber| {
            self.counts[player as usize].waiting_from.or(call_after(index))
        };
        let waits: Vec<_> = roster.iter().map(from).collect();
        for player in mem::replace(&mut self.roster, roster.to_vec()) {
            self.counts[player as usize].end_wait(index);
        }
        for (&player, from) in roster.iter().zip(waits) {
            self.counts[player as usize].waiting_from = from;
        }
    }

    pub(super) fn finish<P>(mut self, players: Vec<&P>, index: u64) -> Vec<Tally<'_, P>> {
        self.change_roster(&[], index);
        let tally = |(Counts { as_caller, as_receiver, longest_wait, .. }, player)| Tally {
            player,
            as_caller,
            as_receiver,
            longest_wait,
        };
        self.counts.into_iter().zip(players).map(tally).collect()
    }
}
