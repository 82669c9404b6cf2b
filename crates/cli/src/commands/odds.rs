//! `evenhand odds`: its arguments, and the turn that each input gets.

mod answer;
mod export;
mod text;

use std::io::Write;

use anyhow::Result;
use evenhand_dice::Budget;

use self::answer::{Answer, Question, Request};
use crate::commands::Outcome;
use crate::notation::{NotationArgs, unshield};
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::refusals::Refusals;

const MEGABYTE: u64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  evenhand odds 4d6dl1
  evenhand odds 2d20kh1+5 1d20+8 --at-least 15
  evenhand odds '3d6!' --json
  evenhand odds 1000d1000 --budget 30 --memory 2000";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rolls to work out, in order
    #[arg(value_name = "NOTATION", required = true, value_parser = unshield)]
    inputs: Vec<String>,
    /// Give only the chance of a total of N or more
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "at_most")]
    at_least: Option<i64>,
    /// Give only the chance of a total of N or less
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    at_most: Option<i64>,
    /// The work allowed for each roll, counted in steps of which a billion take about a second
    #[arg(long, value_name = "SECONDS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// The memory allowed for each roll
    #[arg(long, value_name = "MB", default_value_t = (Budget::BYTES / MEGABYTE) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let format = args.format.format();
    let request = Request {
        format,
        question: args.at_least.map(Question::AtLeast).or(args.at_most.map(Question::AtMost)),
        steps: u64::from(args.budget) * Budget::STEPS,
        bytes: u64::from(args.memory) * MEGABYTE,
    };
    let mut answers = Answers {
        inputs: args.inputs.iter(),
        notation: &args.notation,
        request,
        refusals: Refusals::new(format),
    };
    match format {
        OutputFormat::Json => export::write_json(&mut answers, out)?,
        OutputFormat::Csv => export::write_csv(&mut answers, out)?,
        OutputFormat::Text => {
            for (index, answer) in answers.by_ref().enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                text::write(&answer, out)?;
                out.flush()?;
            }
        }
    }
    Ok(answers.refusals.outcome())
}

/// Works out one input at a time, so that only one roll's odds are ever in memory.
struct Answers<'a> {
    inputs: std::slice::Iter<'a, String>,
    notation: &'a NotationArgs,
    request: Request,
    refusals: Refusals,
}

impl Iterator for Answers<'_> {
    type Item = Answer;

    fn next(&mut self) -> Option<Answer> {
        self.inputs.find_map(|input| {
            let answer =
                self.notation.parse(input).and_then(|dice| self.request.answer(input, dice));
            answer.map_err(|refusal| self.refusals.report(*refusal)).ok()
        })
    }
}
