//! `evenhand odds`: its arguments, and the turn that each input gets.

pub mod budget;
pub mod sweep;

use std::io::Write;

use anyhow::{Result, anyhow};
use evenhand_records::odds::{
    self, Answer, Comparison, Format, Measure, Question, Report, Request, Sweep, write_document,
};
use evenhand_records::text::printable;

use self::budget::{BudgetArgs, note_approximate};
use crate::commands::Outcome;
use crate::notation::{NotationArgs, unshield};
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::refusals::{Refusal, Refusals};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  evenhand odds 4d6dl1
  evenhand odds 2d20kh1+5 1d20+8 --at-least 15
  evenhand odds 1d100 --all --cumulative
  evenhand odds 2d6 1d12 --compare
  evenhand odds '1d20+5>=@ac' --set ac=10..20 --at-least 1
  evenhand odds '(@n)d10>=@tn' --set n=1..8 --set tn=6..9 --exactly 0
  evenhand odds 3d6 4d6dl1 --svg > chart.svg
  evenhand odds 1000d1000 --budget 30 --memory 2000";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rolls to work out, in order
    #[arg(value_name = "NOTATION", required = true, value_parser = unshield)]
    inputs: Vec<String>,
    #[command(flatten)]
    ask: AskArgs,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    format: FormatArgs,
}

/// What is asked about odds, whether of rolls or of tables.
#[derive(Debug, clap::Args)]
pub struct AskArgs {
    /// Give only the chance of a total of N; it may be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    exactly: Vec<i64>,
    /// Give only the chance of a total of N or more; it may be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    at_least: Vec<i64>,
    /// Give only the chance of a total of N or less; it may be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    at_most: Vec<i64>,
    /// Give every total its chances of "at least" and "at most"; --compare and --svg show one
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "at-least", conflicts_with_all = ["exactly", "at_least", "at_most"])]
    cumulative: Option<Cumulative>,
    /// Give every possible total a row of text, and not only the 40 likeliest
    #[arg(long, conflicts_with_all = ["exactly", "at_least", "at_most", "svg"])]
    all: bool,
    /// Set them side by side; totals also get the chance that each beats the other
    #[arg(long, conflicts_with_all = ["exactly", "at_least", "at_most", "svg"])]
    pub compare: bool,
    /// Print one SVG chart of them all
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    pub svg: bool,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Cumulative {
    AtLeast,
    AtMost,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let mut refusals = Refusals::new(args.format.format());
    if let Some(mut sweep) = sweep::asked_by(&args.ask, &args.notation.given, args.inputs.len())? {
        args.inputs.iter().for_each(|input| args.add_to(&mut sweep, input, &mut refusals));
        sweep::write(&sweep, &args.ask, args.format.format(), &refusals, out)?;
    } else if args.ask.compare || args.ask.svg {
        args.write_together(&mut refusals, out)?;
    } else {
        args.write_each(&mut refusals, out)?;
    }
    Ok(refusals.outcome())
}

impl AskArgs {
    pub fn asks_anything(&self) -> bool {
        self.cumulative.is_some()
            || self.all
            || self.compare
            || self.svg
            || !self.questions().is_empty()
    }

    pub fn admit_chart(&self) -> Result<()> {
        anyhow::ensure!(
            self.questions().is_empty(),
            "a chart shows every total: use --cumulative or --cumulative=at-most"
        );
        Ok(())
    }

    pub fn questions(&self) -> Vec<Question> {
        let at_least = self.at_least.iter().copied().map(Question::at_least);
        let at_most = self.at_most.iter().copied().map(Question::at_most);
        self.exactly.iter().copied().map(Question::exactly).chain(at_least).chain(at_most).collect()
    }

    pub fn measure(&self) -> Measure {
        match self.cumulative {
            None => Measure::Exactly,
            Some(Cumulative::AtLeast) => Measure::AtLeast,
            Some(Cumulative::AtMost) => Measure::AtMost,
        }
    }

