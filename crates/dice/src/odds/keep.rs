//! The sum of the kept dice.
//!
//! Cutting the die's ranks at the lowest die kept, or at the innermost dice dropped, leaves some
//! dice free to fall anywhere within a band of ranks. So the sum's series is a sum of [`terms`],
//! each a multiple of a power of one band's series, and [`expand`] adds those up.

mod expand;
mod terms;

use alloc::vec::Vec;

use super::meter::{Meter, Metered, choose};
use super::series;
use super::table;
use super::term::Term;
use super::weight::{Form, Weight};
use crate::tree::Rules;

/// Values that are further apart than this, on average, would leave a series nearly empty.
const FARTHEST_APART: usize = 50;

/// A keep, turned so that it drops no more dice at the top than at the bottom.
#[derive(Clone, Copy)]
pub(super) struct Keep {
    count: u32,
    kept: u32,
    top: u32,
    bottom: u32,
    is_turned: bool,
}

impl Keep {
    pub fn of(count: u32, rules: &Rules) -> Self {
        let (lowest, highest) = (rules.drop_lowest, rules.drop_highest);
        let (top, bottom) = (lowest.min(highest), lowest.max(highest));
        Self { count, kept: count - top - bottom, top, bottom, is_turned: top < highest }
    }

    /// The sum of the kept values, from a die's values in the order of their rank. It is `None`
    /// where the values lie far apart or many dice are dropped at both ends, which a walk through the
    /// faces does better.
    pub fn sums<W: Weight>(
        self,
        mut ranked: Vec<(i64, W)>,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Term<W>>> {
        let values = || ranked.iter().map(|&(value, _)| value);
        let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        if low == high {
            return Ok(Some(Term::Constant((low * i64::from(self.kept)).into())));
        }
        if series::places(high - low, 1) > FARTHEST_APART * ranked.len() {
            return Ok(None);
        }
        for (value, _) in &mut ranked {
            *value = if self.is_turned { high - *value } else { *value - low };
        }
        if self.is_turned {
            ranked.reverse();
        }
        let is_fair = (0..).zip(&ranked).all(|(rank, entry)| *entry == (rank, W::of(1)));
        // Cutting at the dice dropped subtracts, so it needs exact weights.
        let cuts_at_dropped = W::IS_EXACT && choose(self.drops_few(is_fair, ranked.len()));
        let cuts_at_kept = !cuts_at_dropped && self.top == 0 && choose(true);
        if !cuts_at_dropped && !cuts_at_kept {
            return Ok(None);
        }

        // The terms of a cut at the dice dropped reach below the least sum, where they cancel out.
        let width = (high - low) as usize;
        let margin = if cuts_at_dropped { (self.count - self.kept) as usize * width } else { 0 };
        let len = margin + width * self.kept as usize + 1;
        let bits = table::weight(&ranked).power(8).bits() / 8.0 * f64::from(self.count);
        meter.hold(series::cost::<W>(len, bits))?;
        let terms = match cuts_at_dropped {
            true => self.terms_at_dropped(&ranked, meter)?,
            false => self.terms_at_kept(&ranked, bits, meter)?,
        };
        let mut sums = series::zeros(len);
        // Binomials take a pass for each die, and powers a few for each band.
        let bands = ranked.len() as u64 * if self.top == 0 { 1 } else { ranked.len() as u64 / 2 };
        let has_few_bands = cuts_at_dropped && 16 * bands < self.count.into();
        if W::IS_EXACT && is_fair && choose(!(W::FORM == Form::Big && has_few_bands)) {
            expand::by_binomials((&mut sums, margin), &terms, meter)?;
        } else if cuts_at_dropped {
            expand::by_powers((&mut sums, margin), &terms, &ranked, meter)?;
        } else {
            expand::by_horner(&mut sums, &terms, &ranked, meter)?;
        }
        sums.drain(..margin);
        if self.is_turned {
            sums.reverse();
        }
        series::to_table(sums, low * i64::from(self.kept), 1, meter).map(|sums| Some(sums.into()))
    }

    /// Whether so few dice are dropped that it is quicker to cut there.
    fn drops_few(self, is_fair: bool, ranks: usize) -> bool {
        let [kept, top, bottom] = [self.kept, self.top, self.bottom].map(u64::from);
        match (top, is_fair) {
            (0, true) => 4 * bottom < kept,
            (0, false) => 16 * bottom < kept,
            (_, true) => 8 * top * bottom <= kept * kept,
            (_, false) => 8 * top * bottom * ranks as u64 <= kept * kept,
        }
    }
}
