//! A circle kept together with its session.

use alloc::vec::Vec;

use crate::{Call, Circle, Error, MAX_REPLAY, Session};

const SESSION_IS_VALID: &str = "a session holds only rosters and overrides that a circle accepts";

/// A [`Circle`] that follows a [`Session`]: it makes the session's roster changes as their indexes
/// come, and records new ones. The session and the index are all that another device needs.
///
/// ```
/// use evenhand_caller::{Format, Game, Session};
///
/// let mut host = Game::new(Session::new(vec!["A", "B", "C", "D"], Format::Relay, 7)?);
/// host.seek(10)?;
/// host.set_players(vec!["A", "B", "C", "D", "E"])?;
/// host.seek(25)?;
///
/// let mut guest = Game::new(host.session().clone());
/// guest.seek(host.index())?;
/// assert_eq!(guest.next_call(), host.next_call());
/// # Ok::<(), evenhand_caller::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P> {
    session: Session<P>,
    position: Position<P>,
}

/// A circle in which every change up to its index has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Position<P> {
    circle: Circle<P>,
    changes_made: usize,
}

impl<P: Ord + Clone> Game<P> {
    /// The game before its first call.
    pub fn new(session: Session<P>) -> Self {
        Self { position: Position::start(&session), session }
    }

    /// Makes the next call, as [`Circle::next_call`] does, and then any change that is due.
    #[inline]
    pub fn next_call(&mut self) -> Option<Call<'_, P>> {
        let deal = self.position.circle.seat_circle.deal()?;
        let roster = self.session.roster_after(self.position.changes_made);
        if self.position.next_change(&self.session) == Some(deal.index) {
            self.position.make_due_changes(&self.session);
        }
        Some(deal.with_ids(roster))
    }

    /// Goes forwards or backwards to where `index` calls, and the changes up to then, are made.
    ///
    /// # Errors
    ///
    /// The calls end before `index`, or more than [`MAX_REPLAY`] calls in all would have to be
    /// replayed.
    pub fn seek(&mut self, index: u64) -> Result<(), Error> {
        self.seek_within(index, &mut { MAX_REPLAY })
    }

    /// Seeks, and takes the calls replayed from `budget`.
    pub(crate) fn seek_within(&mut self, index: u64, budget: &mut u64) -> Result<(), Error> {
        let mut position = if index < self.index() {
            Position::start(&self.session)
        } else if self.position.next_change(&self.session).is_some_and(|after| after <= index) {
            self.position.clone()
        } else {
            return self.position.circle.seat_circle.seek(index, budget);
        };
        let from = position.circle.index();
        if self.session.least_replay(position.changes_made, from, index) > *budget {
            return Err(Error::SeekTooFar);
        }
        while position.circle.index() < index {
            let stop = position.next_change(&self.session).map_or(index, |after| after.min(index));
            position.circle.seat_circle.seek(stop, budget)?;
            position.make_due_changes(&self.session);
        }
        self.position = position;
        Ok(())
    }

    /// Changes the roster before the next call, records the change, and tells whether the roster
    /// differed. The same players in the same order change and record nothing.
    ///
    /// # Errors
    ///
    /// As for [`Session::push_change`].
    pub fn set_players(&mut self, players: Vec<P>) -> Result<bool, Error> {
        let differs = players != self.circle().players();
        if differs {
            self.force_set_players(players)?;
        }
        Ok(differs)
    }

    /// Makes and records [the contract's literal change](Circle::force_set_players).
    ///
    /// # Errors
    ///
    /// As for [`Session::push_change`].
    pub fn force_set_players(&mut self, players: Vec<P>) -> Result<(), Error> {
        self.session.push_change(self.index(), players)?;
        self.position.make_due_changes(&self.session);
        Ok(())
    }
}

impl<P> Game<P> {
    /// How many calls have been made.
    pub fn index(&self) -> u64 {
        self.circle().index()
    }

    /// The circle as it stands.
    pub fn circle(&self) -> &Circle<P> {
        &self.position.circle
    }

    /// The session, with every change recorded so far.
    pub fn session(&self) -> &Session<P> {
        &self.session
    }

    pub(crate) fn changes_made(&self) -> usize {
        self.position.changes_made
    }
}

impl<P: Ord + Clone> Position<P> {
    fn start(session: &Session<P>) -> Self {
        let players = session.players.clone();
        let mut circle =
            Circle::new(players, session.format, session.seed).expect(SESSION_IS_VALID);
        if let Some(calls) = session.calls_per_caller {
            circle = circle.with_calls_per_caller(calls).expect(SESSION_IS_VALID);
        }
        let mut position = Self { circle, changes_made: 0 };
        position.make_due_changes(session);
        position
    }

    /// The index at which the next change is due.
    #[inline]
    fn next_change(&self, session: &Session<P>) -> Option<u64> {
        session.changes.get(self.changes_made).map(|change| change.after)
    }

    fn make_due_changes(&mut self, session: &Session<P>) {
        while self.next_change(session) == Some(self.circle.index()) {
            self.changes_made += 1;
            let players = session.roster_after(self.changes_made).to_vec();
            self.circle.force_set_players(players).expect(SESSION_IS_VALID);
        }
    }
}
