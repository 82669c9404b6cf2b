//! The total of one kind, by the method that suits it.

use super::cost::Cost;
use super::die::{self, Die};
use super::keep::Keep;
use super::meter::{Meter, Metered, choose};
use super::series::{self, MOST_PLACES_PER_VALUE};
use super::table::{self, Table};
use super::term::Term;
use super::weight::Weight;
use super::{mixture, pool, sum, unique};
use crate::tree::{Kind, Question};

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
    if kind.custom_sides().is_none() && kind.weights().is_none() {
        let (low, high) = kind.range();
        meter.afford(Cost::list::<W>(series::places(high - low, 1), die::bits::<W>(kind)))?;
    }
    if kind.rules.unique {
        return Ok(unique::sums(kind, meter)?.into());
    }
    let ranked = Die::<W>::of(kind).ranked(meter)?;
    if !kind.rules.drops() || ranked.len() == 1 {
        return Ok(Term::of_dice(table::collect(ranked, meter)?, kind.kept()));
    }
    match Keep::of(kind).sums(ranked, meter)? {
        Some(sums) => Ok(sums.into()),
        None => {
            let counts = [(kind.count.into(), W::of(1))];
            Ok(pool::outcomes(kind, &counts, &[None], meter)?.into_table(meter)?.into())
        }
    }
}

/// The answer to the only question that is asked of a kind.
pub(super) fn answer<W: Weight>(
    kind: &Kind,
    counts: Table<i64, W>,
    question: &Question,
    meter: &mut Meter<'_>,
) -> Metered<Term<W>> {
    // A count is the total under a success test, which has quicker methods than the walk.
    if let &Question::Count(test) = question
        && !kind.rules.unique
        && kind.custom_sides().is_none()
        && choose(true)
    {
        let mut kind = kind.clone();
        (kind.rules.success, kind.rules.failure) = (Some(test), None);
        return rolled_total(&kind, counts, meter);
    }
    Ok(pool::outcomes(kind, &counts, &[Some(question)], meter)?.into_table(meter)?.into())
}
