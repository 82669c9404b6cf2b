//! Sums of dice: which method adds them, and in what order.

use alloc::vec::Vec;

use super::combine::plan_pairs;
use super::differences::Differences;
use super::meter::{Meter, Metered};
use super::outline::Outline;
use super::price::{Arithmetic, Price, TRIFLING_STEPS, cheapest};
use super::series::MOST_SLOTS_PER_VALUE;
use super::table::Table;
use super::weight::Weight;
use super::work::{LikeDice, Part, Term, Values, Work};
use super::{recurrence, series};
use crate::tree::Binary;

/// Steps for one product in a block of plain doubles, which the processor does several at a time.
const BLOCK_PRODUCT_STEPS: f64 = 0.3;

/// How two parts are added.
#[derive(Clone, Copy)]
enum Adding {
    /// Pair by pair, which suits values that lie far apart.
    Pairs,
    /// The series of one part times the runs of the other, the left one if `is_swapped`.
    Runs { is_swapped: bool },
    /// Series times series.
    Series,
}

/// How like dice are added to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeating {
    /// One series, multiplied by the die's runs again and again.
    Runs,
    Recurrence,
    /// One sum of two parts for each die, which suits values that lie far apart.
    Singly,
    /// Sums of two like halves.
    Doubling,
}

/// The price of adding `count` dice, run by run, to `start`.
#[inline]
pub(super) fn price_of_runs(
    arithmetic: Arithmetic,
    (start, die, count): (&Outline, &Outline, u32),
    sum: &Outline,
) -> Price {
    let (first, last) = (start.slots(sum.stride), sum.slots(sum.stride));
    let places = f64::from(count) * (first + last - die.slots(sum.stride)) / 2.0 + die.len;
    let runs = if die.stride == sum.stride { die.runs } else { die.len };
    let each = series::steps_per_place(arithmetic, sum.bits, &Outline { runs, ..*die });
    let spare = arithmetic.sums(if count > 1 { last } else { first }, sum.bits);
    // A run takes the room of a weight and two more words.
    let run_list = arithmetic.entries(runs, true) + Price::memory(8.0 * runs);
    let series = arithmetic.slots(last) + arithmetic.digits(sum.len, 2.0 * sum.bits);
    Price::steps(places * each) + run_list + series + spare.then(arithmetic.entries(sum.len, true))
}

fn plan_adding(
    arithmetic: Arithmetic,
    (left, right): (&Outline, &Outline),
    sum: &Outline,
) -> (Adding, Price) {
    let by_runs = |is_swapped| {
        let (start, die) = if is_swapped { (right, left) } else { (left, right) };
        (Adding::Runs { is_swapped }, price_of_runs(arithmetic, (start, die, 1), sum))
    };
    let by_fewer_runs = by_runs(left.runs < right.runs);
    if by_fewer_runs.1.steps < TRIFLING_STEPS {
        return by_fewer_runs;
    }
    let by_series = (!arithmetic.is_exact()).then(|| {
        let (left, right) = (left.slots(sum.stride), right.slots(sum.stride));
        let products = Price::steps(left * right * BLOCK_PRODUCT_STEPS);
        // Each side is copied to a series, and from there to blocks.
        let copies = arithmetic.slots(left + right) * 2.0;
        (Adding::Series, products + copies + sum.series_and_table(arithmetic))
    });
    let by_pairs = (Adding::Pairs, plan_pairs(arithmetic, (left, right), sum, false).1);
    cheapest(by_fewer_runs, [Some(by_runs(left.runs >= right.runs)), Some(by_pairs), by_series])
}

#[inline]
fn plan_repeating(
    arithmetic: Arithmetic,
    (die, count): (&Outline, u32),
    &sum: &Outline,
) -> (Repeating, Price) {
    let by_runs = (Repeating::Runs, price_of_runs(arithmetic, (die, die, count - 1), &sum));
    if by_runs.1.steps < TRIFLING_STEPS {
        return by_runs;
    }
    // These two are priced as so many times their last and largest sum.
    let times_last = |parts, times| {
        let last = plan_adding(arithmetic, parts, &sum).1;
        Price { steps: last.steps * times, ..last }
    };
    let (all_but_one, half) = (die.repeated(count - 1), die.repeated(count / 2));
    let singly = || (Repeating::Singly, times_last((&all_but_one, die), f64::from(count) / 2.0));
    let doubling = || (Repeating::Doubling, times_last((&half, &half), 1.5));
    let by_recurrence = recurrence::price(arithmetic, [die], &sum);
    let others = [
        by_recurrence.map(|price| (Repeating::Recurrence, price)),
        die.has_gaps().then(singly),
        (!arithmetic.is_exact() && count > 3).then(doubling),
    ];
    cheapest(by_runs, others)
}

