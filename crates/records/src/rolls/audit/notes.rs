//! The account of everything in a file that an audit takes on trust or leaves unchecked.

use std::collections::BTreeMap;

use crate::rolls::{Note, NoteKind, Verdict};
use crate::text::{counted, shortened};

const MOST_FIELDS: usize = 100;
const MOST_NAME_BYTES: usize = 100;

#[derive(Default)]
pub struct Notes {
    /// For each kind, how often it came up and the words that describe its first instance.
    tallies: BTreeMap<NoteKind, (u64, String)>,
    fields: Vec<String>,
    has_more_fields: bool,
    /// Whether the rolls are those of plays of tables.
    pub has_plays: bool,
}

impl Notes {
    pub fn count(&mut self, kind: NoteKind, count: u64) {
        if count > 0 {
            self.tallies.entry(kind).or_default().0 += count;
        }
    }

    /// Counts one instance, and keeps `detail` if it is the first.
    pub fn describe(&mut self, kind: NoteKind, detail: impl FnOnce() -> String) {
        self.tallies.entry(kind).or_insert_with(|| (0, detail())).0 += 1;
    }

    /// Forgets what came of throwing rolls again, and keeps what was noted of the file itself.
    pub fn forget_throws(&mut self) {
        self.tallies.retain(|&kind, _| matches!(kind, NoteKind::Titles | NoteKind::SetsAsDates));
    }

    /// Names a field or a column as unchecked.
    pub fn skip_field(&mut self, name: &str) {
        let name = &name[..name.floor_char_boundary(MOST_NAME_BYTES)];
        if self.fields.iter().any(|field| field == name) {
            return;
        }
        if self.fields.len() < MOST_FIELDS {
            self.fields.push(name.to_owned());
        } else {
            self.has_more_fields = true;
        }
    }

    pub fn add_to(mut self, verdict: &mut Verdict) {
        if !self.fields.is_empty() {
            let names = self.fields.iter().map(|name| format!("`{}`", shortened(name)));
            let names: Vec<_> =
                names.chain(self.has_more_fields.then(|| "and more".into())).collect();
            self.describe(NoteKind::Fields, || names.join(", "));
        }
        let note = |(kind, (count, detail)): (_, (_, String))| Note {
            kind,
            text: match kind {
                NoteKind::Fields if self.has_plays => format!(
                    "not checked, since the seed decides only the dice: {detail}; to check what \
                     they mean, play the book again from the seed"
                ),
                _ => sentence(kind, count, &detail),
            },
        };
        verdict.notes = self.tallies.into_iter().map(note).collect();
        verdict.unchecked = self.fields;
    }
}

fn sentence(kind: NoteKind, count: u64, detail: &str) -> String {
    let rolls = counted(count, "roll");
    match kind {
        NoteKind::SeedFromFile => {
            let seeds = if count == 1 { "the seed comes" } else { "the seeds come" };
            format!("{seeds} from the file itself, so this shows consistency and no more")
        }
        NoteKind::OtherSeed => {
            format!("the file gives another seed for {rolls} ({detail}); the declared one was used")
        }
        NoteKind::SeedMayBeRewritten => format!(
            "a spreadsheet rewrites a seed that looks like a number or a date, as 007 becomes 7, \
             so {detail} may not be the seed that was used"
        ),
        NoteKind::MayRestart => format!(
            "a restart of the seed {detail} would give these faces, but they are too few to tell that \
             from luck"
        ),
        NoteKind::OtherSeedsSkipped => {
            format!("not checked: {rolls} with another seed or none, the first {detail}")
        }
        NoteKind::Restarts => {
            format!("accepted: {}, each of which replays known dice", counted(count, "restart"))
        }
        NoteKind::LateStarts => format!(
            "accepted: {}, before which rolls may have been left out",
            counted(count, "late start")
        ),
        NoteKind::TooFewToPlace => {
            format!("not checked: {rolls} of a late start, too few to tell from luck")
        }
        NoteKind::HoldsOnTrust => {
            format!("taken on trust: held faces in {rolls}, which the same dice did not last show")
        }
        NoteKind::SetSizes => format!(
            "taken on trust: how often a roll was thrown, where that is not its n# (first {detail})"
        ),
        NoteKind::UnmarkedLoaded => {
            format!("the file does not mark it, but the dice are loaded in {rolls}")
        }
        NoteKind::SetsAsDates => {
            format!("not checked: `set` in {rolls}, where a spreadsheet has made it a date")
        }
        NoteKind::RewrittenDice => {
            format!("not checked: `dice` in {rolls}, where a spreadsheet has rewritten it")
        }
        NoteKind::Titles => {
            format!("not checked: {} above the header, from {detail}", counted(count, "line"))
        }
        NoteKind::Fields => format!("not checked, since no seed decides them: {detail}"),
    }
}
