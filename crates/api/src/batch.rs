//! How much one request may ask for. A larger one is refused before memory runs out.

use crate::{ErrorKind, Result};

/// The most of something that one request may take.
#[derive(Clone, Copy, Debug)]
pub struct BatchLimit {
    /// The limit.
    pub most: u64,
    /// What it counts, in the plural.
    pub unit: &'static str,
}

impl BatchLimit {
    /// The limit on totals, which take eight bytes each.
    pub const TOTALS: Self = Self { most: 1_000_000_000, unit: "totals" };

    /// Refuses an amount past the limit.
    pub fn admit(self, amount: u64) -> Result<usize> {
        let Self { most, unit } = self;
        if amount > most {
            let reason = format_args!("{amount} {unit} are past the limit of {most} at a time");
            return Err(ErrorKind::Argument.because(reason));
        }
        Ok(amount as usize)
    }
}

/// Refuses more than a million calls at a time.
pub fn check_batch(count: u64) -> Result<usize> {
    BatchLimit { most: 1_000_000, unit: "calls" }.admit(count)
}
