//! An operator worked out for every pair of values, which is right for any operator.

use alloc::vec::Vec;

use super::cost::Cost;
use super::meter::{Meter, Metered, choose};
use super::series;
use super::table::{self, Table, Value};
use super::weight::Weight;

/// Two independent distributions.
pub(super) struct Pairs<'a, V, W>(pub &'a Table<V, W>, pub &'a Table<V, W>);

impl<V: Value, W: Weight> Pairs<'_, V, W> {
    fn len(&self) -> usize {
        self.0.len().saturating_mul(self.1.len())
    }

    fn bits(&self) -> f64 {
        table::bits(self.0) + table::bits(self.1)
    }

    /// The table of results that are whole, and lie from `low` to `high`.
    pub fn whole(
        &self,
        (low, high): (i64, i64),
        meter: &mut Meter<'_>,
        result: impl Fn(V, V) -> i64,
    ) -> Metered<Table<i64, W>> {
        // Results that lie close together are added up in their places, and need no sorting.
        let places = series::places(high - low, 1);
        if !choose(places / 2 <= self.len()) {
            return self.listed(meter, result);
        }
        let (mut sums, room) = (Vec::new(), series::cost::<W>(places, self.bits()));
        self.for_each(room, meter, |a, b, weight, other| {
            if sums.is_empty() {
                sums = series::zeros::<W>(places);
            }
            sums[(result(a, b) - low) as usize].add_product(weight, other);
        })?;
        series::to_table(sums, low, 1, meter)
    }

    /// The table of results of any sort.
    pub fn listed<U: Value>(
        &self,
        meter: &mut Meter<'_>,
        result: impl Fn(V, V) -> U,
    ) -> Metered<Table<U, W>> {
        let (mut entries, room) = (Vec::new(), table::cost::<U, W>(self.len(), self.bits()));
        self.for_each(room, meter, |a, b, weight, other| {
            if entries.is_empty() {
                entries.reserve_exact(self.len());
            }
            entries.push((result(a, b), weight.times(other)));
        })?;
        table::collect(entries, meter)
    }

    /// Gives `each` every pair of values with their weights, once the meter has allowed both that
    /// work and the `room` for its results.
    #[inline]
    fn for_each(
        &self,
        room: Cost,
        meter: &mut Meter<'_>,
        mut each: impl FnMut(V, V, &W, &W),
    ) -> Metered<()> {
        // With the longer table inside, the results come as a few stretches that are in order.
        let is_swapped = self.0.len() > self.1.len();
        let (rows, columns) = if is_swapped { (self.1, self.0) } else { (self.0, self.1) };
        let row_cost = Cost::values(columns.len(), V::IS_WHOLE)
            + Cost::products::<W>(columns.len(), table::bits(rows), table::bits(columns));
        meter.afford(room + row_cost * rows.len() as f64)?;
        meter.hold(room)?;
        for (row, row_weight) in rows {
            meter.charge(row_cost)?;
            for (column, weight) in columns {
                let (left, right) = if is_swapped { (*column, *row) } else { (*row, *column) };
                each(left, right, weight, row_weight);
            }
        }
        Ok(())
    }
}
