//! `--set NAME=10..20`: each roll, worked out for each value of a range, or of two.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use evenhand_dice::Values;
use evenhand_records::odds::{Sweep, write_document};
use evenhand_records::text::quoted;

use super::AskArgs;
use crate::notation::GivenArgs;
use crate::output::{Output, OutputFormat};
use crate::refusals::{Refusal, Refusals};
use crate::terminal;

/// The given names whose values are ranges, in the order typed.
pub fn ranges(given: &GivenArgs) -> Result<Vec<(&str, RangeInclusive<i64>)>> {
    let ranges =
        given.in_order().filter_map(|(name, value)| {
            let range = Sweep::range_in(value)?.ok().map(|range| (name, range));
            Some(range.with_context(|| {
                format!("--set {name}: a range is two whole numbers, as in 10..20")
            }))
        });
    ranges.collect()
}

/// The sweep that the arguments ask for, if they do, as yet with no rolls.
pub fn asked_by(args: &AskArgs, given: &GivenArgs, inputs: usize) -> Result<Option<Sweep>> {
    let mut ranges = ranges(given)?.into_iter();
    let Some((name, range)) = ranges.next() else { return Ok(None) };
    ensure!(
        !args.compare && args.cumulative.is_none(),
        "a range gives the mean, or the chances of --exactly, --at-least and --at-most, so it \
         takes neither --compare nor --cumulative"
    );
    let sweep =
        Sweep::new(name, range, &args.questions()).with_context(|| format!("--set {name}"))?;
    let Some((second, range)) = ranges.next() else { return Ok(Some(sweep)) };
    if let Some((third, _)) = ranges.next() {
        bail!("at most two --set may be ranges, and {name}, {second} and {third} all are");
    }
    let grid = sweep.across(second, range).with_context(|| format!("--set {second}"))?;
    if args.svg {
        grid.check_lines(inputs)?;
    }
    Ok(Some(grid))
}

pub fn write(
    sweep: &Sweep,
    args: &AskArgs,
    format: OutputFormat,
    refusals: &Refusals,
    out: &mut Output,
) -> Result<()> {
    let destination = out.destination();
    match format {
        OutputFormat::Json => {
            write_document(out, "sweep", sweep, refusals.errors().unwrap_or_default())?
        }
        _ if sweep.columns.is_empty() => {}
        OutputFormat::Csv => {
            sweep.notes().iter().for_each(terminal::note);
            sweep.write_csv(out, destination)?;
        }
        OutputFormat::Text if args.svg => write!(out, "{}", sweep.chart()?)?,
        OutputFormat::Text => write!(out, "{sweep}")?,
    }
    Ok(())
}

/// The cells of one input, as they are worked out.
pub struct Cells {
    values: Values,
    count: u64,
    refused: u64,
    /// The values of the first cell that was refused, in words, and its refusal.
    first_refusal: Option<(String, Box<Refusal>)>,
}

impl Cells {
    pub fn new(values: &Values) -> Self {
        Self { values: values.clone(), count: 0, refused: 0, first_refusal: None }
    }

    /// Works out one cell, with its values among the others, or gives the cause of its refusal.
    pub fn work_out<T>(
        &mut self,
        given: &[(&str, i64)],
        odds_for: impl FnOnce(&Values) -> Result<T, Box<Refusal>>,
    ) -> Result<T, String> {
        given.iter().for_each(|&(name, value)| self.values.insert(name, value));
        self.count += 1;
        odds_for(&self.values).map_err(|refusal| {
            self.refused += 1;
            let cause = refusal.message.clone();
            self.first_refusal.get_or_insert_with(|| (Sweep::place_of(given), refusal));
            cause
        })
    }

    /// Tells of any refusal. If the input was added, the sweep itself gives the causes.
    pub fn report(self, input: &str, is_added: bool, refusals: &mut Refusals) {
        let Self { count, refused, first_refusal: Some((place, refusal)), .. } = self else {
            return;
        };
        if is_added {
            terminal::note(format_args!(
                "{} is refused in {refused} of {count} cases",
                quoted(input)
            ));
            refusals.keep(*refusal);
        } else {
            terminal::note(format_args!("{} is refused {place}", quoted(input)));
            refusals.report(*refusal);
        }
    }
}
