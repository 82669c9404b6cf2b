//! The distributions of a roll's parts, and how an operation on them is paid for.

use alloc::vec;
use alloc::vec::Vec;

use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::Price;
use super::table::{self, Table};
use super::weight::Weight;
use crate::tree::{Fraction, Interval};

#[derive(Clone)]
pub(super) enum Values<W> {
    /// Not worked out, since this is a forecast.
    Unknown,
    Whole(Table<i64, W>),
    Fractions(Table<Fraction, W>),
}

impl<W: Weight> Values<W> {
    /// The table of values that are known to be whole.
    pub fn whole(self) -> Table<i64, W> {
        match self {
            Self::Whole(table) => table,
            other => table::map(other.fractions(), Fraction::floor),
        }
    }

    pub fn fractions(self) -> Table<Fraction, W> {
        match self {
            Self::Unknown => unreachable!("a forecast reads no values"),
            Self::Whole(table) => table.into_iter().map(|(value, w)| (value.into(), w)).collect(),
            Self::Fractions(table) => table,
        }
    }
}

/// The distribution of part of a roll.
#[derive(Clone)]
pub(super) struct Part<W> {
    pub outline: Outline,
    pub values: Values<W>,
}

impl<W: Weight> Part<W> {
    /// `bits` is the logarithm of the sum of the weights, or a little more.
    #[inline]
    fn of(values: Values<W>, bits: f64) -> Self {
        let outline = match &values {
            Values::Unknown => unreachable!("a forecast has only outlines"),
            Values::Whole(table) => Outline::of(table, bits),
            Values::Fractions(table) => {
                let bounds = Interval { low: table[0].0, high: table[table.len() - 1].0 };
                Outline::fractions(bounds, table.len() as f64, bits)
            }
        };
        Self { outline, values }
    }

    /// The memory that it holds.
    #[inline]
    pub fn bytes(&self) -> f64 {
        self.outline.table(W::ARITHMETIC).bytes
    }
}

/// So many independent dice of one distribution, whose values are whole.
pub(super) struct LikeDice<W> {
    pub die: Part<W>,
    pub count: u32,
}

/// The result of a node. A sum waits until it is needed, since its dice are best added all at once.
pub(super) enum Term<W> {
    Constant(Fraction),
    Part(Part<W>),
    /// One sort of dice, and a constant.
    Dice(LikeDice<W>, i64),
    /// Several sorts of dice, and a constant.
    Sum(Vec<LikeDice<W>>, i64),
}

impl<W> Term<W> {
    #[inline]
    pub fn of_dice(die: Part<W>, count: u32) -> Self {
        if count == 1 { Self::Part(die) } else { Self::Dice(LikeDice { die, count }, 0) }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Constant(value) => value.denominator == 1,
            Self::Part(part) => part.outline.is_whole(),
            Self::Dice(..) | Self::Sum(..) => true,
        }
    }

    /// Moves the dice of a whole term to the end of a list, and gives its constant.
    #[inline]
    pub fn move_dice_to(self, dice: &mut Vec<LikeDice<W>>) -> i64 {
        let (like, constant) = match self {
            Self::Constant(value) => return value.floor(),
            Self::Part(die) => (LikeDice { die, count: 1 }, 0),
            Self::Dice(like, constant) => (like, constant),
            Self::Sum(mut more, constant) => {
                if dice.is_empty() {
                    *dice = more
                } else {
                    dice.append(&mut more)
                }
                return constant;
            }
        };
        dice.push(like);
        constant
    }
}

/// One pass through a roll. A forecast adds up the prices of the operations, and does none of them.
pub(super) struct Work<'a> {
    pub meter: Meter<'a>,
    pub is_forecast: bool,
    /// The steps up to the first result that may have far fewer values than its outline allows.
    pub steps_to_learn: f64,
}

impl<'a> Work<'a> {
    pub fn new(meter: Meter<'a>, is_forecast: bool) -> Self {
        Self { meter, is_forecast, steps_to_learn: f64::INFINITY }
    }

    /// Pays for one operation, which uses up operands of `freed` bytes, and does it.
    #[inline]
    pub fn operate<W: Weight>(
        &mut self,
        (outline, price): (Outline, Price),
        freed: f64,
        operation: impl FnOnce(&mut Meter<'_>) -> Metered<Values<W>>,
    ) -> Metered<Part<W>> {
        self.meter.charge(price)?;
        let mut part = match self.is_forecast {
            true => Part { outline, values: Values::Unknown },
            false => Part::of(operation(&mut self.meter)?, outline.bits),
        };
        part.outline.runs = part.outline.runs.min(outline.runs);
        self.meter.held_bytes += part.bytes() - freed;
        Ok(part)
    }

    /// Pays for a table whose outline is known exactly, and makes it.
    #[inline]
    pub fn create<W: Weight>(
        &mut self,
        outline: Outline,
        table: impl FnOnce() -> Table<i64, W>,
    ) -> Metered<Part<W>> {
        self.meter.hold(outline.table(W::ARITHMETIC))?;
        let values = if self.is_forecast { Values::Unknown } else { Values::Whole(table()) };
        Ok(Part { outline, values })
    }

    /// Makes a part of values that are already paid for.
    pub fn adopt<W: Weight>(&mut self, values: Values<W>, bits: f64) -> Part<W> {
        let part = Part::of(values, bits);
        self.meter.held_bytes += part.bytes();
        part
    }

    pub fn copy<W: Weight>(&mut self, part: &Part<W>) -> Metered<Part<W>> {
        self.meter.hold(part.outline.table(W::ARITHMETIC))?;
        Ok(part.clone())
    }

    pub fn discard<W: Weight>(&mut self, part: Part<W>) {
        self.meter.held_bytes -= part.bytes();
    }

    /// The distribution of a term.
    #[inline]
    pub fn finish<W: Weight>(&mut self, term: Term<W>) -> Metered<Part<W>> {
        match term {
            Term::Part(part) => Ok(part),
            Term::Dice(like, constant) => {
                let mut sum = self.repeat(like)?;
                self.rescale(&mut sum, constant, 1).map(|()| sum)
            }
            Term::Sum(dice, constant) => self.add_up(dice, constant),
            Term::Constant(value) => {
                let values = match term.is_whole() {
                    true => Values::Whole(vec![(value.floor(), W::of(1))]),
                    false => Values::Fractions(vec![(value, W::of(1))]),
                };
                Ok(self.adopt(values, 0.0))
            }
        }
    }
}
