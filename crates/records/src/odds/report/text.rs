//! A report as text, laid out as Korokoro does.

use std::fmt::{self, Display, Formatter};

use evenhand_dice::Ratio;
use unicode_width::UnicodeWidthStr;

use super::{Report, Request};
use crate::odds::number::{Decimal, percentage, ratio_of, rounded};
use crate::odds::{Chance, Distribution, Measure, Question};
use crate::text::printable;

const LONGEST_BAR: u32 = 30;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let successes = if self.answer.dice().counts_successes() { " (successes)" } else { "" };
        let approximate = if self.is_exact() { "" } else { " (approximate)" };
        writeln!(f, "{}{successes}{approximate}", printable(self.answer.total().name()))?;
        // The notes follow the first figures, and so are not lost below a long list of totals.
        let mut notes = self.answer.total().notes().iter();
        let mut write_notes =
            |f: &mut Formatter<'_>| notes.try_for_each(|it| writeln!(f, "  {it}"));
        if let (Some(sides), []) = (self.answer.sides_of_one_die(), &self.request.questions[..]) {
            write_sides(f, &sides)?;
            return write_notes(f);
        }
        for odds in self.answer.distributions() {
            let side = odds.side().map(|side| format!("{}: ", printable(side))).unwrap_or_default();
            if self.request.questions.is_empty() {
                writeln!(f, "  {side}{}", odds.summary())?;
                write_notes(f)?;
                write_rows(f, odds, &self.request)?;
            }
            for (question, chance, fraction) in self.replies(odds) {
                writeln!(
                    f,
                    "  {side}{question}: {}{}",
                    percentage(&chance),
                    detail(&chance, fraction)
                )?;
            }
        }
        write_notes(f)
    }
}

pub fn write_rows(f: &mut Formatter<'_>, odds: &Distribution, request: &Request) -> fmt::Result {
    let chance_of = |total| odds.ratio(Question::exactly(total));
    let mut totals = odds.likeliest(request.rows.saturating_add(1));
    let peak = chance_of(totals[0]);
    let left_out = totals.split_off(totals.len().min(request.rows));
    totals.sort_unstable();

    let [least, greatest] =
        <[i64; 2]>::from(odds.range().into_inner()).map(|it| it.to_string().len());
    let (width, column) = match request.cumulative {
        true => ("total".len().max(least).max(greatest), "at least".len()),
        false => (greatest, "<0.001%".len()),
    };
    if request.cumulative {
        let headings = Measure::ALL.map(|measure| format!("  {measure:>column$}"));
        writeln!(f, "  {:>width$}{}", "total", headings.concat())?;
    }
    let mut split_at = odds.splitter();
    for &total in &totals {
        let split = split_at(total);
        write!(f, "  {total:>width$}")?;
        for &measure in request.measures() {
            write!(f, "  {:>column$}", percentage(&odds.measured(measure, &split)))?;
        }
        writeln!(f, "  {}", bar(&odds.share(split.at), &peak))?;
    }
    let Some(&next) = left_out.first() else { return Ok(()) };
    let (more, bound) = (odds.totals().len() - totals.len(), percentage(&chance_of(next)));
    writeln!(f, "  … and {more} more totals, each {} or less", bound.trim_start_matches('<'))
}

pub fn write_sides(f: &mut Formatter<'_>, sides: &[(&str, Chance)]) -> fmt::Result {
    let peak = sides.iter().map(|(_, chance)| chance.probability).fold(0.0, f64::max);
    let width = sides.iter().map(|(side, _)| printable(side).width()).max().unwrap_or(0);
    sides.iter().try_for_each(|(side, chance)| {
        let (side, bar) = (printable(side), bar(&ratio_of(chance.probability), &ratio_of(peak)));
        let bar = if chance.probability > 0.0 { format!("  {bar}") } else { String::new() };
        let padding = " ".repeat(width - side.width());
        writeln!(f, "  {side}{padding}  {:>7}{bar}", chance.percentage)
    })
}

/// A bar for a chance, beside the greatest. The two have the same denominator.
fn bar(chance: &Ratio, peak: &Ratio) -> String {
    let share = Ratio::new(chance.numerator().clone(), peak.numerator().magnitude().clone());
    "#".repeat(rounded(&share, LONGEST_BAR).try_into().unwrap_or(1).max(1))
}

/// The fraction, or else six digits, unless those would pass for impossible or certain.
pub fn detail(chance: &Ratio, fraction: Option<Ratio>) -> String {
    if let Some(fraction) = fraction {
        return format!(" ({}/{})", fraction.numerator(), fraction.denominator());
    }
    match format!("{:.5e}", chance.to_f64()).parse() {
        Ok(0.0 | 1.0) | Err(_) => String::new(),
        Ok(digits) => format!(" (about {})", Decimal(digits)),
    }
}
