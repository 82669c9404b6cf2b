//! Reports as one JSON document, in Korokoro's fields and some more.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Report, is_sparse, listed_totals};
use crate::odds::document::Document;
use crate::odds::number::Decimal;
use crate::odds::{Distribution, Measure, Question};

/// Writes `{format, odds, errors}`, taking one report at a time. `errors` lists whatever stands in
/// place of a report, and is left out if nothing does.
///
/// # Errors
///
/// Those of the writer.
pub fn write_json<E: Serialize>(
    out: &mut impl Write,
    reports: impl IntoIterator<Item = Result<Report, E>>,
) -> io::Result<()> {
    let errors = RefCell::new(Vec::new());
    let set_aside = |error| errors.borrow_mut().push(error);
    let entries =
        reports.into_iter().filter_map(|report| report.map(Entry).map_err(set_aside).ok());
    Document { name: "odds", body: streamed(entries), errors: &errors }.write(out)
}

/// A JSON list that is produced as it is written.
struct Streamed<I>(RefCell<I>);

fn streamed<I>(items: I) -> Streamed<I> {
    Streamed(RefCell::new(items))
}

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// One item of `odds`.
struct Entry(Report);

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Figures { report: &self.0, odds: self.0.answer.total() }.serialize(serializer)
    }
}

/// All that a report says of one distribution.
#[derive(Clone, Copy)]
struct Figures<'a> {
    report: &'a Report,
    odds: &'a Distribution,
}

impl Serialize for Figures<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { report, odds } = *self;
        let summary = odds.summary();
        let mut entry = serializer.serialize_map(None)?;
        match odds.side() {
            Some(side) => entry.serialize_entry("side", side)?,
            None => entry.serialize_entry("notation", odds.name())?,
        }
        entry.serialize_entry("min", &summary.min)?;
        entry.serialize_entry("max", &summary.max)?;
        entry.serialize_entry("expected", &Decimal(summary.expected))?;
        entry.serialize_entry("spread", &Decimal(summary.spread))?;
        entry.serialize_entry("mostLikely", &odds.most_likely())?;
        entry.serialize_entry("exact", &report.is_exact())?;

        let has_several = report.request.questions.len() > 1;
        let replies = report.replies(odds).map(|(question, chance, fraction)| Reply {
            question: has_several.then_some(question),
            numerator: fraction.as_ref().map(|it| it.numerator().to_string()),
            denominator: fraction.map(|it| it.denominator().to_string()),
            probability: Decimal(chance.to_f64()),
        });
        match &replies.collect::<Vec<_>>()[..] {
            [] => {}
            [reply] => entry.serialize_entry("chance", reply)?,
            replies => entry.serialize_entry("chances", replies)?,
        }

        // A program that expects an entry for every integer must not find shorter lists in their place.
        match (report.lists_totals, is_sparse(odds)) {
            (true, true) => entry.serialize_entry("possible", &Possible(*self))?,
            (true, false) => self.add_lists(&mut entry)?,
            (false, _) => {}
        }
        let sides = report.answer.distributions();
        if odds.side().is_none() && sides[0].side().is_some() {
            let sides = sides.iter().map(|odds| Figures { report, odds });
            entry.serialize_entry("sides", &streamed(sides))?;
        }
        entry.end()
    }
}

impl Figures<'_> {
    fn add_lists<M: SerializeMap>(&self, entry: &mut M) -> Result<(), M::Error> {
        let odds = self.odds;
        for &measure in self.report.request.measures() {
            let name = match measure {
                Measure::Exactly => "probabilities",
                Measure::AtLeast => "atLeast",
                Measure::AtMost => "atMost",
            };
            let chances = odds.ratios(measure, listed_totals(odds));
            entry.serialize_entry(name, &streamed(chances.map(|it| Decimal(it.to_f64()))))?;
        }
        if self.report.is_exact() {
            let counts = listed_totals(odds).map(odds.splitter()).map(|split| split.at.to_string());
            entry.serialize_entry("outcomes", &odds.whole.to_string())?;
            entry.serialize_entry("counts", &streamed(counts))?;
        }
        Ok(())
    }
}

/// The possible totals of a long range, and the usual lists for those alone.
struct Possible<'a>(Figures<'a>);

impl Serialize for Possible<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut possible = serializer.serialize_map(None)?;
        possible.serialize_entry("totals", &streamed(self.0.odds.totals()))?;
        self.0.add_lists(&mut possible)?;
        possible.end()
    }
}

#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    question: Option<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numerator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    denominator: Option<String>,
    probability: Decimal,
}
