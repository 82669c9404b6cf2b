//! Exact odds, and the questions that they answer.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::big::Big;
use super::ratio::{Ratio, quotient};
use super::table::{self, Table};
use super::weight::Exact;

/// The exact odds of a roll's total: a whole count for each total, out of so many equally likely
/// [`outcomes`](Self::outcomes).
///
/// ```
/// use evenhand_dice::Dice;
///
/// let odds = "4d6kh3".parse::<Dice>()?.odds()?;
/// assert_eq!(odds.range(), 3..=18);
/// assert_eq!(odds.chance(18).to_string(), "7/432");
/// assert_eq!(odds.at_least(15).to_string(), "25/108");
/// assert_eq!(odds.mean().to_string(), "15869/1296");
/// assert_eq!(odds.modes(), [13]);
/// assert_eq!(odds.quantile(1, 2), Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    tables: Tables,
    outcomes: BigUint,
}

#[derive(Clone, Debug)]
pub(super) enum Tables {
    Word(Table<i64, u64>),
    TwoWords(Table<i64, u128>),
    Big(Table<i64, Big>),
}

macro_rules! with_table {
    ($tables:expr, |$table:ident| $body:expr) => {
        match &$tables {
            Tables::Word($table) => $body,
            Tables::TwoWords($table) => $body,
            Tables::Big($table) => $body,
        }
    };
}

fn unsigned(weight: &impl Exact) -> BigUint {
    weight.clone().into()
}

impl Odds {
    pub(super) fn new(tables: Tables) -> Self {
        Self { outcomes: with_table!(tables, |table| unsigned(&table::weight(table))), tables }
    }

    /// The odds in which each of these totals has this count, as for something that is no one roll.
    /// They are `None` unless some count is above zero.
    pub fn of_counts(counts: impl IntoIterator<Item = (i64, BigUint)>) -> Option<Self> {
        let counts = counts.into_iter().filter(|(_, count)| *count != BigUint::ZERO);
        let mut table: Table<i64, Big> = counts.map(|(total, n)| (total, n.into())).collect();
        table.sort_by_key(|&(total, _)| total);
        table::join_neighbours(&mut table);
        (!table.is_empty()).then(|| Self::new(Tables::Big(table)))
    }

    /// The least and the greatest total. Both can be thrown.
    pub fn range(&self) -> RangeInclusive<i64> {
        with_table!(self.tables, |table| table[0].0..=table[table.len() - 1].0)
    }

    /// The sum of all the counts. They may share a factor with it.
    pub fn outcomes(&self) -> &BigUint {
        &self.outcomes
    }

    /// Each total that can be thrown, in ascending order, with its count.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (i64, BigUint)> + DoubleEndedIterator {
        (0..with_table!(self.tables, |table| table.len())).map(|index| {
            with_table!(self.tables, |table| (table[index].0, unsigned(&table[index].1)))
        })
    }

    /// Each total that can be thrown, in ascending order, with the double nearest to its chance.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = (i64, f64)> + DoubleEndedIterator {
        self.counts().map(|(total, count)| (total, quotient(&count, &self.outcomes)))
    }

    /// The chance of exactly this total.
    pub fn chance(&self, total: i64) -> Ratio {
        self.chance_between(total, total)
    }

    /// The chance of this total or a greater one.
    pub fn at_least(&self, total: i64) -> Ratio {
        self.chance_between(total, i64::MAX)
    }

    /// The chance of this total or a lesser one.
    pub fn at_most(&self, total: i64) -> Ratio {
        self.chance_between(i64::MIN, total)
    }

    fn chance_between(&self, low: i64, high: i64) -> Ratio {
        let count = with_table!(self.tables, |table| unsigned(&table::weight(table::between(
            table, low, high
        ))));
        Ratio::new(count, self.outcomes.clone())
    }

    /// The expected total.
    pub fn mean(&self) -> Ratio {
        let least = BigInt::from(self.outcomes.clone()) * *self.range().start();
        Ratio::new(least + self.moment(1), self.outcomes.clone())
    }

    /// The square of the [`spread`](Self::spread).
    pub fn variance(&self) -> Ratio {
        let numerator =
            self.moment(2) * BigInt::from(self.outcomes.clone()) - self.moment(1).pow(2);
        Ratio::new(numerator, self.outcomes.pow(2))
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        // A variance can be too small for a double while its root is not.
        let variance = self.variance();
        let (numerator, denominator) = (variance.numerator().magnitude(), variance.denominator());
        let halvings = (denominator.bits().saturating_sub(numerator.bits()) / 2).min(1100);
        let root = libm::sqrt(quotient(&(numerator << (2 * halvings)), denominator));
        libm::scalbn(root, -(halvings as i32))
    }

    /// The sum of each count times a power of its total's distance from the least.
    fn moment(&self, power: u32) -> BigInt {
        let least = *self.range().start();
        let (mut short, mut long) = (0u128, BigInt::ZERO);
        with_table!(self.tables, |table| for (total, count) in table {
            let factor = u128::from(total.abs_diff(least)).pow(power);
            match count.if_short().and_then(|count| count.checked_mul(factor)?.checked_add(short)) {
                Some(sum) => short = sum,
                None => long += BigInt::from(unsigned(count) * factor),
            }
        });
        long + short
    }

    /// The likeliest totals, in ascending order.
    pub fn modes(&self) -> Vec<i64> {
        with_table!(self.tables, |table| {
            let greatest = table.iter().map(|(_, count)| count).max();
            let modes = table.iter().filter(|(_, count)| Some(count) == greatest);
            modes.map(|&(total, _)| total).collect()
        })
    }

    /// The least total whose [`at_most`](Self::at_most) reaches `numerator / denominator`, so that
    /// `quantile(1, 2)` is the median. It is `None` unless that fraction is from 0 to 1.
    pub fn quantile(&self, numerator: u64, denominator: u64) -> Option<i64> {
        if denominator == 0 {
            return None;
        }
        let needed = (&self.outcomes * numerator).div_ceil(&denominator.into());
        let mut so_far = BigUint::ZERO;
        self.counts().find_map(|(total, count)| {
            so_far += count;
            (so_far >= needed).then_some(total)
        })
    }
}
