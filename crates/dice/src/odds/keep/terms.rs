//! The terms into which a keep is split.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Keep;
use crate::odds::cost::Cost;
use crate::odds::meter::{Meter, Metered};
use crate::odds::series::{self, binomials};
use crate::odds::table;
use crate::odds::weight::Weight;

/// `weight` times the series of so many `dice` within a `band` of ranks, moved up by `shift`.
pub(super) struct Term<W> {
    pub band: Range<u32>,
    pub dice: u32,
    pub shift: i64,
    pub weight: W,
}

impl<W: Weight> Term<W> {
    fn cost(bits: f64) -> Cost {
        series::cost::<W>(1, bits) + Cost::memory(24.0)
    }
}

impl Keep {
    /// For a keep at one end, a term for each rank of the lowest die kept, and each number of dice
    /// above that rank. The weights of all the dice together have about `bits`.
    pub(super) fn terms_at_kept<W: Weight>(
        self,
        ranked: &[(i64, W)],
        bits: f64,
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<Term<W>>> {
        let (kept, die_bits) = (self.kept as usize, bits / f64::from(self.count));
        let term_bits = bits - die_bits * f64::from(self.kept - 1) / 2.0;
        let each_rank = Term::<W>::cost(term_bits) * kept as f64
            + Cost::quotients::<W>(2 * kept, term_bits, die_bits)
            + Cost::products::<W>(3, bits / 2.0, bits / 2.0)
            + Cost::quotients::<W>(if W::IS_EXACT { 0 } else { self.bottom as usize }, 0.0, 0.0);
        meter.afford(each_rank * ranked.len() as f64)?;

        let choices: Vec<W> = binomials(self.count).take(kept).collect();
        let mut terms = Vec::with_capacity(ranked.len() * kept);
        let (mut tails, mut below) = (Vec::with_capacity(kept), W::of(0));
        for (rank, (value, at)) in (0..).zip(ranked) {
            meter.hold(each_rank)?;
            self.find_tails(&mut tails, at, &below);
            below.add(at);
            let band = rank + 1..ranked.len() as u32;
            let most = if band.is_empty() { 0 } else { self.kept - 1 };
            for ((dice, choice), tail) in (0..=most).zip(&choices).zip(tails.iter().rev()) {
                let shift = i64::from(self.kept - dice) * value;
                terms.push(Term { band: band.clone(), dice, shift, weight: tail.times(choice) });
            }
        }
        Ok(terms)
    }

    /// For 1, 2, … kept dice that show a rank, the weight of the ways in which none of those dice
    /// and the dropped ones is above the rank, and at most the dropped ones are below it. `at` and
    /// `below` are the weights of one die.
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
        if W::IS_EXACT {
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
    pub(super) fn terms_at_dropped<W: Weight>(
        self,
        ranked: &[(i64, W)],
        meter: &mut Meter<'_>,
    ) -> Metered<Vec<Term<W>>> {
        let (ranks, outside) = (ranked.len() as f64, f64::from(self.top + self.bottom));
        let at_top = if self.top == 0 { 1.0 } else { ranks * f64::from(self.top) };
        let bits = outside * (table::weight(ranked).bits() + f64::from(self.count.ilog2()));
        let each = Term::<W>::cost(bits) + Cost::products::<W>(2, bits / 2.0, bits / 2.0);
        meter.hold(each * (2.0 * ranks * f64::from(self.bottom) * at_top))?;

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
        Ok(terms)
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
                .flat_map(|(dice, weight)| {
                    let mut negated = W::of(0);
                    negated.subtract(&weight);
                    [outside(dice, outer, negated), outside(dice, *inner, weight)]
                })
                .collect(),
        });
        beyond.add(at);
    }
    cuts
}
