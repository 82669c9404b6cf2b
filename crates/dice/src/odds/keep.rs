//! The sum of the kept dice.
//!
//! Cutting the die's ranks at the lowest die kept, or at the innermost dice dropped, leaves some
//! dice free to fall anywhere within a band of ranks. So the sum's series is a sum of [`Term`]s,
//! each a multiple of a power of one band's series. Keeps that have too many such terms are left to
//! the walk in [`pool`].

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::die::is_fair;
use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, Price, TRIFLING_STEPS, bits_of, cheapest};
use super::series::{self, binomials};
use super::table::{self, Table};
use super::weight::Weight;
use super::{pool, recurrence};
use crate::tree::Kind;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Terms(Cut, Expansion),
    Walk,
}

/// Where the ranks are cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    /// At the lowest die kept, for a keep at one end. There are terms for each die kept.
    AtKept,
    /// At the innermost die dropped at each end. There are terms for each die dropped, and half of
    /// them are subtracted.
    AtDropped,
}

/// How the powers of the bands are worked out.
#[derive(Clone, Copy)]
pub(super) enum Expansion {
    /// By the binomial theorem, for a fair die.
    Binomials,
    /// As series, band by band.
    Powers,
}

/// `weight` times the series of so many `dice` within a `band` of ranks, moved up by `shift`.
struct Term<W> {
    band: Range<u32>,
    dice: u32,
    shift: i64,
    weight: W,
}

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
    pub fn of(kind: &Kind) -> Self {
        let (lowest, highest) = (kind.rules.drop_lowest, kind.rules.drop_highest);
        let (top, bottom) = (lowest.min(highest), lowest.max(highest));
        Self { count: kind.count, kept: kind.kept(), top, bottom, is_turned: top < highest }
    }

    /// The outline of the sum and the cheapest way to it, for a die of at most so many `ranks`.
    pub fn plan(
        self,
        kind: &Kind,
        (die, ranks): (&Outline, f64),
        arithmetic: Arithmetic,
    ) -> (Outline, Method, Price) {
        let [count, kept, top, bottom] =
            [self.count, self.kept, self.top, self.bottom].map(f64::from);
        let ((low, high), bits) = (die.bounds.ends(), die.bits * count);
        let sum = Outline::whole((low * kept as i64, high * kept as i64), 1, bits);
        let width = (high - low) as f64;

        // The price of so many terms, whose powers run from `fewest` dice to `most`.
        let by_terms = |cut, bands: f64, per_band: f64, fewest: f64, most: f64| {
            let (terms, dice) = (bands * per_band, (fewest + most) / 2.0);
            let (slots, weight_bits) = (most.max(kept) * width + 1.0, bits - dice * die.bits);
            let mut making = terms * arithmetic.quotient(weight_bits, die.bits)
                + 2.0 * bands * arithmetic.power(bottom, weight_bits);
            if !arithmetic.is_exact() {
                making += bands * bottom * arithmetic.quotient(bits, bits);
            }
            let listed = arithmetic.slots(terms)
                + Price::memory(size_of::<Term<()>>() as f64 * terms)
                + arithmetic.digits(terms, weight_bits);
            let shared = Price::steps(making)
                + arithmetic.sums(slots, bits)
                + listed.then(arithmetic.entries(sum.len, true));

            let by_binomials = (is_fair(kind) && arithmetic.is_exact()).then(|| {
                let products = terms * (dice + 1.0) * arithmetic.product(weight_bits, dice);
                let passes = most * (slots * arithmetic.sum(bits) + terms);
                (Method::Terms(cut, Expansion::Binomials), shared + Price::steps(products + passes))
            });
            // On average, a band spans at most half of the die.
            let mut each = per_band * arithmetic.product(dice * die.bits, weight_bits)
                + (most - fewest) * series::steps_per_place(arithmetic, dice * die.bits, die);
            if fewest > 0.0 {
                each += recurrence::steps_per_place(arithmetic, bits, die);
            }
            let powers = Price::steps(bands * (dice * width / 2.0 + 1.0) * each)
                + arithmetic.sums(2.0 * most * width, bits);
            cheapest((Method::Terms(cut, Expansion::Powers), shared + powers), [by_binomials])
        };
        let at_kept = (self.top == 0).then(|| by_terms(Cut::AtKept, ranks, kept, 0.0, kept - 1.0));
        if let Some((method, price)) = at_kept.filter(|(_, price)| price.steps < TRIFLING_STEPS) {
            return (sum, method, price);
        }
        let at_dropped = arithmetic.holds(bits + bits_of(count * width)).then(|| {
            let bands = if self.top == 0 { ranks } else { ranks * (ranks + 1.0) / 2.0 };
            let per_band = 2.0 * bottom * (2.0 * top).max(1.0);
            by_terms(Cut::AtDropped, bands, per_band, kept + 1.0, count)
        });
        let by_walk = pool::price_of_keep(arithmetic, kind, (ranks, top + kept), &sum);
        let (method, price) = cheapest((Method::Walk, by_walk), [at_kept, at_dropped]);
        (sum, method, price)
    }

    /// The sum of the kept values, from a die's values in the order of their rank.
    pub fn sums<W: Weight>(
        self,
        (cut, expansion): (Cut, Expansion),
        mut ranked: Vec<(i64, W)>,
        meter: &mut Meter<'_>,
    ) -> Metered<Table<i64, W>> {
        let values = || ranked.iter().map(|&(value, _)| value);
        let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        for (value, _) in &mut ranked {
            *value = if self.is_turned { high - *value } else { *value - low };
        }
        if self.is_turned {
            ranked.reverse();
        }
        let width = (high - low) as usize;
        let (terms, margin) = match cut {
            Cut::AtKept => (self.terms_at_kept(&ranked), 0),
            // These terms reach below the least sum, where they cancel out.
            Cut::AtDropped => {
                (self.terms_at_dropped(&ranked), (self.count - self.kept) as usize * width)
            }
        };
        let mut sums = series::zeros(margin + width * self.kept as usize + 1);
        match expansion {
            Expansion::Binomials => add_by_binomials((&mut sums, margin), &terms, meter)?,
            Expansion::Powers => add_by_powers((&mut sums, margin), &terms, &ranked, meter)?,
        }
        drop((terms, ranked));
        sums.drain(..margin);
        if self.is_turned {
            sums.reverse();
        }
        Ok(series::to_table(sums, low * i64::from(self.kept), 1))
    }

    /// For each rank of the lowest die kept, and each number of dice above that rank.
    fn terms_at_kept<W: Weight>(self, ranked: &[(i64, W)]) -> Vec<Term<W>> {
        let choices: Vec<W> = binomials(self.count).take(self.kept as usize).collect();
        let mut terms = Vec::with_capacity(ranked.len() * choices.len());
        let (mut tails, mut below) = (Vec::with_capacity(choices.len()), W::of(0));
        for (rank, (value, at)) in (0..).zip(ranked) {
            self.find_tails(&mut tails, at, &below);
            below.add(at);
            let band = rank + 1..ranked.len() as u32;
            let most = if band.is_empty() { 0 } else { self.kept - 1 };
            for ((dice, choice), tail) in (0..=most).zip(&choices).zip(tails.iter().rev()) {
                let shift = i64::from(self.kept - dice) * value;
                terms.push(Term { band: band.clone(), dice, shift, weight: tail.times(choice) });
            }
        }
        terms
    }

    /// For 1, 2, … kept dice that show the rank, the weight of the ways in which they and the
    /// dropped dice are none above it, and no more than the dropped ones below it. `at` and `below`
    /// are the weights of one die.
    fn find_tails<W: Weight>(self, tails: &mut Vec<W>, at: &W, below: &W) {
        let (dropped, mut up_to) = (self.bottom, below.clone());
        up_to.add(at);
        // One more die multiplies a tail by `up_to`, less the ways in which one too many are below.
        // These excesses are listed first.
        tails.clear();
        tails.push(below.power(dropped + 1));
        for showing in 1..self.kept {
            tails.push(tails[tails.len() - 1].scaled(dropped + showing, showing).times(at));
        }
        if W::ARITHMETIC.is_exact() {
            let mut tail = up_to.power(dropped);
            for excess in tails {
                tail = tail.times(&up_to);
                tail.subtract(excess);
                excess.clone_from(&tail);
            }
        } else {
            // Run from the longest tail down, the same rule only adds.
            let mut term = at.power(self.count);
            let (mut tail, odds) = (term.clone(), below.over(at));
            for fallen in 0..dropped {
                term = term.times(&odds).scaled(self.count - fallen, fallen + 1);
                tail.add(&term);
            }
            for excess in tails.iter_mut().rev() {
                core::mem::swap(excess, &mut tail);
                tail.add(excess);
                tail = tail.over(&up_to);
            }
        }
    }

    /// For each band, and each number of dice outside it that is less than the number dropped
    /// there.
    ///
    /// The innermost die dropped at the bottom shows a rank exactly if too few dice are below that
    /// rank, and it is not also true that too few are below the next. So each cut between ranks
    /// adds a term for the rank above it and subtracts one for the rank below. The top is alike.
    fn terms_at_dropped<W: Weight>(self, ranked: &[(i64, W)]) -> Vec<Term<W>> {
        let choices = |below| binomials::<W>(self.count - below).take(self.top.max(1) as usize);
        let choices: Vec<Vec<W>> = (0..self.bottom)
            .zip(binomials::<W>(self.count))
            .map(|(below, ways)| choices(below).map(|choice| choice.times(&ways)).collect())
            .collect();
        let tops = cuts(ranked.iter().rev(), self.top);
        let mut terms = Vec::new();
        for (first, bottom) in cuts(ranked.iter(), self.bottom).iter().enumerate() {
            for (above, top) in tops.iter().enumerate().take(ranked.len() - first) {
                let (band, start) = (first as u32..(ranked.len() - above) as u32, terms.len());
                for low in bottom {
                    terms.extend(top.iter().map(|high| {
                        Term {
                            band: band.clone(),
                            dice: self.count - low.dice - high.dice,
                            shift: low.shift + high.shift,
                            weight: (low.weight.times(&high.weight))
                                .times(&choices[low.dice as usize][high.dice as usize]),
                        }
                    }));
                }
                terms[start..].sort_unstable_by_key(|term| term.dice);
            }
        }
        terms
    }
}

