//! A tally in words.

use std::fmt;

use super::test::Test;
use super::{Tally, TallyRow, Verdict};
use crate::odds::Answer;
use crate::odds::columns::write_columns;
use crate::odds::number::{percentage, ratio_of, with_commas};
use crate::text::printable;

/// A smaller chance is given as a bound, `<0.001%`, which needs no "about".
const LEAST_SHOWN: f64 = 0.000_005;

pub fn count_with_commas(count: u64) -> String {
    with_commas(&ratio_of(count as f64))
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

pub fn summary(rolls: u64, answer: &Answer, verdict: Verdict) -> String {
    let is_one_die = matches!(answer.dice().kinds(), [kind] if kind.count() == 1);
    let (dice, look) = if is_one_die { ("die", "looks") } else { ("dice", "look") };
    let finding = match verdict {
        Verdict::TooFew => "too few to say.".to_owned(),
        Verdict::Fair => format!("nothing to see. The {dice} {look} fair."),
        Verdict::Unusual => format!("unusual. The {dice} may not be fair."),
        Verdict::Lopsided => format!("lopsided. The {dice} {look} unfair."),
    };
    let noun = if rolls == 1 { "result" } else { "results" };
    let notation = printable(answer.total().name());
    format!("{} {noun} of {notation}: {finding}", count_with_commas(rolls))
}

/// It says how often fair dice give such results, and never how likely the dice are to be fair.
pub fn explanation(test: Option<&Test>, strays_most: Option<&TallyRow>, minimum: u64) -> String {
    let Some(test) = test else {
        return format!("The test needs at least {} results.", count_with_commas(minimum));
    };
    let meaning = match test.verdict() {
        Verdict::Fair | Verdict::TooFew => "A slight bias could still hide here.",
        Verdict::Unusual => "That can be luck, so test new results.",
        Verdict::Lopsided => "Luck is a poor explanation.",
    };
    let furthest = strays_most.map_or_else(String::new, |row| {
        let (label, count) = (printable(&row.label), count_with_commas(row.count));
        format!(
            " The result that strays most is {label}: {count} against {} expected.",
            row.expected_text
        )
    });
    // Fair dice can give any results, though the chance may be too small for a double.
    let p = percentage(&ratio_of(test.p.max(f64::MIN_POSITIVE)));
    let about = if test.is_exact || test.p < LEAST_SHOWN { "" } else { "about " };
    format!("Fair dice stray at least this far in {about}{p} of tests. {meaning}{furthest}")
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
        writeln!(f, "{}", self.account)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
