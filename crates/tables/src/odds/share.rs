//! Fractions that are never put in lowest terms, and what work on them costs.

use evenhand_dice::{BigUint, Budget, Ratio};
use num_traits::{One, Zero};

use crate::error::Result;

/// About a millisecond, so that work can be cancelled promptly.
const STEPS_BETWEEN_REPORTS: u64 = 1_000_000;

/// Pays for work from a budget. A step is about a nanosecond.
pub(super) struct Meter<'a, 'b> {
    pub budget: &'a mut Budget<'b>,
    first_steps: u64,
    next_report: u64,
    /// The bytes that are in use.
    pub held: u64,
}

impl<'a, 'b> Meter<'a, 'b> {
    pub fn new(budget: &'a mut Budget<'b>) -> Self {
        Self { first_steps: budget.steps_left(), next_report: 0, held: 0, budget }
    }

    pub fn charge(&mut self, steps: u64) -> Result<()> {
        let used = self.first_steps - self.budget.steps_left();
        if self.budget.spend(steps).is_err() {
            // How much more would follow is not known.
            let needed = used.saturating_add(steps).saturating_mul(10);
            return Err(evenhand_dice::OddsError::Steps { needed, budget: self.first_steps }.into());
        }
        if used >= self.next_report {
            self.next_report = used + STEPS_BETWEEN_REPORTS;
            self.budget.report(used as f64 / self.first_steps as f64)?;
        }
        Ok(())
    }

    /// Pays for so many products or quotients of numbers as long as these.
    pub fn charge_products(&mut self, count: usize, left: &BigUint, right: &BigUint) -> Result<()> {
        self.charge(count as u64 * (40 + (left.bits() / 64 + 1) * (right.bits() / 64 + 1)))
    }

    /// Checks that there is room for so many more bytes. A refusal asks for four times what is
    /// needed so far, since more would follow.
    pub fn afford(&self, bytes: u64) -> Result<()> {
        let needed = self.held + bytes;
        Ok(self.budget.afford_bytes(needed).or_else(|_| self.budget.afford_bytes(4 * needed))?)
    }

    /// Checks that there is room for so many more bytes, and counts them as in use.
    pub fn hold(&mut self, bytes: u64) -> Result<()> {
        self.afford(bytes).map(|()| self.held += bytes)
    }
}

/// The fraction `count` out of `all`, which is not kept in lowest terms.
///
/// The denominators in one game share most of their factors, so their least common multiple is
/// quickly found. Lowest terms would take far longer.
#[derive(Clone, Debug)]
pub(super) struct Share {
    pub count: BigUint,
    pub all: BigUint,
}

impl Share {
    pub fn none() -> Self {
        Self { count: BigUint::ZERO, all: BigUint::one() }
    }

    pub fn all() -> Self {
        Self { count: BigUint::one(), all: BigUint::one() }
    }

    pub fn bytes(&self) -> u64 {
        64 + (self.count.bits() + self.all.bits()) / 8
    }

    pub fn times(&self, count: &BigUint, all: &BigUint, meter: &mut Meter<'_, '_>) -> Result<Self> {
        meter.charge_products(2, &self.all, all)?;
        Ok(Self { count: &self.count * count, all: &self.all * all })
    }

    pub fn add(&mut self, mut other: Self, meter: &mut Meter<'_, '_>) -> Result<()> {
        if self.count.is_zero() {
            *self = other;
            return Ok(());
        }
        if self.all != other.all {
            let divisor = common_divisor(&self.all, &other.all, meter)?;
            let (own_factor, other_factor) = (&other.all / &divisor, &self.all / &divisor);
            meter.charge_products(3, &self.all, &own_factor)?;
            meter.charge_products(2, &other.all, &other_factor)?;
            self.count *= &own_factor;
            self.all *= own_factor;
            other.count *= other_factor;
        }
        self.count += other.count;
        Ok(())
    }

    /// The counts of some shares out of one and the same number, and that number.
    pub fn over_one_denominator(
        shares: Vec<Self>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<(Vec<BigUint>, BigUint)> {
        let mut all = BigUint::one();
        for share in shares.iter() {
            if share.all != all {
                all *= &share.all / common_divisor(&all, &share.all, meter)?;
            }
        }
        meter.afford(shares.len() as u64 * all.bits() / 8)?;
        let mut counts = Vec::with_capacity(shares.len());
        for share in shares {
            meter.charge_products(1, &all, &share.all)?;
            counts.push(if share.all == all {
                share.count
            } else {
                share.count * (&all / share.all)
            });
        }
        Ok((counts, all))
    }
}

impl From<Share> for Ratio {
    fn from(share: Share) -> Self {
        Self::new(share.count, share.all)
    }
}

/// Euclid's algorithm takes few turns for numbers that share most of their factors. The library's
/// own takes a turn for each bit.
fn common_divisor(left: &BigUint, right: &BigUint, meter: &mut Meter<'_, '_>) -> Result<BigUint> {
    let (mut left, mut right) = (left.clone(), right.clone());
    while !right.is_zero() {
        meter.charge(
            60 + 4 * (right.bits() / 64) * (1 + left.bits().saturating_sub(right.bits()) / 64),
        )?;
        let remainder = left % &right;
        (left, right) = (right, remainder);
    }
    Ok(left)
}
