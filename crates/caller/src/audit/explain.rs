//! Why a log differs: each likely slip or mix-up is replayed against the entries near the difference.

use alloc::vec::Vec;
use core::iter;

use super::{Cause, Entry, ExpectedCall, Field, PlayerNumber, STRANGER};
use crate::{Format, Game, MAX_REPLAY, Session};

/// The entries kept from the start of the log, and again from its first difference.
const ENTRIES_KEPT: usize = 256;

/// A slip is named only if it explains this many entries, or all that are left. Asking for more
/// would miss a slip that is soon followed by another.
const ENTRIES_FOR_A_SLIP: usize = 8;

/// Many lengths of gap are tried, so one could fit by chance. A gap of several calls must
/// therefore explain this many entries, or all that are left.
const ENTRIES_FOR_A_GAP: usize = 24;

/// How far apart swapped calls may be, and how many missed calls are sought without an index.
const LONGEST_SLIP: usize = 64;

/// Another session must fit this many entries from the difference on, or it may fit by chance.
const ENTRIES_FOR_A_MIX_UP: usize = 3;

/// How many roster places the sessions tried for their overrides may have in all.
const OVERRIDE_TRIAL_PLACES: usize = 2_000_000;

/// The calls that a search for a cause may replay.
const TRIAL_REPLAY: u64 = MAX_REPLAY / 10;

/// The few entries of a log that are kept in order to explain a difference.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// The calls made before the log starts.
    start: u64,
    agreeing: u64,
    /// The first entries, up to the difference.
    opening: Vec<Entry<PlayerNumber>>,
    previous: Option<Entry<PlayerNumber>>,
    /// The entries from the difference on.
    later: Vec<Entry<PlayerNumber>>,
}

impl Evidence {
    pub(super) fn new(start: u64) -> Self {
        Self { start, agreeing: 0, opening: Vec::new(), previous: None, later: Vec::new() }
    }

    #[inline]
    pub(super) fn add_agreeing(&mut self, entry: Entry<PlayerNumber>) {
        self.agreeing += 1;
        self.previous = Some(entry);
        if self.opening.len() < ENTRIES_KEPT {
            self.opening.push(entry);
        }
    }

    pub(super) fn add_later(&mut self, entry: Entry<PlayerNumber>) {
        if !self.is_complete() {
            self.later.push(entry);
        }
    }

    pub(super) fn agreeing(&self) -> u64 {
        self.agreeing
    }

    pub(super) fn last_agreeing(&self) -> u64 {
        self.start + self.agreeing
    }

    pub(super) fn first_differing(&self) -> Option<Entry<PlayerNumber>> {
        self.later.first().copied()
    }

    #[inline]
    pub(super) fn has_difference(&self) -> bool {
        !self.later.is_empty()
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.later.len() == ENTRIES_KEPT
    }

    /// `expected` is the call that should have come at the difference, and `game` has just made it.
    pub(super) fn explain(
        &self,
        expected: Option<ExpectedCall>,
        game: &Game<PlayerNumber>,
        sort_orders: &[Vec<PlayerNumber>],
    ) -> Option<Cause> {
        let Some(found) = self.first_differing() else { return Some(Cause::EmptyLog) };
        if found.receiver == STRANGER || found.caller == Some(Some(STRANGER)) {
            return Some(Cause::UnknownPlayer);
        }
        let Some(expected) = expected else { return Some(Cause::CallsEnded) };
        match self.best_slip(expected, game) {
            Some((slip, fits)) if fits == self.later.len() => Some(slip),
            slip => self.mix_up(game.session(), sort_orders).or(slip.map(|(slip, _)| slip)),
        }
    }

