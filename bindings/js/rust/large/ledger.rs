//! Ledgers. JavaScript holds the text of each, and the checked ledger here is only a cache.

use evenhand_api::{Addition, Asked, Indexes, LedgerState, Result};
use evenhand_ledger::{Hash, Keeper, Key, Ledger, Opening};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::key::key_of;
use super::progress::report;
use super::{Json, json};
use crate::{Refused, Slots, argument, optional_argument};

thread_local! {
    static LEDGERS: Slots<Ledger> = const { Slots::new() };
}

fn with_ledger<T>(slot: usize, work: impl FnOnce(&mut Ledger) -> T) -> T {
    LEDGERS.with(|slots| slots.with(slot, work))
}

/// Keeps a ledger, and gives its text.
fn keep(slot: usize, ledger: Ledger) -> String {
    let text = ledger.text().to_owned();
    LEDGERS.with(|slots| slots.put(slot, ledger));
    text
}

#[wasm_bindgen(js_name = openLedger)]
pub fn open_ledger(slot: usize, opening: JsValue) -> Result<String, Refused> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Fields {
        title: String,
        #[serde(default)]
        keepers: Vec<Keeper>,
        #[serde(default)]
        beacon: bool,
    }
    let Fields { title, keepers, beacon } = argument("opening", opening)?;
    Ok(keep(slot, Ledger::new(Opening { title, keepers, beacon })?))
}

#[wasm_bindgen(js_name = readLedger)]
pub fn read_ledger(slot: usize, file: &[u8], key: Option<String>) -> Result<String, Refused> {
    let key = key.map(key_of).transpose()?;
    Ok(keep(slot, evenhand_api::read_ledger(file, key.as_ref(), &mut report)?))
}

#[wasm_bindgen(js_name = joinLedger)]
pub fn join_ledger(slot: usize, post: &str) -> Result<String, Refused> {
    Ok(keep(slot, evenhand_api::join_ledger(post, &mut report)?))
}

#[wasm_bindgen(js_name = ledgerText)]
pub fn ledger_text(slot: usize) -> String {
    with_ledger(slot, |ledger| ledger.text().to_owned())
}

#[wasm_bindgen(js_name = ledgerState)]
pub fn ledger_state(slot: usize) -> Json {
    json(&with_ledger(slot, |ledger| LedgerState::of(ledger)))
}

#[wasm_bindgen(js_name = ledgerVerdict)]
pub fn ledger_verdict(slot: usize, includes: JsValue) -> Json {
    let published: Option<Hash> = argument("includes", includes)?;
    json(&with_ledger(slot, |ledger| ledger.verdict(published)))
}

#[wasm_bindgen(js_name = ledgerEntry)]
pub fn ledger_entry(slot: usize, ask: JsValue) -> Json {
    let ask = argument("ask", ask)?;
    json(&with_ledger(slot, |ledger| ledger.entry(ask)))
}

#[wasm_bindgen(js_name = ledgerDraw)]
pub fn ledger_draw(slot: usize, ask: JsValue) -> Json {
    let ask = argument("ask", ask)?;
    json(&with_ledger(slot, |ledger| ledger.draw(ask)))
}

#[wasm_bindgen(js_name = ledgerPost)]
pub fn ledger_post(slot: usize, from: JsValue) -> Result<String, Refused> {
    let from = argument("from", from)?;
    Ok(with_ledger(slot, |ledger| ledger.post(&ledger.lines_from(from))))
}

/// Adds to a ledger, and gives the addition and the text that now follows the old text.
fn extend(
    slot: usize,
    add: impl FnOnce(&mut Ledger) -> Result<Addition>,
) -> Result<(Addition, String)> {
    with_ledger(slot, |ledger| {
        let length = ledger.text().len();
        let addition = add(ledger)?;
        Ok((addition, ledger.text()[length..].to_owned()))
    })
}

#[wasm_bindgen]
pub fn ask(slot: usize, by: JsValue, requests: JsValue, options: JsValue, now: f64) -> Json {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        round: Option<u64>,
    }
    let by: String = argument("by", by)?;
    let asked: Vec<Asked> = argument("requests", requests)?;
    let requests = asked.into_iter().map(|asked| asked.request(Indexes::Utf16));
    let requests = requests.collect::<Result<_>>()?;
    let Options { round } = optional_argument("options", options)?;
    json(&extend(slot, |ledger| evenhand_api::ask(ledger, &by, requests, round, now as i64))?)
}

#[wasm_bindgen(js_name = addPost)]
pub fn add_post(slot: usize, post: &str) -> Json {
    json(&extend(slot, |ledger| evenhand_api::add_post(ledger, post, &mut report))?)
}

#[wasm_bindgen(js_name = addOverCrossed)]
pub fn add_over_crossed(slot: usize, post: &str) -> Json {
    json(&with_ledger(slot, |ledger| evenhand_api::add_over_crossed(ledger, post, &mut report))?)
}

#[wasm_bindgen(js_name = addRound)]
pub fn add_round(slot: usize, file: &[u8]) -> Json {
    json(&extend(slot, |ledger| evenhand_api::add_round(ledger, file))?)
}

/// The key that is to answer in a ledger, having abandoned its last ask if the options say so.
fn answering_key(slot: usize, stored: String, options: JsValue) -> Result<Key> {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Options {
        abandon: bool,
    }
    let mut key = key_of(stored)?;
    if optional_argument::<Options>("options", options)?.abandon {
        with_ledger(slot, |ledger| key.abandon(ledger))?;
    }
    Ok(key)
}

#[wasm_bindgen(js_name = keeperName)]
pub fn keeper_name(slot: usize, stored: String) -> Result<String, Refused> {
    with_ledger(slot, |ledger| Ok(key_of(stored)?.name_in(ledger)?.to_owned()))
}

#[wasm_bindgen]
pub fn due(slot: usize, stored: String, options: JsValue) -> Json {
    let key = answering_key(slot, stored, options)?;
    json(&with_ledger(slot, |ledger| evenhand_api::due(ledger, &key))?)
}

/// Signs what is due. The key's new stored form goes out together with the shares.
#[wasm_bindgen]
pub fn answer(slot: usize, stored: String, options: JsValue) -> Json {
    let mut key = answering_key(slot, stored, options)?;
    let (addition, text) = extend(slot, |ledger| {
        let added = key.sign(ledger, |_| Result::<()>::Ok(()))?;
        Ok(Addition::to(ledger, added))
    })?;
    json(&(addition, text, key.to_stored().as_str()))
}

#[wasm_bindgen(js_name = roundAfter)]
pub fn round_after(time: JsValue) -> Json {
    json(&evenhand_api::round_after(argument("time", time)?)?)
}
