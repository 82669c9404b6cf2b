//! `evenhand tally`: results that were really thrown, set beside the odds.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use evenhand_records::odds::{Tally, TallyCause, TallyError, TallyOptions, write_document};
use evenhand_records::text::{LineSet, ReadCause, quoted};

use crate::commands::Outcome;
use crate::commands::odds::budget::BudgetArgs;
use crate::notation::{NotationArgs, unshield};
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::refusals::{Refusal, Refusals};
use crate::{input, terminal};

const EXAMPLES: &str = "\
Examples:
  evenhand tally d20 results.txt
  evenhand tally 2d6 game-night.csv --column Ann
  evenhand tally d6 counts.csv --counts Total --skip 8
  evenhand roll 4d6dl1 --times 10000 --totals | evenhand tally 4d6dl1 -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The roll that was thrown
    #[arg(value_name = "NOTATION", value_parser = unshield)]
    input: String,
    /// Its results, as a list, a table or an export; - is standard input
    file: PathBuf,
    /// A column of results, by heading or else by letter; may be repeated. `all` counts every number
    #[arg(long, value_name = "HEADING")]
    column: Vec<String>,
    /// The column, or the row, that says how often each result came up; or `none`
    #[arg(long, value_name = "HEADING")]
    counts: Option<String>,
    /// Lines of the file to leave out, from 1, such as 2-3,9
    #[arg(long, value_name = "LINES")]
    skip: Option<LineSet>,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let (file, format) = (input::open_bytes(&args.file)?, args.format.format());
    let dice = args.notation.parse(&args.input);
    let answer = match dice.and_then(|dice| args.budget.answer(&args.input, &dice, None)) {
        Ok(answer) => answer,
        Err(refusal) => {
            let mut refusals = Refusals::new(format);
            refusals.report(*refusal);
            if let Some(errors) = refusals.errors() {
                write_document(out, "test", &(), errors)?;
            }
            return Ok(Outcome::Refused);
        }
    };
    let name = input::name(&args.file);
    let skip = args.skip.unwrap_or_default();
    let options = TallyOptions { columns: args.column, counts: args.counts, skip };
    let tally = match Tally::read_with(&answer, file, &options) {
        Ok(tally) => tally,
        Err(error) => {
            let advice = advice(&error).map_or_else(String::new, |it| format!("; {it}"));
            match error.cause() {
                TallyCause::Impossible { .. } => {
                    terminal::note(format_args!("{name}: {error}{advice}"));
                    return Ok(Outcome::Refused);
                }
                TallyCause::OneResult | TallyCause::MixedDice | TallyCause::WordsUnderRule => {
                    bail!(error)
                }
                _ => bail!("{name}: {error}{advice}"),
            }
        }
    };
    match format {
        OutputFormat::Text => write!(out, "{tally}")?,
        OutputFormat::Json => write_document(out, "test", &tally, &[] as &[Refusal])?,
        OutputFormat::Csv => {
            terminal::note(&tally.account);
            tally.notes.iter().for_each(terminal::note);
            let destination = out.destination();
            tally.write_csv(out, destination)?;
        }
    }
    Ok(Outcome::Done)
}

/// The options that settle a refusal, in the order in which its message gives the choices.
fn advice(error: &TallyError) -> Option<String> {
    let line = error.line()?;
    Some(match error.cause() {
        TallyCause::WhichColumn(_) => "name one with --column, or use --column all".into(),
        TallyCause::NumberedRows => "use --column B, --column A --counts B, or --column all".into(),
        TallyCause::CountsUp(_) => "use --counts or --column, with its heading".into(),
        TallyCause::ResultsOrCounts(heading) => {
            format!("use --counts {0} or --column {0}", quoted(heading))
        }
        TallyCause::Sideways => {
            format!("use --counts with that row's line number, --skip {line}, or --column all")
        }
        TallyCause::OneOrSeveral(_) => "use --column all for that".into(),
        TallyCause::CountedTwice(_) => "use --counts with its heading, or --counts none".into(),
        TallyCause::OtherRolls(_) => "--column total counts every row of a table".into(),
        TallyCause::AboveJson => format!("use --skip with their lines, such as --skip {line},LAST"),
        TallyCause::Read(ReadCause::NoHeader(_) | ReadCause::TwoColumns(_)) => {
            "--column takes a heading, or a letter such as B".into()
        }
        TallyCause::Read(ReadCause::SecretKey | ReadCause::CutShort | ReadCause::Json(_)) => {
            return None;
        }
        _ => format!("--skip {line} leaves that line out"),
    })
}
