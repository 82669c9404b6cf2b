//! The sum of the kept dice.
//!
//! There are two methods. [`terms`] suits a keep at one end, or a few dice dropped from many.
//! [`places`] suits any other keep, and small ones.

mod places;
mod terms;

use alloc::vec::Vec;

use self::terms::{Cut, Expansion};
use super::die::is_fair;
use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, Price, TRIFLING_STEPS, cheapest};
use super::series;
use super::table::Table;
use super::weight::Weight;
use crate::tree::Kind;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Terms(Cut, Expansion),
    Places,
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

    /// The dice from the highest down to the last that is kept.
    fn places(self) -> u32 {
        self.top + self.kept
    }

    /// The outline of the sum and the cheapest way to it, for a die of at most so many `ranks`.
    pub fn plan(
        self,
        kind: &Kind,
        (die, ranks): (&Outline, f64),
        arithmetic: Arithmetic,
    ) -> (Outline, Method, Price) {
        let ends = (die.ends.0 * i64::from(self.kept), die.ends.1 * i64::from(self.kept));
        let sum = Outline::whole(ends, 1, die.bits * f64::from(self.count));
        let by_terms = |cut| self.plan_terms(cut, is_fair(kind), (die, ranks), &sum, arithmetic);
        let by_places = || (Method::Places, self.price_of_places((die, ranks), &sum, arithmetic));
        let usual = by_terms(Cut::AtKept).unwrap_or_else(by_places);
        let (method, price) = match usual.1.steps < TRIFLING_STEPS {
            true => usual,
            false => cheapest(usual, [Some(by_places()), by_terms(Cut::AtDropped)]),
        };
        (sum, method, price)
    }

    /// The sum of the kept values, from a die's values in the order of their rank.
    pub fn sums<W: Weight>(
        self,
        method: Method,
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
        let die = (ranked, (high - low) as usize);
        let mut sums = match method {
            Method::Terms(cut, expansion) => self.by_terms((cut, expansion), die, meter)?,
            Method::Places => self.by_places(die, meter)?,
        };
        if self.is_turned {
            sums.reverse();
        }
        Ok(series::to_table(sums, low * i64::from(self.kept), 1))
    }

    /// Steps to [`find_tails`](Self::find_tails) for one rank, beside a product for each tail.
    fn steps_for_tails(self, arithmetic: Arithmetic, bits: f64) -> f64 {
        let dropped = f64::from(self.bottom);
        let adding_up = if arithmetic.is_exact() { 0.0 } else { arithmetic.quotient(bits, bits) };
        2.0 * arithmetic.power(dropped, bits) + dropped * adding_up
    }

    /// For 1, 2, … places that show the rank, the weight of the ways in which none of those dice
    /// and the dice dropped at the bottom is above the rank, and at most the dropped ones are below
    /// it. `at` and `below` are the weights of one die.
    fn find_tails<W: Weight>(self, tails: &mut Vec<W>, at: &W, below: &W) {
        let (dropped, mut up_to) = (self.bottom, below.clone());
        up_to.add(at);
        // One more die multiplies a tail by `up_to`, less the ways in which one too many are below.
        // These excesses are listed first.
        tails.clear();
        tails.push(below.power(dropped + 1));
        for showing in 1..self.places() {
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
}
