//! Rosters, sessions, logs of calls and their audit, and circles that are saved between turns.
//! `docs/caller.md` describes the files.
//!
//! | To | Use |
//! | --- | --- |
//! | Read a class list | [`read_list`](crate::lists::read_list), or [`read_roster`] for the names alone |
//! | Read a session from a session file, a JSON log or a saved circle | [`Players::read`] |
//! | Put a session together from its parts | [`Declaration`] |
//! | Write a log | [`CallRange`] |
//! | Check a log or a saved circle | [`verify`] |
//! | Call a few names at a time, with absences and undo | [`SavedCircle`] |
//!
//! ```
//! use evenhand_records::calls::{CallRange, Declaration, Players, read_roster, verify};
//! use evenhand_records::text::Destination;
//!
//! let roster = read_roster("no,name\n1,Ana\n2,Bo\n3,Cy\n4,Di\n".as_bytes())?;
//! let players = Some(Players::Roster(roster));
//! let declared = Declaration { players, seed: Some(7), ..Declaration::default() };
//!
//! let mut log = Vec::new();
//! CallRange::new(declared.clone().into_session()?, 1, 12)?.write_csv(&mut log, Destination::File)?;
//!
//! let verdict = verify(&log[..], declared, 1)?;
//! assert_eq!(verdict.to_string(), "ok: calls 1 to 12 agree with the seed and the roster");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod circle;
mod declaration;
mod document;
mod error;
mod names;
mod range;
mod session;
mod turns;

pub use self::audit::{Difference, Note, Part, Record, Verdict, verify, verify_with_spool};
pub use self::circle::{SavedCircle, Standing, Step, Undone};
pub use self::declaration::{Declaration, Players};
pub use self::error::{Error, ErrorKind, Limit};
pub(crate) use self::names::from_escaped_cell;
pub use self::names::{read_roster, roster_of};
pub use self::range::CallRange;
pub use self::session::parse_seed;
pub use self::turns::{Absence, Turns};
pub use crate::text::Place;

/// A player's name. A long session repeats each name in every roster, so the text is shared.
pub type Name = std::sync::Arc<str>;

/// The longest name. It is far below the limit on a row, so every log that we write reads back.
pub const MAX_NAME_BYTES: usize = 10_000;

/// The most that a roster file may take, in MiB.
pub const MAX_NAMES_MIB: usize = 64;

/// The most that a session file, a saved circle, or a JSON log apart from its calls may take, in MiB.
/// Never lower it: circles of up to about 175 MiB may have been stored.
pub const MAX_FILE_MIB: usize = 256;

/// The most that a row of a roster or of a log may take.
pub(crate) const ROW_LIMIT_MIB: usize = 1;

/// How text names the caller where no player calls.
pub const DEVICE: &str = "the device";

type Result<T, E = Error> = std::result::Result<T, E>;
