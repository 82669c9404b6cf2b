//! Inputs that were refused while the rest was still done.

pub use evenhand_records::rolls::Refusal;

use crate::commands::Outcome;
use crate::output::OutputFormat;
use crate::terminal;

/// Tells of each refusal at once, and keeps them all for JSON.
#[derive(Debug)]
pub struct Refusals {
    kept: Option<Vec<Refusal>>,
    outcome: Outcome,
}

impl Refusals {
    pub fn new(format: OutputFormat) -> Self {
        Self { kept: (format == OutputFormat::Json).then(Vec::new), outcome: Outcome::Done }
    }

    pub fn report(&mut self, refusal: Refusal) {
        terminal::note(&refusal);
        self.keep(refusal);
    }

    /// Takes a refusal of which the output itself tells.
    pub fn keep(&mut self, refusal: Refusal) {
        self.outcome = Outcome::Refused;
        if let Some(kept) = &mut self.kept {
            kept.push(refusal);
        }
    }

    /// JSON's `errors`, which is left out when there are none.
    pub fn errors(&self) -> Option<&[Refusal]> {
        self.kept.as_deref().filter(|kept| !kept.is_empty())
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}
