//! A distribution as the weights of evenly spaced totals. Adding two multiplies their series as
//! polynomials.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::table::{self, Table};
use super::weight::{Form, Weight, mean_bits};

/// With more places than this for each possible value, a series is mostly empty.
pub(super) const MOST_PLACES_PER_VALUE: usize = 8;

/// Neighbouring places of a series that have one weight. A fair die is a single run.
#[derive(Clone)]
pub(super) struct Run<W> {
    pub start: usize,
    pub len: usize,
    pub weight: W,
}

pub(super) type Runs<W> = SmallVec<[Run<W>; 4]>;

/// The length of a series whose ends are `span` apart.
#[inline]
pub(super) fn places(span: i64, stride: i64) -> usize {
    let steps = if stride == 1 { span } else { span / stride };
    usize::try_from(steps).unwrap_or(usize::MAX).saturating_add(1)
}

/// The cost of making a series, which unlike a table has no values beside its weights.
#[inline]
pub(super) fn cost<W: Weight>(len: usize, bits: f64) -> Cost {
    Cost::list::<W>(len, bits) * if W::FORM == Form::Big { 1.0 } else { 0.67 }
}

pub(super) fn zeros<W: Weight>(len: usize) -> Vec<W> {
    // Asking the allocator for zeroed memory is much slower for a short series.
    let mut series = Vec::with_capacity(len);
    series.resize(len, W::of(0));
    series
}

/// The series of a table, with room for at least `capacity` places.
pub(super) fn from_table<W: Weight>(table: Table<i64, W>, stride: i64, capacity: usize) -> Vec<W> {
    let (first, last) = table::ends(&table);
    let len = places(last - first, stride);
    let mut series = Vec::with_capacity(capacity.max(len));
    series.resize(len, W::of(0));
    for (value, weight) in table {
        series[places(value - first, stride) - 1] = weight;
    }
    series
}

pub(super) fn to_table<W: Weight>(
    series: Vec<W>,
    first: i64,
    stride: i64,
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let possible = series.iter().filter(|weight| !weight.is_nothing()).count();
    // The digits of a big integer only change hands.
    meter.charge(Cost::list::<W>(possible, 0.0))?;
    let mut table = Vec::with_capacity(possible);
    let entries = (0..).map(|place| first + place * stride).zip(series);
    table.extend(entries.filter(|(_, weight)| !weight.is_nothing()));
    Ok(table)
}

/// The stretches of a table whose values are `stride` apart and have one weight.
pub(super) fn stretches<W: Weight>(
    entries: &[(i64, W)],
    stride: i64,
) -> impl Iterator<Item = &[(i64, W)]> {
    entries.chunk_by(move |a, b| b.0 - a.0 == stride && a.1 == b.1)
}

/// The runs of some entries, in a series that starts at `first`.
pub(super) fn runs<W: Weight>(entries: &[(i64, W)], first: i64, stride: i64) -> Runs<W> {
    let run = |stretch: &[(i64, W)]| Run {
        start: places(stretch[0].0 - first, stride) - 1,
        len: stretch.len(),
        weight: stretch[0].1.clone(),
    };
    stretches(entries, stride).map(run).collect()
}

/// The last place of some runs.
pub(super) fn reach<W>(runs: &[Run<W>]) -> usize {
    runs.last().map_or(0, |run| run.start + run.len - 1)
}

/// The ways to choose 0, 1, … `count` things out of `count`.
pub(super) fn binomials<W: Weight>(count: u32) -> impl Iterator<Item = W> {
    (0..=count).scan(W::of(1), move |ways, chosen| {
        if chosen > 0 {
            *ways = ways.scaled(count + 1 - chosen, chosen);
        }
        Some(ways.clone())
    })
}

/// Divides by `1 - x^gap`: each place takes on the one `gap` before it.
pub(super) fn accumulate<W: Weight>(
    series: &mut [W],
    gap: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    for place in gap..series.len() {
        let (before, from_here) = series.split_at_mut(place);
        from_here[0].add(&before[place - gap]);
    }
    meter.charge(Cost::sums::<W>(series.len(), mean_bits(series.iter())))
}

/// Adds `factor` times a series to `sums`, as far as they reach.
#[inline]
pub(super) fn add_multiple<W: Weight>(
    sums: &mut [W],
    series: &[W],
    factor: &W,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let series = &series[..series.len().min(sums.len())];
    let bits = mean_bits(series.iter());
    if *factor == W::of(1) {
        sums.iter_mut().zip(series).for_each(|(sum, weight)| sum.add(weight));
        return meter.charge(Cost::sums::<W>(series.len(), bits));
    }
    meter.charge(Cost::products::<W>(series.len(), bits, factor.bits()))?;
    // A big integer that is used again needs no allocation for each product.
    let mut product = W::of(0);
    for (sum, weight) in sums.iter_mut().zip(series) {
        product.clone_from(weight);
        product.multiply(factor);
        sum.add(&product);
    }
    Ok(())
}

/// Adds the product of a series and a run to `sums`, in a time that hardly depends on the run.
#[inline]
fn add_run_product<W: Weight>(
    sums: &mut [W],
    series: &[W],
    run: &Run<W>,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let sums = &mut sums[run.start..][..series.len() + run.len - 1];
    if run.len == 1 {
        return add_multiple(sums, series, &run.weight, meter);
    }
    let (bits, is_unit) = (mean_bits(series.iter()), run.weight == W::of(1));
    let products =
        Cost::products::<W>(if is_unit { 0 } else { sums.len() }, bits, run.weight.bits());
    meter.charge(Cost::sums::<W>(3 * sums.len(), bits) + products)?;
    if W::IS_EXACT {
        // A window as long as the run slides along the series.
        let mut window = W::of(0);
        for (place, sum) in sums.iter_mut().enumerate() {
            if let Some(entering) = series.get(place) {
                window.add(entering);
            }
            if let Some(leaving) = series.get(place.wrapping_sub(run.len)) {
                window.subtract(leaving);
            }
            if is_unit { sum.add(&window) } else { sum.add_product(&window, &run.weight) }
        }
        return Ok(());
    }
    // With no subtraction: a window is the head of one block and the tail of the one before.
    for (block, start) in series.chunks(run.len).zip((0..).step_by(run.len)) {
        let (mut head, mut tail) = (W::of(0), W::of(0));
        for (place, sum) in sums[start..].iter_mut().take(run.len).enumerate() {
            if let Some(entering) = block.get(place) {
                head.add(entering);
            }
            sum.add_product(&head, &run.weight);
        }
        for (place, entering) in block.iter().enumerate().skip(1).rev() {
            tail.add(entering);
            sums[start + place + run.len - 1].add_product(&tail, &run.weight);
        }
    }
    Ok(())
}

/// Multiplies a series by runs. `spare` lends its memory.
pub(super) fn multiply<W: Weight>(
    series: &mut Vec<W>,
    spare: &mut Vec<W>,
    runs: &[Run<W>],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let len = series.len().saturating_add(reach(runs));
    let bits = mean_bits(series.iter()) + mean_bits(runs.iter().map(|run| &run.weight));
    meter.charge(cost::<W>(len, bits).reused() * 2.0 + Cost::sums::<W>(len, 0.0))?;
    if spare.capacity() < len {
        *spare = Vec::with_capacity(len);
    }
    spare.truncate(len);
    spare.iter_mut().for_each(W::clear);
    spare.resize(len, W::of(0));
    meter.each(runs.iter(), |meter, run| add_run_product(spare, series, run, meter))?;
    core::mem::swap(series, spare);
    Ok(())
}
