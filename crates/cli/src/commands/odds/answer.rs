//! One budget for a roll's exact odds, the fallback to doubles, and the output.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use evenhand_dice::{ApproximateOdds, BigUint, Budget, Dice, Odds, OddsError, Ratio};

use crate::output::OutputFormat;
use crate::refusals::Refusal;
use crate::terminal::{self, printable};

/// Steps to write a row of JSON or CSV, and to add a chance to it.
const ROW_STEPS: u64 = 40;
const CHANCE_STEPS: u64 = 250;
/// The strict notation has no roll with more possible totals than this.
const PREPAID_CHANCES: u64 = 1_000_000;
const DAY: u64 = 24 * 60 * 60;
/// Korokoro counts a total among the likeliest if its chance is within one in this many.
const MODE_TOLERANCE: u64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug)]
pub enum Question {
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub format: OutputFormat,
    pub question: Option<Question>,
    pub steps: u64,
    pub bytes: u64,
}

pub enum Distribution {
    Exact(Odds),
    Approximate(ApproximateOdds),
}

pub struct Answer {
    pub dice: Dice,
    pub distribution: Distribution,
    /// Whether the odds are exact, and their counts and fraction can be printed as well.
    pub is_exact: bool,
    /// Whether every total is listed. The answer to a question does without, where that costs too much.
    pub lists_totals: bool,
    pub chance: Option<Chance>,
}

/// The answer to `--at-least` or `--at-most`.
pub struct Chance {
    pub question: Question,
    pub probability: f64,
    /// In lowest terms.
    pub fraction: Option<Ratio>,
}

impl Request {
    pub fn answer(&self, input: &str, dice: Dice) -> Result<Answer, Box<Refusal>> {
        let mut progress = Progress::new();
        let mut show = |share| progress.show(share);
        let budget = Budget::new(self.steps, self.bytes).with_progress(&mut show);
        let outcome = self.work_out(input, dice, budget);
        progress.clear();
        let (answer, shortfall) = outcome.map_err(|reason| {
            let reason = format!("{reason}; the roll can still be thrown");
            Box::new(Refusal::of_input(input, "odds", reason))
        })?;
        if let Some(reason) = shortfall {
            terminal::note(format_args!(
                "“{}”: these odds are approximate: {reason}",
                printable(input)
            ));
        }
        Ok(answer)
    }

    /// The answer and, unless it is exact, the reason why not.
    fn work_out(
        &self,
        input: &str,
        dice: Dice,
        mut budget: Budget<'_>,
    ) -> Result<(Answer, Option<String>), String> {
        // Rows are paid for first, so that the exact attempt leaves enough for them. The range of
        // the dice can be too wide, so rows that seem too many wait for the true range.
        let rows = |range, chances| self.listing_steps(input, &dice, range, chances);
        let prepaid = if self.question.is_some() { 0 } else { rows(dice.range(), PREPAID_CHANCES) };
        let prepaid = budget.spend(prepaid).map_or(0, |()| prepaid);

        let (distribution, mut shortfall) = match dice.odds_within(&mut budget) {
            Ok(odds) => (Distribution::Exact(odds), None),
            Err(error) => {
                let odds = dice.approximate_odds(&mut budget);
                let odds =
                    odds.map_err(|error| format!("even approximate odds {}", excess(error)))?;
                (Distribution::Approximate(odds), Some(format!("exact ones {}", excess(error))))
            }
        };
        let (range, possible) = (distribution.range(), distribution.probabilities().len() as u64);
        let listing = rows(range.clone(), possible).saturating_sub(prepaid);
        let (counts, fraction) = match &distribution {
            Distribution::Exact(odds) => self.digit_steps(odds),
            Distribution::Approximate(_) => (0, 0),
        };
        let (has_digits, lists_totals) = if self.question.is_some() {
            (budget.spend(fraction).is_ok(), budget.spend(listing.saturating_add(counts)).is_ok())
        } else {
            budget.spend(listing).map_err(|_| {
                let rows = width(&range);
                format!("its {rows} rows would pass the budget (raise --budget, or ask for text)")
            })?;
            (budget.spend(counts).is_ok(), true)
        };
        if !has_digits {
            shortfall =
                Some("printing exact ones would pass the budget (raise --budget)".to_owned());
        }
        let is_exact = shortfall.is_none();
        let chance = self.question.map(|question| distribution.chance(question, is_exact));
        Ok((Answer { dice, distribution, is_exact, lists_totals, chance }, shortfall))
    }

