//! Everything that this crate refuses.

use std::fmt;

use evenhand_caller::RaffleError;
use serde::Serialize;

/// Why something was refused, and on which line. It never holds a secret, and is safe to print.
///
/// ```
/// use evenhand_ledger::{ErrorKind, Ledger};
///
/// let error = Ledger::read(r#"{"ledger": 1, "title": "Friday", "keepers": []}"#).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Rule);
/// assert_eq!(error.to_string(), "line 1: nobody signs: a ledger needs a keeper or the beacon");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LedgerFault"))]
pub struct Error {
    line: Option<usize>,
    kind: ErrorKind,
    reason: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LedgerErrorCode"))]
pub enum ErrorKind {
    /// The text is not a line of a ledger, a hash, a key or a round.
    Malformed,
    /// The text is no ledger or post at all.
    Unreadable,
    /// A line breaks a rule of the protocol.
    Rule,
    /// A share is not its signer's signature on its ask.
    Signature,
    /// Two different asks have the same number.
    Crossed,
    /// A post is not as its author wrote it, or that cannot be told.
    Altered,
    /// The ledger lacks a hash that was published.
    NotIncluded,
    /// One of the [limits](crate::limits) would be passed.
    Limit,
    /// The key is damaged, is no keeper's, or serves another ledger.
    Key,
    /// The ledger lacks the last ask that the key signed.
    SignedAskMissing,
    /// An ask has no time, or one that cannot be used.
    Time,
    /// The caller stopped the check.
    Stopped,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, reason: impl fmt::Display) -> Self {
        Self { line: None, kind, reason: reason.to_string() }
    }

    pub(crate) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the ledger or post that was being read, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message, without the line.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

impl std::error::Error for Error {}

impl From<RaffleError> for Error {
    fn from(fault: RaffleError) -> Self {
        Self::new(ErrorKind::Rule, fault)
    }
}

/// An [`Error`] of the given kind, with a formatted reason.
macro_rules! error {
    ($kind:ident, $($reason:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($reason)+))
    };
}

/// Returns such an error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            return Err($crate::error::error!($($error)+).into());
        }
    };
}

pub(crate) use {ensure, error};
