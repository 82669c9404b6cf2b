//! `--set NAME=10..20`: each roll, worked out for each value of a range, or of two.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use evenhand_records::odds::{Sweep, write_document};
use evenhand_records::text::quoted;

use super::Args;
use crate::notation::NotationArgs;
use crate::output::{Output, OutputFormat};
use crate::refusals::Refusals;
use crate::terminal;

/// The given names whose values are ranges, in the order typed.
fn ranges(notation: &NotationArgs) -> Result<Vec<(&str, RangeInclusive<i64>)>> {
    let ranges =
        notation.in_order().filter_map(|(name, value)| {
            let (low, high) = value.split_once("..")?;
            let (low, high) = (low.trim().parse().ok()?, high.trim().parse());
            let range = high.ok().map(|high| (name, low..=high));
            Some(range.with_context(|| {
                format!("--set {name}: a range is two whole numbers, as in 10..20")
            }))
        });
    ranges.collect()
}

/// The sweep that the arguments ask for, if they do, as yet with no rolls.
pub fn asked_by(args: &Args) -> Result<Option<Sweep>> {
    let mut ranges = ranges(&args.notation)?.into_iter();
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
        grid.check_lines(args.inputs.len())?;
    }
    Ok(Some(grid))
}

pub fn write(
    args: &Args,
    mut sweep: Sweep,
    refusals: &mut Refusals,
    out: &mut Output,
) -> Result<()> {
    for input in &args.inputs {
        add(args, input, &mut sweep, refusals);
    }
    let destination = out.destination();
    match args.format.format() {
        OutputFormat::Json => {
            write_document(out, "sweep", &sweep, refusals.errors().unwrap_or_default())?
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

fn add(args: &Args, input: &str, sweep: &mut Sweep, refusals: &mut Refusals) {
    let mut values = args.notation.values().clone();
    let (mut first_refusal, mut refused, mut cells) = (None, 0, 0);
    let added = sweep.add(input, |given| {
        given.iter().for_each(|&(name, value)| values.insert(name, value));
        cells += 1;
        let dice = args.notation.parse_with(input, &values);
        dice.and_then(|dice| args.budget.answer(input, &dice, None)).map_err(|refusal| {
            refused += 1;
            let cause = refusal.message.clone();
            first_refusal.get_or_insert_with(|| (Sweep::place_of(given), refusal));
            cause
        })
    });
    let Some((place, refusal)) = first_refusal else { return };
    if added.is_ok() {
        // The sweep itself gives the causes.
        terminal::note(format_args!("{} is refused in {refused} of {cells} cases", quoted(input)));
        refusals.keep(*refusal);
    } else {
        terminal::note(format_args!("{} is refused {place}", quoted(input)));
        refusals.report(*refusal);
    }
}
