//! An error together with its place in a file.

use std::fmt;

/// A cause of error, and where it is. Every reader in this crate fails with one. The host adds the
/// file's name.
///
/// ```
/// use evenhand_records::text::{ReadCause, read_text};
///
/// let error = read_text(&b"Ann\nRen\xE9e"[..], 1).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert!(matches!(error.cause(), ReadCause::NotUtf8));
/// ```
#[derive(Debug)]
pub struct Placed<Cause> {
    place: Option<Place>,
    cause: Cause,
}

impl<Cause> Placed<Cause> {
    /// Where the fault is, if it is in one place.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The line of the fault, from 1, if it is on one.
    pub fn line(&self) -> Option<u64> {
        match self.place {
            Some(Place::Line(line)) => Some(line),
            _ => None,
        }
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(crate) fn at(place: Place, cause: impl Into<Cause>) -> Self {
        Self { place: Some(place), cause: cause.into() }
    }

    pub(crate) fn on_line(line: u64, cause: impl Into<Cause>) -> Self {
        Self::at(Place::Line(line), cause)
    }

    /// The error on this line, unless it has a place already.
    pub(crate) fn or_on_line(self, line: u64) -> Self {
        Self { place: self.place.or(Some(Place::Line(line))), ..self }
    }

    /// Another cause at the same place.
    pub(crate) fn map<Other>(self, convert: impl FnOnce(Cause) -> Other) -> Placed<Other> {
        Placed { place: self.place, cause: convert(self.cause) }
    }
}

impl<Cause> From<Cause> for Placed<Cause> {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}

impl<Cause: fmt::Display> fmt::Display for Placed<Cause> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl<Cause: fmt::Debug + fmt::Display> std::error::Error for Placed<Cause> {}

/// Where a fault is. Every number counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a file.
    Line(u64),
    /// A place in a list of names, or in a session's starting roster.
    Name(u64),
    /// A roster change.
    Change(usize),
    /// A roster change, and a place in its roster.
    NameInChange(usize, u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Name(place) => write!(f, "place {place}"),
            Self::Change(change) => write!(f, "change {change}"),
            Self::NameInChange(change, place) => write!(f, "change {change}, place {place}"),
        }
    }
}
