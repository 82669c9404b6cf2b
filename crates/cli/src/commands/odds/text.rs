//! The bar chart (Korokoro's dice behaviour, 10.4). It rounds fractions, never doubles, so that an
//! exact half goes the right way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};

use evenhand_dice::{BigInt, BigUint, Ratio};

use super::answer::{Answer, Chance, Distribution, Question};
use super::export::Decimal;
use crate::terminal::printable;

const MOST_ROWS: usize = 40;
const LONGEST_BAR: u32 = 30;
const MOST_NAMED_MODES: usize = 3;

pub fn write(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let successes = if answer.dice.counts_successes() { " (successes)" } else { "" };
    let approximate = if answer.is_exact { "" } else { " (approximate)" };
    writeln!(out, "{}{successes}{approximate}", printable(&answer.dice.to_string()))?;
    match &answer.chance {
        Some(chance) => write_chance(chance, out),
        None => write_chart(answer, out),
    }
}

fn write_chance(chance: &Chance, out: &mut impl Write) -> io::Result<()> {
    match chance.question {
        Question::AtLeast(total) => write!(out, "  at least {total}: ")?,
        Question::AtMost(total) => write!(out, "  at most {total}: ")?,
    }
    match &chance.fraction {
        Some(ratio) => {
            let (numerator, denominator) = (ratio.numerator(), ratio.denominator());
            writeln!(out, "{} ({numerator}/{denominator})", Number::from(ratio).percentage())
        }
        None => {
            let percentage = Number::from(chance.probability).percentage();
            let digits =
                format!("{:.5e}", chance.probability).parse().unwrap_or(chance.probability);
            writeln!(out, "{percentage} (about {})", Decimal(digits))
        }
    }
}

fn write_chart(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let distribution = &answer.distribution;
    let (mean, variance, mut rows): (Number, Number, Vec<(i64, Number)>) = match distribution {
        Distribution::Exact(odds) => {
            let rows = likeliest(odds.counts()).map(|total| (total, (&odds.chance(total)).into()));
            ((&odds.mean()).into(), (&odds.variance()).into(), rows.collect())
        }
        Distribution::Approximate(odds) => {
            // The last digits are noise, which must not break the ties between totals.
            let ranks = odds
                .probabilities()
                .map(|(total, chance)| (total, (chance.to_bits() + (1 << 15)) >> 16));
            let rows = likeliest(ranks).map(|total| (total, odds.chance(total).into()));
            (odds.mean().into(), Number::from(odds.spread()).squared(), rows.collect())
        }
    };
    let (least, greatest) = distribution.range().into_inner();
    let (mean, spread) = (mean.with_commas(), variance.root().with_commas());
    let modes = modes(distribution);
    writeln!(out, "  range {least} to {greatest} · expected {mean} · spread {spread} · {modes}")?;
    if answer.dice.is_words_only() {
        return Ok(());
    }

    let left_out = rows.split_off(rows.len().min(MOST_ROWS));
    let (peak, width) = (rows[0].1.numerator.magnitude().clone(), greatest.to_string().len());
    rows.sort_by_key(|&(total, _)| total);
    for (total, chance) in &rows {
        let share = Number { numerator: chance.numerator.clone(), denominator: peak.clone() };
        let bar = "#".repeat(share.rounded(LONGEST_BAR).try_into().unwrap_or(1).max(1));
        writeln!(out, "  {total:>width$}  {:>7}  {bar}", chance.percentage())?;
    }
    if let Some((_, chance)) = left_out.first() {
        let more = distribution.probabilities().len() - MOST_ROWS;
        writeln!(out, "  … and {more} more totals, each {} or less", chance.percentage())?;
    }
    Ok(())
}

/// The totals that get rows and one more, likeliest first. Ties favour the lower total.
fn likeliest<T: Ord>(totals: impl Iterator<Item = (i64, T)>) -> impl Iterator<Item = i64> {
    let mut best = BinaryHeap::new();
    for (total, weight) in totals {
        let entry = (Reverse(weight), total);
        if best.len() <= MOST_ROWS {
            best.push(entry);
        } else if let Some(mut worst) = best.peek_mut().filter(|worst| entry < **worst) {
            *worst = entry;
        }
    }
    best.into_sorted_vec().into_iter().map(|(_, total)| total)
}

fn modes(distribution: &Distribution) -> String {
    let modes = distribution.most_likely();
    let named: Vec<_> = modes.iter().take(MOST_NAMED_MODES).map(i64::to_string).collect();
    let (named, more) = (named.join(", "), modes.len() - named.len());
    let (first, last) = (modes[0], modes[modes.len() - 1]);
    match distribution {
        _ if more == 0 => format!("most likely {named}"),
        // Near enough to be among the likeliest is not yet as likely.
        Distribution::Exact(odds) if odds.modes().len() == odds.counts().len() => {
            "every total as likely as the next".to_owned()
        }
        _ if (last - first) as u64 + 1 == modes.len() as u64 => {
            format!("most likely {first} to {last}")
        }
        _ => format!("most likely {named} and {more} more"),
    }
}

/// A fraction on its way to being rounded.
struct Number {
    numerator: BigInt,
    denominator: BigUint,
}

impl From<&Ratio> for Number {
    fn from(ratio: &Ratio) -> Self {
        Self { numerator: ratio.numerator().clone(), denominator: ratio.denominator().clone() }
    }
}

impl From<f64> for Number {
    /// Keeps 64 binary places, far more than are shown. Every total is within ±2^53.
    fn from(value: f64) -> Self {
        let denominator = 1u128 << 64;
        Self {
            numerator: ((value * denominator as f64) as i128).into(),
            denominator: denominator.into(),
        }
    }
}

impl Number {
    fn squared(&self) -> Self {
        Self { numerator: self.numerator.pow(2), denominator: self.denominator.pow(2) }
    }

    /// The square root, cut to the half-hundredths that decide how it rounds to two places.
    fn root(&self) -> Self {
        let halves = (self.numerator.magnitude() * 200u32.pow(2) / &self.denominator).sqrt();
        Self { numerator: halves.into(), denominator: 200u32.into() }
    }

    /// The magnitude times `scale`, with halves going up.
    fn rounded(&self, scale: u32) -> BigUint {
        (self.numerator.magnitude() * (2 * scale) + &self.denominator) / (&self.denominator * 2u32)
    }

    /// The whole part of the magnitude times `scale`, and up to `places` decimals with their point.
    fn digits(&self, scale: u32, places: u32) -> (String, String) {
        let unit = 10u32.pow(places);
        let rounded = self.rounded(scale * unit);
        let decimals = format!(".{:0width$}", &rounded % unit, width = places as usize);
        (
            (rounded / unit).to_string(),
            decimals.trim_end_matches('0').trim_end_matches('.').to_owned(),
        )
    }

    fn percentage(&self) -> String {
        let is_below = |one_in: u32| self.numerator.magnitude() * one_in < self.denominator;
        let (whole, decimals) =
            self.digits(100, 1 + u32::from(is_below(10)) + u32::from(is_below(100)));
        format!("{whole}{decimals}%")
    }

    fn with_commas(&self) -> String {
        let (mut whole, decimals) = self.digits(1, 2);
        let is_negative = self.numerator < BigInt::ZERO && (whole != "0" || !decimals.is_empty());
        for place in (1..whole.len()).rev().skip(2).step_by(3) {
            whole.insert(place, ',');
        }
        format!("{}{whole}{decimals}", if is_negative { "-" } else { "" })
    }
}
