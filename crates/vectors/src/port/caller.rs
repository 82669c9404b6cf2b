//! The wrong ports' bag and circle.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::{iter, mem};

use evenhand_caller::{Format, Session};
use serde::Serialize;

use super::Port;
use crate::Bug;

/// A player's id.
pub(crate) type Id = Rc<str>;

/// A call as a case lists it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Call {
    pub index: u64,
    pub caller: Option<Id>,
    pub receiver: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_start: Option<bool>,
}

pub(crate) struct Bag {
    port: Port,
    state: u32,
    members: Vec<Id>,
    queue: VecDeque<Id>,
    last: Option<Id>,
    fresh: bool,
}

impl Bag {
    pub fn new(port: Port, state: u32) -> Self {
        Self { port, state, members: Vec::new(), queue: VecDeque::new(), last: None, fresh: false }
    }

    pub fn set_members(&mut self, ids: Vec<Id>) {
        let (old, new) = (BTreeSet::from_iter(&self.members), BTreeSet::from_iter(&ids));
        self.queue.retain(|id| new.contains(id));
        if self.port.has(Bug::QueueRebuilt) && (self.port.variant == 0 || old != new) {
            self.queue.clear();
        }
        if self.port.has(Bug::NewcomerQueued) && !self.queue.is_empty() {
            self.queue.extend(ids.iter().filter(|id| !old.contains(id)).cloned());
        }
        self.members = ids;
        if self.queue.is_empty() && !self.port.has(Bug::LateRefill) {
            self.refill();
        }
    }

    fn refill(&mut self) {
        let mut round = self.members.clone();
        self.port.shuffle(&mut round, &mut self.state);
        if round.len() > 1 && round.first() == self.last.as_ref() {
            let end = round.len() - 1;
            match (self.port.bug, self.port.variant) {
                (Some(Bug::SwapNotRotate), 0) => round.swap(0, end),
                (Some(Bug::SwapNotRotate), _) => round.swap(0, 1),
                (Some(Bug::NoRotation), _) => {}
                _ => round.rotate_left(1),
            }
        }
        (self.queue, self.fresh) = (round.into(), true);
    }

    /// The next id, and whether it opens a round.
    pub fn take(&mut self) -> Option<(Id, bool)> {
        let was_empty = self.queue.is_empty();
        if was_empty {
            self.refill();
        }
        let (id, opened) = (self.queue.pop_front()?, mem::take(&mut self.fresh));
        self.last = Some(id.clone());
        if self.queue.is_empty() && self.port.has(Bug::EarlyRefill) {
            self.refill();
        }
        Some((id, if self.port.has(Bug::RoundStartBeforeDraw) { was_empty } else { opened }))
    }
}

struct Circle {
    port: Port,
    format: Format,
    players: Vec<Id>,
    receivers: Bag,
    callers: Bag,
    caller: Option<Id>,
    calls_this_turn: u64,
    fixed_turn: Option<u64>,
    index: u64,
}

impl Port {
    pub fn callers_seed(self, seed: u32) -> u32 {
        if self.has(Bug::SameSeedTwice) { seed } else { seed ^ 0x9E37_79B9 }
    }

    pub fn calls(self, session: &Session<Id>) -> impl Iterator<Item = Call> {
        let mut circle = Circle {
            port: self,
            format: if self.has(Bug::FormatIgnored) { Format::Relay } else { session.format() },
            players: Vec::new(),
            receivers: Bag::new(self, session.seed()),
            callers: Bag::new(self, self.callers_seed(session.seed())),
            caller: None,
            calls_this_turn: 0,
            fixed_turn: session.calls_per_caller(),
            index: 0,
        };
        circle.set_players(session.players());
        if self.has(Bug::TurnLengthFrozen) {
            circle.fixed_turn = Some(circle.turn_length());
        }
        let mut changes = session.changes().iter().peekable();
        iter::from_fn(move || {
            while let Some(change) = changes.next_if(|change| change.after() == circle.index) {
                circle.change(change.players());
            }
            circle.next()
        })
    }
}

impl Circle {
    fn change(&mut self, players: &[Id]) {
        match self.port.bug {
            Some(Bug::SameRosterIgnored) if players == self.players => return,
            Some(Bug::TurnRestarted) => self.calls_this_turn = 0,
            Some(Bug::OverrideLost) => self.fixed_turn = None,
            _ => {}
        }
        self.set_players(players);
    }

    fn set_players(&mut self, players: &[Id]) {
        self.players = players.to_vec();
        if self.port.has(Bug::SortedRoster) {
            self.players.sort();
        }
        if self.format == Format::Relay {
            self.callers.set_members(self.players.clone());
            if self.caller.as_ref().is_none_or(|caller| !self.players.contains(caller)) {
                return self.hand_over();
            }
        }
        self.refresh_receivers();
    }

    fn refresh_receivers(&mut self) {
        let others = self.players.iter().filter(|&id| Some(id) != self.caller.as_ref());
        self.receivers.set_members(others.cloned().collect());
    }

    fn hand_over(&mut self) {
        (self.caller, self.calls_this_turn) = (self.callers.take().map(|(id, _)| id), 0);
        self.refresh_receivers();
    }

    fn turn_length(&self) -> u64 {
        self.fixed_turn.unwrap_or(self.players.len().max(2) as u64 - 1)
    }

    fn hand_over_if_due(&mut self) {
        if self.format == Format::Relay && self.calls_this_turn >= self.turn_length() {
            self.hand_over();
        }
    }

    fn next(&mut self) -> Option<Call> {
        let floor = match (self.format, self.port.bug) {
            (Format::Relay, Some(Bug::RelayFloorOf3)) => 3,
            (Format::Call, Some(Bug::CallFloorOf4)) => 4,
            (Format::Relay | Format::Call, Some(Bug::NoFloor)) => 1,
            (format, _) => format.floor()?,
        };
        if self.players.len() < floor {
            return None;
        }
        self.hand_over_if_due();
        let (receiver, round_start) = self.receivers.take()?;
        self.calls_this_turn += 1;
        self.index += 1;
        let index = self.index - u64::from(self.port.has(Bug::IndexFromZero));
        let caller = self.caller.clone();
        if self.port.has(Bug::EarlyHandover) {
            self.hand_over_if_due();
        }
        Some(Call { index, caller, receiver, round_start: Some(round_start) })
    }
}
