//! The session file.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::whole;
use crate::state::Version;
use crate::{Change, Format, Session};

/// Everything that decides a game's calls. It is the session file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Session", rename_all = "camelCase", expecting = "a session")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SessionFile<P> {
    #[serde(rename = "version")]
    #[cfg_attr(feature = "schema", schemars(with = "u8", extend("const" = 1)))]
    _version: Version,
    /// `relay` if left out.
    #[serde(default)]
    format: Format,
    /// A number of 32 bits.
    #[serde(deserialize_with = "seed")]
    seed: u32,
    /// The starting roster. Its order matters.
    players: Vec<P>,
    /// How many calls each caller makes, in place of one for each other player.
    calls_per_caller: Option<CallsPerCaller>,
    /// The changes of roster, in order.
    #[serde(default = "Vec::<Change<P>>::new")]
    changes: Vec<Change<P>>,
}

#[derive(Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct CallsPerCaller(#[serde(deserialize_with = "whole::unsigned")] u64);

/// Clients whose integers are signed write the upper half of the seeds as negative numbers.
fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let seed = whole::signed(deserializer)?;
    u32::try_from(seed)
        .or_else(|_| i32::try_from(seed).map(i32::cast_unsigned))
        .map_err(|_| D::Error::custom(format_args!("the seed {seed} does not fit in 32 bits")))
}

impl<P: Serialize> Serialize for Session<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats know a field only by its place, so they get every one.
        let writes_all = !serializer.is_human_readable();
        let writes_override = writes_all || self.calls_per_caller.is_some();
        let writes_changes = writes_all || !self.changes.is_empty();
        let fields = 4 + usize::from(writes_override) + usize::from(writes_changes);
        let mut file = serializer.serialize_struct("Session", fields)?;
        file.serialize_field("version", &Version)?;
        file.serialize_field("format", &self.format)?;
        file.serialize_field("seed", &i64::from(self.seed))?;
        file.serialize_field("players", &self.players)?;
        if writes_override {
            file.serialize_field("callsPerCaller", &self.calls_per_caller)?;
        }
        if writes_changes {
            file.serialize_field("changes", &self.changes)?;
        }
        file.end()
    }
}

impl<'de, P: Deserialize<'de> + Ord> Deserialize<'de> for Session<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = SessionFile::deserialize(deserializer)?;
        let mut session =
            Self::new(file.players, file.format, file.seed).map_err(D::Error::custom)?;
        if let Some(CallsPerCaller(calls)) = file.calls_per_caller {
            session = session.with_calls_per_caller(calls).map_err(D::Error::custom)?;
        }
        for (number, change) in (1_usize..).zip(file.changes) {
            session
                .push_change(change.after, change.players)
                .map_err(|error| D::Error::custom(format_args!("change {number}: {error}")))?;
        }
        Ok(session)
    }
}
