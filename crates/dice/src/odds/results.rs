//! The ways in which a roll can fall, as far as later formulas tell them apart.

use alloc::string::String;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::big::Big;
use super::budget::Budget;
use super::error::OddsError;
use super::reading::Ask;
use crate::thrown::{Kept, Sides, Thrown};
use crate::tree::Question;
use crate::{Dice, Needs};

/// What it takes to list one number of a result.
const STEPS_PER_NUMBER: u64 = 100;

impl Dice {
    /// Each result of this roll, with a count in proportion to its chance. A result knows just what
    /// some [formulas](crate::Formula) need, so it serves only those.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn results(
        &self,
        needs: &Needs,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<(Thrown, BigUint)>, OddsError> {
        let (tree, job) = (self.tree(), self.job());
        let is_asked = needs.dice || !needs.questions.is_empty();
        let Some(pool) = tree.pool(&tree.root).filter(|_| is_asked && tree.bindings.is_empty())
        else {
            let odds = self.odds_within(budget)?;
            budget.spend(STEPS_PER_NUMBER * odds.counts().len() as u64)?;
            let plain = |total| Thrown::of_total(tree, total);
            let thrown =
                |total| if is_asked { plain(total).or_pool_of_one(tree) } else { plain(total) };
            return Ok(odds.counts().map(|(total, count)| (thrown(total), count)).collect());
        };

        let (sides, mut questions) = (Sides::from(pool), needs.questions.clone());
        let listed = if needs.dice { pool.sizes().1 } else { 0 };
        // A list has only worths, so the texts of custom dice are asked about as well.
        if let Some(deck) = sides.deck.as_ref().filter(|_| needs.dice) {
            questions.extend((1..=listed).map(Question::Matches));
            for symbol in
                deck.sides.iter().flat_map(|side| side.symbols()).filter(|_| !sides.has_keep)
            {
                questions.extend(
                    [Question::CountText, Question::CountOtherText].map(|ask| ask(symbol.into())),
                );
            }
        }
        let dice = (1..=listed).map(|k| Ask::Question(Question::Lowest(k)));
        let asks =
            questions.iter().map(Ask::from).chain(needs.dice.then_some(Ask::SIZE)).chain(dice);
        let asks = Vec::from_iter(asks.chain(needs.total.then_some(Ask::Total)));
        let rows: Vec<(Vec<i64>, Big)> = match job.outcomes() {
            Some(_) => job
                .asked::<u128>(asks, budget)?
                .into_iter()
                .map(|(row, n)| (row, BigUint::from(n).into()))
                .collect(),
            None => job.asked(asks, budget)?,
        };
        let numbers = rows.iter().map(|(row, _)| 4 + row.len() as u64).sum::<u64>();
        budget.spend(STEPS_PER_NUMBER * numbers)?;
        budget.afford_bytes(48 * numbers)?;
        let thrown = |(row, count): (Vec<i64>, Big)| {
            let (answers, rest) = row.split_at(questions.len());
            let dice = || rest[1..][..rest[0] as usize].iter().map(|&worth| (worth, String::new()));
            let answers = questions.iter().cloned().zip(answers.iter().copied()).collect();
            let kept =
                Kept { sides: sides.clone(), dice: needs.dice.then(|| dice().collect()), answers };
            let total = if needs.total { row[row.len() - 1] } else { 0 };
            (Thrown { pool: Some(kept.into()), ..Thrown::of_total(tree, total) }, count.into())
        };
        Ok(rows.into_iter().map(thrown).collect())
    }
}
