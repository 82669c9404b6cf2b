//! The weights of one state of a walk.

use smallvec::SmallVec;

use crate::odds::cost::Cost;
use crate::odds::meter::{Meter, Metered};
use crate::odds::series;
use crate::odds::weight::Weight;

/// A weight for each total that the state can have so far, or just one if no total is wanted.
pub(super) struct Totals<W> {
    pub first: i64,
    pub weights: SmallVec<[W; 1]>,
}

impl<W: Weight> Totals<W> {
    pub fn none() -> Self {
        Self { first: 0, weights: SmallVec::new() }
    }

    /// Adds a multiple of a series that starts at `first`. `slot` is the cost of room for a weight.
    #[inline]
    pub fn add(
        &mut self,
        (first, series, factor): (i64, &[W], &W),
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        // Where no total is wanted, every series is one weight.
        match (&mut self.weights[..], series) {
            ([sum], [weight]) if self.first == first => sum.add_product(weight, factor),
            ([], [weight]) => {
                self.first = first;
                self.weights.push(weight.times(factor));
            }
            _ => return self.add_series((first, series, factor), slot, meter),
        }
        Ok(())
    }

    fn add_series(
        &mut self,
        (first, series, factor): (i64, &[W], &W),
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        if self.weights.is_empty() {
            self.first = first;
        }
        let end = self.first + self.weights.len() as i64;
        if first < self.first || first + series.len() as i64 > end {
            let in_front = (self.first - first).max(0) as usize;
            let len = in_front + (end.max(first + series.len() as i64) - self.first) as usize;
            self.widen(in_front, len, slot, meter)?;
        }
        let sums = &mut self.weights[(first - self.first) as usize..];
        series::add_multiple(sums, series, factor, meter)
    }

    /// Makes it `len` long, with so many of the new places in front.
    fn widen(
        &mut self,
        in_front: usize,
        len: usize,
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (old_len, capacity) = (self.weights.len(), self.weights.capacity());
        if len > capacity {
            let room = len.max(2 * old_len);
            meter.hold(slot * (room - capacity) as f64)?;
            self.weights.grow(room);
        }
        self.weights.resize(len, W::of(0));
        if in_front > 0 {
            meter.charge(Cost::steps(len as f64))?;
            self.weights[..in_front + old_len].rotate_right(in_front);
            self.first -= in_front as i64;
        }
        Ok(())
    }
}
