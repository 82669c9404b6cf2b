//! One module for each subcommand.

pub mod call;
pub mod circle;
pub mod draw;
pub mod ledger;
pub mod odds;
pub mod roll;
pub mod table;
pub mod tally;
pub mod verify;

/// How a command ended, when it could be run at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Everything was done, or recomputed and found to agree.
    Done,
    /// Something was refused, differs or cannot be recomputed.
    Refused,
}
