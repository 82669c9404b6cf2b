//! A distribution as the weights of evenly spaced totals. Adding two multiplies their series as
//! polynomials.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::outline::Outline;
use super::price::Arithmetic;
use super::table::Table;
use super::weight::Weight;

/// With more places than this for each possible value, a series is mostly empty.
pub(super) const MOST_SLOTS_PER_VALUE: f64 = 8.0;

/// Neighbouring places of a series that have one weight. A fair die is a single run.
#[derive(Clone)]
pub(super) struct Run<W> {
    pub start: usize,
    pub len: usize,
    pub weight: W,
}

pub(super) type Runs<W> = SmallVec<[Run<W>; 4]>;

/// A term of a polynomial, other than its first.
pub(super) struct Monomial<W> {
    /// The power of x.
    pub lag: usize,
    pub is_negative: bool,
    /// `None` stands for 1, which needs no multiplying.
    pub size: Option<W>,
}

impl<W: Weight> Monomial<W> {
    /// Takes a coefficient that may have come from a subtraction.
    pub fn new(lag: usize, coefficient: W) -> Self {
        // An integer of a fixed size has no sign, and wraps round to a very long one.
        let negated = coefficient.negated();
        let is_negative = coefficient < W::of(0) || coefficient.bits() > negated.bits();
        let size = if is_negative { negated } else { coefficient };
        Self { lag, is_negative, size: size.unless_one() }
    }
}

pub(super) fn zeros<W: Weight>(len: usize) -> Vec<W> {
    // Asking the allocator for zeroed memory is much slower for a short series.
    let mut series = Vec::with_capacity(len);
    series.resize(len, W::of(0));
    series
}

#[inline]
pub(super) fn place(value: i64, first: i64, stride: i64) -> usize {
    (if stride == 1 { value - first } else { (value - first) / stride }) as usize
}

/// The series of a table, with room for at least `capacity` places.
pub(super) fn from_table<W: Weight>(table: Table<i64, W>, stride: i64, capacity: usize) -> Vec<W> {
    let (first, last) = (table[0].0, table[table.len() - 1].0);
    let len = place(last, first, stride) + 1;
    let mut series = Vec::with_capacity(capacity.max(len));
    series.resize(len, W::of(0));
    for (value, weight) in table {
        series[place(value, first, stride)] = weight;
    }
    series
}

pub(super) fn to_table<W: Weight>(series: Vec<W>, first: i64, stride: i64) -> Table<i64, W> {
    let len = series.len();
    to_mirrored_table((series, len), first, stride)
}

/// The table of a series of `len` places. Those that are not `known` mirror the first ones.
pub(super) fn to_mirrored_table<W: Weight>(
    (known, len): (Vec<W>, usize),
    first: i64,
    stride: i64,
) -> Table<i64, W> {
    let value = |place: usize| first + place as i64 * stride;
    let possible = known.iter().filter(|weight| !weight.is_nothing()).count();
    let (mut table, unknown) =
        (Vec::with_capacity(possible + len - known.len()), value(known.len()));
    let mut weights = known.into_iter().enumerate().filter(|(_, weight)| !weight.is_nothing());
    // A loop of known length fills the table with no check on its room.
    let entries = (0..possible).map(|_| weights.next().expect("the weights were counted"));
    table.extend(entries.map(|(place, weight)| (value(place), weight)));
    if unknown > value(len - 1) {
        return table;
    }
    let mirror = |value_before: i64| value(len - 1) - (value_before - first);
    for index in (0..table.partition_point(|&(value, _)| mirror(value) >= unknown)).rev() {
        table.push((mirror(table[index].0), table[index].1.clone()));
    }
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

/// The last place of some runs.
pub(super) fn reach<W>(runs: &[Run<W>]) -> usize {
    runs.iter().map(|run| run.start + run.len - 1).max().unwrap_or(0)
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
    if *factor == W::of(1) {
        return sums.iter_mut().zip(series).for_each(|(sum, weight)| sum.add(weight));
    }
    // A big integer that is used again needs no allocation for each product.
    let mut product = W::of(0);
    for (sum, weight) in sums.iter_mut().zip(series) {
        product.clone_from(weight);
        product.multiply(factor);
        sum.add(&product);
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

/// Makes a series `len` zeros, keeping the memory that its weights have.
#[inline]
pub(super) fn reset<W: Weight>(series: &mut Vec<W>, len: usize) {
    series.truncate(len);
    series.iter_mut().for_each(W::clear);
    series.resize(len, W::of(0));
}

/// Multiplies a series by runs. `spare` lends its memory.
pub(super) fn multiply<W: Weight>(series: &mut Vec<W>, spare: &mut Vec<W>, runs: &[Run<W>]) {
    reset(spare, series.len() + reach(runs));
    for run in runs {
        add_run_product(spare, series, run);
    }
    core::mem::swap(series, spare);
}

/// Steps to add a weight of `bits`, times one of a die's weights, to another.
pub(super) fn steps_per_multiple(arithmetic: Arithmetic, bits: f64, die: &Outline) -> f64 {
    // A lone run is nearly always a fair die, whose weight of 1 needs no multiplying.
    match die.runs == 1.0 && arithmetic.is_exact() {
        true => arithmetic.sum(bits),
        false => arithmetic.multiple(bits, die.bits),
    }
}

/// Steps for each place of a series of weights of `bits` that is multiplied by a die's runs.
pub(super) fn steps_per_place(arithmetic: Arithmetic, bits: f64, die: &Outline) -> f64 {
    let (sum, product) = (arithmetic.sum(bits), steps_per_multiple(arithmetic, bits, die));
    // A run of several values also slides a window along.
    let window = 2.0 * sum + if arithmetic.is_exact() { 0.0 } else { product };
    sum + die.runs * product + die.runs.min(die.len - die.runs) * window
}