impl Work<'_> {
    /// Adds two whole terms. Their dice go on waiting if the order of adding them matters little.
    pub fn add_terms<W: Weight>(&mut self, left: Term<W>, right: Term<W>) -> Metered<Term<W>> {
        if let Term::Constant(constant) = right {
            return self.rescale_term(left, constant.floor(), 1);
        } else if let Term::Constant(constant) = left {
            return self.rescale_term(right, constant.floor(), 1);
        }
        let mut dice = Vec::new();
        let mut constant = left.move_dice_to(&mut dice);
        let on_left = dice.len();
        constant += right.move_dice_to(&mut dice);
        let stride = |dice: &[LikeDice<W>]| dice.first().map(|like| like.die.outline.stride);
        let is_dense = |like: &LikeDice<W>| {
            like.die.outline.slots(like.die.outline.stride)
                <= MOST_SLOTS_PER_VALUE * like.die.outline.len
        };
        if stride(&dice) == stride(&dice[on_left..]) && dice.iter().all(is_dense) {
            return Ok(Term::Sum(dice, constant));
        }
        let (right, left) = (dice.split_off(on_left), dice);
        // Only like dice can be added one by one, and they are cheapest added to a wider stride.
        let rank = |dice: &[LikeDice<W>]| (!matches!(dice, [like] if like.count > 1), stride(dice));
        let (first, mut second) =
            if rank(&left) >= rank(&right) { (left, right) } else { (right, left) };
        let start = self.add_up(first, 0)?;
        let rest = match second.len() {
            1 => second.remove(0),
            _ => LikeDice { die: self.add_up(second, 0)?, count: 1 },
        };
        let mut sum = self.add_dice(start, rest)?;
        self.rescale(&mut sum, constant, 1).map(|()| Term::Part(sum))
    }

    /// The sum of a constant and at least one sort of dice, all of one stride.
    pub fn add_up<W: Weight>(
        &mut self,
        mut dice: Vec<LikeDice<W>>,
        constant: i64,
    ) -> Metered<Part<W>> {
        let mut total = self.add_jointly(&mut dice)?;
        // Each die costs its runs times the length so far, so narrow dice of many runs go first.
        let width_per_run = |like: &LikeDice<W>| like.die.outline.len / like.die.outline.runs;
        while let Some(next) = (0..dice.len())
            .min_by(|&a, &b| width_per_run(&dice[a]).total_cmp(&width_per_run(&dice[b])))
        {
            let like = dice.swap_remove(next);
            total = Some(match total {
                Some(start) => self.add_dice(start, like)?,
                None => self.repeat(like)?,
            });
        }
        let mut total = total.expect("a sum has dice");
        self.rescale(&mut total, constant, 1).map(|()| total)
    }

    /// Takes out the sorts of several dice and adds them in one recurrence, if that is the cheaper
    /// way.
    fn add_jointly<W: Weight>(&mut self, dice: &mut Vec<LikeDice<W>>) -> Metered<Option<Part<W>>> {
        let joining = || dice.iter().filter(|like| like.count > 1);
        if joining().count() < 2 {
            return Ok(None);
        }
        let (mut sum, mut by_runs) = (Outline::whole((0, 0), 0, 0.0), 0.0);
        for LikeDice { die, count } in joining() {
            let start = sum;
            sum = start.plus(&die.outline.repeated(*count));
            by_runs += price_of_runs(W::ARITHMETIC, (&start, &die.outline, *count), &sum).steps;
        }
        let price = recurrence::price(W::ARITHMETIC, joining().map(|like| &like.die.outline), &sum);
        let Some(price) = price.filter(|price| price.steps < by_runs) else { return Ok(None) };
        let joining = dice.extract_if(.., |like| like.count > 1).collect();
        self.recur(joining, (sum, price)).map(Some)
    }

    fn recur<W: Weight>(
        &mut self,
        dice: Vec<LikeDice<W>>,
        plan: (Outline, Price),
    ) -> Metered<Part<W>> {
        // The dice's tables are gone before the work starts.
        self.meter.held_bytes -= dice.iter().map(|like| like.die.bytes()).sum::<f64>();
        let sum = plan.0;
        self.operate(plan, 0.0, |meter| {
            let factors = dice.into_iter().map(|LikeDice { die, count }| {
                let die = die.values.whole();
                (series::runs(&die, die[0].0, sum.stride), count)
            });
            let product = recurrence::product(factors, &mut |done, of| meter.report(done, of))?;
            Ok(Values::Whole(series::to_mirrored_table(product, sum.ends.0, sum.stride)))
        })
    }

    /// Adds like dice to each other.
    pub fn repeat<W: Weight>(&mut self, like: LikeDice<W>) -> Metered<Part<W>> {
        if like.count == 1 {
            return Ok(like.die);
        }
        let (count, sum) = (like.count, like.die.outline.repeated(like.count));
        match plan_repeating(W::ARITHMETIC, (&like.die.outline, count), &sum) {
            (Repeating::Runs, price) => self.operate((sum, price), like.die.bytes(), |meter| {
                add_by_runs(None, (like.die.values.whole(), count - 1), sum.stride, meter)
            }),
            (Repeating::Recurrence, price) => self.recur(alloc::vec![like], (sum, price)),
            (method @ (Repeating::Singly | Repeating::Doubling), _) => {
                let (mut part, mut dice) = (self.copy(&like.die)?, 1);
                while dice < count {
                    // Doubling follows the bits of the count, from the highest down.
                    let doubles = method == Repeating::Doubling
                        && count >> (count.ilog2() - dice.ilog2()) == dice;
                    let (other, added) = if doubles { (&part, dice) } else { (&like.die, 1) };
                    let other = self.copy(other)?;
                    dice += added;
                    part = self.add(part, other, like.die.outline.repeated(dice).len)?;
                }
                self.discard(like.die);
                Ok(part)
            }
        }
    }

    /// Adds like dice to a part: one by one, or after adding them to each other.
    fn add_dice<W: Weight>(&mut self, start: Part<W>, like: LikeDice<W>) -> Metered<Part<W>> {
        let (die, count) = (&like.die.outline, like.count);
        if count > 1 {
            let dice = die.repeated(count);
            let sum = start.outline.plus(&dice);
            let one_by_one = price_of_runs(W::ARITHMETIC, (&start.outline, die, count), &sum);
            let apart = || {
                plan_repeating(W::ARITHMETIC, (die, count), &dice).1
                    + plan_adding(W::ARITHMETIC, (&start.outline, &dice), &sum).1
            };
            if one_by_one.steps < TRIFLING_STEPS || one_by_one.steps < apart().steps {
                return self.operate(
                    (sum, one_by_one),
                    start.bytes() + like.die.bytes(),
                    |meter| {
                        let (start, die) = (start.values.whole(), like.die.values.whole());
                        add_by_runs(Some(start), (die, count), sum.stride, meter)
                    },
                );
            }
        }
        let dice = self.repeat(like)?;
        self.add(start, dice, f64::INFINITY)
    }

    /// Adds two parts whose sum has at most `most` values.
    fn add<W: Weight>(&mut self, left: Part<W>, right: Part<W>, most: f64) -> Metered<Part<W>> {
        if left.outline.is_constant() || right.outline.is_constant() {
            let (mut part, constant) =
                if right.outline.is_constant() { (left, right) } else { (right, left) };
            self.rescale(&mut part, constant.outline.ends.0, 1)?;
            self.discard(constant);
            return Ok(part);
        }
        let sum = left.outline.plus(&right.outline).at_most(most);
        let (method, price) = plan_adding(W::ARITHMETIC, (&left.outline, &right.outline), &sum);
        let freed = left.bytes() + right.bytes();
        match method {
            Adding::Pairs => self.pair(Binary::Add, (left, right), sum, None),
            Adding::Runs { is_swapped } => self.operate((sum, price), freed, |meter| {
                let (start, die) = if is_swapped { (right, left) } else { (left, right) };
                add_by_runs(Some(start.values.whole()), (die.values.whole(), 1), sum.stride, meter)
            }),
            Adding::Series => self.operate((sum, price), freed, |meter| {
                let left = series::from_table(left.values.whole(), sum.stride, 0);
                let right = series::from_table(right.values.whole(), sum.stride, 0);
                let sums = W::convolve(&left, &right, meter)?;
                Ok(Values::Whole(series::to_table(sums, sum.ends.0, sum.stride)))
            }),
        }
    }
}

