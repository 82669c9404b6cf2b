//! The limits on what one request returns. It is copied on its way out, and a phone that runs out of
//! memory ends the app, so these are lower than those of the other bindings.

use evenhand_api::BatchLimit;

pub const TOTALS: BatchLimit = BatchLimit { most: 1_000_000, unit: "totals" };
pub const THROWS: BatchLimit = BatchLimit { most: 1_000_000_000, unit: "throws" };
pub const RECORDED_THROWS: BatchLimit = BatchLimit { most: 200_000, unit: "recorded throws" };
pub const CALLS: BatchLimit = BatchLimit { most: 100_000, unit: "calls" };
