//! A table's keys, and the roll that goes with them (`docs/tables.md`, "What a table throws").

use evenhand_dice::{Budget, Dice, Formula};

use super::block::Block;
use super::key::{self, Key, unmarked};
use super::layout::{FirstColumn, Layout};
use super::{Grid, roll};
use crate::error::{Cause, Result};
use crate::table::{Keys, Let, ROLL, Range, Rules, find};

const MOST_WEIGHT: i64 = 1_000_000;

/// Rolls that are read as a row of six-sided dice, each a digit.
const DIGIT_ROLLS: [(&str, &str); 2] = [("1d66", "1d6*10+1d6"), ("1d666", "1d6*100+1d6*10+1d6")];

pub(super) fn read(mut grid: Grid, budget: &mut Budget<'_>) -> Result<(Layout, Rules)> {
    let Block { givens, mut lets } = Block::of(grid.block.as_deref().unwrap_or_default())?;
    let layout = Layout::of(&mut grid, budget)?;
    let mut keys =
        Keys { lines: layout.rows.iter().map(|row| row.line).collect(), ..Keys::default() };
    match layout.first_column {
        FirstColumn::Keys => read_keys(&layout, grid.block.is_some(), &mut keys)?,
        FirstColumn::Weights => read_weights(&layout, &mut keys)?,
        FirstColumn::Entries => keys.ranges = one_each(1..=layout.rows.len() as i64),
    }
    let mut fault = None;
    if find(&lets, ROLL).is_none() {
        match own_roll(&layout, grid.heading.as_deref().unwrap_or(""), &mut keys, budget) {
            Ok(roll) => {
                lets.extend(roll.map(|formula| Let { name: ROLL.into(), formula, line: grid.line }))
            }
            Err(error) => fault = Some(error),
        }
    }
    let fault = fault.or_else(|| refuse_gap(&lets, &keys, budget).err());
    Ok((layout, Rules { givens, lets, keys, fault: fault.map(|error| error.on_line(grid.line)) }))
}

fn read_keys(layout: &Layout, has_block: bool, keys: &mut Keys) -> Result<()> {
    for (row, typed) in layout.rows.iter().enumerate() {
        let (cell, refusal) = (typed.cell(0), |cause: Cause| cause.on_line(typed.line));
        match key::read(cell, has_block).ok_or_else(|| refusal(not_a_key(cell)))? {
            Key::Numbers(ranges) if ranges.iter().any(|(low, high)| low > high) => {
                return Err(refusal(Cause::Descending(cell.into())));
            }
            Key::Numbers(ranges) => {
                keys.ranges.extend(ranges.into_iter().map(|(low, high)| Range { low, high, row }));
            }
            Key::Condition(condition) => keys.conditions.push((row, Some(condition))),
            Key::Else => keys.conditions.push((row, None)),
            Key::Never => {}
        }
    }
    keys.ranges.sort_by_key(|range| range.low);
    match keys.ranges.windows(2).find(|pair| pair[0].high >= pair[1].low) {
        Some([first, second]) => {
            let total =
                if second.low == -key::ENDLESS { first.high.min(second.high) } else { second.low };
            let [other_line, line] =
                [first.row.min(second.row), first.row.max(second.row)].map(|row| keys.lines[row]);
            Err(Cause::Overlap { total, other_line }.on_line(line))
        }
        _ => Ok(()),
    }
}

/// Why a cell is no key. One with a name was surely meant as a condition.
fn not_a_key(cell: &str) -> Cause {
    match cell.contains('@').then(|| unmarked(cell).parse::<Formula>()) {
        Some(Err(error)) => Cause::Notation(error),
        Some(Ok(formula)) if formula.has_dice() => Cause::Dice(cell.into()),
        _ => Cause::NotAKey(cell.into()),
    }
}

fn read_weights(layout: &Layout, keys: &mut Keys) -> Result<()> {
    let mut sum = 0;
    for (row, typed) in layout.rows.iter().enumerate() {
        let is_last = row + 1 == layout.rows.len();
        let fits = |&weight: &i64| {
            (0..=MOST_WEIGHT - sum).contains(&weight) && !(is_last && sum + weight == 0)
        };
        let weight = unmarked(typed.cell(0)).parse().ok().filter(fits);
        let weight =
            weight.ok_or_else(|| Cause::Weight(typed.cell(0).into()).on_line(typed.line))?;
        keys.ranges.extend((weight > 0).then_some(Range { low: sum + 1, high: sum + weight, row }));
        sum += weight;
    }
    Ok(())
}

