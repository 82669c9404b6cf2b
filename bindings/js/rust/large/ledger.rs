//! Ledgers. JavaScript holds the text of each, and the checked ledger here is only a cache.

use evenhand_api::{Addition, ErrorKind, Indexes, Reading, Result, ledger_progress};
use evenhand_ledger::limits::TEXT_MIB;
use evenhand_ledger::{
    Added, Format, Hash, Keeper, Key, Ledger, Opening, Request, Round, Timing, refuse_secret,
};
use evenhand_records::text::read_text;
use serde::{Deserialize, Serialize};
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
    let (text, key) = (read_text(file, TEXT_MIB)?, key.map(key_of).transpose()?);
    Ok(keep(slot, Ledger::read_with(&text, key.as_ref(), ledger_progress(&mut report))?))
}

#[wasm_bindgen(js_name = joinLedger)]
pub fn join_ledger(slot: usize, post: &str) -> Result<String, Refused> {
    Ok(keep(slot, Ledger::from_post_with(post, ledger_progress(&mut report))?))
}

#[wasm_bindgen(js_name = ledgerText)]
pub fn ledger_text(slot: usize) -> String {
    with_ledger(slot, |ledger| ledger.text().to_owned())
}

#[wasm_bindgen(js_name = ledgerState)]
pub fn ledger_state(slot: usize) -> Json {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct State<'a> {
        opening: &'a Opening,
        id: Option<Hash>,
        head: Hash,
        length: usize,
        rounds_awaited: Vec<Round>,
    }
    with_ledger(slot, |ledger| {
        json(&State {
            opening: ledger.opening(),
            id: ledger.hash(0),
            head: ledger.head(),
            length: ledger.asks().len(),
            rounds_awaited: ledger.rounds_awaited(),
        })
    })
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
    add: impl FnOnce(&mut Ledger) -> Result<Added>,
) -> Result<(Addition, String)> {
    with_ledger(slot, |ledger| {
        let length = ledger.text().len();
        let added = add(ledger)?;
        Ok((Addition::to(ledger, added), ledger.text()[length..].to_owned()))
    })
}

/// The `Request` of TypeScript.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Asked {
    roll: Option<String>,
    lot: Option<Vec<String>>,
    take: Option<u64>,
    circle: Option<Vec<String>>,
    format: Option<Format>,
}

impl Asked {
    fn request(self) -> Result<Request> {
        match self {
            Self { roll: Some(text), lot: None, take: None, circle: None, format: None } => {
                refuse_secret(&text)?;
                Ok(Request::roll(&Reading::default().dice(&text, Indexes::Utf16)?))
            }
            Self { roll: None, lot: Some(names), take, circle: None, format: None } => {
                Ok(Request::Lot { names, take: take.unwrap_or(1) })
            }
            Self { roll: None, lot: None, take: None, circle: Some(players), format } => {
                Ok(Request::Circle { players, format: format.unwrap_or_default() })
            }
            _ => Err(ErrorKind::Argument.because("a request is one roll, lot or circle")),
        }
    }
}

#[wasm_bindgen]
pub fn ask(slot: usize, by: JsValue, requests: JsValue, options: JsValue, now: f64) -> Json {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        round: Option<u64>,
    }
    let by: String = argument("by", by)?;
    let requests = argument::<Vec<Asked>>("requests", requests)?.into_iter().map(Asked::request);
    let requests: Vec<_> = requests.collect::<Result<_>>()?;
    let round =
        optional_argument::<Options>("options", options)?.round.map(Round::new).transpose()?;
    let timing = Timing { now: (now / 1000.0).ceil() as i64, round };
    json(&extend(slot, |ledger| Ok(ledger.ask(&by, requests, Some(timing))?))?)
}

#[wasm_bindgen(js_name = addPost)]
pub fn add_post(slot: usize, post: &str) -> Json {
    json(&extend(slot, |ledger| Ok(ledger.add_with(post, ledger_progress(&mut report))?))?)
}

#[wasm_bindgen(js_name = addOverCrossed)]
pub fn add_over_crossed(slot: usize, post: &str) -> Json {
    with_ledger(slot, |ledger| {
        let (added, removed) = ledger.add_over_crossed_with(post, ledger_progress(&mut report))?;
        let removed: Vec<_> = removed.iter().map(|ask| ask.request.to_string()).collect();
        json(&(Addition::to(ledger, added), removed))
    })
}

#[wasm_bindgen(js_name = addRound)]
pub fn add_round(slot: usize, file: &[u8]) -> Json {
    let served = read_text(file, 1)?;
    json(&extend(slot, |ledger| Ok(ledger.add_round(&served)?))?)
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
    with_ledger(slot, |ledger| {
        let asks = key.due(ledger)?;
        json(&Vec::from_iter(asks.into_iter().filter_map(|ask| ledger.entry(ask))))
    })
}

/// Signs what is due. The key's new stored form goes out together with the shares.
#[wasm_bindgen]
pub fn answer(slot: usize, stored: String, options: JsValue) -> Json {
    let mut key = answering_key(slot, stored, options)?;
    let (addition, text) = extend(slot, |ledger| key.sign(ledger, |_| Ok(())))?;
    json(&(addition, text, key.to_stored().as_str()))
}

#[wasm_bindgen(js_name = roundAfter)]
pub fn round_after(time: JsValue) -> Json {
    json(&Round::first_after(argument::<i64>("time", time)?.div_euclid(1000))?)
}
