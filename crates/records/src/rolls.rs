//! Rolls as lines of text and as exports, and the audit of an export.
//!
//! An [`Export`] writes Korokoro's JSON fields and CSV columns. [`audit`] reads such a file, throws
//! its rolls again from their seeds, and gives a [`Verdict`]. `docs/rolls.md` describes the formats
//! and what a verdict proves.

mod audit;
mod difference;
mod export;
mod lines;
mod refusal;
mod spec;
mod stamp;
mod verdict;

pub use self::audit::{AuditCause, AuditError, AuditOptions, SeedChoice, audit};
pub use self::difference::{Cause, Difference, Mismatch};
pub use self::export::{Export, Occasion, PlayExport, RollOfPlay};
pub use self::lines::write_text;
pub use self::refusal::Refusal;
pub use self::verdict::{Note, NoteKind, SeedReport, Verdict};

/// The `format` of a JSON export.
const FORMAT: u64 = 1;

/// What the `loaded` column holds for a roll with a loaded die.
const LOADED_CELL: &str = "loaded";
