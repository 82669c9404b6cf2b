//! Odds, their tables and charts, and tallies.

use std::cell::RefCell;

use evenhand_api::{Allowance, Indexes, Odds, Reading, Result, Swept, SweptRoll};
use evenhand_dice::Dice;
use evenhand_records::odds::{Error, MOST_ROLLS, Question, Sweep};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Json, json, progress};
use crate::{Refused, argument, optional_argument};

/// The totals that get a row unless more are asked for.
const USUAL_ROWS: usize = 10_000;

thread_local! {
    /// The odds of the last call, so that a table, a chart and a file of the same rolls share them.
    static LAST: RefCell<Vec<Odds>> = const { RefCell::new(Vec::new()) };
}

/// What every question about odds has. `work` in `odds.ts` makes it.
#[derive(Deserialize)]
struct Job {
    rolls: Vec<(String, Reading)>,
    allowance: Allowance,
    /// What tables and charts call the rolls. One with no name here goes by its notation.
    names: Vec<String>,
}

/// The odds of each roll of a job.
fn all_odds(job: JsValue) -> Result<Vec<Odds>> {
    let Job { rolls, allowance, names } = argument("options", job)?;
    let rolls = rolls.iter().map(|(text, reading)| reading.dice(text, Indexes::Utf16));
    let rolls: Vec<Dice> = rolls.collect::<Result<_>>()?;
    if !(1..=MOST_ROLLS).contains(&rolls.len()) {
        return Err(Error::Rolls(rolls.len()).into());
    }
    // Odds are matched by text, since equal dice may be written differently.
    let are_of = |odds: &Odds, dice: &Dice| {
        odds.allowance() == allowance && odds.answer().dice().to_string() == dice.to_string()
    };
    // Odds that are no longer wanted give back their memory before any new work starts.
    let mut known = LAST.take();
    known.retain(|odds| rolls.iter().any(|dice| are_of(odds, dice)));
    let mut all = Vec::new();
    for dice in &rolls {
        let (done, count) = (all.len() as f64, rolls.len() as f64);
        let mut report = |share| progress::report((done + share) / count);
        all.push(match known.iter().find(|odds| are_of(odds, dice)) {
            Some(odds) => odds.clone(),
            None => Odds::work_out(dice, allowance, &mut report)?,
        });
    }
    LAST.set(all.clone());
    all.iter_mut().zip(&names).for_each(|(odds, name)| *odds = odds.named(name));
    Ok(all)
}

/// The odds of a job that has one roll.
fn only_odds(job: JsValue) -> Result<Odds> {
    Ok(all_odds(job)?.remove(0))
}

fn most_rows(rows: JsValue) -> Result<usize> {
    Ok(argument::<Option<usize>>("rows", rows)?.unwrap_or(USUAL_ROWS))
}

#[wasm_bindgen]
pub fn odds(job: JsValue, rows: JsValue) -> Json {
    let rows = most_rows(rows)?;
    json(&only_odds(job)?.table(rows)?)
}

#[wasm_bindgen]
pub fn chances(job: JsValue, total: JsValue) -> Json {
    let total = argument("total", total)?;
    json(&only_odds(job)?.chances(total))
}

#[wasm_bindgen]
pub fn luck(job: JsValue, total: JsValue) -> Json {
    let total = argument("total", total)?;
    json(&only_odds(job)?.distribution().luck(total))
}

#[wasm_bindgen]
pub fn compare(job: JsValue, measure: JsValue, rows: JsValue) -> Json {
    let (measure, rows) = (optional_argument("measure", measure)?, most_rows(rows)?);
    json(&Odds::compare(&all_odds(job)?, measure, rows)?)
}

#[wasm_bindgen]
pub fn outline(job: JsValue, measure: JsValue, total: JsValue) -> Json {
    let (measure, total) = (optional_argument("measure", measure)?, argument("total", total)?);
    json(&Odds::outline(&all_odds(job)?, measure, total)?)
}

#[wasm_bindgen]
pub fn sweep(job: JsValue, ranges: JsValue, measure: JsValue, total: JsValue) -> Json {
    let Job { rolls, allowance, names } = argument("options", job)?;
    let ranges: Vec<(String, (i64, i64))> = argument("ranges", ranges)?;
    let ranges = Vec::from_iter(ranges.iter().map(|(name, (low, high))| (&**name, *low..=*high)));
    let measure = optional_argument("measure", measure)?;
    let question =
        argument::<Option<i64>>("total", total)?.map(|total| Question { measure, total });
    let rolls = Vec::from_iter(rolls.iter().enumerate().map(|(place, (text, reading))| {
        SweptRoll { name: names.get(place).unwrap_or(text), text, reading }
    }));
    json(&Swept::work_out(&rolls, &ranges, question, allowance, &mut progress::report)?)
}

/// The ends of the range that a value is or resembles, and whether it only resembles it.
#[wasm_bindgen(js_name = rangeIn)]
pub fn range_in(value: &str) -> Json {
    let plain = Sweep::range_in(value).and_then(|range| range.ok()).map(|range| (range, false));
    let range = plain.or_else(|| Some((Sweep::range_resembled_by(value)?, true)));
    json(&range.map(|(range, is_doubtful)| (range.into_inner(), is_doubtful)))
}

#[wasm_bindgen(js_name = exportComparison)]
pub fn export_comparison(job: JsValue, measure: JsValue) -> Result<String, Refused> {
    let measure = optional_argument("measure", measure)?;
    Ok(Odds::export_comparison(&all_odds(job)?, measure)?)
}

#[wasm_bindgen]
pub fn chart(job: JsValue, measure: JsValue, narrow: JsValue) -> Result<String, Refused> {
    let measure = optional_argument("measure", measure)?;
    let narrow = optional_argument("narrow", narrow)?;
    Ok(Odds::chart(&all_odds(job)?, measure, narrow)?)
}

#[wasm_bindgen(js_name = exportOdds)]
pub fn export_odds(job: JsValue, format: JsValue) -> Result<String, Refused> {
    let format = argument("format", format)?;
    Ok(Odds::export(&all_odds(job)?, format)?)
}

#[wasm_bindgen]
pub fn tally(job: JsValue, file: &[u8], options: JsValue) -> Json {
    let options = argument("options", options)?;
    json(&only_odds(job)?.tally(file, options, &mut progress::report)?)
}
