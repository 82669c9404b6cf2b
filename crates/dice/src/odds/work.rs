//! The operations on a roll, which are first only priced and then done.

use alloc::borrow::Cow;

use super::budget::{Budget, Meter, Metered, Stopped};
use super::error::OddsError;
use super::price::Price;
use super::shape::Shape;
use super::table::Table;
use super::weight::Weight;
use crate::formula::Formula;
use crate::fraction::Fraction;
use crate::kind::Kind;

/// Work of up to this many steps is over sooner than its forecast would be.
const QUICK_STEPS: f64 = 5000.0;
/// The share of a budget for trying a roll whose forecast may be far too high.
const TRIAL_SHARE: f64 = 0.15;

/// A formula, or else the sum of some kinds and a bonus.
pub(super) struct Job<'a> {
    pub kinds: Cow<'a, [Kind]>,
    pub formula: Option<&'a Formula>,
    pub bonus: i64,
}

impl Job<'_> {
    pub fn run<W: Weight>(&self, budget: &mut Budget<'_>) -> Result<Table<i64, W>, OddsError> {
        let left = budget.left();
        let attempt = |budget: &mut Budget<'_>, limit, expected_steps| {
            let walk = |meter: &mut Meter<'_>| Work::new(meter, false).walk(self);
            budget.metered(limit, expected_steps, walk).map(|total| total.values.whole())
        };
        let quick = Price { steps: left.steps.min(QUICK_STEPS), ..left };
        match attempt(budget, quick, f64::INFINITY) {
            Ok(table) => return Ok(table),
            Err(Stopped::Cancelled) => return Err(OddsError::Cancelled),
            Err(Stopped::AtLimit) => {}
        }

        let forecast = |bytes| {
            let mut meter = Meter::unlimited(bytes);
            let mut forecast = Work::new(&mut meter, true);
            // With no limit, nothing stops.
            let _ = forecast.walk::<W>(self);
            (forecast.steps_to_learn, meter.used)
        };
        let (steps_to_learn, price) = forecast(left.bytes);
        let trial = Price { steps: left.steps * TRIAL_SHARE, ..left };
        // A refusal tells what the quickest way needs, which may be more memory and no more time.
        let refusal = budget
            .refusal(price)
            .map(|refusal| budget.refusal(forecast(f64::INFINITY).1).unwrap_or(refusal));
        let limit = match refusal {
            None => Meter::NO_LIMIT,
            Some(_) if steps_to_learn < trial.steps => trial,
            Some(refusal) => return Err(refusal),
        };
        attempt(budget, limit, price.steps.min(limit.steps)).map_err(|stopped| match stopped {
            Stopped::AtLimit => refusal.expect("only a trial has a limit"),
            Stopped::Cancelled => OddsError::Cancelled,
        })
    }
}

#[derive(Clone)]
pub(super) enum Values<W> {
    /// Not worked out, since this is a forecast.
    Unknown,
    Whole(Table<i64, W>),
    Fractions(Table<Fraction, W>),
}

impl<W> Values<W> {
    pub fn whole(self) -> Table<i64, W> {
        match self {
            Self::Whole(table) => table,
            _ => unreachable!("the values were worked out, and their shape says they are whole"),
        }
    }

    pub fn fractions(self) -> Table<Fraction, W> {
        match self {
            Self::Fractions(table) => table,
            whole => whole.whole().into_iter().map(|(value, w)| (value.into(), w)).collect(),
        }
    }
}

/// The distribution of part of a roll.
#[derive(Clone)]
pub(super) struct Part<W> {
    pub shape: Shape,
    pub values: Values<W>,
    /// The memory that it holds.
    pub bytes: f64,
}

pub(super) struct Work<'a, 'b> {
    pub meter: &'a mut Meter<'b>,
    is_forecast: bool,
    /// The steps up to the first result that may have far fewer values than its shape allows.
    pub steps_to_learn: f64,
}

impl<'a, 'b> Work<'a, 'b> {
    fn new(meter: &'a mut Meter<'b>, is_forecast: bool) -> Self {
        Self { meter, is_forecast, steps_to_learn: f64::INFINITY }
    }

    /// Pays for one operation, which uses up operands of `freed` bytes, and does it.
    #[inline]
    pub fn operate<W: Weight>(
        &mut self,
        (shape, price): (Shape, Price),
        freed: f64,
        operation: impl FnOnce(&mut Meter<'_>) -> Values<W>,
    ) -> Metered<Part<W>> {
        self.meter.charge(price)?;
        let values = if self.is_forecast { Values::Unknown } else { operation(self.meter) };
        let shape = match &values {
            Values::Unknown => shape,
            Values::Whole(table) => Shape { period: shape.period, ..Shape::of(table, shape.bits) },
            Values::Fractions(table) => Shape {
                low: table[0].0,
                high: table[table.len() - 1].0,
                ..shape.at_most(table.len() as f64)
            },
        };
        let table = shape.table(W::ARITHMETIC) + W::ARITHMETIC.growth(shape.len, shape.bits);
        let bytes = table.bytes.min(price.bytes + freed);
        self.meter.held_bytes += bytes - freed;
        Ok(Part { shape, values, bytes })
    }

    /// Likewise for a new table, whose shape is known exactly.
    #[inline]
    pub fn create<W: Weight>(
        &mut self,
        (shape, price): (Shape, Price),
        table: impl FnOnce(&mut Meter<'_>) -> Table<i64, W>,
    ) -> Metered<Part<W>> {
        self.meter.charge(price)?;
        let values =
            if self.is_forecast { Values::Unknown } else { Values::Whole(table(self.meter)) };
        let bytes = shape.table(W::ARITHMETIC).bytes;
        self.meter.held_bytes += bytes;
        Ok(Part { shape, values, bytes })
    }
}
