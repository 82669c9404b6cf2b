//! Finds who holds a ticket without adding up the whole list.

use alloc::vec::Vec;

/// The tickets that are still in a raffle, as a Fenwick tree. Finding a holder and taking their
/// tickets out each take about log n steps.
///
/// Entrants are numbered from 1 here. `sums[n]` is the tickets of the `span(n)` entrants who end
/// with entrant n, and `sums[0]` is not used.
pub struct Drum {
    sums: Vec<u64>,
}

/// The largest power of two that divides `number`.
fn span(number: usize) -> usize {
    1 << number.trailing_zeros()
}

impl Drum {
    pub fn new(tickets: impl Iterator<Item = u64>) -> Self {
        let mut sums: Vec<_> = [0].into_iter().chain(tickets).collect();
        for number in 1..sums.len() {
            let sum = sums[number];
            if let Some(wider) = sums.get_mut(number + span(number)) {
                *wider += sum;
            }
        }
        Self { sums }
    }

    /// The first place, from 0, at which the running sum of the tickets exceeds `ticket`.
    pub fn holder(&self, mut ticket: u64) -> usize {
        let mut passed = 0;
        for step in (0..=self.sums.len().ilog2()).rev().map(|power| 1 << power) {
            if let Some(&sum) = self.sums.get(passed + step)
                && sum <= ticket
            {
                ticket -= sum;
                passed += step;
            }
        }
        passed
    }

    /// Takes out tickets of the entrant at this place, from 0.
    pub fn remove(&mut self, place: usize, tickets: u64) {
        let mut number = place + 1;
        while let Some(sum) = self.sums.get_mut(number) {
            *sum -= tickets;
            number += span(number);
        }
    }
}
