//! One roll's odds as they are written out, and what the writing costs.

mod csv;
mod json;
pub(super) mod text;

use evenhand_dice::{Dice, Ratio};

pub use self::csv::write_csv;
pub use self::json::write_json;
use super::{Answer, Cost, Distribution, Error, Measure, Question};

/// Steps to write a row of JSON or CSV, to add a chance to it, and for each byte of its notation.
/// At these prices a billion steps write at most about 250 MB.
const ROW_STEPS: u64 = 40;
const CHANCE_STEPS: u64 = 250;
const NOTATION_STEPS: u64 = 4;
/// Steps to write a row of text, with its percentages and its bar.
const TEXT_ROW_STEPS: u64 = 1000;
/// In a range of more integers than this, of which most are impossible, only the rest are listed.
const LONG_RANGE: u64 = 100_000;
/// The least memory that odds take for each possible total.
const TOTAL_BYTES: u64 = 16;

/// How a [`Report`] will be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// By its [`Display`](std::fmt::Display).
    Text,
    /// By [`write_json`].
    Json,
    /// By [`write_csv`].
    Csv,
}

/// What a [`Report`] is to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// How it will be written, which decides the cost.
    pub format: Format,
    /// In text and CSV, the answers to these stand in place of the totals.
    pub questions: Vec<Question>,
    /// Whether each total also has its chances of "at least" and "at most".
    pub cumulative: bool,
    /// The most totals that get a row of text. JSON and CSV list them all.
    pub rows: usize,
    /// The steps that the writing may take, as a [`Budget`](evenhand_dice::Budget) counts them.
    pub steps: u64,
}

impl Request {
    /// The totals that get a row of text unless more are asked for.
    pub const ROWS: usize = 40;

    /// Asks for the chance of each total, within the default steps.
    pub fn new(format: Format) -> Self {
        let steps = evenhand_dice::Budget::STEPS;
        Self { format, questions: Vec::new(), cumulative: false, rows: Self::ROWS, steps }
    }

    /// Steps enough to write a roll's odds, if those take no more than `bytes` of memory. It is for
    /// advice on a budget, when the odds themselves were refused.
    pub fn steps_at_most(&self, dice: &Dice, bytes: u64) -> u64 {
        let width = dice.range().end().abs_diff(*dice.range().start()) + 1;
        let possible = width.min(bytes / TOTAL_BYTES);
        let rows = width.min(2 * possible);
        if self.questions.is_empty() {
            self.listing_steps(dice, &dice.to_string(), rows, possible)
        } else {
            0
        }
    }

    pub(super) fn measures(&self) -> &'static [Measure] {
        if self.cumulative { &Measure::ALL } else { &[Measure::Exactly] }
    }

    fn listing_steps(&self, dice: &Dice, name: &str, rows: u64, possible: u64) -> u64 {
        let row_steps = match self.format {
            Format::Text => return possible.min(self.rows as u64) * TEXT_ROW_STEPS,
            // Each row repeats the notation, but whatever Korokoro answers must be answered.
            Format::Csv if !dice.is_strict() => ROW_STEPS + NOTATION_STEPS * name.len() as u64,
            Format::Csv | Format::Json => ROW_STEPS,
        };
        let chances = possible + if self.cumulative { 2 * rows } else { 0 };
        rows.saturating_mul(row_steps).saturating_add(chances.saturating_mul(CHANCE_STEPS))
    }
}

/// An [`Answer`] that is ready to be written. It is displayed as text, with a bar for each total.
///
/// ```
/// use evenhand_records::odds::{Answer, Format, Question, Report, Request};
///
/// let answer = Answer::work_out(&"4d6dl1".parse()?, &mut Default::default())?;
/// let request = Request { questions: vec![Question::at_least(15)], ..Request::new(Format::Text) };
/// assert_eq!(Report::new(answer, &request)?.to_string(), "4d6kh3\n  at least 15: 23.1% (25/108)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    answer: Answer,
    request: Request,
    /// Beside the answer to a question, JSON does without the totals where they cost too much.
    lists_totals: bool,
    cost_of_digits: Option<Cost>,
}

impl Report {
    /// Checks that what is asked for can be written within the request's steps.
    ///
    /// # Errors
    ///
    /// The rows alone would take more.
    pub fn new(answer: Answer, request: &Request) -> Result<Self, Error> {
        let sum = |steps: &dyn Fn(&Distribution) -> u64| {
            answer.distributions().iter().map(steps).fold(0, u64::saturating_add)
        };
        let listing = sum(&|odds| {
            let possible = odds.totals().len() as u64;
            let rows = if is_sparse(odds) { possible } else { odds.width() };
            request.listing_steps(answer.dice(), odds.name(), rows, possible)
        });
        let counts = if request.format == Format::Json { sum(&count_steps) } else { 0 };
        let full_listing = listing.saturating_add(counts);
        let fractions = sum(&fraction_steps).saturating_mul(request.questions.len() as u64);
        let (digits, lists_totals) = if request.questions.is_empty() {
            Error::unless_within(listing, request.steps)?;
            (full_listing, true)
        } else {
            (fractions, full_listing <= request.steps)
        };
        let cost_of_digits = (digits > request.steps).then(|| Cost::of_steps(digits));
        Ok(Self { answer, request: request.clone(), lists_totals, cost_of_digits })
    }

    /// The odds that are reported.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// What it would cost to write the exact counts or fractions, if they are left out for that.
    pub fn cost_of_digits(&self) -> Option<Cost> {
        self.cost_of_digits
    }

    /// The `notation` of JSON and CSV. As in Korokoro's, it keeps any `n#`.
    fn notation(&self, odds: &Distribution) -> String {
        if odds.side().is_some() { odds.name().to_owned() } else { self.answer.dice().to_string() }
    }

    fn is_exact(&self) -> bool {
        self.answer.cost_of_exact().is_none() && self.cost_of_digits.is_none()
    }

    /// Each question with its chance and, in an exact report, that chance in lowest terms.
    fn replies(
        &self,
        odds: &Distribution,
    ) -> impl Iterator<Item = (Question, Ratio, Option<Ratio>)> {
        self.request.questions.iter().map(|&question| {
            let chance = odds.ratio(question);
            let fraction = self.is_exact().then(|| chance.reduced());
            (question, chance, fraction)
        })
    }
}

/// Whether only the possible totals are listed, rather than every integer of the range.
pub(super) fn is_sparse(odds: &Distribution) -> bool {
    odds.width() > LONG_RANGE.max(2 * odds.totals().len() as u64)
}

/// The totals that JSON and CSV list.
pub(super) fn listed_totals(odds: &Distribution) -> Box<dyn Iterator<Item = i64> + '_> {
    if is_sparse(odds) { Box::new(odds.totals()) } else { Box::new(odds.range()) }
}

/// Steps to write every count in decimal, which grow with the square of its length.
fn count_steps(odds: &Distribution) -> u64 {
    let Some(words) = odds.exact().map(|_| odds.words()) else { return 0 };
    (odds.totals().len() as u64).saturating_mul(ROW_STEPS + 100 + 100 * words + 2 * words * words)
}

/// Steps to reduce a fraction and write it.
fn fraction_steps(odds: &Distribution) -> u64 {
    odds.exact().map_or(0, |_| 80 * odds.words() * odds.words())
}
