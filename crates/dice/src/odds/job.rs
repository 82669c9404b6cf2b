//! One request for odds, from the roll to its table.

use alloc::vec::Vec;
use core::mem::replace;

use super::budget::Budget;
use super::cost::Cost;
use super::evaluate::Known;
use super::lower::{Lowered, guess_range, lower, lower_pool};
use super::meter::{Meter, Metered};
use super::reading::{Ask, Reading};
use super::rows::Rows;
use super::rule::Rule;
use super::table::{self, Table};
use super::value::{Form, Value};
use super::weight::Weight;
use super::{die, joint};
use crate::tree::{Binary, Kind, Node, Tree};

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
        let mut all = Some(1_u128);
        let mut multiply =
            |factor: Option<u128>| all = all.zip(factor).and_then(|(a, b)| a.checked_mul(b));
        self.kinds.iter().for_each(|kind| multiply(die::outcomes(kind)));
        if !self.tree.bindings.is_empty() {
            self.tree.visit(|node| {
                if let Node::CountBy(_, operands) = node
                    && let Node::Name(_) = operands[0]
                {
                    let (low, high) = guess_range(self.tree, operands);
                    multiply(Some((high - low + 1) as u128));
                }
            });
        }
        all
    }

    pub fn total<W: Weight>(self, budget: &mut Budget<'_>) -> Metered<Table<i64, W>> {
        Meter::run(budget, |meter| {
            let mut roll = lower(self.tree, self.kinds, &[], meter)?;
            if let Some(constant) = self.constant {
                let dice = self.kinds.iter().map(|kind| Value::from(Form::Dice(kind)));
                roll.total =
                    dice.fold(Form::Number(constant).into(), |a, b| a.with(Binary::Add, b));
            }
            let (mut shared, mut total) =
                (Vec::new(), replace(&mut roll.total, Form::Number(0).into()));
            if total.has_names() {
                // Terms that read no name are added afterwards, and so stay out of the joint table.
                roll.total = total.take_terms_with_names(Form::Shared(0));
                shared.push(results(roll, meter)?.into_table(meter)?.into());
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
            let roll = lower(self.tree, self.kinds, names, meter)?;
            listed(results(roll, meter)?, meter)
        })
    }

    /// The answers to some questions about the roll, which is one pool, in each way that they can fall.
    pub fn asked<W: Weight>(
        self,
        asks: Vec<Ask>,
        budget: &mut Budget<'_>,
    ) -> Metered<Vec<(Vec<i64>, W)>> {
        Meter::run(budget, |meter| {
            meter.charge(Cost::steps(100.0 * (asks.len() * asks.len()) as f64))?;
            let pool = lower_pool(self.tree, meter)?;
            let read = |ask| Form::Name(0, Reading { pool: 0, ask }).into();
            let rule =
                Rule { values: [Some(pool)].into(), results: asks.into_iter().map(read).collect() };
            listed(joint::results(rule, meter)?, meter)
        })
    }
}

/// Each row by itself, with the weights in lowest terms.
fn listed<W: Weight>(rows: Rows<W>, meter: &mut Meter<'_>) -> Metered<Vec<(Vec<i64>, W)>> {
    let Rows { width, cells, weights } = rows;
    meter.charge(Rows::<W>::cost(weights.len(), width + 4, 0.0))?;
    let mut rows = Vec::from_iter(cells.chunks(width).map(Vec::from).zip(weights));
    table::reduce(&mut rows, meter)?;
    Ok(rows)
}

/// The rows of the wanted names and then the total, in which every guess was right.
fn results<W: Weight>(roll: Lowered<'_>, meter: &mut Meter<'_>) -> Metered<Rows<W>> {
    let Lowered { mut values, total, guesses, wanted: mut results } = roll;
    let has_guesses = !guesses.is_empty();
    let are_right = guesses.into_iter().reduce(|all, guess| all.with(Binary::And, guess));
    for value in [total].into_iter().chain(are_right) {
        results.push(Form::Name(values.len(), Reading::TOTAL).into());
        values.push(Some(value));
    }
    let rows = joint::results(Rule { values, results }, meter)?;
    Ok(if has_guesses { rows.where_last_holds() } else { rows })
}
