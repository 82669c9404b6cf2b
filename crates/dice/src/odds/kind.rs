//! The total of one kind, by the method that suits it.

use super::cost::Cost;
use super::die::{self, Die};
use super::keep::Keep;
use super::meter::{Meter, Metered, choose};
use super::pool::Pool;
use super::reading::{Ask, Reading};
use super::series::{self, MOST_PLACES_PER_VALUE};
use super::table::{self, Table};
use super::term::Term;
use super::weight::Weight;
use super::{mixture, pool, sum, unique};
use crate::tree::{self, Deck, Kind, Question, Rules, Test};

/// The total of a kind whose number of dice has the distribution `counts`.
pub(super) fn rolled_total<W: Weight>(
    kind: &Kind,
    counts: Table<i64, W>,
    meter: &mut Meter<'_>,
) -> Metered<Term<W>> {
    if counts.len() > 1 && !kind.rules.unique && kind.keep() == crate::Keep::All {
        let mut die = total::<W>(&kind.with_count(1), meter)?.whole(meter)?;
        let (low, high) = table::ends(&die);
        let places = series::places(high.max(0) - low.min(0), 1);
        if choose(places <= MOST_PLACES_PER_VALUE * die.len()) {
            table::reduce(&mut die, meter)?;
            return Ok(sum::of_rolled_count(&die, counts, meter)?.into());
        }
    }
    mixture::mix(counts, meter, |count, meter| total(&kind.with_count(count as u32), meter))
}

/// The total of a kind whose count is not rolled.
pub(super) fn total<W: Weight>(kind: &Kind, meter: &mut Meter<'_>) -> Metered<Term<W>> {
    if kind.count == 0 {
        return Ok(Term::Constant(0.into()));
    }
    // Numbered dice reach nearly every total in their range. If there is no room for those, say so
    // before any work.
    let is_numbered = kind.deck().is_none();
    if is_numbered && kind.weights().is_none() {
        let (low, high) = kind.range();
        meter.afford(Cost::list::<W>(series::places(high - low, 1), die::bits::<W>(kind)))?;
    }
    let rules = &kind.rules;
    if !rules.unique {
        let ranked = Die::<W>::of(kind).ranked(meter)?;
        if !rules.drops() {
            return Ok(Term::of_dice(table::collect(ranked, meter)?, kind.count));
        }
        if let Some(sums) = Keep::of(kind.count, rules).sums(ranked, meter)? {
            return Ok(sums);
        }
    } else if is_numbered && !rules.drops() && rules.success.is_none() {
        return Ok(unique::sums(kind, meter)?.into());
    }
    let pool = Pool::of_kind(kind, &[(kind.count.into(), W::of(1))], meter)?;
    pool::answer([pool].into(), Reading::TOTAL, meter)
}

/// The answer to the only question that is asked of a kind.
pub(super) fn answer<W: Weight>(
    kind: &Kind,
    counts: Table<i64, W>,
    ask: &Ask,
    meter: &mut Meter<'_>,
) -> Metered<Term<W>> {
    match *ask {
        Ask::Total => rolled_total(kind, counts, meter),
        // A count is the total under a success test, which has quicker methods than the walk.
        Ask::Count(comparison, number) if choose(true) => {
            let mut kind = kind.clone();
            (kind.rules.success, kind.rules.failure) = (Some(Test::new(comparison, number)), None);
            rolled_total(&kind, counts, meter)
        }
        Ask::Question(Question::CountText(ref symbol)) if choose(true) => {
            rolled_total(&kind.counting(symbol), counts, meter)
        }
        _ => {
            let reading = Reading { pool: 0, ask: ask.clone() };
            pool::answer([Pool::of_kind(kind, &counts, meter)?].into(), reading, meter)
        }
    }
}

impl Kind {
    /// The same custom dice, with each side worth how often it shows a symbol.
    pub(super) fn counting(&self, symbol: &str) -> Self {
        let sides = self.custom_sides().unwrap_or_default().iter();
        let sides = sides.map(|side| side.clone().with_value(side.count(symbol) as i32));
        let die = tree::Die::Custom(Deck::new(sides.collect()).into());
        Self { die, rules: Rules { success: None, ..self.rules }, ..self.clone() }
    }
}
