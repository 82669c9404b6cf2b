//! The sum of many dice, each weight from a few earlier ones.
//!
//! The sum's series is a product P of powers fⁿ, one for each sort of die. The derivative of its
//! logarithm gives x·P′ = Σ n·x·f′·(P/f), whose k-th weight is k times that of P. So each weight
//! takes a step for each term of each f, however many dice there are.
//!
//! A die is a few runs, so (1 − x)·f often has far fewer terms than f, and then stands in for it. A
//! fair die of s sides becomes 1 − xˢ. Each such die leaves a factor 1/(1 − x), which adds the sum
//! of all the earlier weights.

use alloc::vec::Vec;
use core::iter::repeat_n;

use smallvec::SmallVec;

use super::meter::Metered;
use super::outline::Outline;
use super::price::{Arithmetic, Price, bits_of};
use super::series::{self, Monomial, Run, Runs};
use super::weight::Weight;

/// Steps for each weight of a sum of `bits`, for one sort of die in it.
pub(super) fn steps_per_place(arithmetic: Arithmetic, bits: f64, die: &Outline) -> f64 {
    let edges = if die.has_gaps() { 2.0 * die.runs } else { die.runs };
    let term = 2.0 * arithmetic.product(bits, die.bits);
    edges.min(die.len) * term + arithmetic.quotient(bits, die.bits)
}

/// The price, if the arithmetic can hold what is divided.
pub(super) fn price<'a>(
    arithmetic: Arithmetic,
    dice: impl IntoIterator<Item = &'a Outline>,
    sum: &Outline,
) -> Option<Price> {
    let slots = sum.slots(sum.stride);
    let (mut each, mut history, mut is_symmetric) = (0.0, 0.0, true);
    for die in dice {
        each += steps_per_place(arithmetic, sum.bits, die);
        history += 2.0 * die.slots(sum.stride);
        is_symmetric &= die.runs == 1.0;
    }
    let places = if is_symmetric { slots / 2.0 } else { slots };
    let memory = arithmetic.slots(places)
        + arithmetic.digits(sum.len, sum.bits)
        + arithmetic.sums(history, sum.bits).then(arithmetic.entries(sum.len, true));
    arithmetic.holds(sum.bits + bits_of(slots)).then(|| Price::steps(places * each) + memory)
}

/// One sort of die.
struct Factor<W> {
    count: u32,
    /// The first term of its polynomial, unless that is 1.
    first: Option<W>,
    terms: SmallVec<[Monomial<W>; 4]>,
    /// The latest weights of the product over this polynomial, in a ring whose length is a power
    /// of two.
    quotient: Vec<W>,
    /// What the other terms bring to the newest weight of the product.
    rest: W,
}

/// The product of powers of series. Each is given as runs, which ascend from place 0.
///
/// Gives the first weights and the length. If the product is symmetric, only half are worked out.
pub(super) fn product<W: Weight>(
    dice: impl Iterator<Item = (Runs<W>, u32)>,
    report: &mut dyn FnMut(usize, usize) -> Metered<()>,
) -> Metered<(Vec<W>, usize)> {
    let (mut len, mut first, mut is_symmetric, mut running_sums) = (1, W::of(1), true, 0);
    let mut factors = SmallVec::<[Factor<W>; 2]>::new();
    for (runs, count) in dice {
        len += series::reach(&runs) * count as usize;
        first = first.times(&runs[0].weight.power(count));
        is_symmetric &= reads_the_same_backwards(&runs);
        let (factor, is_difference) = Factor::new(&runs, count);
        running_sums += if is_difference { u64::from(count) } else { 0 };
        factors.push(factor);
    }

    let computed = if is_symmetric { len.div_ceil(2) } else { len };
    let mut weights = Vec::with_capacity(computed);
    let (leading, others) = factors.split_first_mut().expect("there are dice");
    leading.take_in(0, &first);
    weights.push(first);
    let (mut earlier, mut scaled, mut spare) = (W::of(0), W::of(0), W::of(0));
    for place in 1..computed {
        earlier.add(&weights[place - 1]);
        scaled.clone_from(&earlier);
        scaled.multiply_by(running_sums);
        for factor in &mut *others {
            factor.take_in(place - 1, &weights[place - 1]);
            factor.add_share(place, &mut scaled, &mut spare);
        }
        leading.add_share(place, &mut scaled, &mut spare);
        weights.push(leading.solve(place, &mut scaled, &mut spare));
        report(place, computed)?;
    }
    Ok((weights, len))
}

impl<W: Weight> Factor<W> {
    /// Also tells whether its polynomial is the die's times 1 − x.
    fn new(runs: &[Run<W>], count: u32) -> (Self, bool) {
        let mut terms = SmallVec::<[Monomial<W>; 4]>::new();
        let mut step = |lag, from: &W, to: &W| {
            let mut rise = to.clone();
            rise.subtract(from);
            terms.push(Monomial::new(lag, rise));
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
        let is_difference = terms.len() < runs.iter().map(|run| run.len).sum::<usize>() - 1;
        if !is_difference {
            let places = runs.iter().flat_map(|run| (run.start..).zip(repeat_n(run, run.len)));
            terms =
                places.skip(1).map(|(lag, run)| Monomial::new(lag, run.weight.clone())).collect();
        }
        let quotient = series::zeros((series::reach(runs) + 1).next_power_of_two());
        let first = runs[0].weight.unless_one();
        (Self { count, first, terms, quotient, rest: W::of(0) }, is_difference)
    }

    /// Takes in the product's `weight` at a place.
    #[inline]
    fn take_in(&mut self, place: usize, weight: &W) {
        let ring = self.quotient.len() - 1;
        let newest = &mut self.quotient[place & ring];
        newest.clone_from(weight);
        newest.subtract(&self.rest);
        if let Some(first) = &self.first {
            *newest = newest.over(first);
        }
    }

    /// Finds the product's weight from `scaled`, which is `place` times that, and takes it in. One
    /// division does for both, and dividing is most of the work.
    #[inline]
    fn solve(&mut self, place: usize, scaled: &mut W, spare: &mut W) -> W {
        spare.clone_from(&self.rest);
        spare.multiply_by(place as u64);
        scaled.subtract(spare);
        let mut divisor = W::of(place as u64);
        self.first.iter().for_each(|first| divisor.multiply(first));
        let (mut weight, ring) = (scaled.over(&divisor), self.quotient.len() - 1);
        self.quotient[place & ring].clone_from(&weight);
        self.first.iter().for_each(|first| weight.multiply(first));
        weight.add(&self.rest);
        weight
    }

    /// Adds this die's share of `place` times the product's weight there to `scaled`. `spare` lends
    /// its memory.
    #[inline]
    fn add_share(&mut self, place: usize, scaled: &mut W, spare: &mut W) {
        let ring = self.quotient.len() - 1;
        self.rest.clear();
        for term in self.terms.iter().take_while(|term| term.lag <= place) {
            spare.clone_from(&self.quotient[(place - term.lag) & ring]);
            term.size.iter().for_each(|size| spare.multiply(size));
            self.rest.add_signed(spare, term.is_negative);
            spare.multiply_by(u64::from(self.count) * term.lag as u64);
            scaled.add_signed(spare, term.is_negative);
        }
    }
}

fn reads_the_same_backwards<W: Weight>(runs: &[Run<W>]) -> bool {
    let end = series::reach(runs) + 1;
    let mut pairs = runs.iter().zip(runs.iter().rev());
    pairs.all(|(a, b)| a.start + b.start + b.len == end && a.len == b.len && a.weight == b.weight)
}
