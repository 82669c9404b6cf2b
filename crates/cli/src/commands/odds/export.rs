//! Odds as JSON and CSV, in Korokoro's fields and columns (its dice behaviour, 10.4).

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::Answers;
use super::answer::{Answer, Chance, Distribution, Question};
use crate::json::write_document;
use crate::output::Output;
use crate::terminal::printable;

const FORMAT: u64 = 1;

/// The shortest decimal that reads back as the same double, with an exponent only below 1e-6.
#[derive(Clone, Copy)]
pub struct Decimal(pub f64);

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0.0 => f.write_str("0"),
            value if value.abs() < 1e-6 => write!(f, "{value:e}"),
            value => write!(f, "{value}"),
        }
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == 0.0 {
            return serializer.serialize_u8(0);
        }
        RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// A number as a JSON string.
struct Digits<T>(T);

impl<T: Display> Serialize for Digits<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A JSON list that is produced as it is written.
struct Streamed<I>(RefCell<I>);

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// Every total of the range, with its value if it is one of the `possible`.
fn every_total<T>(
    range: RangeInclusive<i64>,
    possible: impl Iterator<Item = (i64, T)>,
) -> impl Iterator<Item = (i64, Option<T>)> {
    let mut possible = possible.peekable();
    range.map(move |total| (total, possible.next_if(|next| next.0 == total).map(|next| next.1)))
}

fn every_chance(distribution: &Distribution) -> impl Iterator<Item = (i64, Decimal)> {
    every_total(distribution.range(), distribution.probabilities())
        .map(|(total, chance)| (total, Decimal(chance.unwrap_or(0.0))))
}

pub fn write_json(answers: &mut Answers<'_>, out: &mut Output) -> Result<()> {
    Ok(write_document(out, &Document(Streamed(RefCell::new(answers))))?)
}

struct Document<'a, 'b>(Streamed<&'a mut Answers<'b>>);

impl Serialize for Document<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = serializer.serialize_map(None)?;
        document.serialize_entry("format", &FORMAT)?;
        document.serialize_entry("odds", &self.0)?;
        if let Some(errors) = self.0.0.borrow().refusals.errors() {
            document.serialize_entry("errors", errors)?;
        }
        document.end()
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let distribution = &self.distribution;
        let (range, (mean, spread)) = (distribution.range(), distribution.mean_and_spread());
        let mut entry = serializer.serialize_map(None)?;
        entry.serialize_entry("notation", &self.dice.to_string())?;
        entry.serialize_entry("min", range.start())?;
        entry.serialize_entry("max", range.end())?;
        entry.serialize_entry("expected", &Decimal(mean))?;
        entry.serialize_entry("spread", &Decimal(spread))?;
        entry.serialize_entry("mostLikely", &distribution.most_likely())?;
        entry.serialize_entry("exact", &self.is_exact)?;
        if let Some(chance) = &self.chance {
            entry.serialize_entry("chance", chance)?;
        }
        if !self.lists_totals {
            return entry.end();
        }
        let chances = every_chance(distribution).map(|(_, chance)| chance);
        entry.serialize_entry("probabilities", &Streamed(RefCell::new(chances)))?;
        if let (Distribution::Exact(odds), true) = (distribution, self.is_exact) {
            let counts = every_total(range, odds.counts());
            let counts = counts.map(|(_, count)| Digits(count.unwrap_or_default()));
            entry.serialize_entry("outcomes", &Digits(odds.outcomes()))?;
            entry.serialize_entry("counts", &Streamed(RefCell::new(counts)))?;
        }
        entry.end()
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut chance = serializer.serialize_map(None)?;
        if let Some(fraction) = &self.fraction {
            chance.serialize_entry("numerator", &Digits(fraction.numerator()))?;
            chance.serialize_entry("denominator", &Digits(fraction.denominator()))?;
        }
        chance.serialize_entry("probability", &Decimal(self.probability))?;
        chance.end()
    }
}

/// The notation is the only cell that is not a number, so it is quoted once for all of its rows.
/// It gets no apostrophe: a dice term such as `1d6` is no part of any spreadsheet's formulas.
pub fn write_csv(answers: &mut Answers<'_>, out: &mut Output) -> Result<()> {
    let header = match answers.request.question {
        None => "notation,total,chance",
        Some(Question::AtLeast(_)) => "notation,at_least,chance,numerator,denominator",
        Some(Question::AtMost(_)) => "notation,at_most,chance,numerator,denominator",
    };
    write!(out, "{header}\r\n")?;
    for answer in answers {
        let notation = answer.dice.to_string();
        let notation = if out.is_terminal() { printable(&notation) } else { Cow::from(&notation) };
        let mut cells = csv::Writer::from_writer(Vec::new());
        cells.write_field(notation.as_bytes())?;
        cells.write_field("")?;
        let opening = cells.into_inner()?;

        let Some(Chance { question, probability, fraction }) = &answer.chance else {
            for (total, chance) in every_chance(&answer.distribution) {
                out.write_all(&opening)?;
                out.write_all(itoa::Buffer::new().format(total).as_bytes())?;
                write!(out, ",{chance}\r\n")?;
            }
            continue;
        };
        let (Question::AtLeast(total) | Question::AtMost(total)) = question;
        let fraction = fraction.as_ref().map_or(",".to_owned(), |fraction| {
            format!("{},{}", fraction.numerator(), fraction.denominator())
        });
        out.write_all(&opening)?;
        write!(out, "{total},{},{fraction}\r\n", Decimal(*probability))?;
    }
    Ok(())
}
