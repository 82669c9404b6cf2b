//! A keep as a sum of powers.
//!
//! Cutting the die's ranks at the lowest die kept, or at the innermost dice dropped, leaves some
//! dice free to fall anywhere within a band of ranks. So the sum's series is a sum of [`Term`]s,
//! each a multiple of a power of one band's series.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Keep, Method};
use crate::odds::meter::{Meter, Metered};
use crate::odds::outline::Outline;
use crate::odds::price::{Arithmetic, Price, bits_of, cheapest};
use crate::odds::recurrence;
use crate::odds::series::{self, binomials};
use crate::odds::table::{self, Table};
use crate::odds::weight::Weight;

/// Where the ranks are cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::odds) enum Cut {
    /// At the lowest die kept, for a keep at one end. There are terms for each die kept.
    AtKept,
    /// At the innermost die dropped at each end. There are terms for each die dropped, and half of
    /// them are subtracted.
    AtDropped,
}

/// How the powers of the bands are worked out.
#[derive(Clone, Copy)]
pub(in crate::odds) enum Expansion {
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

impl<W: Weight> Term<W> {
    /// The values of one die within the band, in ascending order.
    fn table(&self, ranked: &[(i64, W)]) -> Table<i64, W> {
        table::collect(ranked[self.band.start as usize..self.band.end as usize].to_vec())
    }
}

impl Keep {
    /// The cheaper expansion of the terms at a cut, if that cut can be used.
    #[inline]
    pub(super) fn plan_terms(
        self,
        cut: Cut,
        is_fair: bool,
        (die, ranks): (&Outline, f64),
        sum: &Outline,
        arithmetic: Arithmetic,
    ) -> Option<(Method, Price)> {
        let [count, kept, top, bottom] =
            [self.count, self.kept, self.top, self.bottom].map(f64::from);
        // The powers in a band's terms run from the `fewest` dice to the `most`.
        let (bands, per_band, fewest, most) = match (cut, self.top) {
            (Cut::AtKept, 0) => (ranks, kept, 0.0, kept - 1.0),
            (Cut::AtKept, _) => return None,
            (Cut::AtDropped, 0) => (ranks, 2.0 * bottom, kept + 1.0, count),
            (Cut::AtDropped, _) => {
                (ranks * (ranks + 1.0) / 2.0, 4.0 * bottom * top, kept + 1.0, count)
            }
        };
        let (bits, width) = (sum.bits, (die.ends.1 - die.ends.0) as f64);
        let (terms, dice) = (bands * per_band, (fewest + most) / 2.0);
        let (slots, weight_bits) = (most.max(kept) * width + 1.0, bits - dice * die.bits);
        let making = terms * arithmetic.quotient(weight_bits, die.bits)
            + bands * self.steps_for_tails(arithmetic, weight_bits);
        let listed = arithmetic.slots(terms)
            + Price::memory(size_of::<Term<()>>() as f64 * terms)
            + arithmetic.digits(terms, weight_bits);
        let shared = Price::steps(making)
            + arithmetic.sums(slots, bits)
            + listed.then(arithmetic.entries(sum.len, true));

        let by_binomials = (is_fair && arithmetic.is_exact()).then(|| {
            let products = terms * (dice + 1.0) * arithmetic.product(weight_bits, dice);
            let passes = most * (slots * arithmetic.sum(bits) + terms);
            (Method::Terms(cut, Expansion::Binomials), shared + Price::steps(products + passes))
        });
        // The steps for each place of a band's series.
        let each = match cut {
            Cut::AtKept => {
                most * series::steps_per_place(arithmetic, bits - most * die.bits / 3.0, die)
                    + 2.0 * arithmetic.sum(bits)
            }
            // A band's first power comes from the recurrence, which divides.
            Cut::AtDropped if !arithmetic.holds(bits + bits_of(count * width)) => {
                return by_binomials;
            }
            Cut::AtDropped => {
                recurrence::steps_per_place(arithmetic, bits, die)
                    + (most - fewest) * series::steps_per_place(arithmetic, dice * die.bits, die)
                    + per_band * arithmetic.product(dice * die.bits, weight_bits)
            }
        };
        // On average, a band spans at most half of the die.
        let powers = Price::steps(bands * (dice * width / 2.0 + 1.0) * each)
            + arithmetic.sums(2.0 * most * width, bits);
        Some(cheapest((Method::Terms(cut, Expansion::Powers), shared + powers), [by_binomials]))
    }

