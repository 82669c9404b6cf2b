//! One request for odds, from the roll to its table.

use alloc::vec::Vec;

use super::budget::Budget;
use super::evaluate::Known;
use super::lower::lower;
use super::meter::{Meter, Metered};
use super::rows::Rows;
use super::rule::Rule;
use super::table::{self, Table};
use super::value::{Form, Value};
use super::weight::Weight;
use super::{die, joint};
use crate::tree::{Binary, Kind, Tree};

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub tree: &'a Tree,
    /// The kinds that stand in for the tree's own, as when some dice are held.
    pub kinds: &'a [Kind],
    /// If this is given, the total is this plus all the kinds, whatever the tree's formula is.
    pub constant: Option<i64>,
}

impl Job<'_> {
    /// A bound on every weight, if a `u128` holds it.
    pub fn outcomes(self) -> Option<u128> {
        self.kinds.iter().try_fold(1_u128, |all, kind| all.checked_mul(die::outcomes(kind)?))
    }

    pub fn total<W: Weight>(self, budget: &mut Budget<'_>) -> Metered<Table<i64, W>> {
        Meter::run(budget, |meter| {
            let (values, mut total) = lower(self.tree, self.kinds, &[]);
            if let Some(constant) = self.constant {
                let dice = self.kinds.iter().map(|kind| Value::from(Form::Dice(kind, None)));
                total = dice.fold(Form::Number(constant).into(), |a, b| a.with(Binary::Add, b));
            }
            let mut shared = Vec::new();
            if total.has_names() {
                // Terms that read no name are added afterwards, and so stay out of the joint table.
                let rule = rule(values, total.take_terms_with_names(Form::Shared(0)), &[]);
                shared.push(joint::results(rule, meter)?.into_table(meter)?.into());
            }
            let mut table = Known { row: &[], shared: &shared }.table(&total, meter)?;
            // The counts of a rule depend on how it was worked out, until they are reduced.
            if self.tree.has_rules() {
                table::reduce(&mut table, meter)?;
            }
            Ok(table)
        })
    }

    /// The results of these names and then the total, in each way that they can fall together.
    pub fn joint<W: Weight>(
        self,
        names: &[usize],
        budget: &mut Budget<'_>,
    ) -> Metered<Vec<(Vec<i64>, W)>> {
        Meter::run(budget, |meter| {
            let (values, total) = lower(self.tree, self.kinds, names);
            let Rows { width, cells, weights } = joint::results(rule(values, total, names), meter)?;
            meter.charge(Rows::<W>::cost(weights.len(), width + 4, 0.0))?;
            let mut rows = Vec::from_iter(cells.chunks(width).map(Vec::from).zip(weights));
            table::reduce(&mut rows, meter)?;
            Ok(rows)
        })
    }
}

/// The rule whose results are these names, and then the total.
fn rule<'a>(mut values: Vec<Option<Value<'a>>>, total: Value<'a>, names: &[usize]) -> Rule<'a> {
    let results = names.iter().copied().chain([values.len()]);
    let results = results.map(|name| Form::Name(name, None).into()).collect();
    values.push(Some(total));
    Rule { values, results }
}
