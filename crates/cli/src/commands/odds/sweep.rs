//! `--set NAME=10..20`: each roll, worked out for each value of a range.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use evenhand_dice::Values;
use evenhand_records::odds::{Sweep, write_document};
use evenhand_records::text::quoted;

use super::Args;
use crate::output::{Output, OutputFormat};
use crate::refusals::Refusals;
use crate::terminal;

/// The one given name whose value is a range, if there is one.
pub fn range_among(values: &Values) -> Result<Option<(&str, RangeInclusive<i64>)>> {
    let mut ranges = values.iter().filter_map(|(name, value)| {
        let (low, high) = value.split_once("..")?;
        Some((name, low.trim().parse().ok()?, high))
    });
    let Some((name, low, high)) = ranges.next() else { return Ok(None) };
    if let Some((other, ..)) = ranges.next() {
        bail!("only one --set may be a range, and both {name} and {other} are");
    }
    let high = high.trim().parse().ok();
    let high =
        high.with_context(|| format!("--set {name}: a range is two whole numbers, as in 10..20"))?;
    Ok(Some((name, low..=high)))
}

pub fn write(
    args: &Args,
    (name, range): (&str, RangeInclusive<i64>),
    refusals: &mut Refusals,
    out: &mut Output,
) -> Result<()> {
    ensure!(
        !args.compare && args.cumulative.is_none(),
        "a range gives the mean, or the chances of --at-least and --at-most, so it takes neither \
         --compare nor --cumulative"
    );
    let mut sweep =
        Sweep::new(name, range, &args.questions()).with_context(|| format!("--set {name}"))?;
    let mut values = args.notation.values().clone();
    for input in &args.inputs {
        let added = sweep.add(input, |value| {
            values.insert(name, value);
            let dice = args.notation.parse_with(input, &values);
            dice.and_then(|dice| args.budget.answer(input, &dice, None)).map_err(|it| (value, it))
        });
        if let Err((value, refusal)) = added {
            terminal::note(format_args!("{} is refused where {name} is {value}", quoted(input)));
            refusals.report(*refusal);
        }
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
