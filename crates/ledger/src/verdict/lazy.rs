//! A verdict that works out each result only when it is written.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Verdict;
use crate::transcript::Chain;
use crate::{Draw, Entry};

/// What [`verify_lazily`](crate::verify_lazily) found. It displays and is serialised exactly as any
/// other [`Verdict`], but holds only one result at a time.
pub type LazyVerdict = Verdict<Lazy<Draw>, Lazy<Entry>>;

/// A ledger's draws or asks, each worked out when it is reached. Iterate over a reference to it.
#[derive(Clone)]
pub struct Lazy<T> {
    /// There is none if the opening is in error.
    pub(super) chain: Option<Arc<Chain>>,
    /// Gives the item for the ask with this number, if it has one.
    pub(super) item: fn(&Chain, u64) -> Option<T>,
}

impl<T> Lazy<T> {
    /// The items, in the order of their asks.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.chain.iter().flat_map(|chain| {
            (1..=chain.ask_count()).filter_map(|number| (self.item)(chain, number))
        })
    }
}

impl<'a, T> IntoIterator for &'a Lazy<T> {
    type Item = T;
    type IntoIter = Box<dyn Iterator<Item = T> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl<T: Serialize> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<T: fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
