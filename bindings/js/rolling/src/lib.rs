//! Drawing and rolling. This is a crate of its own so that it can be compiled for speed, while the
//! rest is compiled for size.

mod source;

use std::cell::RefCell;

use evenhand_dice::Dice;

pub use self::source::{Source, draw, fill_randomly, place_stream};

const HEAD_WORDS: usize = 3;

thread_local! {
    /// The last roll, which `readRoll` takes straight from memory, since JSON would cost more than
    /// the roll: the low and high halves of its total, the number of faces, and the faces.
    static OUTBOX: RefCell<Vec<i32>> = const { RefCell::new(Vec::new()) };
}

/// Rolls into the outbox, and gives the total and the outbox's address.
#[inline(never)]
pub fn post_roll(dice: &Dice, is_seeded: bool) -> (i64, *const i32) {
    OUTBOX.with_borrow_mut(|words| {
        words.clear();
        words.extend([0; HEAD_WORDS]);
        let total =
            draw(is_seeded, |source| dice.total_with_faces(source, |face| words.push(face)));
        let faces = words.len() - HEAD_WORDS;
        words[..HEAD_WORDS].copy_from_slice(&[total as i32, (total >> 32) as i32, faces as i32]);
        (total, words.as_ptr())
    })
}
