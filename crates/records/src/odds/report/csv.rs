//! Reports as one CSV table.

use std::io::{self, Write};

use super::{Report, Request, listed_totals};
use crate::odds::number::Decimal;
use crate::odds::{Distribution, Measure};
use crate::text::{Destination, TableWriter};

/// Writes reports that were all made for `request`, taking one at a time.
///
/// # Errors
///
/// Those of the writer.
pub fn write_csv(
    out: impl Write,
    request: &Request,
    reports: impl IntoIterator<Item = Report>,
    destination: Destination,
) -> io::Result<()> {
    let is_asked = |&measure: &Measure| request.questions.iter().any(|it| it.measure == measure);
    let asked: Vec<_> = Measure::ALL.into_iter().filter(is_asked).collect();
    let mut header = vec!["notation"];
    if asked.is_empty() {
        header.extend(["total", "chance"]);
        header.extend(request.measures()[1..].iter().map(|measure| measure.column()));
    } else {
        header.extend(asked.iter().map(|measure| measure.column()));
        header.extend(["chance", "numerator", "denominator"]);
    }
    let mut table = TableWriter::new(out, &header, destination)?;
    for report in reports {
        for odds in report.answer.distributions() {
            if asked.is_empty() {
                write_totals(&mut table, &report.notation(odds), odds, request.measures())?;
            } else {
                write_replies(&mut table, &report, odds, &asked)?;
            }
        }
    }
    table.flush()
}

fn write_totals(
    table: &mut TableWriter<impl Write>,
    notation: &str,
    odds: &Distribution,
    measures: &[Measure],
) -> io::Result<()> {
    let mut split_at = odds.splitter();
    let (mut digits, mut decimals) = (itoa::Buffer::new(), [ryu_js::Buffer::new(); 3]);
    for total in listed_totals(odds) {
        let split = split_at(total);
        let mut cells = [notation, digits.format(total), "", "", ""];
        for ((cell, decimal), &measure) in cells[2..].iter_mut().zip(&mut decimals).zip(measures) {
            *cell = decimal.format(odds.measured(measure, &split).to_f64());
        }
        table.row(&cells[..2 + measures.len()])?;
    }
    Ok(())
}

/// A row for each question. Its total stands in the column of its measure.
fn write_replies(
    table: &mut TableWriter<impl Write>,
    report: &Report,
    odds: &Distribution,
    asked: &[Measure],
) -> io::Result<()> {
    let notation = report.notation(odds);
    for (question, chance, fraction) in report.replies(odds) {
        let (total, chance) = (question.total.to_string(), Decimal(chance.to_f64()).to_string());
        let fraction =
            fraction.map(|it| [it.numerator().to_string(), it.denominator().to_string()]);
        let [numerator, denominator] = fraction.unwrap_or_default();
        let mut cells = vec![&*notation];
        cells.extend(asked.iter().map(|&it| if it == question.measure { &*total } else { "" }));
        cells.extend([&*chance, &*numerator, &*denominator]);
        table.row(&cells)?;
    }
    Ok(())
}
