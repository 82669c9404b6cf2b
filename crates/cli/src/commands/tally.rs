//! `evenhand tally`: results that were really thrown, set beside the odds.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use evenhand_records::odds::{Tally, TallyCause, write_document};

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
  evenhand roll 4d6dl1 --times 10000 --totals | evenhand tally 4d6dl1 -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The roll that was thrown
    #[arg(value_name = "NOTATION", value_parser = unshield)]
    input: String,
    /// Its results, as a list, a table or an export; - is standard input
    file: PathBuf,
    /// The heading of the column that holds the results, in a table
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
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
    let tally = match Tally::read(&answer, file, args.column.as_deref()) {
        Ok(tally) => tally,
        Err(error) => match error.cause() {
            TallyCause::Impossible { .. } => {
                terminal::note(format_args!("{name}: {error}"));
                return Ok(Outcome::Refused);
            }
            TallyCause::WhichColumn(_) => bail!("{name}: {error}; name one with --column"),
            TallyCause::CountsUp(_) | TallyCause::ResultsOrCounts(_) => {
                bail!("{name}: {error} with --column")
            }
            TallyCause::OtherRolls(_) => {
                bail!("{name}: {error}; --column total counts every row of a table")
            }
            TallyCause::OneResult | TallyCause::MixedDice => bail!(error),
            _ => bail!("{name}: {error}"),
        },
    };
    match format {
        OutputFormat::Text => write!(out, "{tally}")?,
        OutputFormat::Json => write_document(out, "test", &tally, &[] as &[Refusal])?,
        OutputFormat::Csv => {
            tally.notes.iter().for_each(terminal::note);
            let destination = out.destination();
            tally.write_csv(out, destination)?;
        }
    }
    Ok(Outcome::Done)
}