/// Adds `count` dice to `start` or, if there is none, to one more of those dice.
fn add_by_runs<W: Weight>(
    start: Option<Table<i64, W>>,
    (die, count): (Table<i64, W>, u32),
    stride: i64,
    meter: &mut Meter<'_>,
) -> Metered<Values<W>> {
    let (runs, least) = (series::runs(&die, die[0].0, stride), die[0].0 * i64::from(count));
    let (reach, count) = (series::reach(&runs), count as usize);
    let (start, differences) = match start {
        Some(start) if count == 1 => {
            let differences = Differences::of(&die, (stride, runs.len()), start.len());
            (start, differences)
        }
        start => (start.unwrap_or(die), None),
    };
    let first = start[0].0 + least;
    let len = series::place(start[start.len() - 1].0, start[0].0, stride) + 1 + reach * count;
    if let Some(differences) = differences {
        let mut sums = series::from_table(start, stride, len);
        sums.resize(len, W::of(0));
        differences.multiply(&mut sums, meter)?;
        return Ok(Values::Whole(series::to_table(sums, first, stride)));
    }
    let mut sums = series::from_table(start, stride, if count > 1 { len } else { 0 });
    let mut spare = Vec::with_capacity(len);
    for added in 0..count {
        series::reset(&mut spare, sums.len() + reach);
        for (index, run) in runs.iter().enumerate() {
            series::add_run_product(&mut spare, &sums, run);
            meter.report(added * runs.len() + index, count * runs.len())?;
        }
        core::mem::swap(&mut sums, &mut spare);
    }
    drop(spare);
    Ok(Values::Whole(series::to_table(sums, first, stride)))
}
