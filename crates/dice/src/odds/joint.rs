//! The joint odds of values that share names.
//!
//! There is one table, whose rows are the ways in which the names thrown so far can have fallen.
//! Each step throws one more name in every row. Within a row everything that the name reads is
//! known, so its dice are independent of all that came before. The row then keeps only what later
//! steps still need, and rows that have become equal are merged. [`Rule`] decides the steps.

use alloc::vec;
use alloc::vec::Vec;

use super::cost::Cost;
use super::evaluate::Known;
use super::meter::{Meter, Metered};
use super::mixture::CommonSum;
use super::rows::{Numbering, Rows};
use super::rule::{Rule, Step};
use super::term::Term;
use super::value::{Form, Value};
use super::weight::Weight;

/// A row for each way in which the rule's results can fall together.
pub(super) fn results<W: Weight>(mut rule: Rule<'_>, meter: &mut Meter<'_>) -> Metered<Rows<W>> {
    let (mut rows, held) =
        (Rows { width: 0, cells: Vec::new(), weights: vec![W::of(1)] }, meter.held);
    while let Some(step) = rule.next_step(rows.width) {
        rows = advance(&rows, step, meter)?;
        meter.held = held + Rows::<W>::cost(rows.len(), rows.width, rows.bits()).bytes;
    }
    Ok(rows)
}

fn advance<W: Weight>(
    rows: &Rows<W>,
    mut step: Step<'_>,
    meter: &mut Meter<'_>,
) -> Metered<Rows<W>> {
    let shared = share_dice(&mut step.value, meter)?;
    // Rows that agree in the columns that the throw reads have the same outcomes.
    let mut read = Vec::new();
    step.value.for_each(&mut |form| {
        if let Form::Column(column) = *form {
            read.push(column);
        }
    });
    let key = |&index: &usize| read.iter().map(move |&column| rows.row(index)[column]);
    let mut order = Vec::from_iter(0..rows.len());
    let sorting = Cost::values(rows.len() * read.len(), true) * rows.len().ilog2().into();
    meter.hold(sorting + Cost::memory(40.0 * rows.len() as f64))?;
    order.sort_unstable_by(|a, b| key(a).cmp(key(b)));
    let groups = Vec::from_iter(order.chunk_by(|a, b| key(a).eq(key(b))));

    let (mut next, mut weights) = (Numbering::new(step.kept.len()), Vec::<W>::new());
    let (mut common, mut wide, mut kept) = (CommonSum::new(), Vec::new(), Vec::new());
    let (operations, held) = (step.kept.iter().map(Value::size).sum::<usize>(), meter.held);
    meter.each(groups.into_iter(), |meter, group| {
        let outcomes = throw(&step, Known { row: rows.row(group[0]), shared: &shared }, meter)?;
        let mut sum = W::of(0);
        outcomes.weights.iter().for_each(|weight| sum.add(weight));
        let factor = common.factor(&sum, weights.iter_mut(), meter)?;
        let (len, bits) = (outcomes.len(), outcomes.bits());
        meter.each(group.iter(), |meter, &index| {
            let weight = rows.weights[index].times(&factor);
            let room = Rows::<W>::cost(weights.len() + len, next.width, bits + weight.bits());
            let each =
                Cost::values(operations + 4, true) + Cost::products::<W>(1, bits, weight.bits());
            meter.charge(room.reused() + each * len as f64)?;
            next.reserve(len);
            wide.clear();
            wide.extend_from_slice(rows.row(index));
            for (outcome, chance) in outcomes.weights.iter().enumerate() {
                wide.truncate(rows.width);
                wide.extend_from_slice(outcomes.row(outcome));
                kept.clear();
                kept.extend(step.kept.iter().map(|value| value.in_row(&wide).floor()));
                match weights.get_mut(next.id(&kept)) {
                    Some(sum) => sum.add_product(chance, &weight),
                    None => weights.push(chance.times(&weight)),
                }
            }
            Ok(())
        })?;
        meter.held = held;
        Ok(())
    })?;
    Ok(Rows { width: next.width, cells: next.cells, weights })
}

/// Works out the dice that are the same in every row, and leaves their numbers in the value.
fn share_dice<W: Weight>(value: &mut Value<'_>, meter: &mut Meter<'_>) -> Metered<Vec<Term<W>>> {
    let mut parts = Vec::new();
    if value.has_columns() {
        let is_shared =
            |part: &Value<'_>| part.has_dice() && !part.has_columns() && part.is_whole();
        value.take_parts(&is_shared, &mut |part| {
            parts.push(part);
            Form::Shared(parts.len() - 1)
        });
    }
    let nothing = Known { row: &[], shared: &[] };
    parts.iter().map(|part| Ok(nothing.table(part, meter)?.into())).collect()
}

/// What a step's throw can give in one row: a column for each of its readings.
fn throw<W: Weight>(
    step: &Step<'_>,
    known: Known<'_, W>,
    meter: &mut Meter<'_>,
) -> Metered<Rows<W>> {
    match step.value.form {
        Form::Pools(ref pools, _) if step.readings.len() > 1 => {
            known.outcomes(pools, &step.value.operands, &step.readings, meter)
        }
        _ => Ok(Rows::of_table(known.table(&step.value, meter)?)),
    }
}
