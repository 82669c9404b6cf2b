//! Custom dice, counted by the text that they show.

use alloc::vec::Vec;
use core::fmt;

use super::Roll;
use crate::text::{displayed, printable};
use crate::written::{write_list, write_number};

/// How many of a roll's custom dice show each text, from [`Roll::tally`].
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
    /// Counts the custom dice of all kinds together, by the text of their sides.
    pub fn tally(&self) -> SideTally<'_> {
        let (kinds, throws) = (self.dice.kinds(), self.all_throws());
        let mut tally: Vec<(&str, usize)> = Vec::new();
        // For each kind, the row of the tally that each of its sides belongs to.
        let mut rows = Vec::new();
        for sides in kinds.iter().map(|kind| kind.custom_sides().unwrap_or_default()) {
            let row_of = |text| {
                tally.iter().position(|row| row.0 == text).unwrap_or_else(|| {
                    tally.push((text, 0));
                    tally.len() - 1
                })
            };
            rows.push(sides.iter().map(|side| side.text()).map(row_of).collect::<Vec<_>>());
        }
        for throw in throws.iter().filter(|throw| throw.side().is_some()) {
            tally[rows[throw.kind()][throw.face() as usize - 1]].1 += 1;
        }
        tally.retain(|&(_, count)| count > 0);
        SideTally(tally)
    }

    /// What a reply says that the roll came to: its total or, if that means nothing, its tally.
    pub(crate) fn result(&self) -> impl fmt::Display {
        displayed(|f| match self.dice.is_words_only().then(|| self.tally()) {
            Some(tally) if !tally.is_empty() => write!(f, "{tally}"),
            _ => write_number(f, self.total),
        })
    }
}

impl<'a> SideTally<'a> {
    /// Each text that shows and how many dice show it, in the order that the roll lists its sides.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a str, usize)> {
        self.0.iter().copied()
    }

    /// How many dice show this text.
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
