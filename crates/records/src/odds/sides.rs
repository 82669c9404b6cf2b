//! Dice that show only words. Their total means nothing, so each side is counted instead.

use std::collections::HashSet;

use evenhand_dice::{Dice, Side};

/// Each kind of a roll as its number of dice and its sides, if its dice show only words.
pub fn word_dice(dice: &Dice) -> Option<Vec<(u32, &[Side])>> {
    let kinds = dice.kinds().iter().map(|kind| Some((kind.count(), kind.custom_sides()?)));
    dice.is_words_only().then(|| kinds.collect())?
}

/// The different texts of some sides, in the order listed.
pub fn texts<'a>(sides: impl IntoIterator<Item = &'a Side>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    sides.into_iter().map(Side::text).filter(|&text| seen.insert(text)).collect()
}

/// How many of a die's sides show a text.
pub fn showing(sides: &[Side], text: &str) -> usize {
    sides.iter().filter(|side| side.text() == text).count()
}