/// Ranges by which the rows take these totals in turn.
fn one_each(totals: impl Iterator<Item = i64>) -> Vec<Range> {
    totals.enumerate().map(|(row, total)| Range { low: total, high: total, row }).collect()
}

fn own_roll(
    layout: &Layout,
    heading: &str,
    keys: &mut Keys,
    budget: &mut Budget<'_>,
) -> Result<Option<Formula>> {
    let (header, first_column) = (layout.header.cell(0), layout.first_column);
    let has_a_one = first_column == FirstColumn::Keys && keys.row_of(1).is_some();
    let mut named_in =
        |text| roll::named_in(text, budget)?.map(|roll| as_digits(roll, has_a_one)).transpose();
    if let Some(roll) = named_in(header)? {
        return Ok(Some(roll));
    }
    let Some(&Range { high, .. }) = keys.ranges.last() else { return Ok(None) };
    if first_column == FirstColumn::Weights {
        return Ok(Some(one_die(high)?));
    }
    let named = named_in(heading)?;
    if named.is_none() && keys.ranges.iter().all(|range| range.low == range.high) {
        layout.refuse_unused_chances()?;
    }
    match (named, first_column) {
        (Some(roll), FirstColumn::Entries) => {
            let totals = totals(roll.dice().ok_or(Cause::NoRoll)?, budget)?;
            if totals.len() != layout.rows.len() {
                return Err(
                    Cause::RowCount { totals: totals.len(), rows: layout.rows.len() }.into()
                );
            }
            keys.ranges = one_each(totals.into_iter());
            Ok(Some(roll))
        }
        (Some(roll), _) => Ok(Some(roll)),
        (None, FirstColumn::Entries) => Ok(Some(one_die(high)?)),
        (None, _) if header.contains(|c: char| c.is_ascii_digit()) => Err(Cause::NoRoll.into()),
        (None, _) => Ok(Some(implied_roll(keys, high, budget)?)),
    }
}

/// The roll whose totals are exactly the number keys, if those are 1 to `highest` or digits of dice.
fn implied_roll(keys: &Keys, highest: i64, budget: &mut Budget<'_>) -> Result<Formula> {
    let count: i64 = keys.ranges.iter().map(|range| range.high - range.low + 1).sum();
    if keys.ranges[0].low == 1 && count == highest {
        return one_die(highest);
    }
    for (_, digits) in DIGIT_ROLLS {
        let totals = totals(&digits.parse()?, budget)?;
        if totals.len() as i64 == count && totals.iter().all(|&it| keys.row_of(it).is_some()) {
            return Ok(digits.parse()?);
        }
    }
    Err(Cause::NoRoll.into())
}

fn one_die(sides: i64) -> Result<Formula> {
    format!("1d{sides}").parse().map_err(|_| Cause::NoRoll.into())
}

/// `d66` and `d666` are digits, unless the table has a row for 1.
pub(crate) fn as_digits(roll: Formula, has_a_one: bool) -> Result<Formula> {
    let written = roll.dice().map(Dice::to_string).unwrap_or_default();
    match DIGIT_ROLLS.iter().find(|(name, _)| *name == written && !has_a_one) {
        Some((_, digits)) => Ok(digits.parse()?),
        None => Ok(roll),
    }
}

fn totals(dice: &Dice, budget: &mut Budget<'_>) -> Result<Vec<i64>> {
    Ok(dice.odds_within(budget)?.counts().map(|(total, _)| total).collect())
}

/// Refuses a table that has only number keys and no names, if its roll can miss them all. Any other
/// gap shows when a play or the odds reach it.
pub(crate) fn refuse_gap(lets: &[Let], keys: &Keys, budget: &mut Budget<'_>) -> Result<()> {
    let dice = find(lets, ROLL).and_then(|roll| lets[roll].formula.dice());
    let Some(dice) = dice.filter(|_| keys.conditions.is_empty()) else { return Ok(()) };
    let (lowest, highest) = dice.range().into_inner();
    let covered = |range: &Range| (range.high.min(highest) - range.low.max(lowest) + 1).max(0);
    if keys.ranges.iter().map(covered).sum::<i64>() == highest - lowest + 1 {
        return Ok(());
    }
    // Not every total between the bounds need be possible.
    match totals(dice, budget)
        .unwrap_or_default()
        .into_iter()
        .find(|&total| keys.row_of(total).is_none())
    {
        Some(total) => Err(Cause::Gap(format!("a roll of {total}")).into()),
        None => Ok(()),
    }
}
