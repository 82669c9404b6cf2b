//! Round numbers along an axis.

use crate::odds::number::{ratio_of, with_commas};

/// What the upright axis measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Chance,
    Number,
}

/// The least of 1, 2, 5, 10, 20 and so on that reaches `least`.
pub fn round_step(least: f64) -> i64 {
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    steps.into_iter().find(|&step| step as f64 >= least).unwrap_or(i64::MAX)
}

/// An upright axis, which starts and ends on a tick and takes in zero.
#[derive(Debug)]
pub struct Scale {
    /// Each value that has a tick, from the lowest, with its label.
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    const MOST_STEPS: f64 = 6.0;
    /// The finest step is 10 to the minus this.
    const PLACES: usize = 9;

    pub fn new(values: impl Iterator<Item = f64>, unit: Unit) -> Self {
        let (low, high) = values.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let span = if high > low { high - low } else { 1.0 };
        // Steps are chosen among whole numbers, so small spans are counted in fine units.
        let per_one = if span < 100.0 { 10f64.powi(Self::PLACES as i32) } else { 1.0 };
        let step = round_step(span * per_one / Self::MOST_STEPS) as f64 / per_one;
        // A value that passes a tick only by a rounding error needs no further tick.
        let first = (low / step + 1e-9).floor() as i64;
        let last = ((high / step - 1e-9).ceil() as i64).max(first + 1);
        let ticks = (first..=last).map(|tick| tick as f64 * step).map(|value| match unit {
            Unit::Chance => (value, format!("{}%", Self::decimal(value * 100.0))),
            Unit::Number if step < 1.0 => (value, Self::decimal(value)),
            Unit::Number => (value, with_commas(&ratio_of(value))),
        });
        Self { ticks: ticks.collect() }
    }

    fn decimal(value: f64) -> String {
        let digits = format!("{value:.*}", Self::PLACES);
        digits.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// How far up the axis a value lies, from 0 to 1.
    pub fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0].0, self.ticks[self.ticks.len() - 1].0);
        (value - low) / (high - low)
    }
}
