//! A distribution as the weights of evenly spaced totals. Adding two multiplies their series as
//! polynomials.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::price::Arithmetic;
use super::table::Table;
use super::weight::Weight;

/// Neighbouring places of a series that have one weight. A fair die is a single run.
pub(super) struct Run<W> {
    pub start: usize,
    pub len: usize,
    pub weight: W,
}

pub(super) type Runs<W> = SmallVec<[Run<W>; 4]>;

pub(super) fn zeros<W: Weight>(len: usize) -> Vec<W> {
    vec![W::of(0); len]
}

#[inline]
pub(super) fn place(value: i64, first: i64, stride: i64) -> usize {
    (if stride == 1 { value - first } else { (value - first) / stride }) as usize
}

pub(super) fn from_table<W: Weight>(table: Table<i64, W>, stride: i64) -> Vec<W> {
    let first = table[0].0;
    let mut series = zeros(place(table[table.len() - 1].0, first, stride) + 1);
    for (value, weight) in table {
        series[place(value, first, stride)] = weight;
    }
    series
}

pub(super) fn to_table<W: Weight>(series: Vec<W>, first: i64, stride: i64) -> Table<i64, W> {
    let mut table = Vec::with_capacity(series.iter().filter(|w| !w.is_nothing()).count());
    let entries = (0..).map(|place| first + place * stride).zip(series);
    table.extend(entries.filter(|(_, weight)| !weight.is_nothing()));
    table
}

/// The runs of some entries, in a series that starts at `first`.
pub(super) fn runs<W: Weight>(entries: &[(i64, W)], first: i64, stride: i64) -> Runs<W> {
    let chunks = entries.chunk_by(|a, b| b.0 - a.0 == stride && a.1 == b.1);
    let run = |chunk: &[(i64, W)]| Run {
        start: place(chunk[0].0, first, stride),
        len: chunk.len(),
        weight: chunk[0].1.clone(),
    };
    chunks.map(run).collect()
}

/// The table of a series of `len` places that reads the same from both ends, from its first half.
pub(super) fn to_mirrored_table<W: Weight>(
    half: &mut [W],
    len: usize,
    first: i64,
    stride: i64,
) -> Table<i64, W> {
    let mut table = Vec::with_capacity(len);
    let value = |place: usize| first + place as i64 * stride;
    table.extend(half.iter().enumerate().map(|(place, weight)| (value(place), weight.clone())));
    let second_half = (half.len()..len).zip(half[..len / 2].iter_mut().rev());
    table.extend(
        second_half.map(|(place, weight)| (value(place), core::mem::replace(weight, W::of(0)))),
    );
    table
}

/// Divides by `1 - x^gap`: each place takes on the one `gap` before it.
#[inline]
pub(super) fn accumulate<W: Weight>(series: &mut [W], gap: usize) {
    for place in gap..series.len() {
        let (before, from_here) = series.split_at_mut(place);
        from_here[0].add(&before[place - gap]);
    }
}

/// Multiplies by `1 - x^gap`, dropping what falls past the end.
#[inline]
pub(super) fn difference<W: Weight>(series: &mut [W], gap: usize) {
    for place in (gap..series.len()).rev() {
        let (before, from_here) = series.split_at_mut(place);
        from_here[0].subtract(&before[place - gap]);
    }
}

#[inline]
pub(super) fn add_multiple<W: Weight>(sums: &mut [W], series: &[W], factor: &W) {
    for (sum, weight) in sums.iter_mut().zip(series) {
        sum.add_product(weight, factor);
    }
}

/// Adds the product of a series and a run to `sums`, in a time that hardly depends on the run.
#[inline]
pub(super) fn add_run_product<W: Weight>(sums: &mut [W], series: &[W], run: &Run<W>) {
    let sums = &mut sums[run.start..][..series.len() + run.len - 1];
    if run.len == 1 {
        add_multiple(sums, series, &run.weight);
    } else if W::ARITHMETIC.is_exact() {
        let (mut window, is_unit) = (W::of(0), run.weight == W::of(1));
        for (place, sum) in sums.iter_mut().enumerate() {
            if let Some(entering) = series.get(place) {
                window.add(entering);
            }
            if let Some(leaving) = series.get(place.wrapping_sub(run.len)) {
                window.subtract(leaving);
            }
            if is_unit { sum.add(&window) } else { sum.add_product(&window, &run.weight) }
        }
    } else {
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
    }
}

/// Multiplies a series by runs whose last place is `reach`. `spare` lends its memory.
#[inline]
pub(super) fn multiply<W: Weight>(
    series: &mut Vec<W>,
    spare: &mut Vec<W>,
    runs: &[Run<W>],
    reach: usize,
) {
    spare.truncate(series.len() + reach);
    spare.iter_mut().for_each(W::clear);
    spare.resize(series.len() + reach, W::of(0));
    for run in runs {
        add_run_product(spare, series, run);
    }
    core::mem::swap(series, spare);
}

/// Steps for each place of a series that is multiplied by `len` weights in so many `runs`.
pub(super) fn steps_per_place(
    arithmetic: Arithmetic,
    bits: f64,
    (len, runs, run_bits): (f64, f64, f64),
) -> f64 {
    let (sum, product) = (arithmetic.sum(bits), arithmetic.product(bits, run_bits));
    // A lone run is nearly always a fair die, whose weight of 1 needs no multiplying.
    let product = if runs == 1.0 && len > 1.0 && arithmetic.is_exact() { sum } else { product };
    let window = 2.0 * sum + if arithmetic.is_exact() { 0.0 } else { product };
    sum + runs * product + runs.min(len - runs) * window
}
