//! The distribution of a value whose names are all known, so that its operands are independent.

mod pools;

use alloc::vec;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::table::Table;
use super::term::Term;
use super::value::{Form, Value};
use super::weight::Weight;
use super::{kind, mixture, series};
use crate::tree::{Kind, Unary};

/// What a value's columns and shared parts stand for.
pub(super) struct Known<'a, W> {
    pub row: &'a [i64],
    pub shared: &'a [Term<W>],
}

impl<W: Weight> Known<'_, W> {
    pub fn table(&self, value: &Value<'_>, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
        self.term(value, meter)?.whole(meter)
    }

    pub fn term(&self, value: &Value<'_>, meter: &mut Meter<'_>) -> Metered<Term<W>> {
        let held = meter.held;
        meter.charge(Cost::steps(20.0))?;
        let term = self.work_out(value, meter)?;
        // Of all the memory that the work took, only its result is still in use.
        meter.held = held + term.bytes();
        Ok(term)
    }

    /// How many dice of a kind are thrown.
    fn counts(
        &self,
        kind: &Kind,
        operands: &[Value<'_>],
        meter: &mut Meter<'_>,
    ) -> Metered<Table<i64, W>> {
        match operands.first() {
            Some(count) => self.table(count, meter),
            None => Ok(vec![(kind.count.into(), W::of(1))]),
        }
    }

    fn work_out(&self, value: &Value<'_>, meter: &mut Meter<'_>) -> Metered<Term<W>> {
        let operands = &value.operands[..];
        match value.form {
            Form::Number(_) | Form::Column(_) => Ok(Term::Constant(value.in_row(self.row))),
            Form::Name(..) => unreachable!("a name is thrown before what reads it"),
            Form::Shared(index) => {
                meter.charge(Cost::memory(self.shared[index].bytes()))?;
                Ok(self.shared[index].clone())
            }
            Form::Dice(kind) if operands.is_empty() => kind::total(kind, meter),
            Form::Dice(kind) => {
                kind::rolled_total(kind, self.counts(kind, operands, meter)?, meter)
            }
            Form::Pools(ref pools, ref reading) => self.answer(pools, operands, reading, meter),
            Form::Guess(low, high) => {
                meter.charge(Cost::list::<W>(series::places(high - low, 1), 0.0))?;
                Ok(Table::from_iter((low..=high).map(|guess| (guess, W::of(1)))).into())
            }
            Form::Unary(function) => match operands[0].form {
                Form::AnyOrder(_) | Form::InOrder(_) if function.rounds() => {
                    self.joined(&operands[0], Some(function), meter)
                }
                _ => self.term(&operands[0], meter)?.through(function, meter),
            },
            Form::AnyOrder(_) | Form::InOrder(_) => self.joined(value, None, meter),
            Form::If => mixture::mix(self.table(&operands[0], meter)?, meter, |holds, meter| {
                self.term(&operands[if holds == 0 { 2 } else { 1 }], meter)
            }),
        }
    }

    /// Joins the operands from left to right, and applies any `rounding` to the result.
    fn joined(
        &self,
        value: &Value<'_>,
        rounding: Option<Unary>,
        meter: &mut Meter<'_>,
    ) -> Metered<Term<W>> {
        let held = meter.held;
        let mut term = self.term(&value.operands[0], meter)?;
        for (index, operand) in value.operands.iter().enumerate().skip(1) {
            let next = (value.operator(index), self.term(operand, meter)?);
            term =
                term.with(next, rounding.filter(|_| index + 1 == value.operands.len()), meter)?;
            meter.held = held + term.bytes();
        }
        match rounding {
            Some(function) => term.through(function, meter),
            None => Ok(term),
        }
    }
}
