//! The sizes past which a file is refused, which together bound the memory that one can take.

use std::collections::HashSet;

use evenhand_caller::MAX_PLAYERS;

use super::{Limit, Name};

/// The longest name. It is far below the limit on a row, so every log that we write reads back.
pub const MAX_NAME_BYTES: usize = 10_000;

/// The most text, in MiB, in a roster file, or in all the names of a session or a saved circle.
pub const MAX_NAMES_MIB: usize = 64;

/// The most names in all the rosters of a session together, and in a saved circle's absences.
pub const MAX_PLACES: usize = 2_500_000;

/// The most roster changes in a session.
pub const MAX_CHANGES: usize = 250_000;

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
        self.places += 1;
        if self.places > MAX_PLACES {
            return Err(Limit::Places);
        }
        self.share(name)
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
        self.names.insert(name.clone());
        if self.names.len() > MAX_PLAYERS { Err(Limit::Players) } else { Ok(()) }
    }
}
