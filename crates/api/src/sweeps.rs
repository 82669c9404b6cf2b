//! Rolls worked out for each value of one given name, or of two.

use std::ops::{ControlFlow, RangeInclusive};

use evenhand_records::odds::{self, Question, Sweep};
use evenhand_records::text::Destination;
use serde::Serialize;

use crate::allowance::OddsProgress;
use crate::{Allowance, ErrorKind, Indexes, Odds, Reading, Result, written};

/// One roll of a sweep.
#[derive(Clone, Copy, Debug)]
pub struct SweptRoll<'a> {
    /// What tables and charts call it.
    pub name: &'a str,
    /// Its notation.
    pub text: &'a str,
    /// How to read it. The values of the swept names are replaced.
    pub reading: &'a Reading,
}

/// A sweep, written out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Swept {
    /// The figures.
    #[serde(flatten)]
    pub sweep: Sweep,
    /// For each roll that is refused at every value, and so has no column, the first cause.
    pub refusals: Vec<Option<String>>,
    /// What must be said beside the figures.
    pub notes: Vec<String>,
    /// An SVG chart, unless it would have no lines or too many.
    pub chart: Option<String>,
    /// The same for a phone.
    #[serde(rename = "narrowChart")]
    pub narrow_chart: Option<String>,
    /// The figures as CSV.
    pub csv: String,
}

impl Swept {
    /// Answers the question for each value in one range, or each pair in two. With no question it
    /// gives the mean or, if no roll can come to anything but 0 or 1, the chance of 1.
    pub fn work_out(
        rolls: &[SweptRoll<'_>],
        ranges: &[(&str, RangeInclusive<i64>)],
        question: Option<Question>,
        allowance: Allowance,
        progress: OddsProgress<'_>,
    ) -> Result<Self> {
        let mut sweep = start(ranges, question)?;
        let across = sweep.across.as_ref().map_or(1, |it| it.values.len());
        let cells = (rolls.len() * sweep.down.values.len() * across) as f64;
        let (mut done, mut is_stopped, mut is_yes_or_no) = (0.0, false, true);
        let mut refusals = Vec::new();
        for roll in rolls {
            let mut reading = roll.reading.clone();
            let added = sweep.add(roll.name, |given| -> Result<_> {
                let before = done;
                done += 1.0;
                let mut report = |share: f64| {
                    is_stopped = is_stopped || progress((before + share) / cells).is_break();
                    if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                if report(0.0).is_break() {
                    return Err(odds::Error::Cancelled.into());
                }
                given.iter().for_each(|&(name, value)| reading.values.insert(name, value));
                let dice = reading.dice(roll.text, Indexes::Utf16)?;
                let answer = Odds::work_out(&dice, allowance, &mut report)?.answer().clone();
                is_yes_or_no &= (answer.distributions().iter().map(odds::Distribution::range))
                    .all(|range| *range.start() >= 0 && *range.end() <= 1);
                Ok(answer)
            });
            refusals.push(added.err().map(|error| error.to_string()));
        }
        if is_stopped {
            return Err(odds::Error::Cancelled.into());
        }
        if question.is_none() && is_yes_or_no && !sweep.columns.is_empty() {
            return Self::work_out(rolls, ranges, Some(Question::at_least(1)), allowance, progress);
        }
        Ok(Self {
            refusals,
            notes: sweep.notes(),
            chart: sweep.chart().ok(),
            narrow_chart: sweep.narrow_chart().ok(),
            csv: written(|out| sweep.write_csv(out, Destination::File)),
            sweep,
        })
    }
}

fn start(ranges: &[(&str, RangeInclusive<i64>)], question: Option<Question>) -> Result<Sweep> {
    let questions = question.as_slice();
    Ok(match ranges {
        [(name, down)] => Sweep::new(name, down.clone(), questions)?,
        [(name, down), (second, across)] => {
            Sweep::new(name, down.clone(), questions)?.across(second, across.clone())?
        }
        _ => return Err(ErrorKind::Argument.because("one value must be a range, or two at most")),
    })
}
