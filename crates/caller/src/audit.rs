//! Checking a log of calls against its session, in memory that does not grow with the log.

mod explain;
mod owned;
mod report;
mod tally;

use alloc::vec::Vec;
use core::borrow::Borrow;

use self::explain::Evidence;
pub use self::owned::OwnedReport;
pub use self::report::{Cause, Difference, Field, Report};
use self::tally::Tallies;
pub use self::tally::Tally;
use crate::{Call, Error, Game, Session};

/// A player's place among all who were ever in the session, in order of first appearance.
type PlayerNumber = u32;

const STRANGER: PlayerNumber = PlayerNumber::MAX;

/// A recomputed call.
#[derive(Clone, Copy, Debug)]
struct ExpectedCall {
    index: u64,
    caller: Option<PlayerNumber>,
    receiver: PlayerNumber,
    round_start: bool,
}

impl From<Call<'_, PlayerNumber>> for ExpectedCall {
    fn from(Call { index, caller, receiver, round_start }: Call<'_, PlayerNumber>) -> Self {
        Self { index, caller: caller.copied(), receiver: *receiver, round_start }
    }
}

/// What a log says of one call. Only the receiver is needed; whatever else is stated is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<Id> {
    receiver: Id,
    caller: Option<Option<Id>>,
    index: Option<u64>,
    round_start: Option<bool>,
}

impl<Id> Entry<Id> {
    /// A call to this player.
    pub fn new(receiver: Id) -> Self {
        Self { receiver, caller: None, index: None, round_start: None }
    }

    /// States who called: a player, or `None` for the device.
    #[must_use]
    pub fn with_caller(self, caller: Option<Id>) -> Self {
        Self { caller: Some(caller), ..self }
    }

    /// States which call this is.
    #[must_use]
    pub fn with_index(self, index: u64) -> Self {
        Self { index: Some(index), ..self }
    }

    /// States whether the call opened a round.
    #[must_use]
    pub fn with_round_start(self, round_start: bool) -> Self {
        Self { round_start: Some(round_start), ..self }
    }

    fn map<Other>(self, convert: impl Fn(Id) -> Other) -> Entry<Other> {
        let Self { receiver, caller, index, round_start } = self;
        let caller = caller.map(|caller| caller.map(&convert));
        Entry { receiver: convert(receiver), caller, index, round_start }
    }
}

impl<'a, P> From<Call<'a, P>> for Entry<&'a P> {
    fn from(call: Call<'a, P>) -> Self {
        let entry = Self::new(call.receiver).with_caller(call.caller);
        entry.with_index(call.index).with_round_start(call.round_start)
    }
}

impl Entry<PlayerNumber> {
    fn differing_field(&self, call: &ExpectedCall) -> Option<Field> {
        if self.receiver != call.receiver {
            Some(Field::Receiver)
        } else if self.caller.is_some_and(|caller| caller != call.caller) {
            Some(Field::Caller)
        } else if self.round_start.is_some_and(|round_start| round_start != call.round_start) {
            Some(Field::RoundStart)
        } else {
            self.index.is_some_and(|index| index != call.index).then_some(Field::Index)
        }
    }
}

/// Recomputes a log call by call, finds the first call that differs, and looks for the reason.
///
/// ```
/// use evenhand_caller::{Audit, Cause, Entry, Format, Session};
///
/// let session = Session::new(vec!["A", "B", "C", "D"], Format::Relay, 0)?;
/// let mut audit = Audit::new(&session, 0)?;
/// for receiver in ["B", "D", "B", "C", "A"] {
///     audit.check(Entry::new(&receiver));
/// }
/// let report = audit.finish();
/// let difference = report.first_difference().expect("A's first turn was left out");
/// assert_eq!(difference.index(), 3);
/// assert_eq!(difference.cause(), Some(Cause::Missed { calls: 1 }));
/// # Ok::<(), evenhand_caller::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit<'s, P> {
    players: Vec<&'s P>,
    /// The players' numbers, in the order of their ids.
    by_id: Vec<PlayerNumber>,
    /// Their numbers in each order in which a roster might have been sorted.
    sort_orders: Vec<Vec<PlayerNumber>>,
    game: Game<PlayerNumber>,
    tallies: Tallies,
    evidence: Evidence,
    /// The call that should have come at the first difference, if the session has one there.
    expected: Option<ExpectedCall>,
}

