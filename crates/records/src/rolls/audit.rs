//! The audit of an export.
//!
//! The readers of the two formats turn each roll into a [`Claim`](claim::Claim). The
//! [`Replay`] hands it to the [`Track`](track::Track) of its seed, which throws it again. Whatever
//! is not checked on the way is named in the [`Notes`](notes::Notes).

mod claim;
mod compare;
mod courses;
mod csv_file;
mod error;
mod holds;
mod json_file;
mod notes;
mod replay;
mod sets;
mod spreadsheet;
mod track;

use std::io::Read;

pub use self::error::{AuditCause, AuditError};
use self::replay::Replay;
use super::Verdict;
use crate::text::{ReadError, decoded, peek};

/// The most that one roll may take in a file. The largest has 1,210,000 throws, and takes about
/// 200 MiB as JSON.
const ROLL_LIMIT_MIB: usize = 256;

/// The most that a notation, a seed or any other single text of a roll may take.
const MOST_TEXT_BYTES: usize = 1 << 20;

/// Which seed the rolls are thrown again from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum SeedChoice {
    /// Each roll's own, as the file gives it. A pass then shows only consistency.
    #[default]
    FromFile,
    /// This one, which was declared before play, in place of every seed in the file.
    Declared(String),
    /// This one, for the rolls that the file gives under it. The others are passed over.
    Only(String),
}

/// What an audit is told, and what it may take on trust. The default trusts nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AuditOptions {
    /// The seed to check against.
    pub seed: SeedChoice,
    /// Accepts held faces that the same dice did not last show.
    pub trust_holds: bool,
    /// Accepts a seed whose stream starts again, or whose first rolls are not in the file. Either
    /// lets a player throw dice that are already known.
    pub allow_restarts: bool,
}

/// Throws the rolls of an export again, and compares. The export is JSON, JSON Lines or CSV, ours
/// or Korokoro's, and may be of any length.
///
/// ```
/// use evenhand_records::rolls::{AuditOptions, SeedChoice, audit};
///
/// let options = AuditOptions { seed: SeedChoice::Declared("table".into()), ..Default::default() };
/// let honest = audit("notation,total,faces\n1d20,19,19\n".as_bytes(), &options)?;
/// assert_eq!(honest.to_string(), "ok: 1 roll agrees with the seed, face for face");
/// let forged = audit("notation,total,faces\n1d20,20,20\n".as_bytes(), &options)?;
/// assert_eq!(forged.first_difference.map(|difference| difference.line), Some(2));
/// # Ok::<(), evenhand_records::rolls::AuditError>(())
/// ```
///
/// # Errors
///
/// If the source fails, is not an export, or is past a limit of size. Rolls that differ are no
/// error: the verdict tells of them.
pub fn audit(mut export: impl Read, options: &AuditOptions) -> Result<Verdict, AuditError> {
    let (first_byte, mut source) =
        peek(decoded(&mut export as &mut dyn Read)).map_err(ReadError::from)?;
    let mut replay = Replay::new(options);
    match first_byte {
        None => return Err(AuditCause::Empty.into()),
        Some(b'{') => json_file::read(&mut source, &mut replay)?,
        Some(_) => csv_file::read(&mut source, &mut replay)?,
    }
    Ok(replay.finish())
}
