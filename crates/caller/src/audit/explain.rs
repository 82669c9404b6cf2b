//! Why a log differs: each likely slip or mix-up is replayed against the entries near the difference.

use alloc::vec::Vec;
use core::iter;

use super::{Cause, Entry, Expected, Field, Number, STRANGER};
use crate::{Format, Game, MAX_REPLAY, Session};

/// The entries kept from the start of the log, and again from its first difference.
const KEPT: usize = 256;

/// A slip must fit this many entries, or all that are left. No more, since another may follow.
const SLIP_FITS: usize = 8;

/// A gap of several calls is one of many tried, and so must fit this many, or all that are left.
const GAP_FITS: usize = 24;

/// How far apart swapped calls may be, and how many missed calls are sought without an index.
const REACH: usize = 64;

/// Another session must fit this many entries from the difference on, or it may fit by chance.
const MIX_UP_FITS: usize = 3;

/// How many roster places the sessions tried for their overrides may have in all.
const OVERRIDE_TRIAL_PLACES: usize = 2_000_000;

/// The calls that a search for a cause may replay.
const TRIAL_REPLAY: u64 = MAX_REPLAY / 10;

#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// The calls made before the log starts.
    start: u64,
    agreeing: u64,
    /// The first entries, up to the difference.
    opening: Vec<Entry<Number>>,
    previous: Option<Entry<Number>>,
    /// The entries from the difference on.
    later: Vec<Entry<Number>>,
}

impl Evidence {
    pub(super) fn new(start: u64) -> Self {
        Self { start, agreeing: 0, opening: Vec::new(), previous: None, later: Vec::new() }
    }

    #[inline]
    pub(super) fn add_agreeing(&mut self, entry: Entry<Number>) {
        self.agreeing += 1;
        self.previous = Some(entry);
        if self.opening.len() < KEPT {
            self.opening.push(entry);
        }
    }

    pub(super) fn add_later(&mut self, entry: Entry<Number>) {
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

    pub(super) fn first_differing(&self) -> Option<Entry<Number>> {
        self.later.first().copied()
    }

    #[inline]
    pub(super) fn has_difference(&self) -> bool {
        !self.later.is_empty()
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.later.len() == KEPT
    }

    /// `expected` is the call that should have come at the difference, and `game` has just made it.
    pub(super) fn explain(
        &self,
        expected: Option<Expected>,
        game: &Game<Number>,
        sort_orders: &[Vec<Number>],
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
    fn best_slip(&self, expected: Expected, game: &Game<Number>) -> Option<(Cause, usize)> {
        let (later, found) = (&self.later[..], self.later[0]);
        let calls: Vec<_> =
            iter::once(expected).chain(calls_of(game.clone())).take(KEPT + REACH).collect();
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
        for distance in 1..=REACH.min(calls.len() - 1).min(later.len() - 1) {
            let mut swapped = calls.clone();
            swapped.swap(0, distance);
            let fits = fit(later, swapped.iter().copied())
                .max(fit(later, with_receivers(&calls, &swapped)));
            if fits > distance {
                slips.push((Cause::Swapped { with: calls[distance].index }, fits));
            }
        }
        for missed in 1..=REACH.min(calls.len() - 1) {
            let fits = fit(later, calls[missed..].iter().copied());
            // Among so many tries, one would fit a short end of a log by chance.
            if missed == 1 || fits >= later.len().clamp(SLIP_FITS, GAP_FITS) {
                slips.push((Cause::Missed { calls: missed as u64 }, fits));
            }
        }
        if later.len() > 1 {
            slips.push((Cause::Inserted, 1 + fit(&later[1..], calls.iter().copied())));
        }

        // Of equals this keeps the last, so the list is reversed to favour the first.
        let best = slips.into_iter().rev().max_by_key(|&(_, fits)| fits);
        best.filter(|&(_, fits)| fits >= SLIP_FITS.min(later.len()))
    }

    /// Another session that fits every entry kept.
    fn mix_up(&self, session: &Session<Number>, sort_orders: &[Vec<Number>]) -> Option<Cause> {
        if self.later.len() < MIX_UP_FITS {
            return None;
        }
        let mut budget = TRIAL_REPLAY;
        let mut fits = |other: Session<Number>| {
            let mut game = Game::new(other);
            [(self.start, &self.opening), (self.last_agreeing(), &self.later)].iter().all(
                |(after, entries)| {
                    game.seek_within(*after, &mut budget).is_ok()
                        && fit(entries, iter::from_fn(|| game.next_call().map(Expected::from)))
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
        // A turn cut short shows at the call after it.
        let likeliest = [None, Some(self.last_agreeing().max(1))];
        likeliest
            .into_iter()
            .chain((1..=trials.min(KEPT) as u64).map(Some))
            .find(|&calls_per_caller| fits(Session { calls_per_caller, ..session.clone() }))
            .map(|calls_per_caller| Cause::OtherOverride { calls_per_caller })
    }
}

fn calls_of(mut game: Game<Number>) -> impl Iterator<Item = Expected> {
    iter::from_fn(move || game.next_call().map(Expected::from))
}

/// The calls with only their receivers taken from others, as when two cells change places.
fn with_receivers(calls: &[Expected], others: &[Expected]) -> impl Iterator<Item = Expected> {
    calls.iter().zip(others).map(|(call, other)| Expected { receiver: other.receiver, ..*call })
}

fn unnumbered(entry: Entry<Number>) -> Entry<Number> {
    Entry { index: None, ..entry }
}

/// How many entries in a row are these calls. Rows may or may not be renumbered after a slip, so
/// their numbers do not count.
fn fit(entries: &[Entry<Number>], calls: impl Iterator<Item = Expected>) -> usize {
    let fields = entries.iter().zip(calls).map(|(entry, call)| entry.differing_field(&call));
    fields.take_while(|field| matches!(field, None | Some(Field::Index))).count()
}

fn sorted(session: &Session<Number>, order: &[Number]) -> Session<Number> {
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
