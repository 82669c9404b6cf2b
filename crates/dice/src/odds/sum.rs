//! Sums of independent whole values.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use num_integer::Integer;
use smallvec::SmallVec;

use super::cost::Cost;
use super::meter::{Meter, Metered, choose};
use super::pairs::Pairs;
use super::recurrence;
use super::series::{self, MOST_PLACES_PER_VALUE};
use super::table::{self, Table};
use super::weight::Weight;

/// So many independent values of one distribution.
#[derive(Clone)]
pub(super) struct LikeDice<W> {
    pub die: Table<i64, W>,
    pub count: u32,
}

/// A sum that waits until it is needed, since its dice are best added all at once.
#[derive(Clone)]
pub(super) struct Sum<W> {
    /// Each has at least two values.
    pub dice: SmallVec<[LikeDice<W>; 1]>,
    pub constant: i64,
}

impl<W: Weight> Sum<W> {
    pub fn negate(&mut self) {
        self.constant = -self.constant;
        for LikeDice { die, .. } in &mut self.dice {
            die.reverse();
            die.iter_mut().for_each(|(value, _)| *value = -*value);
        }
    }

    pub fn total(mut self, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
        let mut total = self.take_many_dice(meter)?;
        // A die costs its runs times the length so far, so those with many runs go first.
        if self.dice.len() > 1 {
            self.dice.sort_by_cached_key(|like| Reverse(runs(&like.die)));
        }
        for like in self.dice {
            let held = meter.held;
            let sum = match total {
                None => repeat(like, meter)?,
                Some(start) => add_dice(start, like, meter)?,
            };
            meter.held = held + table::bytes(&sum);
            total = Some(sum);
        }
        let mut total = total.unwrap_or_else(|| vec![(0, W::of(1))]);
        if self.constant != 0 {
            total.iter_mut().for_each(|(value, _)| *value += self.constant);
        }
        Ok(total)
    }

    /// Takes out the sorts of dice that suit the recurrence, and gives their sum.
    fn take_many_dice(&mut self, meter: &mut Meter<'_>) -> Metered<Option<Table<i64, W>>> {
        if !self.dice.iter().any(|like| recurrence::suits::<W>(like.count)) {
            return Ok(None);
        }
        // Their sum must then be multiplied by each run of the rest. If those are more than
        // the dice, it is quicker to add the dice to the rest one by one.
        let most_runs = self.dice.iter().filter(|like| like.count == 1).map(|like| runs(&like.die));
        let fewest = most_runs.max().unwrap_or(0);
        let (mut factors, mut least, mut common) = (Vec::new(), 0, None);
        self.dice.retain(|like| {
            let (die, count, stride) = (&like.die, like.count, stride(&like.die));
            let joins = recurrence::suits::<W>(count)
                && choose(count as usize >= fewest && like.fills_its_range())
                && *common.get_or_insert(stride) == stride;
            if joins {
                least += die[0].0 * i64::from(count);
                factors.push((series::runs(die, die[0].0, stride), count));
            }
            !joins
        });
        let Some(stride) = common else { return Ok(None) };
        series::to_table(recurrence::product(&factors, meter)?, least, stride, meter).map(Some)
    }
}

impl<W: Weight> LikeDice<W> {
    /// Whether the dice can fall in enough ways to reach most of the totals between their ends.
    fn fills_its_range(&self) -> bool {
        let places = places(&self.die, stride(&self.die)) as f64 * f64::from(self.count);
        let mut ways = MOST_PLACES_PER_VALUE as f64;
        (1..self.die.len()).any(|values| {
            ways *= (f64::from(self.count) + values as f64) / values as f64;
            ways >= places
        })
    }
}

/// The greatest spacing that has a place for every value. It is 0 for a lone value.
fn stride<W>(table: &Table<i64, W>) -> i64 {
    let mut stride = 0;
    for pair in table.windows(2) {
        stride = (pair[1].0 - pair[0].0).gcd(&stride);
        if stride == 1 {
            break;
        }
    }
    stride
}

fn places<W>(table: &Table<i64, W>, stride: i64) -> usize {
    let (least, greatest) = table::ends(table);
    series::places(greatest - least, stride)
}

fn runs<W: Weight>(table: &Table<i64, W>) -> usize {
    series::stretches(table, stride(table)).count()
}

/// Adds like dice to each other.
fn repeat<W: Weight>(like: LikeDice<W>, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
    let LikeDice { die, count } = &like;
    if *count == 1 {
        return Ok(like.die);
    }
    let fills_its_range = choose(like.fills_its_range());
    let has_short_runs = || places(die, stride(die)) < 32 * runs(die);
    let doubles = W::CONVOLVE.is_some() && fills_its_range && choose(has_short_runs());
    if fills_its_range && !doubles {
        return add_by_runs(die.clone(), die, count - 1, meter);
    }
    // The number of dice in each sum on the way, from the last back to the first.
    let before = |&dice: &u32| Some(if doubles && dice % 2 == 0 { dice / 2 } else { dice - 1 });
    let sums = core::iter::successors(Some(*count), before).take_while(|&dice| dice > 1);
    let (mut sum, held) = (die.clone(), meter.held);
    meter.each(Vec::from_iter(sums).into_iter().rev(), |meter, dice| {
        let other = if doubles && dice % 2 == 0 { sum.clone() } else { die.clone() };
        sum = add(core::mem::take(&mut sum), other, meter)?;
        meter.held = held + 2.0 * table::bytes(&sum);
        Ok(())
    })?;
    Ok(sum)
}

