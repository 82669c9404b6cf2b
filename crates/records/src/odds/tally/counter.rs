//! The counts, and the account of where they came from.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{BufReader, Read};

use evenhand_dice::{Dice, Limits};

use super::possible::Possible;
use super::skip::Skipping;
use super::test::MOST_RESULTS;
use super::text::count_with_commas;
use super::{TallyAccount, TallyCause, TallyError, TallyOptions, reader};
use crate::odds::Answer;
use crate::text::{Reason, count_in, decoded, unescape_cell};

/// How many results the account shows from each end of the file.
const SHOWN: usize = 3;
/// How many different notations of an export are remembered, so that each is parsed once.
const REMEMBERED_NOTATIONS: usize = 1000;

/// Counts the results of one roll.
pub struct Counter {
    pub possible: Possible,
    /// How often each possible result has come up.
    pub counts: Vec<u64>,
    pub account: TallyAccount,
    /// The written form, without its label or `n#`.
    pub notation: String,
    /// What parts the cells, if the file is a table with a header.
    pub separator: Option<u8>,
    dice: Dice,
    is_this_roll: HashMap<String, bool>,
    /// The results that a table of counts has named so far, unless the user vouches for its counts.
    given_a_count: Option<HashSet<String>>,
    /// The first and the latest totals, each with how many times it was counted.
    first: Vec<(i64, u64)>,
    last: VecDeque<(i64, u64)>,
}

impl Counter {
    pub fn new(answer: &Answer) -> Result<Self, TallyCause> {
        let possible = Possible::of(answer)?;
        Ok(Self {
            counts: vec![0; possible.totals.len()],
            possible,
            account: TallyAccount::default(),
            notation: answer.dice().one_throw().to_string(),
            separator: None,
            dice: without_wrapping(answer.dice()),
            is_this_roll: HashMap::new(),
            given_a_count: None,
            first: Vec::new(),
            last: VecDeque::new(),
        })
    }

    /// Counts a whole file, and completes the account.
    pub fn read(&mut self, file: &mut dyn Read, options: &TallyOptions) -> Result<(), TallyError> {
        self.given_a_count = options.counts.is_none().then(HashSet::new);
        let mut file = Skipping::new(decoded(file), &options.skip);
        reader::read(&mut BufReader::new(&mut file), options, self)?;
        if let Some(line) = file.awaited() {
            return Err(TallyCause::NoSuchLine(line).into());
        }
        if self.account.results == 0 {
            let other = self.account.left_out.iter().find(|it| it.reason == Reason::OtherRoll);
            let fault = other.map(|it| TallyCause::OtherRolls(it.text.clone()).on_line(it.line));
            return Err(fault.unwrap_or(TallyCause::NoResults.into()));
        }
        self.account.merge_left_out(file.skipped);
        let shown = |&(total, times): &(i64, u64)| match times {
            1 => self.possible.label(total),
            _ => format!("{} ({} times)", self.possible.label(total), count_with_commas(times)),
        };
        self.account.first = self.first.iter().map(shown).collect();
        self.account.last = self.last.iter().map(shown).collect();
        Ok(())
    }

    /// Counts a total so many times.
    pub fn add(&mut self, total: i64, times: u64) -> Result<(), TallyCause> {
        let Some(place) = self.possible.place(total) else {
            let (place, notation) = (self.account.results + 1, self.notation.clone());
            return Err(TallyCause::Impossible { place, total, notation });
        };
        self.account.results = self.account.results.saturating_add(times);
        if self.account.results >= MOST_RESULTS {
            return Err(TallyCause::TooMany);
        }
        self.counts[place] += times;
        if self.first.len() < SHOWN {
            self.first.push((total, times));
        } else {
            if self.last.len() == SHOWN {
                self.last.pop_front();
            }
            self.last.push_back((total, times));
        }
        Ok(())
    }

    /// Counts one entry of a table of counts.
    pub fn add_count(&mut self, result: &str, count: &str) -> Result<(), TallyCause> {
        let total = self.possible.result(result)?;
        let times = count_in(count, self.separator).map_err(TallyCause::Read)?;
        if times == 0 {
            Ok(())
        } else if self.given_a_count.as_mut().is_none_or(|given| given.insert(result.to_owned())) {
            self.add(total, times)
        } else {
            Err(TallyCause::CountedTwice(result.to_owned()))
        }
    }

    /// A count with no result would be lost, unless it is 0 or the sum of those above it.
    pub fn refuse_lost_count(&self, count: &str) -> Result<(), TallyCause> {
        let is_harmless = |times| times == 0 || times == self.account.results;
        match count.is_empty() || count_in(count, self.separator).is_ok_and(is_harmless) {
            true => Ok(()),
            false => Err(TallyCause::CountAlone(count.to_owned())),
        }
    }

    /// Counts a text that must be one result.
    pub fn add_text(&mut self, text: &str) -> Result<(), TallyCause> {
        self.add(self.possible.result(text)?, 1)
    }

    /// Counts a table's cell, which may be empty: one result with the row's count, one total, or
    /// the side that each die shows.
    pub fn add_cell(&mut self, mut cell: &str, count: Option<&str>) -> Result<(), TallyCause> {
        match count {
            _ if cell.is_empty() => Ok(()),
            Some(count) => self.add_count(cell, count),
            None if !self.possible.are_words() => self.add_text(cell),
            None => {
                while let Some(side) = self.possible.next_piece(&mut cell) {
                    self.add_text(side)?;
                }
                Ok(())
            }
        }
    }

    /// Whether a roll of an export is the one that is tallied, thrown afresh. Others are left out.
    pub fn takes(&mut self, notation: &str, has_held_dice: bool, line: u64) -> bool {
        let is_this_roll = self.is_this_roll.get(notation).copied().unwrap_or_else(|| {
            let dice =
                Dice::parse_stored(unescape_cell(notation).unwrap_or(notation), &Limits::EVERYDAY);
            let is_this_roll = dice.is_ok_and(|dice| without_wrapping(&dice) == self.dice);
            if self.is_this_roll.len() == REMEMBERED_NOTATIONS {
                self.is_this_roll.clear();
            }
            self.is_this_roll.insert(notation.to_owned(), is_this_roll);
            is_this_roll
        });
        if has_held_dice || !is_this_roll {
            self.account.leave_out(line, Reason::OtherRoll, notation);
        }
        is_this_roll && !has_held_dice
    }
}

/// The dice with a fixed `n#` and label in place of their own, so that only what is thrown is compared.
/// Texts cannot be compared instead, since an export may spell equal dice in another way.
fn without_wrapping(dice: &Dice) -> Dice {
    // A roll that is too long to take a label has none.
    dice.to_builder().times(1).label("-").build().unwrap_or_else(|_| dice.clone())
}
