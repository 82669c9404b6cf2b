//! The columns of a CSV log, or the fields of a JSON log's calls, that an audit does not read.

use std::collections::BTreeMap;

use crate::calls::names::PlayerFinder;
use crate::calls::{ErrorKind, Limit};
use crate::text::{MAX_COLUMNS, shortened};

/// Looking up a name that is no player's is slow, so only this many cells of a column are tried.
const CELLS_TRIED: u64 = 1000;

/// What has been seen in each unread column that is not empty.
#[derive(Debug, Default)]
pub(super) struct UnreadColumns(BTreeMap<String, Counts>);

#[derive(Debug, Default)]
struct Counts {
    filled: u64,
    players: u64,
}

impl UnreadColumns {
    /// Counts a cell that is not empty.
    pub(super) fn add(
        &mut self,
        heading: &str,
        cell: &str,
        players: &PlayerFinder<'_>,
    ) -> Result<(), Limit> {
        let columns = self.0.len();
        let counts = match self.0.get_mut(heading) {
            Some(counts) => counts,
            None if columns == MAX_COLUMNS => return Err(Limit::Fields),
            None => self.0.entry(shortened(heading)).or_default(),
        };
        if counts.filled < CELLS_TRIED {
            counts.filled += 1;
            counts.players += u64::from(players.knows(cell));
        }
        Ok(())
    }

    /// The headings, unless a column is full of players' names, which a reader would take for a
    /// part of the calls. That is so if most of its cells are names, and a quarter of the log's
    /// `calls` have one. A remark that now and then names a player is not.
    pub(super) fn into_headings(self, calls: u64) -> Result<Vec<String>, ErrorKind> {
        let is_full = |Counts { filled, players }: &Counts| {
            2 * players > *filled && 4 * players >= calls.min(CELLS_TRIED)
        };
        match self.0.iter().find(|(_, counts)| is_full(counts)) {
            Some((heading, _)) => Err(ErrorKind::UnreadNames(heading.clone())),
            None => Ok(self.0.into_keys().collect()),
        }
    }
}
