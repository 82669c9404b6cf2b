//! The results that a roll can give, and how each may be spelled.

use std::collections::HashMap;

use evenhand_dice::{Dice, Kind, Side};

use super::TallyCause;
use crate::odds::report::listed_totals;
use crate::odds::{Answer, sides};
use crate::text::{unescape_cell, whole_number};

/// The possible results of a roll. For dice that show only words, a result is what one die shows,
/// and its total is its place in `words`.
#[derive(Default)]
pub struct Possible {
    /// In ascending order.
    pub totals: Vec<i64>,
    pub chances: Vec<f64>,
    /// The totals that JSON and CSV list, which may take in impossible ones.
    pub listed: Vec<i64>,
    /// The variance of the counts, as a share of that of independent results. It is less than 1
    /// for hands of cards, since a card that is drawn cannot come again.
    pub variance_share: f64,
    words: Vec<String>,
    /// The total for the text of each side, and for its lower case. It is `None` where sides with
    /// different totals share that spelling.
    spellings: HashMap<String, Option<i64>>,
    /// The most pieces into which separators part the text of a side.
    most_pieces: usize,
}

impl Possible {
    pub fn of(answer: &Answer) -> Result<Self, TallyCause> {
        let mut possible = Self { variance_share: 1.0, ..Self::default() };
        if let Some(kinds) = sides::word_dice(answer.dice()) {
            let (_, die) = kinds[0];
            if kinds.iter().any(|&(_, other)| other != die) {
                return Err(TallyCause::MixedDice);
            }
            let texts =
                sides::distinct(die.iter().filter(|side| side.copies() > 0).map(Side::text));
            let all = f64::from(sides::copies(die, |_| true));
            let chance = |text| f64::from(sides::copies(die, |side| side.text() == text)) / all;
            possible.chances = texts.iter().copied().map(chance).collect();
            possible.totals = (0..texts.len() as i64).collect();
            possible.listed = possible.totals.clone();
            possible.words = texts.iter().map(|&text| text.to_owned()).collect();
            possible.learn(texts.into_iter().zip(0..));
            possible.variance_share = variance_share(answer.dice().kinds());
        } else if answer.dice().word_kinds().is_some() {
            return Err(TallyCause::WordsUnderRule);
        } else {
            (possible.totals, possible.chances) = answer.total().probabilities().unzip();
            possible.listed = listed_totals(answer.total()).collect();
            // A number is always a total, so only the other texts are learnt.
            let named = lone_die(answer.dice())
                .iter()
                .filter(|it| it.copies() > 0 && it.text().parse::<i64>().is_err());
            possible.learn(named.map(|side| (side.text(), side.value().unwrap_or(0).into())));
        }
        let is_certain = possible.totals.len() < 2 || possible.variance_share == 0.0;
        if is_certain { Err(TallyCause::OneResult) } else { Ok(possible) }
    }

    fn learn<'a>(&mut self, sides: impl Iterator<Item = (&'a str, i64)> + Clone) {
        let exact = sides.clone().map(|(text, total)| (text.to_owned(), total));
        let lower_case = sides.clone().map(|(text, total)| (text.to_lowercase(), total));
        // A side's own spelling takes the place of another side's lower case.
        self.spellings = unambiguous(lower_case);
        self.spellings.extend(unambiguous(exact));
        self.most_pieces =
            sides.map(|(text, _)| text.split(is_separator).count()).max().unwrap_or(0);
    }

    pub fn are_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn label(&self, total: i64) -> String {
        if self.are_words() { self.words[total as usize].clone() } else { total.to_string() }
    }

    /// Where a total stands among the possible ones.
    pub fn place(&self, total: i64) -> Option<usize> {
        // Most rolls have no gaps, and need no search.
        let guess = usize::try_from(total.abs_diff(self.totals[0])).ok();
        let guess = guess.filter(|&place| self.totals.get(place) == Some(&total));
        guess.or_else(|| self.totals.binary_search(&total).ok())
    }

    /// The total that a text stands for, whether or not it can be thrown.
    pub fn total_of(&self, text: &str) -> Option<i64> {
        let number = || text.parse().ok().or_else(|| whole_number(text).ok());
        self.side(text).or_else(|| (!self.are_words()).then(number)?)
    }

    fn side(&self, text: &str) -> Option<i64> {
        if self.spellings.is_empty() {
            return None;
        }
        let text = unescape_cell(text).unwrap_or(text);
        *self.spellings.get(text).or_else(|| self.spellings.get(&text.to_lowercase()))?
    }

    /// The total of a text that must be one result.
    pub fn result(&self, text: &str) -> Result<i64, TallyCause> {
        self.total_of(text).ok_or_else(|| TallyCause::NotAResult(text.to_owned()))
    }

    /// Takes what should be the next result from the start of a list. That is the longest side
    /// which stands there, since a side may have spaces, or else all up to a separator.
    pub fn next_piece<'a>(&self, rest: &mut &'a str) -> Option<&'a str> {
        let text = rest.trim_start_matches(is_separator);
        let mut ends = text.match_indices(is_separator).map(|(end, _)| end).chain([text.len()]);
        let first_end = ends.next()?;
        let longer = ends.take(self.most_pieces.saturating_sub(1));
        let end = longer.filter(|&end| self.side(&text[..end]).is_some()).last();
        let piece;
        (piece, *rest) = text.split_at(end.unwrap_or(first_end));
        (!piece.is_empty()).then_some(piece)
    }

    pub fn pieces<'a>(&self, mut text: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::from_fn(move || self.next_piece(&mut text))
    }
}

/// A hand of n cards from a deck of N has (N − n) / (N − 1) of the variance of n dice.
fn variance_share(kinds: &[Kind]) -> f64 {
    let (mut variance, mut dice) = (0.0, 0.0);
    for kind in kinds {
        let (hand, deck) = (f64::from(kind.count()), f64::from(kind.sides()));
        variance += if kind.is_unique() { hand * (deck - hand) / (deck - 1.0) } else { hand };
        dice += hand;
    }
    if dice > 0.0 { variance / dice } else { 0.0 }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{FEFF}')
}

fn unambiguous(spellings: impl Iterator<Item = (String, i64)>) -> HashMap<String, Option<i64>> {
    let mut totals = HashMap::new();
    for (text, total) in spellings {
        let known = totals.entry(text).or_insert(Some(total));
        *known = known.filter(|&known| known == total);
    }
    totals
}

/// The sides of a roll that is one custom die and nothing more, so that a side tells its total.
fn lone_die(dice: &Dice) -> &[Side] {
    match (dice.kinds(), dice.bonus()) {
        ([kind], Some(0)) if kind.count() == 1 && kind.success().is_none() => {
            kind.custom_sides().unwrap_or_default()
        }
        _ => &[],
    }
}
