//! What a person could still declare, so that a host can ask for it.

use evenhand_records::calls::{Note, Part};
use evenhand_records::rolls::{Cause, NoteKind};
use serde::Serialize;

use super::{Outcome, Report};

/// The option of [`check`](super::check) that would settle a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Need {
    /// The seed that was announced.
    Seed,
    /// The format of the calls.
    Format,
    /// The whole session, since the log has changes or an override that a roster cannot confirm.
    Session,
    /// A hash that was published.
    Includes,
}

impl Need {
    pub(super) fn of(report: &Report) -> Option<Self> {
        let is_consistent = report.outcome() == Outcome::Consistent;
        match report {
            Report::Rolls(it) => {
                let cause = it.first_difference.as_ref().map(|difference| difference.cause);
                let is_in_doubt = cause == Some(Cause::OtherSeed)
                    || cause == Some(Cause::SeedInDoubt) && it.checked == 0
                    || it.notes.iter().any(|note| note.kind == NoteKind::SeedMayBeRewritten);
                (is_consistent || it.consistency_only && is_in_doubt).then_some(Self::Seed)
            }
            Report::Calls(_) | Report::Circle(_) => is_consistent.then_some(Self::Seed),
            Report::Ledger(_) | Report::Post(_) => is_consistent.then_some(Self::Includes),
            Report::Vectors(_) => None,
        }
    }

    /// A roster says nothing of the format or of later changes, so calls may differ for want of those.
    pub(super) fn beside_roster(report: &Report, lacks_format: bool) -> Option<Self> {
        let (Report::Calls(verdict) | Report::Circle(verdict)) = report else { return None };
        // An empty log has no line, and nothing would make it pass.
        verdict.first_difference.as_ref()?.line?;
        let has_more_than_roster = verdict.notes.iter().any(|note| {
            matches!(note, Note::LogDisagrees(parts) if parts.iter().all(|part| {
                matches!(part, Part::Changes(_) | Part::CallsPerCaller(_))
            }))
        });
        if has_more_than_roster {
            Some(Self::Session)
        } else {
            lacks_format.then_some(Self::Format)
        }
    }
}
