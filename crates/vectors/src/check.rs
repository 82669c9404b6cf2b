//! A file to a report.

mod judge;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use self::judge::{Fault, judge};
use crate::budget::Budget;
use crate::cases::Job;
use crate::find::{self, Entry};
use crate::json::line_breaks;
use crate::port::Port;
use crate::report::{Difference, Skipped, Tally};
use crate::{Bug, FileError, Report};

/// The wrong ports are tried on this many differences, lowest layer first.
const MOST_DIAGNOSED: usize = 300;

/// Recomputes every value in a conformance file: ours, Korokoro's, sey's or B-Called's, with any
/// inputs. A case that cannot be read or recomputed is a difference.
///
/// # Errors
///
/// The text is not JSON, repeats a key, names a format other than 1, is nested more than 16 deep,
/// or has more than 500,000 cases or a list of more than 1,000,000 items.
pub fn check(text: &str) -> Result<Report, FileError> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let find::Contents { entries, mut skipped } = find::contents(text)?;
    let (budget, mut tallies) = (Budget::whole(), BTreeMap::new());
    let (mut failures, mut unchecked) = (Vec::new(), BTreeSet::new());
    let (mut line, mut counted) = (1, 0);
    for entry in &entries {
        let fields = entry.node.fields();
        let verdict = judge(entry.kind, &Job::checking(entry.node, &fields, &budget));
        unchecked.extend(verdict.unchecked);
        for layer in verdict.agreeing {
            tallies.entry(layer).or_insert(Tally::new(layer)).agree += 1;
        }
        if let Some(fault) = verdict.fault {
            let offset = fault.found.unwrap_or(entry.node).offset_in(text);
            (line, counted) = (line + line_breaks(&text[counted..offset]), offset);
            failures.push(Failure { entry, fault, line, suspects: Vec::new() });
        }
    }
    let differences = diagnose(failures);
    for difference in &differences {
        tallies.entry(difference.layer).or_insert(Tally::new(difference.layer)).differ += 1;
    }
    skipped.extend(unchecked.into_iter().map(|(name, reason)| Skipped { name, reason }));
    let layers = tallies.into_values().collect();
    Ok(Report { checked: entries.len(), layers, differences, skipped })
}

struct Failure<'a> {
    entry: &'a Entry<'a>,
    fault: Fault<'a>,
    line: usize,
    /// The bugs that would give the file's values, highest layer first.
    suspects: Vec<Bug>,
}

impl Failure<'_> {
    fn find_suspects(&mut self, budget: &Budget) {
        let (Entry { kind, node, .. }, Some(stage)) = (self.entry, self.fault.stage) else {
            return;
        };
        let fields = node.fields();
        let explains = |port| {
            let job = Job::checking(*node, &fields, budget).with_port(Some(port));
            judge(kind, &job).fault.is_none_or(|fault| fault.stage > Some(stage))
        };
        self.suspects = kind.suspects().filter(|&bug| Port::variants(bug).any(explains)).collect();
    }
}

/// Names the likely bugs, and puts the lowest layer first.
fn diagnose(mut failures: Vec<Failure<'_>>) -> Vec<Difference> {
    failures.sort_by_key(|failure| failure.fault.layer);
    let (budget, mut explained) = (Budget::for_diagnosis(), BTreeMap::<Bug, usize>::new());
    for failure in failures.iter_mut().take(MOST_DIAGNOSED) {
        failure.find_suspects(&budget);
        failure.suspects.iter().for_each(|&bug| *explained.entry(bug).or_default() += 1);
    }
    let mut differences: Vec<_> = failures
        .into_iter()
        .map(|Failure { entry, fault, line, suspects }| {
            // A short case can match a bug by chance, so prefer the one that explains the most.
            let likely_bug = suspects.into_iter().min_by_key(|bug| Reverse(explained[bug]));
            let layer = likely_bug.map_or(fault.layer, |bug| bug.layer().min(fault.layer));
            Difference { case: entry.name(), layer, line, detail: fault.detail, likely_bug }
        })
        .collect();
    differences.sort_by_key(|difference| difference.layer);
    differences
}
