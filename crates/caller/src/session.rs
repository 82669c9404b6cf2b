//! Everything that decides a game's calls.

use alloc::vec::Vec;

use crate::roster::SeatIndex;
use crate::{Error, Format};

/// The format, seed, ordered roster, override and roster changes of a game, from which anyone can
/// recompute its calls with a [`Game`](crate::Game).
///
/// With the `serde` feature it is stored as `{"version": 1, "format", "seed", "players",
/// "callsPerCaller", "changes": [{"after", "players"}]}`, where `format`, `callsPerCaller` and
/// `changes` may be left out. Any other version or field is refused.
///
/// ```
/// use evenhand_caller::{Format, Session};
///
/// let mut session = Session::new(vec!["Ana", "Bo", "Cy", "Di"], Format::Relay, 7)?;
/// session.push_change(12, vec!["Ana", "Bo", "Cy"])?;
/// assert_eq!(session.calls_end_after(), Some(12), "a relay needs four");
/// # Ok::<(), evenhand_caller::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(with = "crate::stored::session::SessionFile<P>")
)]
pub struct Session<P> {
    pub(crate) format: Format,
    pub(crate) seed: u32,
    pub(crate) players: Vec<P>,
    pub(crate) calls_per_caller: Option<u64>,
    pub(crate) changes: Vec<Change<P>>,
}

/// A new roster in the course of a [`Session`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a roster change"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Change<P> {
    /// How many calls were made before the change.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::whole::unsigned"))]
    pub(crate) after: u64,
    /// The whole new roster.
    pub(crate) players: Vec<P>,
}

impl<P> Change<P> {
    /// How many calls were made before the change.
    pub fn after(&self) -> u64 {
        self.after
    }

    /// The whole new roster, in order.
    pub fn players(&self) -> &[P] {
        &self.players
    }
}

impl<P: Ord> Session<P> {
    /// A session with no override and no changes.
    ///
    /// # Errors
    ///
    /// A player is there twice, or there are more than [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    pub fn new(players: Vec<P>, format: Format, seed: u32) -> Result<Self, Error> {
        SeatIndex::new(&players)?;
        Ok(Self { format, seed, players, calls_per_caller: None, changes: Vec::new() })
    }

    /// Adds a change that is made once `after` calls are done. It is replayed
    /// [literally](crate::Circle::force_set_players), even if the roster is the same, and changes at
    /// one index are made in the order added.
    ///
    /// # Errors
    ///
    /// The session has a later change, or the roster is one that [`new`](Self::new) refuses.
    pub fn push_change(&mut self, after: u64, players: Vec<P>) -> Result<(), Error> {
        if let Some(previous) = self.changes.last().filter(|previous| previous.after > after) {
            return Err(Error::ChangeOutOfOrder { after, previous: previous.after });
        }
        SeatIndex::new(&players)?;
        self.changes.push(Change { after, players });
        Ok(())
    }

    /// Everyone who is in any of the rosters, each once and sorted.
    pub fn everyone(&self) -> Vec<&P> {
        // A long session repeats its players, so repeats are dropped along the way to save memory.
        let (mut places, mut players) = (self.rosters().flatten().peekable(), Vec::new());
        while places.peek().is_some() {
            players.extend(places.by_ref().take(players.len().max(1024)));
            players.sort_unstable();
            players.dedup();
        }
        players.shrink_to_fit();
        players
    }
}

impl<P> Session<P> {
    /// Takes back the last change, if there is one.
    pub fn pop_change(&mut self) -> Option<Change<P>> {
        self.changes.pop()
    }

    /// Gives each caller this many calls, whatever the roster, instead of one for each other player.
    ///
    /// # Errors
    ///
    /// `calls` is 0, or the format is not [`Relay`](Format::Relay).
    pub fn with_calls_per_caller(mut self, calls: u64) -> Result<Self, Error> {
        self.format.check_override(calls)?;
        self.calls_per_caller = Some(calls);
        Ok(self)
    }

    /// The same session with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The same session in another format. Only a relay keeps an override.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        let calls_per_caller = self.calls_per_caller.filter(|_| format == Format::Relay);
        Self { format, calls_per_caller, ..self }
    }

    /// Who calls.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The seed.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The starting roster, in order.
    pub fn players(&self) -> &[P] {
        &self.players
    }

    /// The override, if there is one.
    pub fn calls_per_caller(&self) -> Option<u64> {
        self.calls_per_caller
    }

    /// The roster changes, in order.
    pub fn changes(&self) -> &[Change<P>] {
        &self.changes
    }

    /// The starting roster, and then that of each change.
    pub fn rosters(&self) -> impl Iterator<Item = &[P]> + Clone {
        (0..=self.changes.len()).map(|changes_made| self.roster_after(changes_made))
    }

    /// The roster once `index` calls, and the changes due by then, are made.
    pub fn players_at(&self, index: u64) -> &[P] {
        self.roster_after(self.changes.partition_point(|change| change.after <= index))
    }

    /// How many calls there are, if they end: at the first index whose changes leave the roster
    /// below the format's floor, or at 0 in [`Free`](Format::Free).
    pub fn calls_end_after(&self) -> Option<u64> {
        (0..=self.changes.len()).find_map(|made| {
            let index = made.checked_sub(1).map_or(0, |change| self.changes[change].after);
            let stands = self.changes.get(made).is_none_or(|next| next.after > index);
            let has_calls = self.format.has_calls_among(self.roster_after(made).len());
            (stands && !has_calls).then_some(index)
        })
    }

    /// The same session with each roster converted. Ids must stay distinct.
    pub(crate) fn map_rosters<'a, Q>(
        &'a self,
        mut convert: impl FnMut(&'a [P]) -> Vec<Q>,
    ) -> Session<Q> {
        let Self { format, seed, calls_per_caller, .. } = *self;
        let players = convert(&self.players);
        let changes = self.changes.iter();
        let changes =
            changes.map(|change| Change { after: change.after, players: convert(&change.players) });
        Session { format, seed, players, calls_per_caller, changes: changes.collect() }
    }

    /// The roster once this many changes are made.
    #[inline]
    pub(crate) fn roster_after(&self, changes_made: usize) -> &[P] {
        changes_made.checked_sub(1).map_or(&self.players, |change| &self.changes[change].players)
    }
}