/// So many dice beyond a cut. The shift takes away the other dropped dice at that end.
struct Outside<W> {
    dice: u32,
    shift: i64,
    weight: W,
}

/// For the cut before each rank, counting in from an end where some dice are `dropped`.
fn cuts<'a, W: Weight + 'a>(
    ranks: impl Iterator<Item = &'a (i64, W)>,
    dropped: u32,
) -> Vec<Vec<Outside<W>>> {
    let (mut cuts, mut beyond, mut outer) = (Vec::new(), W::of(0), None);
    for (inner, at) in ranks.take(if dropped == 0 { 1 } else { usize::MAX }) {
        let outside = |dice: u32, value: i64, weight| Outside {
            dice,
            shift: -i64::from(dropped - dice) * value,
            weight,
        };
        cuts.push(match outer.replace(*inner) {
            None => vec![outside(0, *inner, W::of(1))],
            Some(outer) => (0..dropped)
                .map(|dice| (dice, beyond.power(dice)))
                .flat_map(|(dice, w)| [outside(dice, outer, w.negated()), outside(dice, *inner, w)])
                .collect(),
        });
        beyond.add(at);
    }
    cuts
}

/// On a fair die, n dice in a band of w ranks give (1 − xʷ)ⁿ / (1 − x)ⁿ. The numerators are added
/// from the most dice down, with one division between, so that all the terms share the divisions.
fn add_by_binomials<W: Weight>(
    (sums, margin): (&mut [W], usize),
    terms: &[Term<W>],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let most = terms.iter().map(|term| term.dice).max().unwrap_or(0);
    let mut row = Vec::new();
    for dice in (0..=most).rev() {
        row.clear();
        for term in terms.iter().filter(|term| term.dice == dice) {
            if row.is_empty() {
                row.extend(binomials::<W>(dice));
            }
            let start = margin as i64 + term.shift + i64::from(dice) * i64::from(term.band.start);
            let places = sums.iter_mut().skip(start as usize).step_by(term.band.len().max(1));
            for (index, (sum, binomial)) in places.zip(&row).enumerate() {
                sum.add_signed(&term.weight.times(binomial), index % 2 == 1);
            }
        }
        if dice > 0 {
            series::accumulate(sums, 1);
        }
        meter.report((most - dice) as usize, most as usize + 1)?;
    }
    Ok(())
}

