//! The total of one kind, by the method that suits it.

use alloc::vec::Vec;

use super::die::{OneDie, is_fair};
use super::keep::Keep;
use super::meter::Metered;
use super::outline::Outline;
use super::price::{Price, log2};
use super::series::MOST_SLOTS_PER_VALUE;
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use super::{series, sum, table, unique};
use crate::tree::{Kind, Side};

impl Work<'_> {
    /// The total of a kind whose count is not rolled.
    #[inline]
    pub fn kind<W: Weight>(&mut self, kind: &Kind) -> Metered<Term<W>> {
        if kind.count == 0 {
            return Ok(Term::Constant(0.into()));
        }
        if kind.rules.unique {
            let plan = unique::plan(kind, W::ARITHMETIC);
            let sums =
                self.operate(plan, 0.0, |meter| unique::sums(kind, meter).map(Values::Whole));
            return sums.map(Term::Part);
        }
        if is_fair(kind) && !kind.rules.drops() && kind.sides > 1 {
            let faces = (kind.lowest_face().into(), kind.highest_face().into());
            let die = Outline { runs: 1.0, ..Outline::whole(faces, 1, log2(kind.sides)) };
            let table = || (faces.0..faces.1 + 1).map(|face| (face, W::of(1))).collect();
            return Ok(Term::of_dice(self.create(die, table)?, kind.count));
        }
        if let Some(sides) = kind.custom_sides() {
            return self.custom_dice(sides, kind.count);
        }
        let die = OneDie::of(kind);
        let (outline, price) = die.plan(W::ARITHMETIC);
        if outline.is_constant() {
            return Ok(Term::Constant((outline.ends.0 * i64::from(kind.kept())).into()));
        }
        if kind.rules.drops() {
            return self.kept_sum(kind, &die, (outline, price)).map(Term::Part);
        }
        let die = self.operate((outline, price), 0.0, |meter| {
            Ok(Values::Whole(table::collect(die.ranked(meter)?)))
        })?;
        Ok(Term::of_dice(die, kind.count))
    }

    /// Custom dice take no modifiers, and have so few sides that even a forecast lists them.
    fn custom_dice<W: Weight>(&mut self, sides: &[Side], count: u32) -> Metered<Term<W>> {
        self.meter.charge(W::ARITHMETIC.entries(sides.len() as f64, true) * 2.0)?;
        let table =
            table::collect(sides.iter().map(|side| (i64::from(side.worth()), W::of(1))).collect());
        if let [(worth, _)] = table[..] {
            return Ok(Term::Constant((worth * i64::from(count)).into()));
        }
        let outline = Outline::of(&table, log2(sides.len() as u32));
        Ok(Term::of_dice(self.create(outline, || table)?, count))
    }

    fn kept_sum<W: Weight>(
        &mut self,
        kind: &Kind,
        die: &OneDie<'_>,
        (outline, die_price): (Outline, Price),
    ) -> Metered<Part<W>> {
        let keep = Keep::of(kind);
        let (sum, method, price) = keep.plan(kind, (&outline, die.ranks(&outline)), W::ARITHMETIC);
        self.operate((sum, die_price + price), 0.0, |meter| {
            keep.sums(method, die.ranked(meter)?, meter).map(Values::Whole)
        })
    }

    /// One die of a kind whose count is rolled, if one series can serve every count. The kind must
    /// add all its dice, and their values must lie close together and close to 0.
    pub fn die_for_one_series<W: Weight>(&mut self, kind: &Kind) -> Metered<Option<Part<W>>> {
        if kind.rules.unique || kind.keep() != crate::Keep::All {
            return Ok(None);
        }
        let die = self.kind(&kind.with_count(1))?;
        let die = self.finish(die)?;
        let (low, high) = die.outline.ends;
        if ((high.max(0) - low.min(0)) as f64) > MOST_SLOTS_PER_VALUE * die.outline.len {
            self.discard(die);
            return Ok(None);
        }
        Ok(Some(die))
    }

    /// Horner's rule in the die's series, from the greatest count down.
    pub fn sum_of_rolled_count<W: Weight>(
        &mut self,
        die: Part<W>,
        counts: Part<W>,
    ) -> Metered<Part<W>> {
        let ((low, high), most) = (die.outline.ends, counts.outline.ends.1);
        // The die's series is widened to include 0, so that every count fits in the sum's.
        let (low, high) = (low.min(0), high.max(0));
        let bits = counts.outline.bits + die.outline.bits * most as f64;
        let total = Outline::whole((low * most, high * most), 1, bits);
        let dice = (&die.outline, &die.outline, most as u32);
        let price = sum::price_of_runs(W::ARITHMETIC, dice, &total)
            + Price::steps(2.0 * most as f64 * W::ARITHMETIC.product(bits, counts.outline.bits));
        self.operate((total, price), die.bytes() + counts.bytes(), |meter| {
            let (die, mut counts) = (die.values.whole(), counts.values.whole());
            let (runs, die_weight) = (series::runs(&die, low, 1), table::weight(&die));
            // A count below the greatest weighs as much as all the dice that it does not throw.
            let series = || Vec::<W>::with_capacity(total.len as usize);
            let (mut sums, mut spare, mut unthrown) = (series(), series(), W::of(1));
            for missing in 0..=most {
                if missing > 0 {
                    series::multiply(&mut sums, &mut spare, &runs);
                    unthrown = unthrown.times(&die_weight);
                }
                sums.resize(((high - low) * missing + 1) as usize, W::of(0));
                if let Some((_, weight)) = counts.pop_if(|(count, _)| *count == most - missing) {
                    sums[(-low * missing) as usize].add_product(&unthrown, &weight);
                }
                meter.report(missing as usize, most as usize + 1)?;
            }
            drop(spare);
            Ok(Values::Whole(series::to_table(sums, low * most, 1)))
        })
    }
}
