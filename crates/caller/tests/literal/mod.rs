//! The slow twin: the contract taken word for word, over ids, with queues that really shrink.
#![allow(dead_code, reason = "each test file uses its own part")]

use evenhand_caller::{Format, Session};
use evenhand_prng::Mulberry32;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub struct LiteralBag {
    rng: Mulberry32,
    members: Vec<u8>,
    queue: Vec<u8>,
    last: Option<u8>,
    fresh: bool,
}

impl LiteralBag {
    pub fn new(seed: u32) -> Self {
        let rng = Mulberry32::new(seed);
        Self { rng, members: Vec::new(), queue: Vec::new(), last: None, fresh: false }
    }

    pub fn set_members(&mut self, members: &[u8]) {
        self.members = members.to_vec();
        self.queue.retain(|id| members.contains(id));
        if self.queue.is_empty() {
            self.refill();
        }
    }

    fn refill(&mut self) {
        if self.members.is_empty() {
            return;
        }
        self.queue = self.members.clone();
        for i in (1..self.queue.len()).rev() {
            self.queue.swap(i, (self.rng.next_f64() * (i + 1) as f64).floor() as usize);
        }
        self.fresh = true;
        if self.members.len() > 1 && Some(self.queue[0]) == self.last {
            self.queue.rotate_left(1);
        }
    }

    pub fn take(&mut self) -> Option<(u8, bool)> {
        if self.members.is_empty() {
            return None;
        }
        if self.queue.is_empty() {
            self.refill();
        }
        let id = self.queue.remove(0);
        self.last = Some(id);
        Some((id, std::mem::take(&mut self.fresh)))
    }

    pub fn state(&self) -> Value {
        let rng = json!({"state": self.rng.state()});
        json!({"rng": rng, "queue": self.queue, "last": self.last, "fresh": self.fresh})
    }
}

/// Index, caller, receiver and round start.
pub type Row = (u64, Option<u8>, u8, bool);

pub fn row(call: evenhand_caller::Call<'_, u8>) -> Row {
    (call.index(), call.caller().copied(), *call.receiver(), call.round_start())
}

pub struct LiteralCircle {
    session: Session<u8>,
    players: Vec<u8>,
    receivers: LiteralBag,
    callers: LiteralBag,
    caller: Option<u8>,
    calls_this_caller: u64,
    index: u64,
}

impl LiteralCircle {
    pub fn new(session: &Session<u8>) -> Self {
        let mut circle = Self {
            session: session.clone(),
            players: Vec::new(),
            receivers: LiteralBag::new(session.seed()),
            callers: LiteralBag::new(session.seed() ^ 0x9E37_79B9),
            caller: None,
            calls_this_caller: 0,
            index: 0,
        };
        circle.set_players(session.players().to_vec());
        circle.make_changes();
        circle
    }

    fn make_changes(&mut self) {
        let due = self.session.changes().iter().filter(|change| change.after() == self.index);
        for players in due.map(|change| change.players().to_vec()).collect::<Vec<_>>() {
            self.set_players(players);
        }
    }

    fn set_players(&mut self, players: Vec<u8>) {
        self.players = players;
        if self.session.format() == Format::Relay {
            self.callers.set_members(&self.players);
            if self.caller.is_none_or(|caller| !self.players.contains(&caller)) {
                return self.rotate_caller();
            }
        }
        self.refresh_receivers();
    }

    fn refresh_receivers(&mut self) {
        let mut pool = self.players.clone();
        pool.retain(|&id| Some(id) != self.caller);
        self.receivers.set_members(&pool);
    }

    fn rotate_caller(&mut self) {
        self.caller = self.callers.take().map(|(id, _)| id);
        self.calls_this_caller = 0;
        self.refresh_receivers();
    }

    pub fn next_call(&mut self) -> Option<Row> {
        let (is_relay, players) = (self.session.format() == Format::Relay, self.players.len());
        if self.session.format() == Format::Free || players < if is_relay { 4 } else { 3 } {
            return None;
        }
        let calls_per_caller = self.session.calls_per_caller().unwrap_or(players as u64 - 1);
        if is_relay && self.calls_this_caller >= calls_per_caller {
            self.rotate_caller();
        }
        let (receiver, round_start) = self.receivers.take()?;
        self.calls_this_caller += 1;
        self.index += 1;
        let row = (self.index, self.caller, receiver, round_start);
        self.make_changes();
        Some(row)
    }

    pub fn state(&self) -> Value {
        json!({
            "version": 1,
            "format": self.session.format().to_string(),
            "players": self.players,
            "callsPerCaller": self.session.calls_per_caller(),
            "index": self.index,
            "caller": self.caller,
            "callsThisCaller": self.calls_this_caller,
            "receivers": self.receivers.state(),
            "callers": self.callers.state(),
        })
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Rosters drawn from few ids, so that players often leave and come back.
pub fn roster(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<u8>> + Clone {
    let ids: Vec<u8> = (0..=*sizes.end() as u8).collect();
    (Just(ids).prop_shuffle(), sizes).prop_map(|(ids, size)| ids[..size].to_vec())
}

/// Sessions of every format and override. Changes often share an index or repeat the roster, and
/// some pass below the floor.
pub fn session() -> impl Strategy<Value = Session<u8>> {
    let format =
        prop_oneof![12 => Just(Format::Relay), 4 => Just(Format::Call), 1 => Just(Format::Free)];
    let calls = prop_oneof![Just(None), (1..=12_u64).prop_map(Some), (13..200_u64).prop_map(Some)];
    let gap = prop_oneof![Just(0), 1..15_u64, 1..200_u64];
    let dip = prop::option::weighted(0.2, roster(0..=3));
    let change = (gap, dip, prop::option::weighted(0.8, roster(3..=8)));
    let changes = prop::collection::vec(change, 0..5);
    let start = prop_oneof![roster(4..=5), roster(3..=13)];
    (format, any::<u32>(), start, calls, changes).prop_map(
        |(format, seed, mut players, calls, changes)| {
            let mut session = Session::new(players.clone(), format, seed).unwrap();
            if let (Format::Relay, Some(calls)) = (format, calls) {
                session = session.with_calls_per_caller(calls).unwrap();
            }
            let mut after = 0;
            for (gap, dip, new_players) in changes {
                after += gap;
                players = new_players.unwrap_or(players);
                for players in dip.into_iter().chain([players.clone()]) {
                    session.push_change(after, players).unwrap();
                }
            }
            session
        },
    )
}
