//! Rolls as JSON and CSV, in Korokoro's fields and columns (its dice behaviour, 10.2 and 10.3).

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use anyhow::Result;
use evenhand_dice::Roll;
use evenhand_dice::rand_core::Rng;
use serde::ser::{Error, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::jobs::Jobs;
use crate::json::write_document;
use crate::output::Output;
use crate::table::TableWriter;

pub const FORMAT: u64 = 1;

const COLUMNS: [&str; 10] =
    ["time", "notation", "label", "total", "dice", "faces", "seed", "held", "loaded", "set"];

/// The one instant that stands for the whole run.
struct Instant {
    milliseconds: i64,
    text: String,
}

impl Instant {
    fn now() -> Self {
        let now = jiff::Timestamp::now();
        Self { milliseconds: now.as_millisecond(), text: format!("{now:.3}") }
    }
}

pub fn write_csv(
    jobs: &mut Jobs,
    seed: Option<&str>,
    rng: &mut impl Rng,
    out: &mut Output,
) -> Result<()> {
    let (time, mut table) = (Instant::now().text, TableWriter::new(out, &COLUMNS)?);
    let mut cells: [String; 5] = Default::default();
    while let Some(job) = jobs.next(|| table.flush())? {
        let (notation, label) =
            (job.dice.without_label().to_string(), job.dice.label().unwrap_or(""));
        let loaded = if job.dice.is_loaded() { "loaded" } else { "" };
        let has_total = !job.dice.is_words_only();
        for position in 1..=job.times {
            let roll = job.roll(rng);
            cells.iter_mut().for_each(String::clear);
            let [total, dice, faces, held, set] = &mut cells;
            push_numbers(total, has_total.then_some(roll.total()), ' ');
            write!(dice, "{}", roll.throws_text())?;
            push_numbers(faces, roll.faces(), ' ');
            let mask = roll.held().unwrap_or_default();
            push_numbers(
                held,
                (1..).zip(mask).filter_map(|(place, &held)| held.then_some(place)),
                ' ',
            );
            if job.times > 1 {
                push_numbers(set, [position, job.times], '/');
            }
            table.row(&[
                &time,
                &notation,
                label,
                total,
                dice,
                faces,
                seed.unwrap_or(""),
                held,
                loaded,
                set,
            ])?;
        }
    }
    Ok(table.flush()?)
}

fn push_numbers(
    cell: &mut String,
    numbers: impl IntoIterator<Item = impl itoa::Integer>,
    separator: char,
) {
    for number in numbers {
        if !cell.is_empty() {
            cell.push(separator);
        }
        cell.push_str(itoa::Buffer::new().format(number));
    }
}

pub fn write_json(
    jobs: &mut Jobs,
    seed: Option<&str>,
    rng: &mut impl Rng,
    out: &mut Output,
) -> Result<()> {
    Ok(write_document(out, &Document(Rolls { source: RefCell::new((jobs, rng)), seed }))?)
}

struct Document<'a, 'j, R>(Rolls<'a, 'j, R>);

/// Throws the rolls as it is serialised, so that none is kept.
struct Rolls<'a, 'j, R> {
    source: RefCell<(&'a mut Jobs<'j>, &'a mut R)>,
    seed: Option<&'a str>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: Id,
    #[serde(flatten)]
    roll: &'a Roll,
    at: i64,
    time: &'a str,
    seed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<PlaceInSet>,
}

#[derive(Serialize)]
struct PlaceInSet {
    id: Id,
    index: u32,
    of: u32,
}

#[derive(Clone, Copy)]
struct Id {
    at: i64,
    counter: u64,
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!(
            "{}-{}",
            Base36(self.at.unsigned_abs()),
            Base36(self.counter)
        ))
    }
}

struct Base36(u64);

impl Display for Base36 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 36 {
            Self(self.0 / 36).fmt(f)?;
        }
        f.write_char(char::from_digit((self.0 % 36) as u32, 36).ok_or(fmt::Error)?)
    }
}

impl<R: Rng> Serialize for Document<'_, '_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = serializer.serialize_map(None)?;
        document.serialize_entry("format", &FORMAT)?;
        document.serialize_entry("generator", concat!("evenhand ", env!("CARGO_PKG_VERSION")))?;
        document.serialize_entry("rolls", &self.0)?;
        if let Some(errors) = self.0.source.borrow().0.refusals.errors() {
            document.serialize_entry("errors", errors)?;
        }
        document.end()
    }
}

impl<R: Rng> Serialize for Rolls<'_, '_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (jobs, rng) = &mut *self.source.borrow_mut();
        let Instant { milliseconds: at, text: time } = Instant::now();
        let mut rolls = serializer.serialize_seq(None)?;
        let mut first_id = Id { at, counter: 1 };
        while let Some(job) =
            jobs.next(|| Ok(())).map_err(|error| S::Error::custom(format_args!("{error:#}")))?
        {
            for index in 0..job.times {
                rolls.serialize_element(&Entry {
                    id: Id { at, counter: first_id.counter + u64::from(index) },
                    roll: &job.roll(rng),
                    at,
                    time: &time,
                    seed: self.seed,
                    set: (job.times > 1).then_some(PlaceInSet {
                        id: first_id,
                        index,
                        of: job.times,
                    }),
                })?;
            }
            first_id.counter += u64::from(job.times);
        }
        rolls.end()
    }
}
