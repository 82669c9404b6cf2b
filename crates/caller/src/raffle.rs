//! Winners and teams from a list (`docs/ledger.md`, Draws).

mod drum;

use alloc::vec;
use alloc::vec::Vec;

use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;

use self::drum::Drum;

/// The most tickets that a raffle can have in all, since a pick is made from one 32-bit word.
pub const MAX_TICKETS: u64 = 1 << 32;

/// Entrants and their tickets. Each ticket has the same chance, and each entrant wins at most once.
///
/// An entrant is a place in the list. Names are not compared, so one that stands twice is two
/// entrants.
///
/// ```
/// use evenhand_caller::Raffle;
/// use evenhand_prng::Sfc32;
///
/// let raffle = Raffle::new(&["Cy", "Di", "Ed"], Some(&[5, 1, 2]))?;
/// assert_eq!(raffle.winners(2, &mut Sfc32::from_text("fair"))?, [&"Cy", &"Ed"]);
/// # Ok::<(), evenhand_caller::RaffleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raffle<'a, T> {
    names: &'a [T],
    tickets: Option<&'a [u64]>,
    total: u64,
}

impl<'a, T> Raffle<'a, T> {
    /// A raffle among `names`. Without `tickets`, everyone has one.
    ///
    /// # Errors
    ///
    /// There is nobody, the lists differ in length, somebody has no ticket, or there are more than
    /// [`MAX_TICKETS`].
    pub fn new(names: &'a [T], tickets: Option<&'a [u64]>) -> Result<Self, RaffleError> {
        if names.is_empty() {
            return Err(RaffleError::Nobody);
        }
        let mut total = names.len() as u64;
        if let Some(tickets) = tickets {
            if tickets.len() != names.len() {
                return Err(RaffleError::Unmatched { names: names.len(), numbers: tickets.len() });
            }
            if let Some(place) = tickets.iter().position(|&count| count == 0) {
                return Err(RaffleError::NoTicket { place });
            }
            total = tickets.iter().copied().fold(0, u64::saturating_add);
        }
        if total > MAX_TICKETS {
            return Err(RaffleError::TooManyTickets);
        }
        Ok(Self { names, tickets, total })
    }

    /// How many tickets there are in all.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Each name with its tickets, in the list's order.
    pub fn entrants(&self) -> impl Iterator<Item = (&'a T, u64)> {
        self.names.iter().enumerate().map(|(place, name)| (name, self.tickets_at(place)))
    }

    /// Checks that this many prizes can be drawn.
    ///
    /// # Errors
    ///
    /// There is no prize, or there are more prizes than names.
    pub fn check_prizes(&self, prizes: u64) -> Result<(), RaffleError> {
        match self.names.len() {
            _ if prizes == 0 => Err(RaffleError::NoPrize),
            names if prizes > names as u64 => Err(RaffleError::TooManyPrizes { prizes, names }),
            _ => Ok(()),
        }
    }

    /// Draws a winner for each prize, in order.
    ///
    /// The tickets of those not yet drawn are numbered from 0 in the list's order, and one fair
    /// pick names the winning ticket.
    ///
    /// # Errors
    ///
    /// Those of [`check_prizes`](Self::check_prizes). Nothing is then drawn.
    #[expect(clippy::missing_panics_doc, reason = "there are no more prizes than names")]
    pub fn winners<R: Rng + ?Sized>(
        &self,
        prizes: u64,
        rng: &mut R,
    ) -> Result<Vec<&'a T>, RaffleError> {
        self.check_prizes(prizes)?;
        let mut drum = Drum::new(self.entrants().map(|(_, tickets)| tickets));
        let mut tickets_left = self.total;
        let draw = |_| {
            let ticket = Picker::new(tickets_left).expect("a name is left").pick(rng);
            let place = drum.holder(ticket.into());
            drum.remove(place, self.tickets_at(place));
            tickets_left -= self.tickets_at(place);
            &self.names[place]
        };
        Ok((0..prizes).map(draw).collect())
    }

    fn tickets_at(&self, place: usize) -> u64 {
        self.tickets.map_or(1, |tickets| tickets[place])
    }
}

/// How to split people into teams, whose sizes differ by at most one.
///
/// ```
/// use evenhand_caller::Teams;
/// use evenhand_prng::Sfc32;
///
/// let teams = Teams::Size(3).draw(&["Ana", "Bo", "Cy", "Di"], &mut Sfc32::from_text("gym"))?;
/// assert_eq!(teams.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2]);
/// # Ok::<(), evenhand_caller::RaffleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Teams {
    /// This many teams.
    Count(u64),
    /// The fewest teams of at most this size.
    Size(u64),
}

impl Teams {
    /// How many teams that makes of this many people.
    ///
    /// # Errors
    ///
    /// There is nobody, the number is 0, or there are more teams than people.
    pub fn count(self, people: usize) -> Result<usize, RaffleError> {
        match self {
            _ if people == 0 => Err(RaffleError::Nobody),
            Self::Count(0) => Err(RaffleError::NoTeam),
            Self::Size(0) => Err(RaffleError::EmptyTeams),
            Self::Count(teams) if teams > people as u64 => {
                Err(RaffleError::TooManyTeams { teams, names: people })
            }
            Self::Count(teams) => Ok(teams as usize),
            Self::Size(size) => Ok((people as u64).div_ceil(size) as usize),
        }
    }

    /// Draws everyone, as in a [`Raffle`] with one ticket each, and deals them to the teams in turn.
    ///
    /// # Errors
    ///
    /// Those of [`count`](Self::count). Nothing is then drawn.
    pub fn draw<'a, T, R: Rng + ?Sized>(
        self,
        names: &'a [T],
        rng: &mut R,
    ) -> Result<Vec<Vec<&'a T>>, RaffleError> {
        let mut teams = vec![Vec::new(); self.count(names.len())?];
        let drawn = Raffle::new(names, None)?.winners(names.len() as u64, rng)?;
        for (team, name) in (0..teams.len()).cycle().zip(drawn) {
            teams[team].push(name);
        }
        Ok(teams)
    }
}

/// Why a [`Raffle`] or [`Teams`] cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RaffleError {
    /// The list is empty.
    #[error("there are no names to draw from")]
    Nobody,
    /// The names and the numbers of tickets do not pair up.
    #[error("each name needs one number of tickets, but the lists are {names} and {numbers} long")]
    Unmatched {
        /// How many names there are.
        names: usize,
        /// How many numbers of tickets there are.
        numbers: usize,
    },
    /// An entrant has 0 tickets.
    #[error("name {} in the list has 0 tickets, and each needs at least 1", place + 1)]
    NoTicket {
        /// The entrant's place, from 0.
        place: usize,
    },
    /// There are more than [`MAX_TICKETS`].
    #[error("there are more than the limit of {MAX_TICKETS} tickets in all")]
    TooManyTickets,
    /// No winner was asked for.
    #[error("there must be at least 1 prize")]
    NoPrize,
    /// Somebody would have to win twice.
    #[error("there are more prizes ({prizes}) than names ({names}), and nobody wins twice")]
    TooManyPrizes {
        /// How many winners were asked for.
        prizes: u64,
        /// How many names there are.
        names: usize,
    },
    /// The number of teams is 0.
    #[error("there must be at least 1 team")]
    NoTeam,
    /// The size of a team is 0.
    #[error("the size of a team must be at least 1")]
    EmptyTeams,
    /// A team would be empty.
    #[error("there are more teams ({teams}) than names ({names})")]
    TooManyTeams {
        /// How many teams were asked for.
        teams: u64,
        /// How many names there are.
        names: usize,
    },
}
