//! The counts, and the choice of how to read a file into them.

use std::collections::{HashMap, HashSet};
use std::io::{BufReader, Cursor, Read};

use evenhand_dice::{Dice, Limits};

use super::possible::Possible;
use super::test::MOST_RESULTS;
use super::{TallyCause, TallyError, json, list, sideways, table};
use crate::odds::Answer;
use crate::text::{counted, decoded, peek, unescape_cell};

/// A table's header is looked for in this much of the file.
const HEAD_BYTES: u64 = 1 << 16;
/// How many different notations of an export are remembered, so that each is parsed once.
const REMEMBERED_NOTATIONS: usize = 1000;

/// Counts the results of one roll.
pub struct Counter {
    pub possible: Possible,
    /// How often each possible result has come up.
    pub counts: Vec<u64>,
    /// The sum of the counts.
    pub results: u64,
    /// The written form, without its label or `n#`.
    pub notation: String,
    dice: Dice,
    is_this_roll: HashMap<String, bool>,
    /// The results that a table of counts has named so far.
    given_a_count: HashSet<String>,
    /// How many rolls of an export were passed over, and the first of them.
    other_rolls: Option<(u64, String)>,
}

impl Counter {
    pub fn new(answer: &Answer) -> Result<Self, TallyCause> {
        let possible = Possible::of(answer)?;
        Ok(Self {
            counts: vec![0; possible.totals.len()],
            possible,
            results: 0,
            notation: answer.dice().one_throw().to_string(),
            dice: without_wrapping(answer.dice()),
            is_this_roll: HashMap::new(),
            given_a_count: HashSet::new(),
            other_rolls: None,
        })
    }

    /// Counts a whole file, and gives a note on each part of it that was passed over.
    pub fn read(
        &mut self,
        file: &mut dyn Read,
        column: Option<&str>,
    ) -> Result<Vec<String>, TallyError> {
        let mut notes = self.read_any_form(file, column)?;
        match (self.results, self.other_rolls.take()) {
            (0, None) => return Err(TallyCause::NoResults.into()),
            (0, Some((_, first))) => return Err(TallyCause::OtherRolls(first).into()),
            (_, Some((others, _))) => {
                let others = counted(others, "roll");
                notes.push(format!("Not counted: {others} of other dice, or with held dice."));
            }
            (_, None) => {}
        }
        Ok(notes)
    }

    fn read_any_form(
        &mut self,
        file: &mut dyn Read,
        column: Option<&str>,
    ) -> Result<Vec<String>, TallyError> {
        let (first, mut file) = peek(decoded(file))?;
        if matches!(first, Some(b'{' | b'[')) && column.is_none() {
            return json::read(&mut file, self).map(|()| Vec::new());
        }
        let mut head = Vec::new();
        let is_whole = file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)? < HEAD_BYTES as usize;
        let is_table = column.is_some() || table::starts_in(&head, self);
        if !is_table && let Some(notes) = sideways::read(&head, is_whole, self)? {
            return Ok(notes);
        }
        let file =
            &mut BufReader::with_capacity(HEAD_BYTES as usize, Cursor::new(head).chain(file));
        if is_table { table::read(file, self, column) } else { list::read(file, self) }
    }

    /// Counts a total so many times.
    pub fn add(&mut self, total: i64, times: u64) -> Result<(), TallyCause> {
        let Some(place) = self.possible.place(total) else {
            let (place, notation) = (self.results + 1, self.notation.clone());
            return Err(TallyCause::Impossible { place, total, notation });
        };
        self.results = self.results.saturating_add(times);
        if self.results >= MOST_RESULTS {
            return Err(TallyCause::TooMany);
        }
        self.counts[place] += times;
        Ok(())
    }

    /// Counts one entry of a table of counts.
    pub fn add_count(&mut self, result: &str, times: u64) -> Result<(), TallyCause> {
        let total = self.possible.result(result)?;
        if times == 0 {
            Ok(())
        } else if self.given_a_count.insert(result.to_owned()) {
            self.add(total, times)
        } else {
            Err(TallyCause::CountedTwice(result.to_owned()))
        }
    }

    /// Counts a text that must be one result, and gives its total.
    pub fn add_text(&mut self, text: &str) -> Result<i64, TallyCause> {
        let total = self.possible.result(text)?;
        self.add(total, 1).map(|()| total)
    }

    /// Whether a roll of an export is the one that is tallied, thrown afresh. Others are noted.
    pub fn takes(&mut self, notation: &str, has_held_dice: bool) -> bool {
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
            self.other_rolls.get_or_insert_with(|| (0, notation.to_owned())).0 += 1;
        }
        is_this_roll && !has_held_dice
    }
}

/// The dice with the same `n#` and label as any others, so that only what is thrown is compared.
/// Texts cannot be compared instead, since an export may spell equal dice in another way.
fn without_wrapping(dice: &Dice) -> Dice {
    // A roll that is too long to take a label has none.
    dice.to_builder().times(1).label("-").build().unwrap_or_else(|_| dice.clone())
}
