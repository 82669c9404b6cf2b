//! A tally in words.

use std::fmt;

use super::{Tally, TallyRow, Verdict};
use crate::odds::columns::write_columns;
use crate::odds::number::{percentage, ratio_of, with_commas};
use crate::text::{counted, printable, quoted};

fn count_with_commas(count: u64) -> String {
    with_commas(&ratio_of(count as f64))
}

/// Says which lines were taken for titles, so that results are never lost in silence.
pub fn note_on_titles<'a>(mut titles: impl ExactSizeIterator<Item = &'a str>) -> Vec<String> {
    let lines = counted(titles.len() as u64, "line");
    let note = |first| format!("Not counted: {lines} of titles, starting with {}.", quoted(first));
    titles.next().map(note).into_iter().collect()
}

impl TallyRow {
    pub(super) fn new(label: String, count: u64, expected: f64) -> Self {
        let expected_text = match with_commas(&ratio_of(expected)) {
            zero if zero == "0" => "<0.01".to_owned(),
            text => text,
        };
        Self { label, count, expected, expected_text }
    }
}

pub fn summary(rolls: u64, notation: &str, verdict: Verdict) -> String {
    let finding = match verdict {
        Verdict::TooFew => "too few to say",
        Verdict::Fair => "nothing to see",
        Verdict::Unusual => "unusual",
        Verdict::Lopsided => "lopsided",
    };
    let noun = if rolls == 1 { "result" } else { "results" };
    format!("{} {noun} of {}: {finding}.", count_with_commas(rolls), printable(notation))
}

/// It says how often fair dice give such results, and never how likely the dice are to be fair.
pub fn explanation(verdict: Verdict, p: Option<f64>, minimum: u64) -> String {
    let meaning = match verdict {
        Verdict::TooFew => {
            return format!("The test needs at least {} results.", count_with_commas(minimum));
        }
        Verdict::Fair => "A slight bias could still hide here.",
        Verdict::Unusual => "That can be luck, so test new results.",
        Verdict::Lopsided => "Luck is a poor explanation.",
    };
    // Fair dice can give any results, though the chance may be too small for a double.
    let p = percentage(&ratio_of(p.unwrap_or(1.0).max(f64::MIN_POSITIVE)));
    format!("Fair dice stray at least this far in {p} of tests. {meaning}")
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.summary, self.explanation)?;
        let mut table = vec![["result", "count", "expected"].map(String::from).into()];
        table.extend(self.rows.iter().map(|row| {
            let count = count_with_commas(row.count);
            vec![printable(&row.label).into_owned(), count, row.expected_text.clone()]
        }));
        write_columns(f, &table, 0)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
