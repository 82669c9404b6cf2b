//! Inputs that were refused while the rest was still done.

use std::fmt::Display;

use evenhand_dice::NotationError;
use serde::Serialize;

use crate::commands::Outcome;
use crate::output::OutputFormat;
use crate::terminal::{self, printable};

/// One entry of JSON's `errors`.
#[derive(Debug, Serialize)]
pub struct Refusal {
    input: String,
    problem: &'static str,
    part: String,
    message: String,
    start: usize,
    end: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// What standard error gets.
    #[serde(skip)]
    annotated: String,
}

impl Refusal {
    pub fn of_notation(input: &str, error: &NotationError) -> Self {
        Self {
            input: input.to_owned(),
            problem: error.kind().name(),
            part: error.part().to_owned(),
            message: error.to_string(),
            start: error.span().start,
            end: error.span().end,
            hint: error.hint().map(str::to_owned),
            annotated: error.annotated().to_string(),
        }
    }

    /// A refusal of an input as a whole: its hold or its odds, say.
    pub fn of_input(input: &str, problem: &'static str, reason: impl Display) -> Self {
        let message = format!("“{}”: {reason}", printable(input));
        Self {
            input: input.to_owned(),
            problem,
            part: input.to_owned(),
            annotated: message.clone(),
            message,
            start: 0,
            end: input.len(),
            hint: None,
        }
    }

    pub fn on_line(mut self: Box<Self>, line: u64) -> Box<Self> {
        self.annotated = format!("line {line}: {}", self.annotated);
        self
    }
}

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
        terminal::note(&refusal.annotated);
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