    /// The slip in keeping the log that accounts for the most entries, and how many that is.
    fn best_slip(
        &self,
        expected: ExpectedCall,
        game: &Game<PlayerNumber>,
    ) -> Option<(Cause, usize)> {
        let (later, found) = (&self.later[..], self.later[0]);
        let calls: Vec<_> = iter::once(expected)
            .chain(calls_of(game.clone()))
            .take(ENTRIES_KEPT + LONGEST_SLIP)
            .collect();
        let mut slips = Vec::new();

        if let Some(calls) = found.index.and_then(|index| index.checked_sub(expected.index)) {
            let mut game = game.clone();
            if calls > 0
                && game.seek_within(expected.index + calls - 1, &mut { TRIAL_REPLAY }).is_ok()
            {
                slips.push((Cause::Missed { calls }, fit(later, calls_of(game))));
            }
        }
        if self.previous.is_some_and(|previous| unnumbered(previous) == unnumbered(found)) {
            slips.push((Cause::Repeated, 1 + fit(&later[1..], calls.iter().copied())));
        }
        slips.push((Cause::Misnumbered, fit(later, calls.iter().copied())));
        // With nothing after it, any entry could be called changed or inserted.
        if later.len() > 1 {
            slips.push((Cause::Changed, 1 + fit(&later[1..], calls[1..].iter().copied())));
        }
        for distance in 1..=LONGEST_SLIP.min(calls.len() - 1).min(later.len() - 1) {
            let mut swapped = calls.clone();
            swapped.swap(0, distance);
            let fits = fit(later, swapped.iter().copied())
                .max(fit(later, with_receivers(&calls, &swapped)));
            if fits > distance {
                slips.push((Cause::Swapped { with: calls[distance].index }, fits));
            }
        }
        for missed in 1..=LONGEST_SLIP.min(calls.len() - 1) {
            let fits = fit(later, calls[missed..].iter().copied());
            // Among so many tries, one would fit a short end of a log by chance.
            if missed == 1 || fits >= later.len().clamp(ENTRIES_FOR_A_SLIP, ENTRIES_FOR_A_GAP) {
                slips.push((Cause::Missed { calls: missed as u64 }, fits));
            }
        }
        if later.len() > 1 {
            slips.push((Cause::Inserted, 1 + fit(&later[1..], calls.iter().copied())));
        }

        // On a tie `max_by_key` keeps the last, and the simpler slips come first, so reverse them.
        let best = slips.into_iter().rev().max_by_key(|&(_, fits)| fits);
        best.filter(|&(_, fits)| fits >= ENTRIES_FOR_A_SLIP.min(later.len()))
    }

    /// Another session that fits every entry kept.
    fn mix_up(
        &self,
        session: &Session<PlayerNumber>,
        sort_orders: &[Vec<PlayerNumber>],
    ) -> Option<Cause> {
        if self.later.len() < ENTRIES_FOR_A_MIX_UP {
            return None;
        }
        let mut budget = TRIAL_REPLAY;
        let mut fits = |other: Session<PlayerNumber>| {
            let mut game = Game::new(other);
            [(self.start, &self.opening), (self.last_agreeing(), &self.later)].iter().all(
                |(after, entries)| {
                    game.seek_within(*after, &mut budget).is_ok()
                        && fit(entries, iter::from_fn(|| game.next_call().map(ExpectedCall::from)))
                            == entries.len()
                },
            )
        };

        let format = if session.format == Format::Relay { Format::Call } else { Format::Relay };
        if fits(Session { format, calls_per_caller: None, ..session.clone() }) {
            return Some(Cause::OtherFormat { format });
        }
        if sort_orders.iter().any(|order| fits(sorted(session, order))) {
            return Some(Cause::SortedRoster);
        }
        if session.format != Format::Relay {
            return None;
        }
        let changed_places: usize = session.changes.iter().map(|change| change.players.len()).sum();
        let trials = OVERRIDE_TRIAL_PLACES / (session.players.len() + changed_places + 1);
        // If the log first differs after k calls, the likeliest override is k: the caller changed
        // there when the session says that they should not have.
        let likeliest = [None, Some(self.last_agreeing().max(1))];
        likeliest
            .into_iter()
            .chain((1..=trials.min(ENTRIES_KEPT) as u64).map(Some))
            .find(|&calls_per_caller| fits(Session { calls_per_caller, ..session.clone() }))
            .map(|calls_per_caller| Cause::OtherOverride { calls_per_caller })
    }
}

fn calls_of(mut game: Game<PlayerNumber>) -> impl Iterator<Item = ExpectedCall> {
    iter::from_fn(move || game.next_call().map(ExpectedCall::from))
}

/// The calls with only their receivers taken from others, as when two cells change places.
fn with_receivers(
    calls: &[ExpectedCall],
    others: &[ExpectedCall],
) -> impl Iterator<Item = ExpectedCall> {
    calls.iter().zip(others).map(|(call, other)| ExpectedCall { receiver: other.receiver, ..*call })
}

fn unnumbered(entry: Entry<PlayerNumber>) -> Entry<PlayerNumber> {
    Entry { index: None, ..entry }
}

/// How many entries in a row are these calls. Rows may or may not be renumbered after a slip, so
/// their numbers do not count.
fn fit(entries: &[Entry<PlayerNumber>], calls: impl Iterator<Item = ExpectedCall>) -> usize {
    let fields = entries.iter().zip(calls).map(|(entry, call)| entry.differing_field(&call));
    fields.take_while(|field| matches!(field, None | Some(Field::Index))).count()
}

fn sorted(session: &Session<PlayerNumber>, order: &[PlayerNumber]) -> Session<PlayerNumber> {
    let mut ranks = alloc::vec![0; order.len()];
    for (rank, &number) in order.iter().enumerate() {
        ranks[number as usize] = rank;
    }
    session.map_rosters(|roster| {
        let mut roster = roster.to_vec();
        roster.sort_unstable_by_key(|&number| ranks[number as usize]);
        roster
    })
}
