//! A distribution that is one of several, chosen by the value of another.

use alloc::vec::Vec;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::table::{self, Table};
use super::term::Term;
use super::weight::Weight;

/// The sum of weights to which every branch of a mixture is scaled. It is the least common multiple
/// of their own sums, so it is no longer than the outcomes of all their dice together.
pub(super) struct CommonSum<W>(W);

impl<W: Weight> CommonSum<W> {
    pub fn new() -> Self {
        Self(W::of(1))
    }

    /// Gives the factor for a branch whose weights add up to `sum`. If the common sum has to grow,
    /// so do the weights of the `earlier` branches.
    pub fn factor<'a>(
        &mut self,
        sum: &W,
        earlier: impl ExactSizeIterator<Item = &'a mut W>,
        meter: &mut Meter<'_>,
    ) -> Metered<W>
    where
        W: 'a,
    {
        if *sum == self.0 {
            return Ok(W::of(1));
        }
        let growth = sum.over(&table::common_divisor(sum, &self.0, meter)?);
        if growth != W::of(1) {
            meter.charge(Cost::products::<W>(earlier.len(), self.0.bits(), growth.bits()))?;
            earlier.for_each(|weight| weight.multiply(&growth));
            self.0.multiply(&growth);
        }
        Ok(self.0.over(sum))
    }
}

/// Mixes a `branch` for each value of `chooser`, by that value's weight.
pub(super) fn mix<W: Weight>(
    chooser: Table<i64, W>,
    meter: &mut Meter<'_>,
    mut branch: impl FnMut(i64, &mut Meter<'_>) -> Metered<Term<W>>,
) -> Metered<Term<W>> {
    if let [(value, _)] = chooser[..] {
        return branch(value, meter);
    }
    let (mut mixed, mut common, held): (Table<_, W>, _, _) =
        (Vec::new(), CommonSum::new(), meter.held);
    meter.each(chooser.into_iter(), |meter, (value, weight)| {
        let table = branch(value, meter)?.fractions(meter)?;
        let earlier = mixed.iter_mut().map(|(_, weight)| weight);
        let factor = common.factor(&table::weight(&table), earlier, meter)?.times(&weight);
        let (len, bits) = (table.len(), table::bits(&table));
        meter.charge(
            Cost::products::<W>(len, bits, factor.bits())
                + Cost::list::<W>(3 * len, bits + factor.bits()),
        )?;
        mixed.reserve_exact(len);
        mixed.extend(table.into_iter().map(|(value, weight)| (value, weight.times(&factor))));
        meter.held = held + table::bytes(&mixed);
        mixed = table::collect(core::mem::take(&mut mixed), meter)?;
        Ok(())
    })?;
    Ok(mixed.into())
}
