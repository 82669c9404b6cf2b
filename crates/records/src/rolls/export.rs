//! Writing rolls as JSON, JSON Lines or CSV, one at a time and in bounded memory.

mod csv;
mod json;
mod plays;

use std::borrow::Borrow;
use std::io::{self, ErrorKind, Write};

use evenhand_dice::{Dice, Roll};

use self::csv::CsvExport;
use self::json::JsonExport;
pub use self::plays::{PlayExport, RollOfPlay};
use super::{Refusal, stamp};
use crate::text::{Destination, refuse_key};

/// When a roll or a set was thrown, and from which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion<'a> {
    /// The time in milliseconds since the start of 1970, in UTC.
    pub at: i64,
    /// The seed of the stream, or `None` for dice that nobody can throw again.
    pub seed: Option<&'a str>,
}

/// An export that is being written. Call [`finish`](Self::finish) to complete it.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
/// use evenhand_records::rolls::{Export, Occasion};
/// use evenhand_records::text::Destination;
///
/// let (dice, mut stream) = ("2d6".parse::<Dice>()?, Sfc32::from_text("table"));
/// let first = dice.roll(&mut stream);
/// let second = first.hold(&[false, true])?.roll(&mut stream);
///
/// let mut file = Vec::new();
/// let mut export = Export::csv(&mut file, Destination::File)?;
/// export.write(Occasion { at: 0, seed: Some("table") }, [first])?;
/// export.write(Occasion { at: 5_000, seed: Some("table") }, [second])?;
/// export.finish()?;
/// assert!(file.ends_with(b"1970-01-01T00:00:05.000Z,2d6,,3,1 2,1 2,table,2,,\r\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Export<W: Write> {
    format: Format<W>,
}

#[derive(Debug)]
enum Format<W: Write> {
    Json(JsonExport<W>),
    Csv(Box<CsvExport<W>>),
}

impl<W: Write> Export<W> {
    /// Starts one JSON document.
    pub fn json(out: W) -> Self {
        Self { format: Format::Json(JsonExport::document(out)) }
    }

    /// Starts JSON Lines, where each [`end_line`](Self::end_line) completes a document.
    pub fn json_lines(out: W) -> Self {
        Self { format: Format::Json(JsonExport::lines(out)) }
    }

    /// Starts a CSV table.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn csv(out: W, destination: Destination) -> io::Result<Self> {
        Ok(Self { format: Format::Csv(Box::new(CsvExport::new(out, destination)?)) })
    }

    /// Writes one roll, or the rolls of one set. Each is written as soon as it is taken.
    ///
    /// # Errors
    ///
    /// Those of the writer. [`ErrorKind::InvalidInput`] if the time is outside the years −9999 to
    /// 9999, if the rolls of a set are not all of the same dice, or if the seed or the notation
    /// holds a ledger's key.
    pub fn write(
        &mut self,
        occasion: Occasion<'_>,
        rolls: impl IntoIterator<Item: Borrow<Roll>, IntoIter: ExactSizeIterator>,
    ) -> io::Result<()> {
        let invalid = |reason| io::Error::new(ErrorKind::InvalidInput, reason);
        let time =
            stamp::time_text(occasion.at).ok_or_else(|| invalid("the time is out of range"))?;
        let mut rolls = rolls.into_iter().peekable();
        let size = rolls.len();
        let Some(dice) = rolls.peek().map(|first| first.borrow().dice().clone()) else {
            return Ok(());
        };
        for text in [occasion.seed.unwrap_or(""), &dice.to_string()] {
            refuse_key(text).map_err(|cause| io::Error::new(ErrorKind::InvalidInput, cause))?;
        }
        let rolls = rolls.map(|roll| {
            let is_same = size == 1 || *roll.borrow().dice() == dice;
            is_same.then_some(roll).ok_or_else(|| invalid("a set has rolls of different dice"))
        });
        let shared = Shared { occasion, time: &time, dice: &dice, size };
        match &mut self.format {
            Format::Json(json) => json.write(shared, rolls),
            Format::Csv(csv) => csv.write(shared, rolls),
        }
    }

    /// Lists an input that was not thrown in the JSON's `errors`. CSV has no place for it.
    pub fn refuse(&mut self, refusal: &Refusal) {
        if let Format::Json(json) = &mut self.format {
            json.refuse(refusal);
        }
    }

    /// In JSON Lines, ends a line that holds whatever was written or refused since the last one,
    /// even if that is nothing. In the other formats it does nothing.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn end_line(&mut self) -> io::Result<()> {
        match &mut self.format {
            Format::Json(json) => json.end_line(),
            Format::Csv(_) => Ok(()),
        }
    }

    /// Sends on what has been written so far.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.format {
            Format::Json(json) => json.flush(),
            Format::Csv(csv) => csv.flush(),
        }
    }

    /// Completes the export, and flushes it.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn finish(mut self) -> io::Result<()> {
        if let Format::Json(json) = &mut self.format {
            json.finish()?;
        }
        self.flush()
    }
}

/// What all the rolls of a set have in common. One roll alone has the size 1.
#[derive(Clone, Copy)]
struct Shared<'a> {
    occasion: Occasion<'a>,
    time: &'a str,
    dice: &'a Dice,
    size: usize,
}
