//! The limits on what one request returns. It is copied on its way out, and a phone that runs out of
//! memory ends the app, so these are lower than the other bindings' limit.

use evenhand_shared::{ErrorKind, Result};

/// One measure of a batch, and its limit.
pub struct Limit {
    most: usize,
    unit: &'static str,
}

pub const TOTALS: Limit = Limit { most: 1_000_000, unit: "totals" };
pub const THROWS: Limit = Limit { most: 1_000_000_000, unit: "throws" };
pub const RECORDED_THROWS: Limit = Limit { most: 200_000, unit: "recorded throws" };
pub const CALLS: Limit = Limit { most: 100_000, unit: "calls" };

impl Limit {
    /// Passes if `count` items of this size are within the limit.
    pub fn admit(&self, count: usize, size: usize) -> Result<()> {
        let Self { most, unit } = *self;
        let amount = count.saturating_mul(size);
        if amount <= most {
            return Ok(());
        }
        let reason = format_args!("this takes {amount} {unit}, and the limit is {most} at a time");
        Err(ErrorKind::Argument.because(reason))
    }
}
