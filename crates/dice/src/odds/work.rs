//! The walk through a roll, which first prices the work and then does it.

use alloc::borrow::Cow;
use alloc::vec;

use super::budget::{Budget, Meter, Metered, OddsError};
use super::die::Faces;
use super::keep::Keep;
use super::price::Price;
use super::shape::Shape;
use super::table::{self, Table};
use super::unique;
use super::weight::Weight;
use crate::formula::{Binary, Formula, Node, Step, Unary, try_fold};
use crate::fraction::Fraction;
use crate::kind::Kind;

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
        let mut meter = Meter::unlimited(left.bytes);
        let mut forecast = Work { meter: &mut meter, is_forecast: true, is_loose: false };
        // With no limit, nothing stops.
        let _ = forecast.walk::<W>(self);
        let (is_loose, price) = (forecast.is_loose, meter.used);
        let refusal = budget.refusal(price);
        let limit = match refusal {
            None => Meter::NO_LIMIT,
            Some(_) if is_loose => Price { steps: left.steps * TRIAL_SHARE, ..left },
            Some(refusal) => return Err(refusal),
        };
        let total = budget.metered(limit, price.steps.min(limit.steps), |meter| {
            Work { meter, is_forecast: false, is_loose }.walk(self)
        });
        match (total, refusal) {
            (Ok(total), _) => Ok(total.values.whole()),
            (Err(_), refusal) => Err(refusal.expect("only a trial has a limit")),
        }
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
}

impl<W: Weight> Part<W> {
    pub fn bytes(&self) -> f64 {
        self.shape.table(W::ARITHMETIC).bytes
    }
}

/// A sum of like dice waits, since adding them one by one to another part can be the cheaper way.
pub(super) struct Pool<W> {
    pub die: Part<W>,
    pub count: u32,
}

impl<W> From<Part<W>> for Pool<W> {
    fn from(die: Part<W>) -> Self {
        Self { die, count: 1 }
    }
}

pub(super) struct Work<'a, 'b> {
    pub meter: &'a mut Meter<'b>,
    is_forecast: bool,
    /// Whether some part, met while the work was still small, may have far fewer values or runs
    /// than its shape allows.
    is_loose: bool,
}

impl Work<'_, '_> {
    /// Pays for one operation, which uses up operands of `freed` bytes, and does it.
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
            Values::Whole(table) => Shape::of(table, shape.bits),
            Values::Fractions(table) => shape.at_most(table.len() as f64),
        };
        let part = Part { shape, values };
        self.meter.held_bytes += part.bytes() - freed;
        Ok(part)
    }

    pub fn note_loose_shape(&mut self) {
        self.is_loose |= self.meter.room() > 0.0;
    }

    fn walk<W: Weight>(&mut self, job: &Job<'_>) -> Metered<Part<W>> {
        let total = match job.formula {
            Some(formula) => self.formula(formula, &job.kinds)?,
            None => {
                let mut sum = self.kind(&job.kinds[0])?;
                for kind in &job.kinds[1..] {
                    let next = self.kind(kind)?;
                    sum = self.add_pools(sum, next)?.into();
                }
                if job.bonus != 0 {
                    let bonus = self.constant(job.bonus)?;
                    sum = self.add_pools(sum, bonus.into())?.into();
                }
                sum
            }
        };
        self.sum_of(total)
    }

    fn formula<W: Weight>(&mut self, formula: &Formula, kinds: &[Kind]) -> Metered<Pool<W>> {
        let mut later_nodes = formula.nodes.iter().skip(1);
        try_fold(&formula.nodes, |step: Step<Pool<W>>| {
            // Rounding each result as it comes saves a table of fractions.
            let rounding = match later_nodes.next() {
                Some(&Node::Unary(function @ (Unary::Floor | Unary::Ceil | Unary::Round))) => {
                    Some(function)
                }
                _ => None,
            };
            Ok(match step {
                Step::Kind(index) => self.kind(&kinds[index])?,
                Step::Number(number) => self.constant(number.into())?.into(),
                Step::Label(_, pool) => pool,
                Step::Unary(Unary::Negate, pool) => self.negate(pool)?,
                Step::Unary(function, pool) => {
                    let part = self.sum_of(pool)?;
                    self.apply(function, part)?.into()
                }
                Step::Binary { operator, left, right, .. } => {
                    let are_whole = left.die.shape.is_whole && right.die.shape.is_whole;
                    match operator {
                        Binary::Add if are_whole => self.add_pools(left, right)?,
                        Binary::Subtract if are_whole => {
                            let right = self.negate(right)?;
                            self.add_pools(left, right)?
                        }
                        _ => {
                            let (left, right) = (self.sum_of(left)?, self.sum_of(right)?);
                            self.combine(operator, left, right, rounding)?
                        }
                    }
                    .into()
                }
            })
        })
    }

    fn negate<W: Weight>(&mut self, pool: Pool<W>) -> Metered<Pool<W>> {
        Ok(Pool { die: self.apply(Unary::Negate, pool.die)?, count: pool.count })
    }

    fn constant<W: Weight>(&mut self, value: i64) -> Metered<Part<W>> {
        let plan = (Shape::whole(value, value, 0, 0.0), Price::default());
        self.operate(plan, 0.0, |_| Values::Whole(vec![(value, W::of(1))]))
    }

    fn kind<W: Weight>(&mut self, kind: &Kind) -> Metered<Pool<W>> {
        if kind.count == 0 {
            return Ok(self.constant(0)?.into());
        }
        if kind.rules.unique {
            let plan = unique::forecast(kind, W::ARITHMETIC);
            return Ok(self
                .operate(plan, 0.0, |meter| Values::Whole(unique::sums(kind, meter)))?
                .into());
        }
        let faces = Faces::of(kind);
        let (die, die_price) = faces.forecast(W::ARITHMETIC);
        if die.is_constant() {
            return Ok(self.constant(die.ends().0 * i64::from(kind.kept()))?.into());
        }
        if !kind.rules.drops() {
            let table = |_: &mut Meter<'_>| Values::Whole(table::collect(faces.ranked()));
            return Ok(Pool {
                die: self.operate((die, die_price), 0.0, table)?,
                count: kind.count,
            });
        }
        let keep = Keep::of(kind);
        let (sum, method, price) = keep.forecast(kind, &die, W::ARITHMETIC, self.meter.room());
        let sums = |meter: &mut Meter<'_>| Values::Whole(keep.sums(method, faces.ranked(), meter));
        Ok(self.operate((sum, die_price + price), 0.0, sums)?.into())
    }
}
