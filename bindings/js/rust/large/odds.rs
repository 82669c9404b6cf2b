//! Odds, their tables and charts, and tallies.

use std::cell::RefCell;

use evenhand_api::{Allowance, Indexes, Reading, Result, Watched, written};
use evenhand_dice::{Dice, Ratio};
use evenhand_records::odds::{
    self, Answer, Chance, Comparison, Distribution, Format, Measure, Question, Report, Request,
    Row, Summary, Tally,
};
use evenhand_records::text::Destination;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Json, json, progress};
use crate::{Refused, argument, optional_argument};

/// The totals that get a row unless more are asked for.
const USUAL_ROWS: usize = 10_000;

thread_local! {
    /// The odds of the last call, so that a table, a chart and a file of the same rolls share them.
    static LAST: RefCell<Vec<(Allowance, Answer)>> = const { RefCell::new(Vec::new()) };
}

/// What every question about odds has. `work` in `odds.ts` makes it.
#[derive(Deserialize)]
struct Job {
    rolls: Vec<String>,
    reading: Reading,
    allowance: Allowance,
}

impl Job {
    fn of(job: JsValue) -> Result<Self> {
        argument("options", job)
    }

    fn answers(&self) -> Result<Vec<Answer>> {
        let read = |text: &String| self.reading.dice(text, Indexes::Utf16);
        let rolls: Vec<Dice> = self.rolls.iter().map(read).collect::<Result<_>>()?;
        if !(1..=odds::MOST_ROLLS).contains(&rolls.len()) {
            return Err(odds::Error::Rolls(rolls.len()).into());
        }
        // Answers are matched by text, since equal dice may be written differently.
        let written: Vec<_> = rolls.iter().map(Dice::to_string).collect();
        // Odds that are no longer wanted give back their memory before any new work starts.
        let mut known = LAST.take();
        known.retain(|(allowance, answer)| {
            *allowance == self.allowance && written.contains(&answer.dice().to_string())
        });
        let mut answers = Vec::new();
        for (dice, written) in rolls.iter().zip(&written) {
            let (done, all) = (answers.len() as f64, rolls.len() as f64);
            let mut report = |share| progress::report((done + share) / all);
            let found = known.iter().find(|(_, answer)| answer.dice().to_string() == *written);
            answers.push(match found {
                Some((_, answer)) => answer.clone(),
                None => self.allowance.work_out(dice, &mut report)?,
            });
        }
        LAST.set(answers.iter().map(|answer| (self.allowance, answer.clone())).collect());
        Ok(answers)
    }

    fn answer(&self) -> Result<Answer> {
        Ok(self.answers()?.remove(0))
    }
}

fn most_rows(rows: JsValue) -> Result<usize> {
    let rows: Option<u32> = argument("rows", rows)?;
    Ok(rows.map_or(USUAL_ROWS, |rows| rows as usize))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Table<'a> {
    #[serde(flatten)]
    summary: Summary,
    side: Option<&'a str>,
    most_likely: Vec<i64>,
    rows: Vec<Row>,
}

impl<'a> Table<'a> {
    fn of(odds: &'a Distribution, rows: usize) -> Self {
        let (summary, most_likely) = (odds.summary(), odds.most_likely());
        Self { summary, side: odds.side(), most_likely, rows: odds.likeliest_rows(rows) }
    }
}

#[wasm_bindgen]
pub fn odds(job: JsValue, rows: JsValue) -> Json {
    #[derive(Serialize)]
    struct Odds<'a> {
        #[serde(flatten)]
        total: Table<'a>,
        sides: Vec<Table<'a>>,
    }
    let (job, rows) = (Job::of(job)?, most_rows(rows)?);
    // The report refuses rows that would take too long to word.
    let request = Request {
        rows,
        steps: job.allowance.steps(),
        cumulative: true,
        ..Request::new(Format::Text)
    };
    let report = Report::new(job.answer()?, &request)?;
    let sides = report.answer().distributions().iter().filter(|odds| odds.side().is_some());
    let sides = sides.map(|odds| Table::of(odds, rows)).collect();
    json(&Odds { total: Table::of(report.answer().total(), rows), sides })
}

#[wasm_bindgen]
pub fn chances(job: JsValue, total: JsValue) -> Json {
    #[derive(Serialize)]
    struct ExactChance {
        #[serde(flatten)]
        chance: Chance,
        fraction: Option<String>,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Chances {
        exactly: ExactChance,
        at_least: ExactChance,
        at_most: ExactChance,
    }
    let total = argument("total", total)?;
    let answer = Job::of(job)?.answer()?;
    let ask = |measure, ratio: fn(&evenhand_dice::Odds, i64) -> Ratio| ExactChance {
        chance: answer.total().chance(Question { measure, total }),
        fraction: answer.total().exact().map(|odds| ratio(odds, total).to_string()),
    };
    json(&Chances {
        exactly: ask(Measure::Exactly, evenhand_dice::Odds::chance),
        at_least: ask(Measure::AtLeast, evenhand_dice::Odds::at_least),
        at_most: ask(Measure::AtMost, evenhand_dice::Odds::at_most),
    })
}

#[wasm_bindgen]
pub fn luck(job: JsValue, total: JsValue) -> Json {
    let total = argument("total", total)?;
    json(&Job::of(job)?.answer()?.total().luck(total))
}

fn comparison(job: JsValue, measure: JsValue, rows: JsValue) -> Result<Comparison> {
    let (job, measure, rows) =
        (Job::of(job)?, optional_argument("measure", measure)?, most_rows(rows)?);
    Ok(Comparison::new(&job.answers()?, measure, rows, job.allowance.steps())?)
}

#[wasm_bindgen]
pub fn compare(job: JsValue, measure: JsValue, rows: JsValue) -> Json {
    json(&comparison(job, measure, rows)?)
}

#[wasm_bindgen(js_name = exportComparison)]
pub fn export_comparison(job: JsValue, measure: JsValue) -> Result<String, Refused> {
    let comparison = comparison(job, measure, u32::MAX.into())?;
    Ok(written(|out| comparison.write_csv(out, Destination::File)))
}

#[wasm_bindgen]
pub fn chart(job: JsValue, measure: JsValue, narrow: JsValue) -> Result<String, Refused> {
    let is_narrow = optional_argument("narrow", narrow)?;
    let measure = optional_argument("measure", measure)?;
    let draw = if is_narrow { odds::narrow_chart } else { odds::chart };
    Ok(draw(&Job::of(job)?.answers()?, measure)?)
}

#[wasm_bindgen(js_name = exportOdds)]
pub fn export_odds(job: JsValue, format: JsValue) -> Result<String, Refused> {
    let (job, format) = (Job::of(job)?, argument("format", format)?);
    Ok(evenhand_api::export_odds(job.answers()?, job.allowance.steps(), format)?)
}

#[wasm_bindgen]
pub fn tally(job: JsValue, file: &[u8], column: JsValue) -> Json {
    let column: Option<String> = argument("column", column)?;
    let answer = Job::of(job)?.answer()?;
    json(&Tally::read(&answer, Watched::new(file, &mut progress::report), column.as_deref())?)
}
