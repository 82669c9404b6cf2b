//! Why a roster, a session, a log or a step of a circle was refused.

use std::io;

use evenhand_caller::Format;

use super::{MAX_FILE_MIB, MAX_NAME_BYTES};
use crate::lists;
use crate::text::{MAX_COLUMNS, Placed, ReadCause, ReadError, quoted};

/// What was refused, and where. The host adds the file's name.
///
/// ```
/// use evenhand_records::calls::{ErrorKind, Place, read_roster};
///
/// let error = read_roster("1,Ann\n2,Bo\n".as_bytes()).unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::List(_)));
/// assert_eq!(error.place(), Some(Place::Line(1)));
/// ```
pub type Error = Placed<ErrorKind>;

impl Error {
    /// What is wrong.
    pub fn kind(&self) -> &ErrorKind {
        self.cause()
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        error.map(ErrorKind::Read)
    }
}

impl From<lists::Error> for Error {
    fn from(error: lists::Error) -> Self {
        error.map(|kind| match kind {
            lists::ErrorKind::Read(cause) => ErrorKind::Read(cause),
            kind => ErrorKind::List(kind),
        })
    }
}

impl From<evenhand_caller::Error> for Error {
    fn from(error: evenhand_caller::Error) -> Self {
        ErrorKind::from(error).into()
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        ErrorKind::from(limit).into()
    }
}

/// What is wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be read as text, as a table or as JSON.
    #[error(transparent)]
    Read(#[from] ReadCause),
    /// The caller refuses the roster, the override or a change.
    #[error(transparent)]
    Session(#[from] evenhand_caller::Error),
    /// The first call asked for cannot be reached.
    #[error("{cause}")]
    Start {
        /// The call.
        from: u64,
        /// Why not.
        cause: evenhand_caller::Error,
    },
    /// The override of calls per caller that was declared is refused.
    #[error(transparent)]
    Override(evenhand_caller::Error),
    /// The input is past a limit of size.
    #[error(transparent)]
    TooLarge(#[from] Limit),

    /// A name has nothing but spaces in it.
    #[error("a name is empty")]
    EmptyName,
    /// A list of names is refused.
    #[error(transparent)]
    List(lists::ErrorKind),
    /// A name could mean either of two players.
    #[error(
        "the name {} is ambiguous: it could be {} or {}",
        quoted(name),
        quoted(one),
        quoted(other)
    )]
    AmbiguousName {
        /// The name as it was written.
        name: String,
        /// One player that it could mean.
        one: String,
        /// Another.
        other: String,
    },

    /// No roster was declared, and the log has none.
    #[error("no players")]
    NoPlayers,
    /// No seed was declared, and the log has none.
    #[error("no seed")]
    NoSeed,
    /// The text is not a seed.
    #[error("a seed is a whole number from -2147483648 to 4294967295")]
    BadSeed,
    /// A roster is too small for its format.
    #[error(
        "the roster is below the floor: the {format} format needs at least {} players, and it has \
         {players}",
        format.floor().unwrap_or(0)
    )]
    BelowFloor {
        /// The format.
        format: Format,
        /// The size of the roster.
        players: usize,
    },
    /// The file has a version that this release does not know.
    #[error("version {0} is unknown; this release reads version 1")]
    UnknownVersion(u64),
    /// A session or a saved circle has a field that does not belong there.
    #[error("unknown field {}", quoted(.0))]
    UnknownField(String),
    /// A field that is needed is not there.
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    /// A field is there twice.
    #[error("{} is there twice", quoted(.0))]
    RepeatedField(String),

    /// The log has no text at all.
    #[error("the log is empty")]
    EmptyFile,
    /// The log is not JSON, and cannot be opened as a table for this reason.
    #[error("read as CSV, since it does not start with `{{`: {0}")]
    NotATable(ReadCause),
    /// The JSON is neither a log nor a saved circle.
    #[error("this JSON has no `calls`, so it is not a log of calls")]
    NotALog,
    /// This row of a log is not separated as its header is.
    #[error("{} is one cell; separate a call's cells as the header does, or remove a remark", quoted(.0))]
    OtherSeparator(String),
    /// This cell should say whether a round starts.
    #[error("round_start is {}; write true or false, or leave it empty", quoted(.0))]
    BadRoundStart(String),
    /// A call stands above a log's header, where it would not be checked.
    #[error("this looks like a call, but it stands above the header; move it below, or remove it")]
    CallAboveHeader,
    /// This column or field of a log holds players' names, and would not be checked.
    #[error(
        "{} holds players' names, which would go unchecked; name it `caller` if that is what it \
         holds, or else remove it",
        quoted(.0)
    )]
    UnreadNames(String),
    /// The calls of a log could not be set aside until its session was read.
    #[error("cannot set the calls aside until the session is read: {0}")]
    Spool(io::Error),

    /// The JSON is not a saved circle.
    #[error("this is not a saved circle, since it has no `steps`")]
    NotACircle,
    /// A saved circle contradicts itself in this way.
    #[error("the saved circle is damaged: {0}")]
    Damaged(&'static str),
    /// A new circle was given a session that has roster changes, or has no calls.
    #[error("a circle needs the relay or the call format, and one roster with no changes")]
    UnfitSession,
    /// This name is not in a circle's roster.
    #[error("{} is not in the roster", quoted(.0))]
    NotInRoster(String),
    /// This name is in a circle's roster already.
    #[error("{} is in the roster already", quoted(.0))]
    AlreadyInRoster(String),
    /// So many are away that calls cannot be made.
    #[error(
        "too few are present: the {format} format needs at least {} players, and today it has \
         {present}",
        format.floor().unwrap_or(0)
    )]
    TooFewPresent {
        /// The format.
        format: Format,
        /// How many are not away.
        present: usize,
    },
    /// A circle was asked for no calls at all.
    #[error("ask for at least one call")]
    NoCalls,
    /// This text should be a date.
    #[error("{} is not a date such as 2027-01-31", quoted(.0))]
    BadDate(String),
    /// A circle has made no call and no change.
    #[error("there is nothing to undo")]
    NothingToUndo,
}

/// A limit of size that an input has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`MAX_NAME_BYTES`].
    #[error("a name is longer than the limit of {MAX_NAME_BYTES} bytes")]
    Name,
    /// [`MAX_FILE_MIB`], for a session or a circle as it would be written.
    #[error("the file would be larger than the limit of {MAX_FILE_MIB} MiB")]
    File,
    /// [`MAX_COLUMNS`], which also bounds the unknown fields of a JSON log.
    #[error("there are more unknown fields than the limit of {MAX_COLUMNS}")]
    Fields,
}
