//! Reports as one JSON document, in Korokoro's fields and some more.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Report, is_sparse, listed_totals};
use crate::odds::document::write_with_errors;
use crate::odds::number::Decimal;
use crate::odds::{Distribution, Measure, Question};
use crate::text::{Streamed, streamed};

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
    write_with_errors(out, "odds", streamed(entries), &errors)
}

/// One item of `odds`. It owns the report that its figures borrow.
#[derive(Serialize)]
struct Entry(#[serde(serialize_with = "as_figures")] Report);

fn as_figures<S: Serializer>(report: &Report, serializer: S) -> Result<S::Ok, S::Error> {
    let sides = report.answer.distributions();
    let has_sides = sides[0].side().is_some();
    let sides = has_sides.then(|| streamed(sides.iter().map(|odds| Figures::of(report, odds))));
    Figures { sides, ..Figures::of(report, report.answer.total()) }.serialize(serializer)
}

/// All that a report says of one distribution.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Figures<'a> {
    #[serde(flatten)]
    name: Name<'a>,
    min: i64,
    max: i64,
    expected: Decimal,
    spread: Decimal,
    most_likely: Vec<i64>,
    exact: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(flatten)]
    replies: Option<Replies>,
    #[serde(flatten)]
    lists: Option<Lists<'a>>,
    /// A program that expects an entry for every integer must not find shorter lists in their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    possible: Option<Possible<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<Streamed<'a, Figures<'a>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Name<'a> {
    Notation(String),
    Side(&'a str),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Replies {
    Chance(Reply),
    Chances(Vec<Reply>),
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

/// The lists that have an entry for each total.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Lists<'a> {
    probabilities: Streamed<'a, Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<Streamed<'a, Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<Streamed<'a, Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<Streamed<'a, String>>,
}

/// The possible totals of a long range, and the usual lists for those alone.
#[derive(Serialize)]
struct Possible<'a> {
    totals: Streamed<'a, i64>,
    #[serde(flatten)]
    lists: Lists<'a>,
}

impl<'a> Figures<'a> {
    fn of(report: &'a Report, odds: &'a Distribution) -> Self {
        let summary = odds.summary();
        let lists = report.lists_totals.then(|| Lists::of(report, odds));
        let (lists, possible) = if is_sparse(odds) { (None, lists) } else { (lists, None) };
        Self {
            name: odds.side().map_or_else(|| Name::Notation(report.notation(odds)), Name::Side),
            min: summary.min,
            max: summary.max,
            expected: Decimal(summary.expected),
            spread: Decimal(summary.spread),
            most_likely: odds.most_likely(),
            exact: report.is_exact(),
            notes: summary.notes,
            replies: Replies::of(report, odds),
            lists,
            possible: possible.map(|lists| Possible { totals: streamed(odds.totals()), lists }),
            sides: None,
        }
    }
}

impl Replies {
    fn of(report: &Report, odds: &Distribution) -> Option<Self> {
        let has_several = report.request.questions.len() > 1;
        let mut replies = report.replies(odds).map(|(question, chance, fraction)| Reply {
            question: has_several.then_some(question),
            numerator: fraction.as_ref().map(|it| it.numerator().to_string()),
            denominator: fraction.map(|it| it.denominator().to_string()),
            probability: Decimal(chance.to_f64()),
        });
        if has_several {
            Some(Self::Chances(replies.collect()))
        } else {
            replies.next().map(Self::Chance)
        }
    }
}

impl<'a> Lists<'a> {
    fn of(report: &Report, odds: &'a Distribution) -> Self {
        let chances = |measure| {
            streamed(odds.ratios(measure, listed_totals(odds)).map(|it| Decimal(it.to_f64())))
        };
        let counts = || listed_totals(odds).map(odds.splitter()).map(|split| split.at.to_string());
        Self {
            probabilities: chances(Measure::Exactly),
            at_least: report.request.cumulative.then(|| chances(Measure::AtLeast)),
            at_most: report.request.cumulative.then(|| chances(Measure::AtMost)),
            outcomes: report.is_exact().then(|| odds.whole.to_string()),
            counts: report.is_exact().then(|| streamed(counts())),
        }
    }
}
