//! Pools whose operands are known.

use alloc::vec::Vec;
use core::ops::Range;

use super::Known;
use crate::odds::group::Members;
use crate::odds::meter::{Meter, Metered};
use crate::odds::pool::{self, Pool};
use crate::odds::reading::{Ask, Reading};
use crate::odds::rows::Rows;
use crate::odds::term::Term;
use crate::odds::value::{Source, Value};
use crate::odds::weight::Weight;
use crate::odds::{kind, mixture};
use crate::tree::Rules;

/// Each pool, with the places of its operands.
type Pools<'a> = [(Source<'a>, Range<usize>)];

impl<W: Weight> Known<'_, W> {
    /// The distribution of the only thing that is read of some pools.
    pub(super) fn answer(
        &self,
        pools: &Pools<'_>,
        operands: &[Value<'_>],
        reading: &Reading,
        meter: &mut Meter<'_>,
    ) -> Metered<Term<W>> {
        if let Ask::CountBy(comparison, place) = reading.ask {
            return mixture::mix(self.table(&operands[place], meter)?, meter, |number, meter| {
                let reading = Reading { ask: Ask::Count(comparison, number), ..*reading };
                self.answer(pools, operands, &reading, meter)
            });
        }
        match *pools {
            [(Source::Kind(kind), ref own)] => {
                let counts = self.counts(kind, &operands[own.clone()], meter)?;
                kind::answer(kind, counts, &reading.ask, meter)
            }
            [(source, ref own)] => {
                self.members(source, &operands[own.clone()], meter)?.answer(&reading.ask, meter)
            }
            _ => pool::answer(self.pools(pools, operands, meter)?, reading.clone(), meter),
        }
    }

    /// The outcomes of the pools of a name, with a column for each reading.
    pub fn outcomes(
        &self,
        pools: &Pools<'_>,
        operands: &[Value<'_>],
        readings: &[Reading],
        meter: &mut Meter<'_>,
    ) -> Metered<Rows<W>> {
        let mut readings = readings.to_vec();
        for Reading { ask, .. } in &mut readings {
            // The number in a count of a named pool is a guess (see `count_by`), known by now.
            if let Ask::CountBy(comparison, place) = *ask {
                *ask = Ask::Count(comparison, operands[place].in_row(self.row).floor());
            }
        }
        pool::outcomes(self.pools(pools, operands, meter)?, &readings, meter)
    }

    fn pools<'a>(
        &self,
        pools: &Pools<'a>,
        operands: &[Value<'_>],
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<Pool<'a, W>>> {
        let pool = |&(source, ref own): &(Source<'a>, Range<usize>)| match source {
            Source::Kind(kind) => {
                Pool::of_kind(kind, &self.counts(kind, &operands[own.clone()], meter)?, meter)
            }
            _ => Pool::of_members(self.members(source, &operands[own.clone()], meter)?, meter),
        };
        pools.iter().map(pool).collect()
    }

    /// The members of a group, or the dice of a list as members that always fall the same way.
    fn members<'a>(
        &self,
        source: Source<'a>,
        operands: &[Value<'_>],
        meter: &mut Meter<'_>,
    ) -> Metered<Members<'a, W>> {
        let mut members = Members { dice: Vec::new(), rules: &Rules::NONE };
        if let Source::Group(group) = source {
            members.rules = &group.rules;
            for (member, (_, times)) in operands.iter().zip(group.repeats()) {
                members.add(self.table(member, meter)?, times, meter)?;
            }
        } else {
            let size = operands[0].in_row(self.row).floor();
            for (place, die) in (0..).zip(&operands[1..]) {
                members.add(self.table(die, meter)?, (place < size).into(), meter)?;
            }
        }
        Ok(members)
    }
}