/// The terms of a band come together, from the fewest dice up.
fn add_by_powers<W: Weight>(
    (sums, margin): (&mut [W], usize),
    terms: &[Term<W>],
    ranked: &[(i64, W)],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let (mut power, mut spare, mut done) = (Vec::new(), Vec::new(), 0);
    for alike in terms.chunk_by(|a, b| a.band == b.band) {
        let (Range { start, end }, mut dice) = (alike[0].band.clone(), alike[0].dice);
        let (mut low, mut runs) = (0, series::Runs::new());
        if alike[alike.len() - 1].dice > 0 {
            let band = table::collect(ranked[start as usize..end as usize].to_vec());
            (low, runs) = (band[0].0, series::runs(&band, band[0].0, 1));
        }
        if dice > 0 {
            let report =
                &mut |place, of| meter.report(done + place * alike.len() / of, terms.len());
            let (known, len) = recurrence::product([(runs.clone(), dice)].into_iter(), report)?;
            let mirrored = known[..len - known.len()].iter().rev();
            power = known.iter().chain(mirrored).cloned().collect();
        } else {
            power.clear();
            power.push(W::of(1));
        }
        for term in alike {
            while dice < term.dice {
                series::multiply(&mut power, &mut spare, &runs);
                dice += 1;
            }
            let first = margin as i64 + term.shift + i64::from(dice) * low;
            let sums = sums.get_mut(first as usize..).unwrap_or_default();
            series::add_multiple(sums, &power, &term.weight);
            done += 1;
            meter.report(done, terms.len())?;
        }
    }
    Ok(())
}
