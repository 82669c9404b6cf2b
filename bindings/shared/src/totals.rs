//! How many totals a native binding gives at a time.

use crate::{ErrorKind, Result};

/// The most totals that one request returns. They take eight bytes each.
pub const MAX_TOTALS: u64 = 1_000_000_000;

/// Refuses a count past [`MAX_TOTALS`].
pub fn check_totals(count: u64) -> Result<usize> {
    if count > MAX_TOTALS {
        let reason = format_args!("{count} totals are past the limit of {MAX_TOTALS} at a time");
        return Err(ErrorKind::Argument.because(reason));
    }
    Ok(count as usize)
}
