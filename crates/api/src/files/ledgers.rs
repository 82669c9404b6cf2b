//! Lines that were added to a ledger, ready to publish.

use evenhand_ledger::{Added, Ledger};
use serde::Serialize;

/// What a call added to a ledger.
#[derive(Clone, Debug, Serialize)]
pub struct Addition {
    /// The lines, and the asks that they are or sign.
    #[serde(flatten)]
    pub added: Added,
    /// The text to publish: the lines, and the hash that vouches for them.
    pub post: String,
}

impl Addition {
    /// The addition that has just been made to a ledger.
    pub fn to(ledger: &Ledger, added: Added) -> Self {
        Self { post: ledger.post(&added.lines), added }
    }
}
