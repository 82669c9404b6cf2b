//! Reading and rolling dice.

use std::ptr;

use evenhand_api::{BatchLimit, single};
use evenhand_dice::{Dice, Limits};
use rolling::post_roll;
use wasm_bindgen::prelude::*;

use crate::{Refused, Slots, argument, read_dice};

thread_local! {
    static DICE: Slots<Dice> = const { Slots::new() };
}

#[inline]
fn with_dice<T>(slot: usize, work: impl FnOnce(&Dice) -> T) -> T {
    DICE.with(|slots| slots.with(slot, |dice| work(dice)))
}

/// Reads dice into a slot, and gives their written form.
#[wasm_bindgen(js_name = openDice)]
pub fn open_dice(slot: usize, text: &str, options: JsValue) -> Result<String, Refused> {
    let dice = read_dice(text, options)?;
    let written = dice.to_string();
    DICE.with(|slots| slots.put(slot, dice));
    Ok(written)
}

/// The written form of one roll. A set is refused.
#[wasm_bindgen(js_name = readSingle)]
pub fn read_single(text: &str, options: JsValue) -> Result<String, Refused> {
    Ok(single(&read_dice(text, options)?, "rollSet")?.to_string())
}

/// Refuses a count of totals that cannot be given.
#[wasm_bindgen(js_name = admitTotals)]
pub fn admit_totals(count: JsValue) -> Result<usize, Refused> {
    Ok(BatchLimit::TOTALS.admit(argument("count", count)?)?)
}

/// The `n` of `n#`, or 1.
#[wasm_bindgen]
pub fn times(slot: usize) -> u32 {
    with_dice(slot, Dice::times)
}

/// Rolls the dice in a slot, and gives the address of the outbox.
#[wasm_bindgen(js_name = rollDice)]
pub fn roll_dice(slot: usize, is_seeded: bool) -> *const i32 {
    with_dice(slot, |dice| post_roll(dice, is_seeded).1)
}

/// Reads and rolls in one call. The address is null for a set, and for text that is refused.
#[wasm_bindgen(js_name = rollText)]
pub fn roll_text(text: &str, is_seeded: bool) -> *const i32 {
    match &text.parse::<Dice>() {
        Ok(dice) if dice.times() == 1 => post_roll(dice, is_seeded).1,
        _ => ptr::null(),
    }
}

/// Rolls the written form of one roll, and gives the address of the outbox.
#[wasm_bindgen(js_name = rollWritten)]
pub fn roll_written(written: &str, is_seeded: bool) -> *const i32 {
    let dice = Dice::parse_stored(written, &Limits::EVERYDAY).expect("a written form reads back");
    post_roll(&dice, is_seeded).1
}

/// The total of the dice in a slot. `Dice::total` would bring a second copy of the engine.
#[wasm_bindgen]
pub fn total(slot: usize, is_seeded: bool) -> f64 {
    with_dice(slot, |dice| post_roll(dice, is_seeded).0 as f64)
}

/// Fills `totals` with one total after another.
#[wasm_bindgen]
pub fn totals(slot: usize, is_seeded: bool, totals: &mut [f64]) {
    totals.fill_with(|| total(slot, is_seeded));
}
