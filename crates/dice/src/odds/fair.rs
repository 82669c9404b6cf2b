//! Sums of fair dice and constants, which most rolls are. However many kinds they have, they are
//! gathered without any table and then worked out in one go.
//!
//! A die of s sides is (1 − xˢ)/(1 − x). The sum reads the same from both ends, so half will do.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::budget::Meter;
use super::price::{Arithmetic, Price, bits_of, cheapest};
use super::series;
use super::shape::Shape;
use super::table::Table;
use super::weight::Weight;

#[derive(Clone, Copy)]
pub(super) struct Like {
    pub count: u32,
    pub sides: u32,
}

/// `least`, plus `stride` times the sum of some dice whose faces count from 0.
pub(super) struct FairSum {
    pub least: i64,
    pub stride: i64,
    pub dice: SmallVec<[Like; 4]>,
    bits: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// A difference and a running sum for each die.
    Singly,
    /// A few products for each sort of die.
    Recurrence,
}

impl Like {
    pub fn die_bits(self) -> f64 {
        libm::log2(self.sides.into())
    }
}

impl FairSum {
    pub fn constant(value: i64) -> Self {
        Self { least: value, stride: 1, dice: SmallVec::new(), bits: 0.0 }
    }

    pub fn of(like: Like, lowest_face: i32) -> Self {
        let mut sum = Self::constant(i64::from(like.count) * i64::from(lowest_face));
        if like.count > 0 && like.sides > 1 {
            sum.dice.push(like);
            sum.bits = f64::from(like.count) * like.die_bits();
        }
        sum
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.dice.is_empty().then_some(self.least)
    }

    pub fn can_add(&self, other: &Self) -> bool {
        self.stride == other.stride || self.dice.is_empty() || other.dice.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        (self.least, self.bits) = (self.least + other.least, self.bits + other.bits);
        for like in &other.dice {
            self.stride = other.stride;
            match self.dice.iter_mut().find(|known| known.sides == like.sides) {
                Some(known) => known.count += like.count,
                None => self.dice.push(*like),
            }
        }
    }

    pub fn multiply(&mut self, factor: i64) {
        if factor == 0 || self.dice.is_empty() {
            *self = Self::constant(self.least * factor);
        } else {
            self.least = (self.least * factor).min(self.greatest() * factor);
            self.stride *= factor.abs();
        }
    }

    fn len(&self) -> u64 {
        1 + self
            .dice
            .iter()
            .map(|like| u64::from(like.count) * u64::from(like.sides - 1))
            .sum::<u64>()
    }

    fn greatest(&self) -> i64 {
        self.least + (self.len() - 1) as i64 * self.stride
    }

    pub fn forecast(&self, arithmetic: Arithmetic) -> (Shape, Method, Price) {
        let count: f64 = self.dice.iter().map(|like| f64::from(like.count)).sum();
        let mut shape = Shape::whole(self.least, self.greatest(), self.stride, self.bits);
        if count == 1.0 {
            shape.runs = 1.0;
        }
        let half = shape.len / 2.0;
        let memory = shape.table(arithmetic) + arithmetic.series(half, 0.0, 0.0);
        let singly = Price::steps(1.5 * count * half * arithmetic.sum(self.bits * 0.6))
            + arithmetic.growth(half, self.bits);
        let recurrence = arithmetic.holds(self.bits + bits_of(half)).then(|| {
            let sides = self.dice.iter().map(|like| f64::from(like.sides).min(half)).sum();
            let each = (self.dice.len() + 1) as f64 * 4.0 * arithmetic.sum(self.bits);
            let steps = Price::steps(100.0 + half * (each + arithmetic.scaling(self.bits) / 2.0));
            (Method::Recurrence, steps + arithmetic.sums(sides, sides, self.bits))
        });
        let (method, price) = cheapest(f64::INFINITY, (Method::Singly, singly), [recurrence]);
        (shape, method, price + memory)
    }

    pub fn sums<W: Weight>(&self, method: Method, meter: &mut Meter<'_>) -> Table<i64, W> {
        let len = self.len() as usize;
        let mut first_half = SmallVec::<[W; 32]>::with_capacity(len.div_ceil(2));
        first_half.extend((0..len.div_ceil(2)).map(|place| W::of(u64::from(place == 0))));
        match method {
            Method::Singly => self.add_singly(&mut first_half, meter),
            Method::Recurrence => self.recur(&mut first_half, meter),
        }
        series::to_mirrored_table(&mut first_half, len, self.least, self.stride)
    }

    fn add_singly<W: Weight>(&self, series: &mut [W], meter: &mut Meter<'_>) {
        let (mut reach, last_reach) = (1, self.len() as usize);
        for like in &self.dice {
            for _ in 0..like.count {
                reach += like.sides as usize - 1;
                let reached = reach.min(series.len());
                series::difference(&mut series[..reached], like.sides as usize);
                series::accumulate(&mut series[..reached], 1);
                meter.report(reach, last_reach);
            }
        }
    }

    /// By the derivative of the logarithm, k times weight k is the sum of all earlier weights for
    /// each die, less s times the sum of every s-th earlier weight for each die of s sides.
    fn recur<W: Weight>(&self, series: &mut [W], meter: &mut Meter<'_>) {
        let count: u32 = self.dice.iter().map(|like| like.count).sum();
        let (mut all, mut weight, mut product) = (W::of(0), W::of(0), W::of(0));
        let ring = |like: &Like| (like.sides as usize).min(series.len());
        let mut spaced: Vec<Vec<W>> = self.dice.iter().map(ring).map(series::zeros).collect();
        for place in 1..series.len() {
            all.add(&series[place - 1]);
            weight.clone_from(&all);
            weight.multiply_by(count.into());
            for (like, sums) in self.dice.iter().zip(&mut spaced) {
                let Some(earlier) = place.checked_sub(like.sides as usize) else { continue };
                let sum = &mut sums[earlier % like.sides as usize];
                sum.add(&series[earlier]);
                product.clone_from(sum);
                product.multiply_by(u64::from(like.count) * u64::from(like.sides));
                weight.subtract(&product);
            }
            series[place] = weight.over(&W::of(place as u64));
            meter.report(place, series.len());
        }
    }
}
