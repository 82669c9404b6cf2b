//! A group, from the distributions of its members.

use alloc::vec::Vec;

use super::cost::Cost;
use super::keep::Keep;
use super::meter::{Meter, Metered, choose};
use super::pool::{self, Pool};
use super::reading::{Ask, Reading};
use super::sum::LikeDice;
use super::table::{self, Table};
use super::term::Term;
use super::weight::Weight;
use crate::tree::{Binary, Rules};

/// The members of a group, with those of one distribution together. There is at least one, though
/// it may be thrown no times.
pub(super) struct Members<'a, W> {
    pub dice: Vec<LikeDice<W>>,
    pub rules: &'a Rules,
}

impl<W: Weight> Members<'_, W> {
    pub fn add(&mut self, die: Table<i64, W>, count: u32, meter: &mut Meter<'_>) -> Metered<()> {
        meter.charge(Cost::steps((self.dice.len() + die.len()) as f64))?;
        match self.dice.iter_mut().find(|like| like.die == die) {
            Some(like) => like.count += count,
            None => self.dice.push(LikeDice { die, count }),
        }
        Ok(())
    }

    /// The answer to the only question that is asked of them.
    pub fn answer(self, ask: &Ask, meter: &mut Meter<'_>) -> Metered<Term<W>> {
        let value = |total| match *ask {
            Ask::Count(comparison, number) => comparison.holds(total, number).into(),
            _ => self.rules.value_of_member(total),
        };
        // A total or a count is a sum over the kept members, which has quicker methods than the walk.
        let is_sum = matches!(ask, Ask::Total | Ask::Count(..)) && choose(true);
        if is_sum && !self.rules.drops() {
            let mut sum = Term::Constant(0.into());
            for LikeDice { die, count } in self.dice.into_iter().filter(|like| like.count > 0) {
                let members = Term::of_dice(table::map(die, meter, value)?, count);
                sum = sum.with((Binary::Add, members), None, meter)?;
            }
            return Ok(sum);
        }
        if is_sum && let [LikeDice { die, count }] = &self.dice[..] {
            meter.charge(table::cost::<i64, W>(die.len(), table::bits(die)))?;
            let mut ranked =
                Vec::from_iter(die.iter().map(|(total, w)| (value(*total), w.clone())));
            table::join_neighbours(&mut ranked);
            if let Some(sums) = Keep::of(*count, self.rules).sums(ranked, meter)? {
                return Ok(sums);
            }
        }
        pool::answer(
            [Pool::of_members(self, meter)?].into(),
            Reading { pool: 0, ask: ask.clone() },
            meter,
        )
    }
}