    /// The series of the sum, for a die whose `ranked` values run from 0 to `width`.
    pub(super) fn by_terms<W: Weight>(
        self,
        (cut, expansion): (Cut, Expansion),
        (ranked, width): (Vec<(i64, W)>, usize),
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<W>> {
        let (terms, margin) = match cut {
            Cut::AtKept => (self.terms_at_kept(&ranked), 0),
            // These terms reach below the least sum, where they cancel out.
            Cut::AtDropped => {
                (self.terms_at_dropped(&ranked), (self.count - self.kept) as usize * width)
            }
        };
        let mut sums = series::zeros(margin + width * self.kept as usize + 1);
        match (expansion, cut) {
            (Expansion::Binomials, _) => add_by_binomials((&mut sums, margin), &terms, meter),
            (_, Cut::AtKept) => add_by_horner(&mut sums, &terms, &ranked, meter),
            (_, Cut::AtDropped) => add_by_powers((&mut sums, margin), &terms, &ranked, meter),
        }?;
        sums.drain(..margin);
        Ok(sums)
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
            let (mut place, gap) = (start as usize, term.band.len());
            for (index, binomial) in row.iter().enumerate() {
                let Some(sum) = sums.get_mut(place) else { break };
                sum.add_signed(&term.weight.times(binomial), index % 2 == 1);
                place += gap;
            }
        }
        if dice > 0 {
            series::accumulate(sums, 1);
        }
        meter.report((most - dice) as usize, most as usize + 1)?;
    }
    Ok(())
}

/// At the lowest die kept, each rank has a term for 0, 1, 2, … dice above it. Horner's rule adds those
/// up with no product of two long integers.
fn add_by_horner<W: Weight>(
    sums: &mut [W],
    terms: &[Term<W>],
    ranked: &[(i64, W)],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let (mut part, mut spare, mut done) = (Vec::new(), Vec::new(), 0);
    for (alike, &(value, _)) in terms.chunk_by(|a, b| a.band == b.band).zip(ranked) {
        let most = &alike[alike.len() - 1];
        let (mut low, mut runs) = (value, series::Runs::new());
        if most.dice > 0 {
            let band = most.table(ranked);
            // Where successes are counted, a higher rank can be worth less.
            low = band[0].0.min(value);
            runs = series::runs(&band, low, 1);
        }
        part.clear();
        for (step, term) in alike.iter().rev().enumerate() {
            if step > 0 {
                series::multiply(&mut part, &mut spare, &runs);
            }
            let place = step * (value - low) as usize;
            part.resize(part.len().max(place + 1), W::of(0));
            part[place].add(&term.weight);
            done += 1;
            meter.report(done, terms.len())?;
        }
        let first = most.shift + i64::from(most.dice) * low;
        series::add_multiple(&mut sums[first as usize..], &part, &W::of(1));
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
    let (mut spare, mut done) = (Vec::new(), 0);
    for alike in terms.chunk_by(|a, b| a.band == b.band) {
        let (band, mut dice) = (alike[0].table(ranked), alike[0].dice);
        let (low, runs) = (band[0].0, series::runs(&band, band[0].0, 1));
        let report = &mut |place, of| meter.report(done + place * alike.len() / of, terms.len());
        let (known, len) = recurrence::product([(runs.clone(), dice)].into_iter(), report)?;
        let mirrored = known[..len - known.len()].iter().rev();
        let mut power = known.iter().chain(mirrored).cloned().collect();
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
