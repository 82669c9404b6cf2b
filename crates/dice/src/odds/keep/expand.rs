//! Adding up the terms of a keep. Their sums start `margin` places into the series.

use alloc::vec;
use alloc::vec::Vec;

use super::terms::Term;
use crate::odds::cost::Cost;
use crate::odds::meter::{Meter, Metered};
use crate::odds::recurrence;
use crate::odds::series::{self, binomials};
use crate::odds::table::{self, Table};
use crate::odds::weight::Weight;

/// On a fair die, n dice in a band of w ranks give (1 − xʷ)ⁿ / (1 − x)ⁿ. The numerators are added
/// from the most dice down, with one division between, so that all the terms share the divisions.
pub(super) fn by_binomials<W: Weight>(
    (sums, margin): (&mut [W], usize),
    terms: &[Term<W>],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let most = terms.iter().map(|term| term.dice).max().unwrap_or(0);
    let mut row = Vec::new();
    meter.each((0..most + 1).rev(), |meter, dice| {
        row.clear();
        meter.charge(Cost::steps(terms.len() as f64))?;
        for term in terms.iter().filter(|term| term.dice == dice) {
            if row.is_empty() {
                row.extend(binomials::<W>(dice));
            }
            meter.charge(Cost::products::<W>(row.len(), term.weight.bits(), dice.into()))?;
            let start = margin as i64 + term.shift + i64::from(dice) * i64::from(term.band.start);
            let (mut place, gap) = (start as usize, term.band.len());
            for (index, binomial) in row.iter().enumerate() {
                let Some(sum) = sums.get_mut(place) else { break };
                sum.add_signed(&term.weight.times(binomial), index % 2 == 1);
                place += gap;
            }
        }
        if dice > 0 { series::accumulate(sums, 1, meter) } else { Ok(()) }
    })
}

/// At the lowest die kept, each rank has a term for 0, 1, 2, … dice above it. Horner's rule adds those
/// up with no product of two long integers.
pub(super) fn by_horner<W: Weight>(
    sums: &mut [W],
    terms: &[Term<W>],
    ranked: &[(i64, W)],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let (mut part, mut spare) = (Vec::new(), Vec::new());
    let mut bands = terms.chunk_by(|a, b| a.band == b.band);
    meter.each(ranked.iter(), |meter, &(value, _)| {
        let alike = bands.next().expect("each rank has a band");
        let most = &alike[alike.len() - 1];
        let (mut low, mut runs) = (value, series::Runs::new());
        if most.dice > 0 {
            let band = band(most, ranked, meter)?;
            // Where successes are counted, a higher rank can be worth less.
            low = band[0].0.min(value);
            runs = series::runs(&band, low, 1);
        }
        part.clear();
        for (step, term) in alike.iter().rev().enumerate() {
            if step > 0 {
                series::multiply(&mut part, &mut spare, &runs, meter)?;
            }
            let place = step * (value - low) as usize;
            part.resize(part.len().max(place + 1), W::of(0));
            part[place].add(&term.weight);
        }
        let first = most.shift + i64::from(most.dice) * low;
        series::add_multiple(&mut sums[first as usize..], &part, &W::of(1), meter)
    })
}

/// The terms of a band come together, from the fewest dice up, so each power follows from the last.
pub(super) fn by_powers<W: Weight>(
    (sums, margin): (&mut [W], usize),
    terms: &[Term<W>],
    ranked: &[(i64, W)],
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let (mut spare, held) = (Vec::new(), meter.held);
    let bands = Vec::from_iter(terms.chunk_by(|a, b| a.band == b.band));
    meter.each(bands.into_iter(), |meter, alike| {
        let band = band(&alike[0], ranked, meter)?;
        let (low, runs) = (band[0].0, series::runs(&band, band[0].0, 1));
        let (mut power, mut dice) = match recurrence::suits::<W>(alike[0].dice) {
            true => (recurrence::product(&[(runs.clone(), alike[0].dice)], meter)?, alike[0].dice),
            false => (vec![W::of(1)], 0),
        };
        meter.held = held;
        for term in alike {
            while dice < term.dice {
                series::multiply(&mut power, &mut spare, &runs, meter)?;
                dice += 1;
            }
            let first = margin as i64 + term.shift + i64::from(dice) * low;
            let sums = sums.get_mut(first as usize..).unwrap_or_default();
            series::add_multiple(sums, &power, &term.weight, meter)?;
        }
        Ok(())
    })
}

/// The values of one die within a term's band.
fn band<W: Weight>(
    term: &Term<W>,
    ranked: &[(i64, W)],
    meter: &mut Meter<'_>,
) -> Metered<Table<i64, W>> {
    let band = &ranked[term.band.start as usize..term.band.end as usize];
    meter.charge(Cost::sums::<W>(4 * band.len(), table::bits(band)))?;
    table::collect(band.to_vec(), meter)
}
