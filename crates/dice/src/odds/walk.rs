//! The walk through a roll's kinds and formula, putting off each sum for as long as it can grow.

use alloc::vec;

use super::budget::{Meter, Metered};
use super::die::{Faces, is_fair};
use super::fair::{FairSum, Like};
use super::keep::Keep;
use super::pool::Pool;
use super::price::Price;
use super::shape::Shape;
use super::weight::Weight;
use super::work::{Job, Part, Values, Work};
use super::{table, unique};
use crate::formula::{Binary, Formula, Node, Step, Unary, try_fold};
use crate::kind::Kind;

enum Term<W> {
    Fair(FairSum),
    Pool(Pool<W>),
}

impl<W> From<Part<W>> for Term<W> {
    fn from(part: Part<W>) -> Self {
        Self::Pool(part.into())
    }
}

impl<W> Term<W> {
    fn constant(value: i64) -> Self {
        Self::Fair(FairSum::constant(value))
    }

    fn as_constant(&self) -> Option<i64> {
        match self {
            Self::Fair(sum) => sum.as_constant(),
            Self::Pool(_) => None,
        }
    }

    fn is_whole(&self) -> bool {
        !matches!(self, Self::Pool(pool) if !pool.die.shape.is_whole)
    }
}

impl Work<'_, '_> {
    pub fn walk<W: Weight>(&mut self, job: &Job<'_>) -> Metered<Part<W>> {
        if let Some(formula) = job.formula {
            let total = self.formula(formula, &job.kinds)?;
            return self.finish(total);
        }
        let (mut fair, mut others) = (FairSum::constant(job.bonus), None);
        for kind in job.kinds.iter() {
            match self.kind(kind)? {
                Term::Fair(sum) => fair.add(&sum),
                Term::Pool(pool) => others = Some(self.add_to(others.take(), pool)?),
            }
        }
        match others {
            Some(others) => self.add_fair(Some(others), &fair),
            None => self.finish_fair(&fair),
        }
    }

    fn formula<W: Weight>(&mut self, formula: &Formula, kinds: &[Kind]) -> Metered<Term<W>> {
        let mut later_nodes = formula.nodes.iter().skip(1);
        try_fold(&formula.nodes, |step: Step<Term<W>>| {
            let next = later_nodes.next();
            match step {
                Step::Kind(index) => self.kind(&kinds[index]),
                Step::Number(number) => Ok(Term::constant(number.into())),
                Step::Label(_, term) => Ok(term),
                Step::Unary(Unary::Negate, term) if term.is_whole() => self.multiply(term, -1),
                Step::Unary(function, term) => {
                    let part = self.finish(term)?;
                    self.apply(function, part).map(Term::from)
                }
                Step::Binary { operator, left, right, .. } => {
                    self.binary(operator, left, right, next)
                }
            }
        })
    }

    fn binary<W: Weight>(
        &mut self,
        operator: Binary,
        left: Term<W>,
        right: Term<W>,
        next: Option<&Node>,
    ) -> Metered<Term<W>> {
        if left.is_whole() && right.is_whole() {
            match (operator, left.as_constant(), right.as_constant()) {
                (Binary::Add, ..) => return self.add_terms(left, right),
                (Binary::Subtract, ..) => {
                    let right = self.multiply(right, -1)?;
                    return self.add_terms(left, right);
                }
                (Binary::Multiply, _, Some(factor)) => return self.multiply(left, factor),
                (Binary::Multiply, Some(factor), _) => return self.multiply(right, factor),
                _ => {}
            }
        }
        // Rounding each result as it comes saves a table of fractions.
        let rounding = match next {
            Some(&Node::Unary(function @ (Unary::Floor | Unary::Ceil | Unary::Round))) => {
                Some(function)
            }
            _ => None,
        };
        let left = self.finish(left)?;
        if let Some(number) = right.as_constant() {
            let constant = (Shape::whole(number, number, 0, 0.0), false);
            return self.with_constant(operator, left, constant, rounding).map(Term::from);
        }
        let right = self.finish(right)?;
        self.combine(operator, left, right, rounding).map(Term::from)
    }

    fn multiply<W: Weight>(&mut self, term: Term<W>, factor: i64) -> Metered<Term<W>> {
        Ok(match term {
            Term::Fair(mut sum) => {
                sum.multiply(factor);
                Term::Fair(sum)
            }
            Term::Pool(pool) if factor == 0 => {
                self.meter.held_bytes -= pool.die.bytes;
                Term::constant(0)
            }
            Term::Pool(Pool { die, count }) => {
                Term::Pool(Pool { die: self.rescale(die, factor, 0)?, count })
            }
        })
    }

