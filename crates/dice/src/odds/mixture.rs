//! A distribution that is one of several, chosen by the value of another.

use alloc::vec::Vec;

use super::meter::{Meter, Metered};
use super::price::{FRACTION_STEPS, Price, bits_of};
use super::table::{self, SHORT_TABLE, Value};
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use crate::tree::Fraction;

/// The branches so far, each scaled to one common sum of weights.
pub(super) struct Mixture<W> {
    /// The first `sorted` entries are a table. The rest have values that it lacks, in any order.
    entries: Vec<(Fraction, W)>,
    sorted: usize,
    common_sum: W,
    /// The logarithm of the sum of the weights that choose the branches.
    chooser_bits: f64,
    /// The memory that the meter holds for the entries.
    bytes: f64,
}

impl<W: Weight> Mixture<W> {
    pub fn new(chooser_bits: f64) -> Self {
        Self { entries: Vec::new(), sorted: 0, common_sum: W::of(1), chooser_bits, bytes: 0.0 }
    }

    pub fn finish(mut self, work: &mut Work<'_>) -> Part<W> {
        let bits = self.bits();
        table::sort(&mut self.entries);
        self.entries.shrink_to(SHORT_TABLE);
        let values = match self.entries.iter().all(|(value, _)| value.denominator == 1) {
            true => Values::Whole(self.entries.into_iter().map(|(v, w)| (v.floor(), w)).collect()),
            false => Values::Fractions(self.entries),
        };
        work.meter.held_bytes -= self.bytes;
        work.adopt(values, bits)
    }

    fn bits(&self) -> f64 {
        self.chooser_bits + self.common_sum.bits()
    }

    /// Adds a branch that is chosen with this weight.
    #[inline]
    pub fn add(&mut self, term: Term<W>, weight: &W, work: &mut Work<'_>) -> Metered<()> {
        if let Term::Constant(value) = term {
            self.reserve(1.0, &mut work.meter)?;
            self.add_value(value, weight);
            return Ok(());
        }
        let part = work.finish(term)?;
        self.reserve(part.outline.len, &mut work.meter)?;
        work.meter.held_bytes -= part.bytes();
        match part.values {
            Values::Whole(table) => self.add_table(table, weight, &mut work.meter),
            other => self.add_table(other.fractions(), weight, &mut work.meter),
        }
    }

    /// Adds a branch that has one value, for which room is already reserved.
    #[inline]
    pub fn add_value(&mut self, value: Fraction, weight: &W) {
        self.add_entry(value, weight.times(&self.common_sum));
    }

    fn add_table<V: Into<Fraction>>(
        &mut self,
        table: Vec<(V, W)>,
        weight: &W,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let sum = table::weight(&table);
        let mut factor = weight.clone();
        if sum != self.common_sum {
            meter.charge(Price::steps(W::common_divisor_steps(sum.bits())))?;
            let growth = sum.over(&sum.common_divisor(&self.common_sum));
            if growth != W::of(1) {
                let each = W::ARITHMETIC.product(self.bits(), growth.bits());
                meter.charge(Price::steps(self.entries.len() as f64 * each))?;
                self.entries.iter_mut().for_each(|(_, weight)| *weight = weight.times(&growth));
                self.common_sum = self.common_sum.times(&growth);
            }
            factor = factor.times(&self.common_sum.over(&sum));
        }
        let each = W::ARITHMETIC.product(sum.bits(), factor.bits());
        meter.charge(Price::steps(table.len() as f64 * each))?;
        for (value, weight) in table {
            self.add_entry(value.into(), weight.times(&factor));
        }
        Ok(())
    }

    /// Pays to find the places of so many more entries, and for the room that they may need.
    #[inline]
    pub fn reserve(&mut self, more: f64, meter: &mut Meter<'_>) -> Metered<()> {
        let (len, bits) = (self.entries.len() as f64 + more, self.bits());
        // The list grows by doubling, and sorting it takes more room.
        let room = W::ARITHMETIC.entries(3.0 * len, false) + W::ARITHMETIC.digits(len, 2.0 * bits);
        let growth = (room.bytes - self.bytes).max(0.0);
        self.bytes += growth;
        let each = (1.0 + bits_of(len) / 2.0) * FRACTION_STEPS + W::ARITHMETIC.sum(bits);
        meter.hold(Price::steps(more * each) + Price::memory(growth))
    }

    #[inline]
    fn add_entry(&mut self, value: Fraction, weight: W) {
        match self.entries[..self.sorted].binary_search_by(|(known, _)| known.order(&value)) {
            Ok(index) => self.entries[index].1.add(&weight),
            Err(index) if self.sorted < SHORT_TABLE => {
                self.entries.insert(index, (value, weight));
                self.sorted += 1;
            }
            Err(_) => {
                self.entries.push((value, weight));
                if self.entries.len() > 2 * self.sorted {
                    table::sort(&mut self.entries);
                    self.sorted = self.entries.len();
                }
            }
        }
    }
}
