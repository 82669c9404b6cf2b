//! How large a ledger may be. Nothing past a limit is read, and nothing is added that would pass one.

/// The text of a ledger, or of a post, in MiB.
pub const TEXT_MIB: usize = 128;

/// Keepers in an opening.
pub const KEEPERS: usize = 1000;

/// Shares, given or still owed: the asks times the signers.
pub const SHARES: usize = 1_000_000;

/// Names in one lot, raffle or circle: as many as a circle's session can hold.
pub const NAMES: usize = evenhand_caller::MAX_PLAYERS;

/// Winners of one lot or raffle. This limit is the protocol's own.
pub const TAKE: u64 = 10_000;

/// The size of all the rolls together. Each roll of a set counts the throws that it is expected
/// to make, and the bytes of its notation.
pub const ROLL_SIZE: u64 = 50_000_000;

/// The least that one roll counts towards [`ROLL_SIZE`], since even a small one takes memory.
pub const LEAST_ROLL_SIZE: u64 = 50;
