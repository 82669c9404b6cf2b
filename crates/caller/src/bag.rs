//! The contract's bag (`docs/caller-algorithm.md`, The bag), for use on its own.

use alloc::vec::Vec;
use core::fmt;

use evenhand_prng::Mulberry32;

use crate::Error;
use crate::roster::{NOBODY, Roster};
use crate::seat_bag::SeatBag;
use crate::state::BagState;

/// Deals its members in shuffled rounds, each once a round. Of two or more members, the one who
/// closes a round does not open the next.
///
/// With the `serde` feature it saves and resumes exactly, and a state that contradicts itself is
/// refused.
///
/// ```
/// use evenhand_caller::Bag;
///
/// let mut bag = Bag::new(vec!["p0", "p1", "p2"], 7)?;
/// let dealt: Vec<_> = (0..6).filter_map(|_| bag.take().map(|turn| *turn.member())).collect();
/// assert_eq!(dealt, ["p1", "p2", "p0", "p1", "p2", "p0"]);
/// # Ok::<(), evenhand_caller::Error>(())
/// ```
#[derive(Clone)]
pub struct Bag<P> {
    pub(crate) roster: Roster<P>,
    pub(crate) seat_bag: SeatBag,
}

impl<P: Ord> Bag<P> {
    /// A bag that draws from `seed`, with its first round shuffled. It may be empty.
    ///
    /// # Errors
    ///
    /// A member is there twice, or there are more than [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    pub fn new(members: Vec<P>, seed: u32) -> Result<Self, Error> {
        let mut bag =
            Self { roster: Roster::empty(), seat_bag: SeatBag::new(Mulberry32::new(seed)) };
        bag.set_members(members)?;
        Ok(bag)
    }

    /// The contract's `setMembers`: those still waiting in this round keep their order, and
    /// newcomers wait for the next. If nobody is left waiting, the next round is shuffled now.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn set_members(&mut self, members: Vec<P>) -> Result<(), Error> {
        let moves = self.roster.replace(members, &[self.seat_bag.last])?;
        self.seat_bag.set_members(&moves, NOBODY);
        Ok(())
    }
}

impl<P> Bag<P> {
    /// The members, in the order given.
    pub fn members(&self) -> &[P] {
        self.roster.players()
    }

    /// Deals the next member, or `None` if there are no members.
    #[inline]
    pub fn take(&mut self) -> Option<Turn<'_, P>> {
        if self.seat_bag.pool() == 0 {
            return None;
        }
        let (seat, round_start) = self.seat_bag.take();
        Some(Turn { member: &self.roster.ids()[seat as usize], round_start })
    }

    /// Leaves the bag as `count` takes would, in time that depends only on the number of members.
    pub fn skip(&mut self, count: u64) {
        if self.seat_bag.pool() > 0 {
            self.seat_bag.skip(count);
        }
    }

    pub(crate) fn state(&self) -> BagState<&P> {
        BagState::of(&self.roster, &self.seat_bag)
    }
}

impl<P: PartialEq> PartialEq for Bag<P> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<P: Eq> Eq for Bag<P> {}

impl<P: fmt::Debug> fmt::Debug for Bag<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}

/// What a [`Bag`] dealt.
#[derive(Debug, PartialEq, Eq)]
pub struct Turn<'a, P> {
    member: &'a P,
    round_start: bool,
}

impl<'a, P> Turn<'a, P> {
    /// Whose turn it is.
    pub fn member(&self) -> &'a P {
        self.member
    }

    /// Whether this is the first turn of a newly shuffled round.
    pub fn round_start(&self) -> bool {
        self.round_start
    }
}

// Deriving these would ask for `P: Copy`.
impl<P> Clone for Turn<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Turn<'_, P> {}
