//! The option that both modules take for calls.

use serde::Deserialize;

/// A stretch of a session's calls. It is `CallsOptions` in TypeScript.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    /// How many calls there are.
    pub count: u64,
    from: Option<u64>,
}

impl Stretch {
    /// The index of the first call.
    pub fn first(&self) -> u64 {
        self.from.unwrap_or(1)
    }
}
