//! Ledgers and keys. JavaScript holds the stored form of each, and a checked ledger is a cache.

use boundary::{Refused, Slots, argument, fill_randomly, optional_argument};
use evenhand_ledger::limits::TEXT_MIB;
use evenhand_ledger::{
    Added, Format, Hash, Keeper, Key, Ledger, Opening, Request, Round, Timing, refuse_secret,
};
use evenhand_records::text::read_text;
use evenhand_shared::{Addition, ErrorKind, Indexes, Reading, Result};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::{Json, json, progress};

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

/// Takes the text, so that it is wiped afterwards.
fn key_of(stored: String) -> Result<Key> {
    Ok(Key::from_stored(&Zeroizing::new(stored))?)
}

#[wasm_bindgen(js_name = generateKey)]
pub fn generate_key() -> Result<String, Refused> {
    let mut random = Zeroizing::new([0; 64]);
    fill_randomly(&mut *random);
    Ok(Key::from_random(&random)?.to_stored().to_string())
}

#[wasm_bindgen(js_name = readKey)]
pub fn read_key(file: Vec<u8>) -> Result<String, Refused> {
    let stored = read_text(Zeroizing::new(file).as_slice(), 1)?;
    Ok(key_of(stored)?.to_stored().to_string())
}

#[wasm_bindgen(js_name = keyInfo)]
pub fn key_info(stored: String) -> Json {
    let key = key_of(stored)?;
    json(&(key.public(), key.last_signed().map(|(ask, _)| ask)))
}

#[wasm_bindgen]
pub fn keeper(stored: String, name: JsValue) -> Json {
    json(&key_of(stored)?.keeper(&argument::<String>("name", name)?)?)
}

#[wasm_bindgen(js_name = costOfAbandoning)]
pub fn cost_of_abandoning() -> String {
    Key::COST_OF_ABANDONING.to_owned()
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
    let report =
        |at: evenhand_ledger::Progress| progress::report(at.done as f64 / at.total.max(1) as f64);
    Ok(keep(slot, Ledger::read_with(&text, key.as_ref(), report)?))
}

#[wasm_bindgen(js_name = joinLedger)]
pub fn join_ledger(slot: usize, post: &str) -> Result<String, Refused> {
    Ok(keep(slot, Ledger::from_post(post)?))
}

#[wasm_bindgen(js_name = ledgerText)]
pub fn ledger_text(slot: usize) -> String {
    with_ledger(slot, |ledger| ledger.text().to_owned())
}

#[wasm_bindgen(js_name = ledgerState)]
pub fn ledger_state(slot: usize) -> Json {
    with_ledger(slot, |ledger| {
        json(&(
            ledger.opening(),
            ledger.head(),
            ledger.asks().len(),
            ledger.rounds_awaited(),
            ledger.hash(0),
        ))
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
    json(&extend(slot, |ledger| Ok(ledger.add(post)?))?)
}

#[wasm_bindgen(js_name = addOverCrossed)]
pub fn add_over_crossed(slot: usize, post: &str) -> Json {
    with_ledger(slot, |ledger| {
        let (added, removed) = ledger.add_over_crossed(post)?;
        let removed: Vec<_> = removed.iter().map(|ask| ask.request.to_string()).collect();
        json(&(Addition::to(ledger, added), removed))
    })
}

#[wasm_bindgen(js_name = addRound)]
pub fn add_round(slot: usize, file: &[u8]) -> Json {
    let served = read_text(file, 1)?;
    json(&extend(slot, |ledger| Ok(ledger.add_round(&served)?))?)
}

fn key_for(ledger: &Ledger, stored: String, abandons: bool) -> Result<Key> {
    let mut key = key_of(stored)?;
    if abandons {
        key.abandon(ledger)?;
    }
    Ok(key)
}

#[wasm_bindgen(js_name = keeperName)]
pub fn keeper_name(slot: usize, stored: String) -> Result<String, Refused> {
    with_ledger(slot, |ledger| Ok(key_of(stored)?.name_in(ledger)?.to_owned()))
}

#[wasm_bindgen]
pub fn due(slot: usize, stored: String, abandons: bool) -> Json {
    with_ledger(slot, |ledger| {
        let asks = key_for(ledger, stored, abandons)?.due(ledger)?;
        json(&Vec::from_iter(asks.into_iter().filter_map(|ask| ledger.entry(ask))))
    })
}

/// Signs what is due. The key's new stored form goes out together with the shares.
#[wasm_bindgen]
pub fn answer(slot: usize, stored: String, abandons: bool) -> Json {
    let mut key = with_ledger(slot, |ledger| key_for(ledger, stored, abandons))?;
    let (addition, text) = extend(slot, |ledger| key.sign(ledger, |_| Ok(())))?;
    json(&(addition, text, key.to_stored().as_str()))
}

#[wasm_bindgen(js_name = roundAfter)]
pub fn round_after(time: JsValue) -> Json {
    json(&Round::first_after(argument::<i64>("time", time)?.div_euclid(1000))?)
}
