//! The replay's result, as text or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::replay::{Claim, Mismatch};
use crate::json::write_document;
use crate::output::Output;
use crate::terminal::{note, printable, shortened};

/// A roll that differs or cannot be recomputed.
#[derive(Debug, Serialize)]
pub struct Difference {
    roll: u64,
    line: u64,
    notation: String,
    #[serde(flatten)]
    mismatch: Option<Mismatch>,
    reason: String,
}

impl Difference {
    pub fn new(roll: u64, claim: &Claim, reason: String) -> Self {
        let (line, notation) = (claim.line, shortened(claim.notation));
        Self { roll, line, notation, mismatch: None, reason }
    }

    pub fn with(self, mismatch: Mismatch) -> Self {
        Self { mismatch: Some(mismatch), ..self }
    }

    fn lines(&self) -> Vec<String> {
        let Self { roll, line, notation, reason, .. } = self;
        let Some(Mismatch { field, expected, found }) = &self.mismatch else {
            return vec![format!(
                "roll {roll} ({notation}), on line {line}, cannot be recomputed: {reason}"
            )];
        };
        vec![
            format!("roll {roll} ({notation}), on line {line}, differs in {field}"),
            format!("  expected: {}", shortened(&expected.to_string())),
            format!("  found:    {}", shortened(&found.to_string())),
            format!("  cause:    {reason}"),
        ]
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// Rolls that were thrown again and agree.
    pub checked: u64,
    pub difference: Option<Difference>,
    /// Rolls passed over, having no known seed.
    pub unseeded: u64,
    pub first_unseeded: Option<Difference>,
    pub held_faces: u64,
    pub consistency_only: bool,
    pub other_seed_in_file: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    ok: bool,
    checked: u64,
    first_difference: Option<&'a Difference>,
    unseeded: u64,
    held_faces: u64,
    consistency_only: bool,
}

impl Verdict {
    pub fn is_ok(&self) -> bool {
        self.checked > 0 && self.difference.is_none() && self.unseeded == 0
    }

    pub fn write(&self, as_json: bool, out: &mut Output) -> Result<()> {
        if !as_json {
            let notes = self.notes().map(|note| format!("note: {note}"));
            return Ok(self
                .summary()
                .into_iter()
                .chain(notes)
                .try_for_each(|line| writeln!(out, "{}", printable(&line)))?);
        }
        self.notes().for_each(note);
        let document = Document {
            ok: self.is_ok(),
            checked: self.checked,
            first_difference: self.difference.as_ref().or(self.first_unseeded.as_ref()),
            unseeded: self.unseeded,
            held_faces: self.held_faces,
            consistency_only: self.consistency_only,
        };
        Ok(write_document(out, &document)?)
    }

    fn summary(&self) -> Vec<String> {
        let agreeing = if self.checked == 1 {
            "1 roll agrees".to_owned()
        } else {
            format!("{} rolls agree", self.checked)
        };
        if self.is_ok() {
            return vec![format!("ok: {agreeing} with the seed, face for face")];
        }
        let mut lines: Vec<_> = self
            .difference
            .iter()
            .chain(&self.first_unseeded)
            .flat_map(Difference::lines)
            .collect();
        lines.push(match (lines.is_empty(), self.unseeded) {
            (true, _) => "not verified: the file has no rolls to check".to_owned(),
            (false, 0) => format!("not verified: before it, {agreeing}"),
            (false, unseeded) => {
                format!("not verified: {agreeing}, and {unseeded} had no known seed")
            }
        });
        lines
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let from_file = "the seed comes from the file itself, so this shows consistency and no more; \
            pass the seed that was declared before play, with --seed";
        let held = format!(
            "held faces are not thrown, so they are taken from the file ({} in all)",
            self.held_faces
        );
        [
            (self.consistency_only && self.checked > 0).then(|| from_file.to_owned()),
            self.other_seed_in_file
                .then(|| "the file gives another seed; the command line wins".to_owned()),
            (self.held_faces > 0).then_some(held),
        ]
        .into_iter()
        .flatten()
    }
}
