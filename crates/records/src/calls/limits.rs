//! The sizes past which a file is refused, which together bound the memory that one can take.

use std::collections::HashSet;

use evenhand_caller::MAX_PLAYERS;

use super::{Limit, Name};

/// The longest name. It is far below the limit on a row, so every log that we write reads back.
pub const MAX_NAME_BYTES: usize = 10_000;

/// The most text, in MiB, in a roster file, or in all the names of a session or a saved circle.
pub const MAX_NAMES_MIB: usize = 64;

/// The most that a session may hold, in places, which stand for memory. Each name in each roster is
/// one place, and a roster change is four. Every 64 bytes of the names are one more, and each
/// different name past the first million is five more.
///
/// Version 0.1.0 read back a session that took up to 64 MiB of its JSON log. There a name in a change
/// took at least 15 bytes and a change 59, so each such session of up to a million different names is
/// within this limit.
pub const MAX_PLACES: usize = 4_750_000;

const PLACES_OF_A_CHANGE: usize = 4;
const PLACES_OF_A_FURTHER_NAME: usize = 5;
const BYTES_OF_A_PLACE: usize = 64;

/// The most names in all the rosters and absences of a saved circle, whose calls need room too.
pub const MAX_CIRCLE_NAMES: usize = 2_500_000;

/// The most roster changes in a saved circle.
pub const MAX_CIRCLE_CHANGES: usize = 250_000;

/// The most calls in a saved circle, with those that were passed over.
pub const MAX_CIRCLE_CALLS: u64 = 250_000;

/// The most that a row of a log, a call or any other single JSON value that we read may take.
pub(super) const VALUE_LIMIT_MIB: usize = 1;

/// The names of one file. It stores each once, and counts them against the limits.
#[derive(Debug, Default)]
pub(super) struct NamePool {
    names: HashSet<Name>,
    bytes: usize,
    places: usize,
}

impl NamePool {
    /// The name, as one more place in a roster or in a list of those away.
    pub(super) fn place(&mut self, name: &str) -> Result<Name, Limit> {
        self.count_places(1)?;
        self.share(name)
    }

    /// Counts one more roster change.
    pub(super) fn count_change(&mut self) -> Result<(), Limit> {
        self.count_places(PLACES_OF_A_CHANGE)
    }

    fn count_places(&mut self, places: usize) -> Result<(), Limit> {
        self.places += places;
        let is_within = self.places + self.bytes / BYTES_OF_A_PLACE <= MAX_PLACES;
        if is_within { Ok(()) } else { Err(Limit::Places) }
    }

    /// The stored copy of the name.
    pub(super) fn share(&mut self, name: &str) -> Result<Name, Limit> {
        self.bytes += name.len();
        if self.bytes > MAX_NAMES_MIB << 20 {
            return Err(Limit::NameText);
        }
        match self.names.get(name) {
            Some(known) => Ok(known.clone()),
            None => {
                let name = Name::from(name);
                self.adopt(&name).map(|()| name)
            }
        }
    }

    /// Makes this copy the stored one, unless there is one already.
    pub(super) fn adopt(&mut self, name: &Name) -> Result<(), Limit> {
        let is_further = self.names.insert(name.clone()) && self.names.len() > MAX_PLAYERS;
        if is_further { self.count_places(PLACES_OF_A_FURTHER_NAME) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether this many changes and places, with names of this many bytes, are within the limit.
    fn is_within(changes: usize, places: usize, name_bytes: usize) -> bool {
        let places_so_far = changes * PLACES_OF_A_CHANGE;
        let mut pool = NamePool { places: places_so_far, bytes: name_bytes, ..NamePool::default() };
        pool.count_places(places).is_ok()
    }

    #[test]
    fn the_largest_sessions_and_circles_of_a_million_names_are_within_the_limit() {
        let log = 64 << 20;
        // The starting roster is indented less. A million different names took 13 bytes or more each.
        let most_places = MAX_PLAYERS + (log - 13 * MAX_PLAYERS) / 15;
        assert!(is_within(0, most_places, most_places + 2 * MAX_PLAYERS));
        assert!(is_within(log / 59, 0, 0));
        assert!(is_within(MAX_CIRCLE_CHANGES, MAX_CIRCLE_NAMES, MAX_NAMES_MIB << 20));
        assert!(!is_within(0, MAX_PLACES, BYTES_OF_A_PLACE));
    }
}
