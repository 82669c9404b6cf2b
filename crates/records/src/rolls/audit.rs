//! The audit of an export.
//!
//! The readers of the two formats turn each roll into a [`Claim`](claim::Claim). The [`Replay`] hands
//! it to the [`Track`](track::Track) of its seed, which throws it again, and that decides whether the
//! file passes. Whatever is not checked on the way is named in the [`Notes`](notes::Notes). Only
//! afterwards does the [`diagnosis`] look for the cause of wrong faces.

mod claim;
mod compare;
mod csv_file;
mod diagnosis;
mod error;
mod holds;
mod json_file;
mod notes;
mod replay;
mod sets;
mod spreadsheet;
mod stream;
mod track;
mod trail;

use std::io::{BufRead, Read};

use self::diagnosis::{MOST_WORK, Search};
pub use self::error::{AuditCause, AuditError};
use self::replay::{BySeed, Findings, Replay};
use self::track::LateStart;
use super::Verdict;
use crate::text::{ReadError, decoded, peek};

/// The most that one roll may take in a file. It holds about 500,000 throws as JSON. Only loaded
/// dice that reroll and explode throw more, and those fit as CSV.
const ROLL_LIMIT_MIB: usize = 64;

/// The most that a notation, a seed or any other single text of a roll may take.
const MOST_TEXT_BYTES: usize = 1 << 20;

/// Late starts are looked for among the rolls in this much of a file. A whole tray is far less.
const HEAD_BYTES: u64 = 16 << 20;

/// Which seed the rolls are thrown again from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum SeedChoice {
    /// Each roll's own, as the file gives it. A pass then shows only consistency.
    #[default]
    FromFile,
    /// This one, which was declared before play, in place of every seed in the file. But if the
    /// file gives this very seed for some rolls, those with another or none count as unchecked.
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
    let (mut source, mut head) = (decoded(&mut export as &mut dyn Read), Vec::new());
    let mut late_starts = BySeed::new();
    if options.allow_restarts {
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(ReadError::from)?;
        late_starts = find_late_starts(&head, options);
    }
    let mut replay = Replay::new(options, late_starts);
    read(&mut head.chain(source), &mut replay)?;
    Ok(explained(replay.finish()))
}

fn read(source: &mut dyn BufRead, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    match peek(source).map_err(ReadError::from)? {
        (None, _) => Err(AuditCause::Empty.into()),
        (Some(b'{'), mut source) => json_file::read(&mut source, replay),
        (Some(_), mut source) => csv_file::read(&mut source, replay),
    }
}

/// Where each seed that fails a trial replay seems to start. The real replay then checks that.
fn find_late_starts(mut head: &[u8], options: &AuditOptions) -> BySeed<LateStart> {
    let (mut trial, mut work_left) = (Replay::new(options, BySeed::new()), MOST_WORK);
    // The head may stop in the middle of a roll. Any other error will be met again.
    let _ = read(&mut head, &mut trial);
    let late_starts = trial.finish().trails.into_iter().filter_map(|(start, trail)| {
        let late_start = Search::of(&start, &trail, &mut work_left)?.late_start()?;
        Some((start, late_start))
    });
    late_starts.collect()
}

/// The verdict with its notes, and with the cause of each seed's wrong faces where that is evident.
fn explained(Findings { mut verdict, mut notes, trails }: Findings) -> Verdict {
    let mut work_left = MOST_WORK;
    for (report, (start, trail)) in verdict.seeds.iter_mut().zip(&trails) {
        let Some(search) = Search::of(start, trail, &mut work_left) else { continue };
        let is_first = report.difference == verdict.first_difference;
        search.explain(report, verdict.consistency_only, &mut notes);
        if is_first {
            verdict.first_difference.clone_from(&report.difference);
        }
    }
    notes.add_to(&mut verdict);
    verdict
}
