//! Lists of people, as registers, gradebooks and forms save them, with an account of what was read.
//! `docs/caller.md` has the rules, under Lists of people.
//!
//! No rule can tell every title from every name. So a line that could be either is refused, each
//! line that is left out is in the [`Account`], and the [`Options`] overrule the rules.
//!
//! ```
//! use evenhand_records::lists::{Options, read_list};
//!
//! let file = "Class 4B\nSurname,Forename,Tickets\nAsh,Ann,2\nBirch,Bo,0\nCole,Cy,1\n";
//! let list = read_list(file.as_bytes(), &Options::default())?;
//! assert_eq!(list.names, ["Ann Ash", "Cy Cole"]);
//! assert_eq!(list.tickets, Some(vec![2, 1]));
//! assert_eq!(list.account.left_out[2].to_string(), "left out line 4 (0 tickets): \"Bo Birch\"");
//! # Ok::<(), evenhand_records::lists::Error>(())
//! ```

mod account;
mod columns;
mod error;
mod header;
mod names;
mod reader;
mod rows;
mod words;

use std::io::Read;

use serde::Serialize;

pub use self::account::Account;
pub use self::error::{Error, ErrorKind, Remedy};
pub(crate) use self::names::distinct_names;
pub use self::names::{names_of, split_names};
use crate::calls::MAX_NAMES_MIB;
use crate::text::{LineSet, decoded, whole_text};

/// The most tickets that a list may have in all, which is as many as one pick can tell apart.
pub const MAX_TICKETS: u64 = 1 << 32;

type Result<T, E = Error> = std::result::Result<T, E>;

/// What the user says about a list, which overrules the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The headings over the names, in any letter case. The cells are joined by a space in this
    /// order. A number from 1 to 999 is a column's place, and needs no header.
    pub columns: Vec<String>,
    /// Where the tickets are.
    pub tickets: Tickets,
    /// Lines to leave out.
    pub skip: LineSet,
    /// Lines that are people, just as they are written, though they look like something else.
    pub keep: LineSet,
}

/// Where a list's tickets are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Tickets {
    /// In the column headed `tickets` or `entries`, if there is one.
    #[default]
    Usual,
    /// In the column with this heading or number. If no column is headed so, `none` means nowhere.
    Column(String),
    /// Nowhere, as for a circle, in which everyone has equal turns.
    Ignored,
}

/// The people in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct List {
    /// Their names, in the file's order.
    pub names: Vec<String>,
    /// The line of each name.
    pub lines: Vec<u64>,
    /// The tickets of each name, at least 1, if the list has tickets.
    pub tickets: Option<Vec<u64>>,
    /// What was read and what was left out. Show it to the user.
    pub account: Account,
}

/// Reads a table with a heading over the names, or else a name on each line.
///
/// # Errors
///
/// The file is not text or is past a limit, a line could be misread, somebody is there twice, or
/// tickets are not a whole number. [`Error::remedy`] tells which option would settle it.
pub fn read_list(source: impl Read, options: &Options) -> Result<List> {
    reader::read(&whole_text(decoded(source), MAX_NAMES_MIB)?, options)
}
