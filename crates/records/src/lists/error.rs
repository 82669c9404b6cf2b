//! Why a list was refused, and which option would settle it.

use evenhand_caller::MAX_PLAYERS;
use serde::Serialize;

use super::MAX_TICKETS;
use crate::calls::MAX_NAME_BYTES;
use crate::text::{LineSet, Place, Placed, ReadCause, ReadError, quoted, quoted_list};

/// What was refused, and where. The host adds the file's name, and its own words for the remedy.
///
/// ```
/// use evenhand_records::lists::{Options, Remedy, read_list};
///
/// let error = read_list("Ann\nBo\nTotal: 2\n".as_bytes(), &Options::default()).unwrap_err();
/// assert_eq!(error.line(), Some(3));
/// assert_eq!(error.remedy(), Some(Remedy::SkipOrKeep("3".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Error = Placed<ErrorKind>;

impl Error {
    /// What is wrong.
    pub fn kind(&self) -> &ErrorKind {
        self.cause()
    }

    /// The option that would settle it, if one would.
    pub fn remedy(&self) -> Option<Remedy> {
        let line = self.line();
        let this = || LineSet::from_iter(line);
        Some(match self.kind() {
            ErrorKind::NoNameColumn(_)
            | ErrorKind::TwoNameColumns(..)
            | ErrorKind::NoSuchColumn { .. } => Remedy::Column,
            ErrorKind::TwoTicketColumns(..)
            | ErrorKind::NoTicketColumn { .. }
            | ErrorKind::MaybeTickets(_) => Remedy::Tickets,
            ErrorKind::NoName { lines, .. } => Remedy::SkipOrColumn(lines.clone()),
            ErrorKind::PartOfName { lines, .. } | ErrorKind::NotAPerson { lines, .. } => {
                Remedy::SkipOrKeep(lines.clone())
            }
            ErrorKind::RepeatedName { lines, .. } if line.is_some() => {
                Remedy::SkipOrColumn(lines.clone())
            }
            ErrorKind::HeadingOrName { above, .. } => {
                Remedy::Heading { above: above.clone(), line: line? }
            }
            ErrorKind::SeveralColumns(_) => Remedy::SkipOrKeep(this()),
            ErrorKind::NameTooLong if line.is_some() => Remedy::Skip(this()),
            ErrorKind::RowTooWide
            | ErrorKind::TooManyTickets
            | ErrorKind::BadTickets(_)
            | ErrorKind::Read(ReadCause::OpenQuote) => Remedy::Skip(this()),
            _ => return None,
        })
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        error.map(ErrorKind::Read)
    }
}

/// How the [`Options`](super::Options) can settle a refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Remedy {
    /// Name the columns that hold the names.
    Column,
    /// Name the column that holds the tickets, or `none`.
    Tickets,
    /// Skip these lines.
    Skip(LineSet),
    /// Skip these lines, or keep them as people.
    SkipOrKeep(LineSet),
    /// Skip these lines, or name other columns.
    SkipOrColumn(LineSet),
    /// Skip the lines above a header, or keep it as a person.
    Heading {
        /// The lines above it.
        above: LineSet,
        /// Its own line.
        line: u64,
    },
}

/// What is wrong with a list.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be read as text or as a table.
    #[error(transparent)]
    Read(#[from] ReadCause),
    /// There are more people than [`MAX_PLAYERS`], or more lines are left out.
    #[error("the list is longer than the limit of {MAX_PLAYERS} names")]
    TooLong,
    /// A name is longer than [`MAX_NAME_BYTES`].
    #[error("a name is longer than the limit of {MAX_NAME_BYTES} bytes")]
    NameTooLong,
    /// A name has nothing but spaces in it.
    #[error("a name is empty")]
    EmptyName,
    /// A name is there twice, perhaps in another letter case, spacing or Unicode form.
    #[error("{} is in the list twice, first at {first}", quoted(name))]
    RepeatedName {
        /// The name, as it is written the second time.
        name: String,
        /// Where it first stands.
        first: Place,
        /// Every line, or place among typed names, that repeats a name.
        lines: LineSet,
    },
    /// This first line has columns, and no heading says which holds the names.
    #[error("{} has several columns, and no heading that is known to mean names", quoted(.0))]
    NoNameColumn(String),
    /// This line has columns, in a list of one column.
    #[error("{} has several columns, though the list has one", quoted(.0))]
    SeveralColumns(String),
    /// Two columns could each hold the names.
    #[error("the columns {} and {} could both hold the names", quoted(.0), quoted(.1))]
    TwoNameColumns(String, String),
    /// Two columns could each hold the tickets.
    #[error("the columns {} and {} could both hold the tickets", quoted(.0), quoted(.1))]
    TwoTicketColumns(String, String),
    /// The options name a column that is not there.
    #[error("no column is headed {}; this line has {}", quoted(heading), quoted_list(found))]
    NoSuchColumn {
        /// The heading that was asked for.
        heading: String,
        /// The cells of the line that is most like a header.
        found: Vec<String>,
    },
    /// The options name a column of tickets that is not there.
    #[error(
        "no column of tickets is headed {}; this line has {}",
        quoted(heading),
        quoted_list(found)
    )]
    NoTicketColumn {
        /// The heading that was asked for.
        heading: String,
        /// The headings that there are.
        found: Vec<String>,
    },
    /// This heading speaks of tickets, but is not one of the usual two.
    #[error("the column {} may hold everyone's tickets", quoted(.0))]
    MaybeTickets(String),
    /// A line could be the header, but the lines above it could be people.
    #[error("{} could be a header, but the lines above it could be people", quoted(text))]
    HeadingOrName {
        /// The line.
        text: String,
        /// The lines above it.
        above: LineSet,
    },
    /// A line could be a title, a heading or a total.
    #[error("{} looks like a title or a total, and not a person", quoted(text))]
    NotAPerson {
        /// The name that it would give.
        text: String,
        /// Every such line.
        lines: LineSet,
    },
    /// A row has nothing in the columns of names.
    #[error("the row {} has no name", quoted(text))]
    NoName {
        /// The row.
        text: String,
        /// Every such line.
        lines: LineSet,
    },
    /// A row has a given name or a family name, and not both.
    #[error("{} is only a given name or a family name, so it may not be a person", quoted(text))]
    PartOfName {
        /// The part that it has.
        text: String,
        /// Every such line.
        lines: LineSet,
    },
    /// A row has more cells than the header.
    #[error(
        "the row has more cells than the header; put a name that has a comma between quotation marks"
    )]
    RowTooWide,
    /// This cell should hold tickets.
    #[error("tickets must be a whole number from 0, in plain digits, and this row has {}",
        if .0.is_empty() { "none".to_owned() } else { quoted(.0) })]
    BadTickets(String),
    /// The tickets so far are more than [`MAX_TICKETS`].
    #[error("the tickets add up to more than the limit of {MAX_TICKETS}")]
    TooManyTickets,
}
