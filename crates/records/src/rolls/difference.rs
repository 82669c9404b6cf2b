//! A roll that differs from what its seed gives, or that cannot be thrown again.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::Value;

use crate::text::shortened;

/// A roll that an audit does not pass. It displays as a few lines for people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RollDifference"))]
pub struct Difference {
    /// The roll's place in the file, from 1.
    pub roll: u64,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its notation, shortened.
    pub notation: String,
    /// The two values, where the fault is that they differ.
    #[serde(flatten)]
    pub mismatch: Option<Mismatch>,
    /// What lies behind it, for programs.
    pub cause: Cause,
    /// The same in plain words.
    pub reason: String,
}

/// A field in which the file and the replay differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mismatch {
    /// Its name, such as `faces` or `dice[1].status`.
    pub field: String,
    /// What the replay gives.
    pub expected: Value,
    /// What the file says. A long value is given as shortened text.
    pub found: Value,
}

/// What lies behind a [`Difference`]. Wrong faces are explained only on evidence that chance would
/// seldom give; otherwise their cause is [`WrongFaces`](Self::WrongFaces).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RollCause"))]
pub enum Cause {
    /// The seed does not give the faces, and nothing shows why.
    WrongFaces,
    /// The seed's stream starts again.
    Restart,
    /// The seed's first rolls are not in the file.
    LateStart,
    /// The faces come later in the stream.
    MissingRolls,
    /// The rolls after this one agree, as if it had the seed's faces.
    ChangedRoll,
    /// The rolls after this one agree without it.
    AddedRoll,
    /// The faces come from another spelling of the seed, or from the seed that the file gives.
    OtherSeed,
    /// The faces are right, but another field does not follow from the roll.
    WrongField,
    /// A held face is not what the die last showed.
    UnprovedHold,
    /// A set is not whole and in order.
    BrokenSet,
    /// The notation or the hold is refused.
    Refused,
    /// A row above the header looks like a roll.
    AboveHeader,
    /// The roll was thrown with no seed.
    Unseeded,
    /// The file does not settle which seed it had.
    SeedInDoubt,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { roll, line, notation, reason, .. } = self;
        write!(f, "roll {roll} ({notation}), on line {line}, ")?;
        let Some(Mismatch { field, expected, found }) = &self.mismatch else {
            let is_thrown = matches!(self.cause, Cause::UnprovedHold | Cause::BrokenSet);
            let fault = if is_thrown { "is not accepted" } else { "cannot be recomputed" };
            return write!(f, "{fault}: {reason}");
        };
        writeln!(f, "differs in {field}")?;
        writeln!(f, "  expected: {}", shortened(&expected.to_string()))?;
        writeln!(f, "  found:    {}", shortened(&found.to_string()))?;
        write!(f, "  cause:    {reason}")
    }
}