    /// Steps to list every total in `range`, of which at most `possible` have a chance.
    fn listing_steps(
        &self,
        input: &str,
        dice: &Dice,
        range: RangeInclusive<i64>,
        possible: u64,
    ) -> u64 {
        let row = match (self.format, self.question) {
            (OutputFormat::Text, _) | (OutputFormat::Csv, Some(_)) => return 0,
            // Each row repeats the notation, but whatever Korokoro answers must be answered.
            (OutputFormat::Csv, None) if Dice::parse_strict(input).is_err() => {
                ROW_STEPS + dice.to_string().len() as u64
            }
            _ => ROW_STEPS,
        };
        width(&range).saturating_mul(row).saturating_add(possible.min(width(&range)) * CHANCE_STEPS)
    }

    /// Steps to print JSON's counts, and steps to reduce and print a fraction.
    fn digit_steps(&self, odds: &Odds) -> (u64, u64) {
        let words = odds.outcomes().bits().div_ceil(64);
        let count = 100 + 100 * words + 2 * words * words;
        let counts = (odds.counts().len() as u64).saturating_mul(count);
        let counts = counts.saturating_add(width(&odds.range()) * ROW_STEPS);
        (if self.format == OutputFormat::Json { counts } else { 0 }, 80 * words * words)
    }
}

fn width(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

fn excess(error: OddsError) -> String {
    match error {
        OddsError::Memory { needed, .. } => {
            format!("could take {} MB (raise --memory)", needed.div_ceil(super::MEGABYTE))
        }
        OddsError::Steps { needed, .. } => match needed.div_ceil(Budget::STEPS) {
            ..=1 => "would pass the budget (raise --budget)".to_owned(),
            seconds @ ..=DAY => format!("could take {seconds} seconds (raise --budget)"),
            _ => "could take days".to_owned(),
        },
        _ => format!("are refused: {error}"),
    }
}

impl Distribution {
    pub fn range(&self) -> RangeInclusive<i64> {
        match self {
            Self::Exact(odds) => odds.range(),
            Self::Approximate(odds) => odds.range(),
        }
    }

    pub fn probabilities(&self) -> Box<dyn ExactSizeIterator<Item = (i64, f64)> + '_> {
        match self {
            Self::Exact(odds) => Box::new(odds.probabilities()),
            Self::Approximate(odds) => Box::new(odds.probabilities()),
        }
    }

    pub fn mean_and_spread(&self) -> (f64, f64) {
        match self {
            Self::Exact(odds) => (odds.mean().to_f64(), odds.spread()),
            Self::Approximate(odds) => (odds.mean(), odds.spread()),
        }
    }

    pub fn most_likely(&self) -> Vec<i64> {
        match self {
            Self::Exact(odds) => {
                let greatest = odds.counts().map(|(_, count)| count).max().unwrap_or(BigUint::ZERO);
                let least = &greatest - (odds.outcomes() / MODE_TOLERANCE).min(greatest.clone());
                at_or_above(odds.counts(), &least)
            }
            Self::Approximate(odds) => {
                let greatest = odds.probabilities().map(|(_, chance)| chance).fold(0.0, f64::max);
                at_or_above(odds.probabilities(), &(greatest - 1.0 / MODE_TOLERANCE as f64))
            }
        }
    }

    fn chance(&self, question: Question, wants_fraction: bool) -> Chance {
        let exactly = |ratio: Ratio| (ratio.to_f64(), wants_fraction.then(|| ratio.reduced()));
        let (probability, fraction) = match (self, question) {
            (Self::Exact(odds), Question::AtLeast(total)) => exactly(odds.at_least(total)),
            (Self::Exact(odds), Question::AtMost(total)) => exactly(odds.at_most(total)),
            (Self::Approximate(odds), Question::AtLeast(total)) => (odds.at_least(total), None),
            (Self::Approximate(odds), Question::AtMost(total)) => (odds.at_most(total), None),
        };
        Chance { question, probability, fraction }
    }
}

fn at_or_above<T: PartialOrd>(totals: impl Iterator<Item = (i64, T)>, least: &T) -> Vec<i64> {
    totals.filter(|(_, weight)| weight >= least).map(|(total, _)| total).collect()
}

/// A percentage on a terminal's standard error, once work has gone on for a while.
struct Progress {
    start: Option<Instant>,
    shown: Option<u8>,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(500);

    fn new() -> Self {
        Self { start: io::stderr().is_terminal().then(Instant::now), shown: None }
    }

    fn show(&mut self, share: f64) {
        let percent = (share * 100.0) as u8;
        if self.shown != Some(percent)
            && self.start.is_some_and(|start| start.elapsed() > Self::PATIENCE)
        {
            self.shown = Some(percent);
            Self::overwrite(&format!("working out the odds: {percent}%"));
        }
    }

    fn clear(&self) {
        if self.shown.is_some() {
            Self::overwrite("");
        }
    }

    fn overwrite(line: &str) {
        // Progress that cannot be shown is no reason to stop the work.
        let _ = io::stderr().write_all(format!("\r{line:26}\r").as_bytes());
    }
}
