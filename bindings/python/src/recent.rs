//! The texts that were read lately. Programs roll the same few over and over, and reading one takes
//! longer than rolling it.

use std::cell::RefCell;

use evenhand_dice::Dice;
use pyo3::prelude::*;
use pyo3::types::PyString;

const PLACES: usize = 256;

thread_local! {
    /// Each text has one place, by its hash, and takes it over from any other.
    static RECENT: RefCell<[(String, Option<Dice>); PLACES]> =
        const { RefCell::new([const { (String::new(), None) }; PLACES]) };
}

/// The dice that `read` makes of a text, which must be the same each time.
pub fn recent(
    text: &Bound<'_, PyString>,
    read: impl FnOnce(&str) -> PyResult<Dice>,
) -> PyResult<Dice> {
    let (place, text) = (text.hash().unwrap_or(0) as usize % PLACES, text.to_str()?);
    let known = RECENT.with_borrow(|all| (all[place].0 == text).then(|| all[place].1.clone())?);
    if let Some(dice) = known {
        return Ok(dice);
    }
    let dice = read(text)?;
    RECENT.with_borrow_mut(|all| {
        text.clone_into(&mut all[place].0);
        all[place].1 = Some(dice.clone());
    });
    Ok(dice)
}
