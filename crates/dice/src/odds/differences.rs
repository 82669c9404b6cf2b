//! Multiplying a long series by one whose weights lie on a polynomial, as the highest of a few
//! fair dice has.
//!
//! Taking the differences of neighbours is multiplying by 1 − x. Done often enough, it leaves only
//! a few weights at each end. So the long series is multiplied by those few, and running sums then
//! undo the differences.

use alloc::vec::Vec;

use super::meter::{Meter, Metered};
use super::series::{self, Monomial};
use super::weight::Weight;

/// The highest of n dice needs n differences, and then has 2n weights left.
const MOST_ORDER: usize = 6;
/// A shorter series is multiplied sooner than the differences are found.
const SHORTEST: usize = 40;
/// Even two dice leave four weights and two running sums.
const FEWEST_RUNS: usize = 6;

/// A series times a power of 1 − x.
pub(super) struct Differences<W> {
    order: usize,
    /// Its first weight, unless that is 1.
    first: Option<W>,
    terms: Vec<Monomial<W>>,
}

impl<W: Weight> Differences<W> {
    /// The differences of a die that has so many `runs`, if they are the quicker way to multiply a
    /// series of `len` places by it.
    pub fn of(die: &[(i64, W)], (stride, runs): (i64, usize), len: usize) -> Option<Self> {
        let has_gaps = series::place(die[die.len() - 1].0, die[0].0, stride) >= die.len();
        if !W::ARITHMETIC.is_exact() || has_gaps || len < SHORTEST || runs < FEWEST_RUNS {
            return None;
        }
        let mut weights = series::from_table(die.to_vec(), stride, die.len() + MOST_ORDER);
        let order = (1..=MOST_ORDER.min(runs / 3)).find(|order| {
            weights.push(W::of(0));
            series::difference(&mut weights, 1);
            weights.iter().filter(|weight| !weight.is_nothing()).count() + order <= runs
        })?;
        let terms = weights.into_iter().enumerate().skip(1).filter(|(_, w)| !w.is_nothing());
        let terms = terms.map(|(lag, weight)| Monomial::new(lag, weight)).collect();
        Some(Self { order, first: die[0].1.unless_one(), terms })
    }

    /// Multiplies a series that already has the length of the product.
    pub fn multiply(&self, sums: &mut [W], meter: &mut Meter<'_>) -> Metered<()> {
        let (mut spare, len) = (W::of(0), sums.len());
        for place in (0..len).rev() {
            let (earlier, from_here) = sums.split_at_mut(place);
            self.first.iter().for_each(|first| from_here[0].multiply(first));
            for term in self.terms.iter().take_while(|term| term.lag <= place) {
                let mut product = &earlier[place - term.lag];
                if let Some(size) = &term.size {
                    spare.clone_from(product);
                    spare.multiply(size);
                    product = &spare;
                }
                from_here[0].add_signed(product, term.is_negative);
            }
            meter.report(len - place, len)?;
        }
        (0..self.order).for_each(|_| series::accumulate(sums, 1));
        Ok(())
    }
}