impl<'s, P: Ord> Audit<'s, P> {
    /// Starts on a log that begins once `after` calls are made: 0 for the log of a whole game.
    ///
    /// # Errors
    ///
    /// As for [`Game::seek`].
    pub fn new(session: &'s Session<P>, after: u64) -> Result<Self, Error> {
        let everyone = session.everyone();
        let mut players = Vec::with_capacity(everyone.len());
        let mut by_id = alloc::vec![STRANGER; everyone.len()];
        let mut number = |player| {
            let number = &mut by_id[everyone.partition_point(|&other| other < player)];
            if *number == STRANGER {
                *number = players.len() as PlayerNumber;
                players.push(player);
            }
            *number
        };
        let numbered = session.map_rosters(|roster| roster.iter().map(&mut number).collect());
        drop(everyone);
        let mut game = Game::new(numbered);
        game.seek(after)?;
        let tallies = Tallies::new(players.len(), game.circle().players(), after);
        Ok(Self {
            players,
            by_id,
            sort_orders: Vec::new(),
            game,
            tallies,
            evidence: Evidence::new(after),
            expected: None,
        })
    }

    /// Takes the log's next entry, and tells whether all entries so far agree with the session.
    /// Entries after the first difference serve only to explain it.
    pub fn check<Id>(&mut self, entry: Entry<&Id>) -> bool
    where
        P: Borrow<Id>,
        Id: Ord + ?Sized,
    {
        if self.evidence.has_difference() {
            self.evidence.add_later(entry.map(|id| self.number_of(id)));
            return false;
        }
        let changes_made = self.game.changes_made();
        self.expected = self.game.next_call().map(ExpectedCall::from);
        // Comparing with the expected ids first spares an honest log every search by id.
        let likely = self.expected.iter().flat_map(|call| [Some(call.receiver), call.caller]);
        let entry = entry.map(|id| {
            let mut likely = likely.clone().flatten();
            let is_it = |&number: &PlayerNumber| self.players[number as usize].borrow() == id;
            likely.find(is_it).unwrap_or_else(|| self.number_of(id))
        });
        let Some(call) = self.expected.filter(|call| entry.differing_field(call).is_none()) else {
            self.evidence.add_later(entry);
            return false;
        };
        self.evidence.add_agreeing(entry);
        self.tallies.count(&call);
        if self.game.changes_made() != changes_made {
            self.tallies.change_roster(self.game.circle().players(), call.index);
        }
        true
    }

    /// Adds an order to try when asking whether the game was played with its roster sorted, such as
    /// a spreadsheet's. The order of the ids themselves is always tried.
    pub fn also_try_sorting_by<K: Ord>(&mut self, mut key: impl FnMut(&P) -> K) {
        let mut order = self.by_id.clone();
        order.sort_by_cached_key(|&number| key(self.players[number as usize]));
        self.sort_orders.push(order);
    }

    /// Whether more entries could change the report. Soon after a difference, they cannot.
    pub fn wants_more(&self) -> bool {
        !self.evidence.is_complete()
    }

    /// Ends the log. One with no entries differs at its first call.
    pub fn finish(mut self) -> Report<'s, P> {
        let (checked, last_agreeing) = (self.evidence.agreeing(), self.evidence.last_agreeing());
        if checked == 0 && !self.evidence.has_difference() {
            self.expected = self.game.next_call().map(ExpectedCall::from);
        }
        self.sort_orders.push(self.by_id);
        let first_difference = (checked == 0 || self.evidence.has_difference()).then(|| {
            let found = self.evidence.first_differing();
            Difference {
                index: last_agreeing.saturating_add(1),
                expected: self.expected.map(|call| Call {
                    index: call.index,
                    caller: call.caller.map(|number| self.players[number as usize]),
                    receiver: self.players[call.receiver as usize],
                    round_start: call.round_start,
                }),
                field: found
                    .zip(self.expected)
                    .and_then(|(found, call)| found.differing_field(&call)),
                cause: self.evidence.explain(self.expected, &self.game, &self.sort_orders),
            }
        });
        Report {
            checked,
            first_difference,
            tallies: self.tallies.finish(self.players, last_agreeing),
        }
    }

    fn number_of<Id>(&self, id: &Id) -> PlayerNumber
    where
        P: Borrow<Id>,
        Id: Ord + ?Sized,
    {
        let found =
            self.by_id.binary_search_by(|&number| self.players[number as usize].borrow().cmp(id));
        found.map_or(STRANGER, |at| self.by_id[at])
    }
}
