//! What a command that changed a ledger prints: the asks that it touched, and the lines to post.

use std::io::Write;

use anyhow::Result;
use evenhand_ledger::{Draw, Entry, Hash, Ledger, Transcript};
use evenhand_records::text::write_json;
use serde::Serialize;

use crate::commands::Outcome;
use crate::output::Output;

#[derive(Debug, Serialize)]
pub struct Report {
    format: u8,
    head: Hash,
    asks: Vec<Entry>,
    draws: Vec<Draw>,
    /// The new lines that the others need.
    lines: Vec<String>,
    /// Those lines and the head, or the head alone.
    post: String,
}

impl Report {
    /// A report on asks that cannot have results yet.
    pub fn of_new_asks(transcript: &Transcript, asks: &[u64], lines: Vec<String>) -> Self {
        Self {
            format: 1,
            head: transcript.head(),
            asks: asks.iter().filter_map(|&ask| transcript.entry_without_result(ask)).collect(),
            draws: Vec::new(),
            post: transcript.post(&lines),
            lines,
        }
    }

    pub fn new(ledger: &Ledger, asks: &[u64], lines: Vec<String>) -> Self {
        Self {
            asks: asks.iter().filter_map(|&ask| ledger.entry(ask)).collect(),
            draws: asks.iter().filter_map(|&ask| ledger.draw(ask)).collect(),
            ..Self::of_new_asks(ledger, &[], lines)
        }
    }

    /// Prints it. In text, any `headline` comes first.
    pub fn print(
        &self,
        headline: Option<&str>,
        as_json: bool,
        out: &mut Output,
    ) -> Result<Outcome> {
        if as_json {
            write_json(out, self)?;
            return Ok(Outcome::Done);
        }
        headline.iter().try_for_each(|headline| writeln!(out, "{headline}"))?;
        self.asks.iter().try_for_each(|entry| writeln!(out, "{entry}"))?;
        if !self.lines.is_empty() {
            writeln!(out, "\nPublish this:")?;
        }
        write!(out, "{}", self.post)?;
        Ok(Outcome::Done)
    }
}
