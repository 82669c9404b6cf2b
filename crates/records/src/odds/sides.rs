//! Dice that show only words. Their total means nothing, so each side is counted instead.

use std::collections::HashSet;

use evenhand_dice::{Dice, DiceBuilder, KindBuilder, Side, Test};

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

/// A roll whose total is the number of these dice that show the text.
pub fn counting_roll(kinds: &[(u32, &[Side])], text: &str) -> Dice {
    let counts = kinds.iter().filter_map(|&(dice, sides)| match showing(sides, text) {
        0 => None,
        all if all == sides.len() => Some(KindBuilder::numbered(dice, 1)),
        some => {
            let kind = KindBuilder::numbered(dice, sides.len() as u32);
            Some(kind.count_successes(Test::at_most(some as i64)))
        }
    });
    let sum = counts.map(DiceBuilder::from).reduce(|sum, kind| sum + kind);
    let roll = sum.and_then(|sum| sum.build().ok());
    roll.expect("some die has the side, and no more dice or kinds are thrown than in the roll")
}