    fn add_terms<W: Weight>(&mut self, left: Term<W>, right: Term<W>) -> Metered<Term<W>> {
        match (left, right) {
            (Term::Fair(mut left), Term::Fair(right)) if left.can_add(&right) => {
                left.add(&right);
                return Ok(Term::Fair(left));
            }
            (Term::Fair(left), Term::Fair(right)) => {
                // A die costs a single run where its stride is that of the sum.
                let (coarse, fine) =
                    if left.stride > right.stride { (left, right) } else { (right, left) };
                let start = self.finish_fair(&coarse)?;
                self.add_fair(Some(start.into()), &fine)
            }
            (Term::Pool(pool), Term::Fair(sum)) | (Term::Fair(sum), Term::Pool(pool)) => {
                self.add_fair(Some(pool), &sum)
            }
            (Term::Pool(left), Term::Pool(right)) => self.add_pools(left, right),
        }
        .map(Term::from)
    }

    fn add_to<W: Weight>(&mut self, start: Option<Pool<W>>, pool: Pool<W>) -> Metered<Pool<W>> {
        start.into_iter().try_fold(pool, |pool, start| self.add_pools(start, pool).map(Pool::from))
    }

    /// Adds fair dice as any others are added, sort by sort.
    fn add_fair<W: Weight>(
        &mut self,
        mut start: Option<Pool<W>>,
        sum: &FairSum,
    ) -> Metered<Part<W>> {
        for like in &sum.dice {
            let greatest = i64::from(like.sides - 1) * sum.stride;
            let shape =
                Shape { runs: 1.0, ..Shape::whole(0, greatest, sum.stride, like.die_bits()) };
            let faces = (0..like.sides).map(|face| (i64::from(face) * sum.stride, W::of(1)));
            let die = self.create((shape, shape.table(W::ARITHMETIC)), |_| faces.collect())?;
            start = Some(self.add_to(start, Pool { die, count: like.count })?);
        }
        let part = match start {
            Some(pool) => self.sum_of(pool)?,
            None => self
                .create((Shape::whole(0, 0, 0, 0.0), Price::default()), |_| vec![(0, W::of(1))])?,
        };
        self.rescale(part, 1, sum.least)
    }

    fn finish<W: Weight>(&mut self, term: Term<W>) -> Metered<Part<W>> {
        match term {
            Term::Fair(sum) => self.finish_fair(&sum),
            Term::Pool(pool) => self.sum_of(pool),
        }
    }

    fn finish_fair<W: Weight>(&mut self, sum: &FairSum) -> Metered<Part<W>> {
        if !W::ARITHMETIC.is_exact() {
            return self.add_fair(None, sum);
        }
        let (shape, method, price) = sum.forecast(W::ARITHMETIC);
        self.create((shape, price), |meter| sum.sums(method, meter))
    }

    #[inline]
    fn kind<W: Weight>(&mut self, kind: &Kind) -> Metered<Term<W>> {
        if kind.count == 0 || (is_fair(kind) && !kind.rules.drops() && !kind.rules.unique) {
            let like = Like { count: kind.count, sides: kind.sides };
            return Ok(Term::Fair(FairSum::of(like, kind.lowest_face())));
        }
        self.modified_kind(kind)
    }

    fn modified_kind<W: Weight>(&mut self, kind: &Kind) -> Metered<Term<W>> {
        if kind.rules.unique {
            let plan = unique::forecast(kind, W::ARITHMETIC);
            return self.create(plan, |meter| unique::sums(kind, meter)).map(Term::from);
        }
        let faces = Faces::of(kind);
        let (die, die_price) = faces.forecast(W::ARITHMETIC);
        if die.is_constant() {
            return Ok(Term::constant(die.ends().0 * i64::from(kind.kept())));
        }
        if !kind.rules.drops() {
            let table = |_: &mut Meter<'_>| Values::Whole(table::collect(faces.ranked()));
            let die = self.operate((die, die_price), 0.0, table)?;
            return Ok(Term::Pool(Pool { die, count: kind.count }));
        }
        let keep = Keep::of(kind);
        let (sum, method, price) = keep.forecast(kind, &die, W::ARITHMETIC, self.meter.room());
        let sums = |meter: &mut Meter<'_>| Values::Whole(keep.sums(method, faces.ranked(), meter));
        self.operate((sum, die_price + price), 0.0, sums).map(Term::from)
    }
}
