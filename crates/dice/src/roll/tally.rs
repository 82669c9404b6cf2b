//! Custom dice, counted by the symbols that they show.

use alloc::vec::Vec;
use core::fmt;

use super::Roll;
use super::throws::{Status, Throw};
use crate::text::{displayed, printable};
use crate::tree::{Deck, Kind, Shown, Side};
use crate::written::{write_list, write_number};

/// The result of a roll of words in which no die was thrown.
pub(super) const NO_WORDS: &str = "nothing";

/// How often a roll's kept custom dice show each symbol, from [`Roll::tally`]. The text of a side is
/// one symbol, unless `+` parts it.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
///
/// let roll = "3d[Success,Threat]".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
/// assert_eq!(roll.tally().to_string(), "2 Success, 1 Threat");
/// assert_eq!(roll.tally().count("Threat"), 1);
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideTally<'a>(Vec<(&'a str, usize)>);

impl Roll {
    /// Counts the symbols of the kept custom dice, of all kinds together.
    pub fn tally(&self) -> SideTally<'_> {
        self.tally_of(&self.all_throws())
    }

    fn tally_of(&self, throws: &[Throw]) -> SideTally<'_> {
        let kept = throws.iter().filter(|throw| throw.status() == Status::Kept);
        let shown = kept.filter_map(Throw::side).flat_map(Side::symbols);
        let shown = Shown::sorted(shown.map(|text| Shown { worth: 0, text }));
        let mut tally = Vec::new();
        let sides = self.dice.kinds().iter().filter_map(Kind::deck).flat_map(Deck::present);
        for symbol in sides.flat_map(Side::symbols) {
            let count = shown.partition_point(|die| die.text <= symbol)
                - shown.partition_point(|die| die.text < symbol);
            if count > 0 && !tally.contains(&(symbol, count)) {
                tally.push((symbol, count));
            }
        }
        SideTally(tally)
    }

    /// Whether the roll came to words, so that its total means nothing. That is so of dice that are
    /// [words-only](crate::Dice::is_words_only), and of a rule whose result is such dice.
    ///
    /// ```
    /// # let dice: evenhand_dice::Dice = "if(1d6<=3,d[Ruby,Opal],d[Vase,Idol])".parse().unwrap();
    /// assert!(dice.roll(&mut evenhand_dice::Sfc32::from_text("table")).is_words());
    /// ```
    pub fn is_words(&self) -> bool {
        self.word_kinds().is_some()
    }

    /// The throws whose words are the result, if the roll came to words.
    pub fn word_throws(&self) -> Option<Vec<Throw<'_>>> {
        let kinds = self.word_kinds()?;
        Some(self.throws().filter(|throw| kinds.contains(&throw.kind())).collect())
    }

    /// The kinds whose words are the result. Dice that only made a choice or a count are left out.
    fn word_kinds(&self) -> Option<Vec<usize>> {
        if !self.dice.kinds().iter().any(Kind::has_only_words) {
            return None;
        }
        let replay = self.replay();
        self.dice.word_kinds_in(|arm| replay.took(arm))
    }

    /// What a reply says that the roll came to: its total, its one word, or a tally of its words.
    pub(crate) fn result(&self) -> impl fmt::Display {
        displayed(|f| match self.word_throws().as_deref() {
            None => write_number(f, self.total),
            Some([]) => f.write_str(NO_WORDS),
            Some([throw]) => f.write_str(&printable(throw.side().map_or("", Side::text))),
            Some(throws) => write!(f, "{}", self.tally_of(throws)),
        })
    }
}

impl<'a> SideTally<'a> {
    /// Each symbol that shows and how often, in the order that the roll lists its sides.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a str, usize)> {
        self.0.iter().copied()
    }

    /// How often the dice show this symbol.
    pub fn count(&self, text: &str) -> usize {
        self.iter().find(|row| row.0 == text).map_or(0, |row| row.1)
    }

    /// Whether no custom die was thrown.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for SideTally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_list(f, self.iter(), ", ", |f, (text, count)| {
            write!(f, "{count} {}", printable(text))
        })
    }
}
