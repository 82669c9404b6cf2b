//! Books of tables, their plays and their odds, and the shelf.

use std::cell::RefCell;

use evenhand_api::{
    Allowance, BookFile, GameInfo, GameOdds, PlainPlay, Playing, Result, TableInfo,
};
use evenhand_tables::Book;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::chat::max_length;
use super::{Json, json, progress};
use crate::{Refused, Slots, argument, draw, optional_argument};

thread_local! {
    static BOOKS: Slots<Book> = const { Slots::new() };
    /// The odds of the last call, so that the figures, the chart and the file of one game share them.
    static LAST: RefCell<Option<(usize, Job, GameOdds)>> = const { RefCell::new(None) };
}

/// What every question about a table's odds has. `Book` in `tables.ts` makes it.
#[derive(Deserialize, PartialEq)]
struct Job {
    playing: Playing,
    allowance: Allowance,
}

pub fn book(slot: usize) -> Book {
    BOOKS.with(|slots| slots.with(slot, |book| book.clone()))
}

fn odds(slot: usize, job: JsValue) -> Result<GameOdds> {
    let job: Job = argument("options", job)?;
    let odds =
        match LAST.take().filter(|(its_slot, its_job, _)| (*its_slot, its_job) == (slot, &job)) {
            Some((_, _, odds)) => odds,
            None => GameOdds::work_out(
                &job.playing.game(&book(slot))?,
                job.allowance,
                &mut progress::report,
            )?,
        };
    LAST.set(Some((slot, job, odds.clone())));
    Ok(odds)
}

#[wasm_bindgen(js_name = openBook)]
pub fn open_book(
    slot: usize,
    file: &[u8],
    name: Option<String>,
    format: JsValue,
) -> Result<(), Refused> {
    let book = BookFile::read(file, name.as_deref(), argument("format", format)?)?.book;
    LAST.take();
    BOOKS.with(|slots| slots.put(slot, book));
    Ok(())
}

#[wasm_bindgen(js_name = bookText)]
pub fn book_text(file: &[u8], name: Option<String>, format: JsValue) -> Result<String, Refused> {
    Ok(BookFile::read(file, name.as_deref(), argument("format", format)?)?.text)
}

#[wasm_bindgen(js_name = listTables)]
pub fn list_tables(slot: usize) -> Json {
    json(&TableInfo::all(&book(slot)))
}

#[wasm_bindgen]
pub fn play(slot: usize, playing: JsValue, writing: JsValue, is_seeded: bool) -> Json {
    let length = max_length(writing)?;
    let game = argument::<Playing>("options", playing)?.game(&book(slot))?;
    json(&PlainPlay::of(&draw(is_seeded, |source| game.play(source))?, length))
}

#[wasm_bindgen(js_name = gameOdds)]
pub fn game_odds(slot: usize, job: JsValue, within: JsValue) -> Json {
    let within = argument("within", within)?;
    json(&odds(slot, job)?.written_out(within, &mut progress::report)?)
}

#[wasm_bindgen(js_name = gameChart)]
pub fn game_chart(slot: usize, job: JsValue, narrow: JsValue) -> Result<String, Refused> {
    let narrow = optional_argument("narrow", narrow)?;
    Ok(odds(slot, job)?.chart(narrow)?)
}

#[wasm_bindgen(js_name = gameCsv)]
pub fn game_csv(slot: usize, job: JsValue) -> Result<String, Refused> {
    Ok(odds(slot, job)?.csv()?)
}

#[wasm_bindgen]
pub fn shelf() -> Json {
    json(&GameInfo::all())
}

#[wasm_bindgen(js_name = gameSource)]
pub fn game_source(name: &str) -> Result<String, Refused> {
    Ok(evenhand_tables::shelf::find(name)?.source().into())
}