    pub fn request(&self, format: OutputFormat) -> Request {
        let format = match format {
            OutputFormat::Text => Format::Text,
            OutputFormat::Json => Format::Json,
            OutputFormat::Csv => Format::Csv,
        };
        Request {
            format,
            questions: self.questions(),
            cumulative: self.cumulative.is_some(),
            rows: if self.all || format != Format::Text { usize::MAX } else { Request::ROWS },
            steps: self.budget.steps(),
        }
    }
}

impl Args {
    fn add_to(&self, sweep: &mut Sweep, input: &str, refusals: &mut Refusals) {
        let mut cells = sweep::Cells::new(self.notation.given.values());
        let answer = |values: &_| {
            self.ask.budget.answer(input, &self.notation.parse_with(input, values)?, None)
        };
        let added = sweep.add(input, |given| cells.work_out(given, answer));
        cells.report(input, added.is_ok(), refusals);
    }

    fn answer(&self, input: &str, request: Option<&Request>) -> Result<Answer, Box<Refusal>> {
        let answer = self.ask.budget.answer(input, &self.notation.parse(input)?, request)?;
        // CSV has no place for notes.
        if matches!(self.format.format(), OutputFormat::Csv) {
            for note in answer.total().notes() {
                terminal::note(format_args!("“{}”: {note}", printable(input)));
            }
        }
        Ok(answer)
    }

    fn report(&self, input: &str, request: &Request) -> Result<Report, Box<Refusal>> {
        let report = Report::new(self.answer(input, Some(request))?, request);
        let report = report.map_err(|error| self.ask.budget.refusal(input, error))?;
        if let Some(advice) = report.cost_of_digits().map(|cost| self.ask.budget.advice(cost)) {
            note_approximate(input, &format!("printing exact ones would pass the budget{advice}"));
        }
        Ok(report)
    }

    /// Works out one input at a time, so that only one roll's odds are ever in memory.
    fn write_each(&self, refusals: &mut Refusals, out: &mut Output) -> Result<()> {
        let (request, destination) = (self.ask.request(self.format.format()), out.destination());
        let reports = self.inputs.iter().map(|input| {
            self.report(input, &request).inspect_err(|refusal| refusals.report((**refusal).clone()))
        });
        match request.format {
            Format::Json => odds::write_json(out, reports)?,
            Format::Csv => odds::write_csv(out, &request, reports.flatten(), destination)?,
            Format::Text => {
                for (index, report) in reports.flatten().enumerate() {
                    write!(out, "{}{report}", if index > 0 { "\n" } else { "" })?;
                    out.flush()?;
                }
            }
        }
        Ok(())
    }

    /// Writes one table or chart of the rolls that are not refused.
    fn write_together(&self, refusals: &mut Refusals, out: &mut Output) -> Result<()> {
        self.ask.admit_chart()?;
        if self.inputs.len() > odds::MOST_ROLLS {
            return Err(odds::Error::Rolls(self.inputs.len()).into());
        }
        let answers = self.inputs.iter().map(|input| self.answer(input, None));
        let answers: Vec<_> =
            answers.filter_map(|it| it.map_err(|refusal| refusals.report(*refusal)).ok()).collect();
        let (request, destination) = (self.ask.request(self.format.format()), out.destination());
        let errors = refusals.errors().unwrap_or_default();
        match (answers.is_empty(), request.format) {
            (true, Format::Json) => return Ok(write_document(out, "comparison", &(), errors)?),
            (true, _) => return Ok(()),
            _ if self.ask.svg => {
                return Ok(write!(out, "{}", odds::chart(&answers, self.ask.measure())?)?);
            }
            _ => {}
        }
        let comparison = Comparison::new(&answers, self.ask.measure(), request.rows, request.steps)
            .map_err(|error| anyhow!(self.ask.budget.explain(error)))?;
        match request.format {
            Format::Text => write!(out, "{comparison}")?,
            Format::Json => write_document(out, "comparison", &comparison, errors)?,
            Format::Csv => comparison.write_csv(out, destination)?,
        }
        Ok(())
    }
}
