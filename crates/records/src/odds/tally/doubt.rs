//! Numbers that look like labels rather than throws (`docs/tally.md`, "What it refuses").

use std::collections::HashSet;

use super::possible::Possible;

/// Fewer numbers than this are often in order by chance.
pub const LEAST_IN_ORDER: usize = 4;

/// Whether there are enough numbers to tell, and they only rise or only fall.
pub fn are_in_order(numbers: &[i64]) -> bool {
    numbers.len() >= LEAST_IN_ORDER
        && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b))
}

/// Whether the numbers count up from 0 or 1, or through the possible results from either end.
pub fn count_off(numbers: &[i64], possible: &Possible) -> bool {
    let count = numbers.len();
    let follow =
        |order: &mut dyn Iterator<Item = i64>| order.take(count).eq(numbers.iter().copied());
    let totals = || possible.totals.iter().copied();
    follow(&mut (0..)) || follow(&mut (1..)) || follow(&mut totals()) || follow(&mut totals().rev())
}

/// Whether the numbers are at least so many of the possible results, and none is there twice.
pub fn name_results(numbers: &[i64], least: usize, possible: &Possible) -> bool {
    let mut seen = HashSet::new();
    numbers.len() >= least
        && numbers.iter().all(|&number| possible.place(number).is_some() && seen.insert(number))
}
