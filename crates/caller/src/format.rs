//! Who calls (`docs/caller-algorithm.md`, The circle).

use core::fmt;
use core::str::FromStr;

use crate::Error;

/// Who calls. The same seed and roster give different calls in different formats.
///
/// ```
/// use evenhand_caller::Format;
///
/// assert_eq!("call".parse(), Ok(Format::Call));
/// assert_eq!(Format::Call.floor(), Some(3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Format {
    /// The players take turns to call, and the caller does not receive.
    #[default]
    Relay,
    /// The device calls, and everyone receives.
    Call,
    /// Nobody calls.
    Free,
}

impl Format {
    /// In the order of declaration, by which binary formats number them.
    pub(crate) const ALL: [Self; 3] = [Self::Relay, Self::Call, Self::Free];

    /// The fewest players among whom calls are made, or `None` for [`Free`](Self::Free).
    pub const fn floor(self) -> Option<usize> {
        match self {
            Self::Relay => Some(4),
            Self::Call => Some(3),
            Self::Free => None,
        }
    }

    pub(crate) fn has_calls_among(self, players: usize) -> bool {
        self.floor().is_some_and(|floor| players >= floor)
    }

    pub(crate) fn check_override(self, calls_per_caller: u64) -> Result<(), Error> {
        match (self, calls_per_caller) {
            (_, 0) => Err(Error::ZeroCallsPerCaller),
            (Self::Relay, _) => Ok(()),
            (format, _) => Err(Error::OverrideOutsideRelay { format }),
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Relay => "relay",
            Self::Call => "call",
            Self::Free => "free",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Reads `relay`, `call` or `free`, in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(text))
            .ok_or(Error::UnknownFormat)
    }
}
