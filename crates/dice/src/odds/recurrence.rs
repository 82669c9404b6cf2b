//! The sum of many dice, each weight from a few earlier ones.
//!
//! The sum's series is a product P of powers fⁿ, one for each sort of die. The derivative of its
//! logarithm gives x·P′ = Σ n·x·f′·(P/f), whose k-th weight is k times that of P. So each weight
//! takes a step for each term of each f, however many dice there are.
//!
//! A die is a few runs, so (1 − x)·f often has far fewer terms than f, and then stands in for it. A
//! fair die of s sides becomes 1 − xˢ. Each such die leaves a factor 1/(1 − x), which adds the sum
//! of all the earlier weights.
//!
//! The steps divide numbers that may be negative or longer than a weight, so only big integers
//! will do.

use alloc::vec::Vec;
use core::iter::repeat_n;

use super::cost::Cost;
use super::meter::{Meter, Metered, choose};
use super::series::{self, Run, Runs};
use super::weight::{Form, Weight};

/// Whether so many like dice are best added by the recurrence.
pub(super) fn suits<W: Weight>(count: u32) -> bool {
    W::FORM == Form::Big && choose(count >= 8)
}

/// One sort of die.
struct Factor<W> {
    count: u32,
    /// The first term of its polynomial.
    first: W,
    /// The other terms, each with its power of x.
    terms: Vec<(usize, W)>,
    /// Whether the polynomial is the die's times 1 − x.
    is_difference: bool,
    /// The latest weights of the product over this polynomial, in a ring whose length is a power
    /// of two.
    quotient: Vec<W>,
    /// What the other terms bring to the newest weight of the product.
    rest: W,
}

/// The product of powers of series. Each is given as runs, which ascend from place 0.
pub(super) fn product<W: Weight>(
    dice: &[(Runs<W>, u32)],
    meter: &mut Meter<'_>,
) -> Metered<Vec<W>> {
    let (mut len, mut bits, mut rings) = (1_usize, 0.0, 0_usize);
    for (runs, count) in dice {
        let mut sum = W::of(0);
        runs.iter().for_each(|run| sum.add_product(&run.weight, &W::of(run.len as u64)));
        // A power shows the length of the sum more finely than the sum itself does.
        bits += sum.power(8).bits() / 8.0 * f64::from(*count);
        len = len.saturating_add(series::reach(runs).saturating_mul(*count as usize));
        rings = rings.saturating_add(series::reach(runs));
    }
    meter.hold(series::cost::<W>(len.saturating_add(rings), bits))?;
    let mut factors: Vec<_> = dice.iter().map(|(runs, count)| Factor::new(runs, *count)).collect();
    let each = factors.iter().fold(Cost::default(), |cost, factor| cost + factor.cost(bits));
    // A product that reads the same backwards is worked out only half way.
    let is_symmetric = dice.iter().all(|(runs, _)| reads_the_same_backwards(runs));
    let computed = if is_symmetric { len.div_ceil(2) } else { len };
    meter.afford(each * computed as f64)?;

    let differences = factors.iter().filter(|factor| factor.is_difference);
    let differences = W::of(differences.map(|factor| u64::from(factor.count)).sum());
    let mut weights = Vec::with_capacity(len);
    weights.push(factors.iter().fold(W::of(1), |all, f| all.times(&f.first.power(f.count))));
    let (mut earlier, mut scaled, mut spare) = (W::of(0), W::of(0), W::of(0));
    for place in 1..computed {
        meter.charge(each)?;
        earlier.add(&weights[place - 1]);
        scaled.clone_from(&earlier);
        scaled.multiply(&differences);
        for factor in &mut factors {
            factor.take_in(place - 1, &weights[place - 1]);
            factor.add_share(place, &mut scaled, &mut spare);
        }
        weights.push(scaled.over(&W::of(place as u64)));
    }
    for place in computed..len {
        weights.push(weights[len - 1 - place].clone());
    }
    Ok(weights)
}

impl<W: Weight> Factor<W> {
    fn new(runs: &[Run<W>], count: u32) -> Self {
        let mut terms = Vec::new();
        let mut step = |lag, from: &W, to: &W| {
            let mut rise = to.clone();
            rise.subtract(from);
            terms.push((lag, rise));
        };
        for (index, run) in runs.iter().enumerate() {
            let end = run.start + run.len;
            match runs.get(index + 1) {
                Some(next) if next.start == end => step(end, &run.weight, &next.weight),
                next => {
                    step(end, &run.weight, &W::of(0));
                    next.inspect(|next| step(next.start, &W::of(0), &next.weight));
                }
            }
        }
        let values: usize = runs.iter().map(|run| run.len).sum();
        let is_difference = choose(terms.len() + 1 < values);
        if !is_difference {
            let places = runs.iter().flat_map(|run| (run.start..).zip(repeat_n(run, run.len)));
            terms = places.skip(1).map(|(lag, run)| (lag, run.weight.clone())).collect();
        }
        let quotient = series::zeros((series::reach(runs) + 1).next_power_of_two());
        Self {
            count,
            first: runs[0].weight.clone(),
            terms,
            is_difference,
            quotient,
            rest: W::of(0),
        }
    }

    /// What this die costs for each weight of a product of `bits`.
    fn cost(&self, bits: f64) -> Cost {
        let (terms, die_bits) = (self.terms.len(), super::table::bits(&self.terms));
        Cost::products::<W>(terms, bits, die_bits)
            + Cost::products::<W>(terms, bits, 0.0)
            + Cost::quotients::<W>(1, bits, self.first.bits())
    }

    /// Takes in the product's `weight` at a place.
    fn take_in(&mut self, place: usize, weight: &W) {
        let mask = self.quotient.len() - 1;
        let newest = &mut self.quotient[place & mask];
        newest.clone_from(weight);
        newest.subtract(&self.rest);
        if self.first != W::of(1) {
            *newest = newest.over(&self.first);
        }
    }

    /// Adds this die's share of `place` times the product's weight there to `scaled`. `spare` lends
    /// its memory.
    fn add_share(&mut self, place: usize, scaled: &mut W, spare: &mut W) {
        let mask = self.quotient.len() - 1;
        self.rest.clear();
        for (lag, term) in self.terms.iter().take_while(|&&(lag, _)| lag <= place) {
            spare.clone_from(&self.quotient[(place - lag) & mask]);
            spare.multiply(term);
            self.rest.add(spare);
            spare.multiply(&W::of(u64::from(self.count) * *lag as u64));
            scaled.add(spare);
        }
    }
}

fn reads_the_same_backwards<W: Weight>(runs: &[Run<W>]) -> bool {
    let end = series::reach(runs) + 1;
    let mut pairs = runs.iter().zip(runs.iter().rev());
    pairs.all(|(a, b)| a.start + b.start + b.len == end && a.len == b.len && a.weight == b.weight)
}
