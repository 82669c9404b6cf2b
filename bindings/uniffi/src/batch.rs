//! The limits on a batch. It is copied on its way out, and a phone that runs out of memory ends the
//! app, so these are lower than the other bindings' limit.

use evenhand_shared::{ErrorKind, Result};

/// One measure of a batch, and its limit.
pub struct Limit {
    most: usize,
    unit: &'static str,
}

pub const TOTALS: Limit = Limit { most: 1_000_000, unit: "totals" };
pub const THROWS: Limit = Limit { most: 1_000_000_000, unit: "dice thrown" };
pub const CALLS: Limit = Limit { most: 100_000, unit: "calls" };
pub const ID_BYTES: Limit = Limit { most: 32_000_000, unit: "bytes of ids" };

impl Limit {
    /// Passes if `count` items of this size are within the limit.
    pub fn admit(&self, count: usize, size: usize) -> Result<()> {
        let Self { most, unit } = *self;
        if count.saturating_mul(size) <= most {
            return Ok(());
        }
        let reason =
            format_args!("a batch of {count} is past the limit of {most} {unit} at a time");
        Err(ErrorKind::Argument.because(reason))
    }
}
