//! Rolling. A roll is too quick to be sent as JSON, so JavaScript reads it from memory.

use std::cell::RefCell;
use std::ptr;

use evenhand_dice::{Dice, Limits};
use wasm_bindgen::prelude::*;

use crate::{Slots, draw};

const HEAD_WORDS: usize = 3;

thread_local! {
    static DICE: Slots<Dice> = const { Slots::new() };
    /// The last roll, which `readRoll` takes straight from memory: the low and high halves of its
    /// total, the number of faces, and the faces.
    static OUTBOX: RefCell<Vec<i32>> = const { RefCell::new(Vec::new()) };
}

#[inline]
fn with_dice<T>(slot: usize, work: impl FnOnce(&Dice) -> T) -> T {
    DICE.with(|slots| slots.with(slot, |dice| work(dice)))
}

/// Rolls into the outbox, and gives its address.
#[inline(never)]
fn post_roll(dice: &Dice, is_seeded: bool) -> *const i32 {
    OUTBOX.with_borrow_mut(|words| {
        words.clear();
        words.extend([0; HEAD_WORDS]);
        let total =
            draw(is_seeded, |source| dice.total_with_faces(source, |face| words.push(face)));
        let faces = words.len() - HEAD_WORDS;
        words[..HEAD_WORDS].copy_from_slice(&[total as i32, (total >> 32) as i32, faces as i32]);
        words.as_ptr()
    })
}

/// Keeps dice in a slot.
pub fn keep(slot: usize, dice: Dice) {
    DICE.with(|slots| slots.put(slot, dice));
}

/// The `n` of `n#`, or 1.
#[wasm_bindgen]
pub fn times(slot: usize) -> u32 {
    with_dice(slot, Dice::times)
}

/// Rolls the dice in a slot, and gives the address of the outbox.
#[wasm_bindgen(js_name = rollDice)]
pub fn roll_dice(slot: usize, is_seeded: bool) -> *const i32 {
    with_dice(slot, |dice| post_roll(dice, is_seeded))
}

/// Reads and rolls in one call. The address is null for a set, and for text that is refused.
#[wasm_bindgen(js_name = rollText)]
pub fn roll_text(text: &str, is_seeded: bool) -> *const i32 {
    match &text.parse::<Dice>() {
        Ok(dice) if dice.times() == 1 => post_roll(dice, is_seeded),
        _ => ptr::null(),
    }
}

/// Rolls the written form of one roll, and gives the address of the outbox.
#[wasm_bindgen(js_name = rollWritten)]
pub fn roll_written(written: &str, is_seeded: bool) -> *const i32 {
    let dice = Dice::parse_stored(written, &Limits::EVERYDAY).expect("a written form reads back");
    post_roll(&dice, is_seeded)
}

/// The total of the dice in a slot. `Dice::total` would bring a second copy of the engine.
#[wasm_bindgen]
pub fn total(slot: usize, is_seeded: bool) -> f64 {
    roll_dice(slot, is_seeded);
    OUTBOX.with_borrow(|words| f64::from(words[1]) * 2_f64.powi(32) + f64::from(words[0] as u32))
}

/// Fills `totals` with one total after another.
#[wasm_bindgen]
pub fn totals(slot: usize, is_seeded: bool, totals: &mut [f64]) {
    totals.fill_with(|| total(slot, is_seeded));
}