/// Adds like dice to a start: one by one if they have few runs and it has few gaps, and otherwise
/// after adding them to each other.
fn add_dice<W: Weight>(
    start: Table<i64, W>,
    like: LikeDice<W>,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let is_dense = |table| {
        let stride = stride(&start).gcd(&stride(&like.die));
        places(table, stride) / MOST_PLACES_PER_VALUE <= table.len()
    };
    let has_long_runs = || like.die.len() >= if W::IS_EXACT { 1 } else { 32 } * runs(&like.die);
    if like.count > 1 && choose(is_dense(&start) && is_dense(&like.die) && has_long_runs()) {
        return add_by_runs(start, &like.die, like.count, meter);
    }
    let dice = repeat(like, meter)?;
    add(start, dice, meter)
}

/// The sum of two values.
pub(super) fn add<W: Weight>(
    left: Table<i64, W>,
    right: Table<i64, W>,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let stride = stride(&left).gcd(&stride(&right)).max(1);
    let runs = |table| series::stretches(table, stride).count();
    let (start, die) = if runs(&left) >= runs(&right) { (left, right) } else { (right, left) };
    let (runs, die_places) = (series::stretches(&die, stride).count(), places(&die, stride));
    let len = places(&start, stride).saturating_add(die_places);
    let (least, pairs) = (start[0].0 + die[0].0, start.len() as f64 * die.len() as f64);

    if choose(len as f64 * runs as f64 > 4.0 * pairs) {
        let greatest = table::ends(&start).1 + table::ends(&die).1;
        return Pairs(&start, &die).whole((least, greatest), meter, |a, b| a + b);
    }
    match W::CONVOLVE {
        Some(convolve) if choose(die_places / 16 < runs) => {
            meter.hold(series::cost::<W>(len, 0.0) * 2.5)?;
            let [start, die] = [start, die].map(|table| series::from_table(table, stride, 0));
            series::to_table(convolve(&start, &die, meter)?, least, stride, meter)
        }
        _ => add_by_runs(start, &die, 1, meter),
    }
}

/// Adds `count` dice to `start`, one at a time.
fn add_by_runs<W: Weight>(
    start: Table<i64, W>,
    die: &Table<i64, W>,
    count: u32,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let stride = stride(&start).gcd(&stride(die)).max(1);
    let least = start[0].0 + die[0].0 * i64::from(count);
    let reach = (places(die, stride) - 1).saturating_mul(count as usize);
    let len = places(&start, stride).saturating_add(reach);
    let room = series::cost::<W>(len, table::bits(&start) + table::bits(die) * f64::from(count));
    meter
        .charge(room * 2.0 + Cost::memory(24.0 * series::stretches(die, stride).count() as f64))?;

    let runs = series::runs(die, die[0].0, stride);
    let (mut sums, mut spare) = (series::from_table(start, stride, len), Vec::with_capacity(len));
    meter.each(0..count, |meter, _| series::multiply(&mut sums, &mut spare, &runs, meter))?;
    drop(spare);
    meter.hold(room.reused())?;
    series::to_table(sums, least, stride, meter)
}

/// The sum of so many dice, where that number has the distribution `counts`. The die's values must
/// lie close together and close to 0.
///
/// This is Horner's rule in the die's series, from the greatest count down.
pub(super) fn of_rolled_count<W: Weight>(
    die: &Table<i64, W>,
    mut counts: Table<i64, W>,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    // The die's series is widened to include 0, so that every count fits in the sum's.
    let (low, high) = (table::ends(die).0.min(0), table::ends(die).1.max(0));
    let (most, die_weight) = (table::ends(&counts).1 as u32, table::weight(die));
    let bits = table::bits(&counts) + die_weight.bits() * f64::from(most);
    let len = series::places((high - low) * i64::from(most), 1);
    let room = series::cost::<W>(len, bits);
    meter.charge(room * 2.0)?;

    let runs = series::runs(die, low, 1);
    // A count below the greatest weighs as much as all the dice that it does not throw.
    let (mut sums, mut spare, mut unthrown) =
        (Vec::with_capacity(len), Vec::with_capacity(len), W::of(1));
    meter.each(0..most + 1, |meter, missing| {
        if missing > 0 {
            series::multiply(&mut sums, &mut spare, &runs, meter)?;
            unthrown.multiply(&die_weight);
        }
        sums.resize(series::places((high - low) * i64::from(missing), 1), W::of(0));
        if let Some((_, weight)) = counts.pop_if(|(count, _)| *count == i64::from(most - missing)) {
            sums[(-low) as usize * missing as usize].add_product(&unthrown, &weight);
        }
        Ok(())
    })?;
    drop(spare);
    meter.hold(room.reused())?;
    series::to_table(sums, low * i64::from(most), 1, meter)
}
