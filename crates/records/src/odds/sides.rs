//! Dice that show only words. Their total means nothing, so each symbol is counted instead.

use std::collections::HashSet;

use evenhand_dice::{Dice, Side};

/// Each kind of a roll as its number of dice and its sides, if its dice show only words.
pub fn word_dice(dice: &Dice) -> Option<Vec<(u32, &[Side])>> {
    let kinds = dice.kinds().iter().map(|kind| Some((kind.count(), kind.custom_sides()?)));
    dice.is_words_only().then(|| kinds.collect())?
}

/// Whether any side shows several symbols.
pub fn has_symbols(dice: &Dice) -> bool {
    let mut sides = dice.kinds().iter().flat_map(|kind| kind.custom_sides().unwrap_or_default());
    sides.any(|side| side.symbols().count() > 1)
}

/// The different texts among some, in the order listed.
pub fn distinct<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    texts.into_iter().filter(|&text| seen.insert(text)).collect()
}

/// How many of a die's sides meet a test, with all their copies.
pub fn copies(sides: &[Side], test: impl Fn(&Side) -> bool) -> u32 {
    sides.iter().filter(|side| test(side)).map(Side::copies).sum()
}

/// How many of a die's sides show a symbol once, how many twice, and so on.
pub fn showing(sides: &[Side], symbol: &str) -> Vec<u32> {
    let most = sides.iter().map(|side| side.count(symbol)).max().unwrap_or(0);
    (1..=most).map(|times| copies(sides, |side| side.count(symbol) == times)).collect()
}
