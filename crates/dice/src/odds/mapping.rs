//! Changing each entry of one distribution: by a function, or by an operator with a constant.

use alloc::vec::Vec;

use super::combine::rounded_quotient;
use super::meter::Metered;
use super::outline::{Outline, gives_whole};
use super::price::{FRACTION_STEPS, Price, WHOLE_STEPS};
use super::table;
use super::weight::Weight;
use super::work::{LikeDice, Part, Term, Values, Work};
use crate::tree::{Binary, Fraction, Unary};

#[derive(Clone, Copy)]
pub(super) struct Mapping {
    /// An operator, a constant, and whether that is the left operand.
    pub with: Option<(Binary, Fraction, bool)>,
    pub then: Option<Unary>,
}

impl Mapping {
    #[inline(never)]
    fn apply(&self, value: Fraction) -> Fraction {
        let value = match self.with {
            None => value,
            Some((operator, constant, is_left)) => {
                let (left, right) = if is_left { (constant, value) } else { (value, constant) };
                operator.apply(left, right)
            }
        };
        self.then.map_or(value, |function| function.apply(value))
    }

    /// The result for a whole value, where that is whole too. Only a rounded quotient, which is the
    /// usual case, is worked out without a call.
    #[inline]
    fn apply_to_whole(&self, value: i64) -> i64 {
        match self.with {
            Some((Binary::Divide, constant, false)) if constant.denominator == 1 => {
                rounded_quotient(value, constant.numerator as i64, self.then)
            }
            _ => self.apply(value.into()).floor(),
        }
    }

    fn gives_whole(&self, is_whole: bool) -> bool {
        let first = |(operator, constant, _): (_, Fraction, _)| {
            gives_whole(operator, is_whole && constant.denominator == 1)
        };
        self.then.is_some_and(Unary::rounds) || self.with.map_or(is_whole, first)
    }

    fn outline(&self, from: &Outline) -> Outline {
        let first = self.with.map_or(*from, |(operator, constant, is_left)| {
            let point = Outline::constant(constant);
            if is_left { point.with(operator, from) } else { from.with(operator, &point) }
        });
        self.then.map_or(first, |function| first.through(function))
    }
}

impl Work<'_> {
    #[inline]
    pub fn apply<W: Weight>(&mut self, function: Unary, term: Term<W>) -> Metered<Term<W>> {
        match term {
            Term::Constant(value) => Ok(Term::Constant(function.apply(value))),
            _ if term.is_whole() && function.rounds() => Ok(term),
            _ if term.is_whole() && function == Unary::Negate => self.rescale_term(term, 0, -1),
            _ => {
                let part = self.finish(term)?;
                self.map(part, Mapping { with: None, then: Some(function) })
            }
        }
    }

    /// Changes each value. The table stays sorted, or nearly so.
    pub fn map<W: Weight>(&mut self, part: Part<W>, mapping: Mapping) -> Metered<Term<W>> {
        let (len, is_whole) = (part.outline.len, mapping.gives_whole(part.outline.is_whole()));
        let room = match is_whole == part.outline.is_whole() {
            true => W::ARITHMETIC.sorting_room(len, is_whole),
            false => W::ARITHMETIC.entries(len, is_whole),
        };
        let price = Price { steps: len * 2.0 * FRACTION_STEPS, ..room };
        // Outside a forecast, the outline is taken from the result.
        let outline = match self.is_forecast {
            true => mapping.outline(&part.outline),
            false => Outline { runs: len, ..part.outline },
        };
        let mapped = self.operate((outline, price), part.bytes(), |_| {
            let function = |value| mapping.apply(value);
            Ok(match (part.values, is_whole) {
                (Values::Whole(table), true) => {
                    Values::Whole(table::map(table, |value| mapping.apply_to_whole(value)))
                }
                (values, true) => {
                    Values::Whole(table::map(values.fractions(), |value| function(value).floor()))
                }
                (values, false) => Values::Fractions(table::map(values.fractions(), function)),
            })
        });
        mapped.map(Term::Part)
    }

    /// Adds `offset` to a whole term and multiplies it by `factor`. Its dice go on waiting.
    pub fn rescale_term<W: Weight>(
        &mut self,
        mut term: Term<W>,
        offset: i64,
        factor: i64,
    ) -> Metered<Term<W>> {
        if factor == 0 {
            let mut dice = Vec::new();
            term.move_dice_to(&mut dice);
            dice.into_iter().for_each(|like| self.discard(like.die));
            return Ok(Term::Constant(0.into()));
        }
        let (dice, constant) = match &mut term {
            Term::Constant(value) => {
                return Ok(Term::Constant(((value.floor() + offset) * factor).into()));
            }
            Term::Part(part) => return self.rescale(part, offset, factor).map(|()| term),
            Term::Dice(like, constant) => (core::slice::from_mut(like), constant),
            Term::Sum(dice, constant) => (&mut dice[..], constant),
        };
        for LikeDice { die, count } in dice.iter_mut().filter(|_| factor != 1) {
            // Large values may cancel out in the sum. Counted from the least, they cannot overflow.
            let least = die.outline.ends.0;
            *constant += least * i64::from(*count);
            self.rescale(die, -least, factor)?;
        }
        *constant = (*constant + offset) * factor;
        Ok(term)
    }

    /// Adds `offset` to whole values, and then multiplies them by a `factor` other than 0.
    #[inline]
    pub fn rescale<W>(&mut self, part: &mut Part<W>, offset: i64, factor: i64) -> Metered<()> {
        if (factor, offset) == (1, 0) {
            return Ok(());
        }
        self.meter.charge(Price::steps(WHOLE_STEPS * part.outline.len))?;
        let (low, high) = part.outline.ends;
        let (a, b) = ((low + offset) * factor, (high + offset) * factor);
        part.outline.ends = (a.min(b), a.max(b));
        part.outline.stride *= factor.abs();
        if let Values::Whole(table) = &mut part.values {
            table.iter_mut().for_each(|(value, _)| *value = (*value + offset) * factor);
            if factor < 0 {
                table.reverse();
            }
        }
        Ok(())
    }

    /// Divides exact weights by their greatest common divisor.
    pub fn in_lowest_terms<W: Weight>(&mut self, part: Part<W>) -> Metered<Part<W>> {
        let Outline { len, bits, .. } = part.outline;
        let dividing = 2.0 * len * W::ARITHMETIC.quotient(bits / 2.0, bits / 2.0);
        let price = Price::steps(W::common_divisor_steps(bits) + dividing);
        self.operate((part.outline, price), part.bytes(), |_| {
            let (mut table, mut divisor) = (part.values.whole(), W::of(0));
            for (_, weight) in &table {
                divisor = weight.common_divisor(&divisor);
                if divisor == W::of(1) {
                    return Ok(Values::Whole(table));
                }
            }
            table.iter_mut().for_each(|(_, weight)| *weight = weight.over(&divisor));
            Ok(Values::Whole(table))
        })
    }
}
