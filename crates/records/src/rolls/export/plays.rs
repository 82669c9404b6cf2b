//! Plays of tables as JSON or CSV (`docs/table-command.md`), which the audit of rolls reads too.

use std::io::{self, Write};

use evenhand_dice::Roll;
use serde::Serialize;

use super::csv::spaced;
use crate::rolls::{FORMAT, LOADED_CELL, Refusal};
use crate::text::{Destination, TableWriter, refuse_key, write_json_part};

const COLUMNS: [&str; 8] =
    ["play", "table", "text", "notation", "total", "faces", "seed", "loaded"];

/// One roll of a play.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RollOfPlay<'a> {
    /// The table that threw it.
    pub table: &'a str,
    /// The name that the table gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// The roll itself.
    #[serde(flatten)]
    pub roll: &'a Roll,
}

/// Plays that are being written, one at a time. Call [`finish`](Self::finish) to complete them.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
/// use evenhand_records::rolls::{PlayExport, RollOfPlay, audit};
///
/// let (mut file, roll) = (Vec::new(), &"1d2".parse::<Dice>()?.roll(&mut Sfc32::from_text("a")));
/// let mut export = PlayExport::json(&mut file, Some("a"))?;
/// export.write("Coin", "Heads", [RollOfPlay { table: "Coin", name: None, roll }])?;
/// export.finish(&[])?;
/// assert!(audit(&file[..], &Default::default())?.ok);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PlayExport<'a, W: Write> {
    format: Format<W>,
    seed: Option<&'a str>,
    plays: u64,
}

#[derive(Debug)]
enum Format<W: Write> {
    Json(W),
    Csv(Box<TableWriter<W>>),
}

#[derive(Serialize)]
struct Play<'a> {
    table: &'a str,
    text: &'a str,
    rolls: Vec<Seeded<'a>>,
}

#[derive(Serialize)]
struct Seeded<'a> {
    #[serde(flatten)]
    roll: RollOfPlay<'a>,
    seed: Option<&'a str>,
}

#[expect(clippy::missing_errors_doc, reason = "they are the writer's, unless the seed is a key")]
impl<'a, W: Write> PlayExport<'a, W> {
    /// Starts one JSON document, with a line for each play.
    pub fn json(mut out: W, seed: Option<&'a str>) -> io::Result<Self> {
        write!(out, "{{\n  \"format\": {FORMAT},\n  \"plays\": [")?;
        Self::new(Format::Json(out), seed)
    }

    /// Starts a CSV table, with a row for each roll. Only a play's first row has its text.
    pub fn csv(out: W, seed: Option<&'a str>, destination: Destination) -> io::Result<Self> {
        Self::new(Format::Csv(TableWriter::new(out, &COLUMNS, destination)?.into()), seed)
    }

    fn new(format: Format<W>, seed: Option<&'a str>) -> io::Result<Self> {
        refuse_key(seed.unwrap_or("")).map_err(io::Error::other)?;
        Ok(Self { format, seed, plays: 0 })
    }

    /// Writes a play of a table: what it came to, and its rolls in the order thrown.
    pub fn write<'p>(
        &mut self,
        table: &str,
        text: &str,
        rolls: impl IntoIterator<Item = RollOfPlay<'p>>,
    ) -> io::Result<()> {
        let seed = self.seed;
        let rolls = Vec::from_iter(rolls.into_iter().map(|roll| Seeded { roll, seed }));
        self.plays += 1;
        let sheet = match &mut self.format {
            Format::Csv(sheet) => sheet,
            Format::Json(out) => {
                write!(out, "{}\n    ", if self.plays > 1 { "," } else { "" })?;
                return write_json_part(out, &Play { table, text, rolls }, None);
            }
        };
        let (number, mut text) = (self.plays.to_string(), text);
        if rolls.is_empty() {
            return sheet.row(&[&number, table, text, "", "", "", "", ""]);
        }
        rolls.iter().try_for_each(|Seeded { roll: RollOfPlay { table, roll, .. }, .. }| {
            let (dice, text) = (roll.dice(), std::mem::take(&mut text));
            let (notation, faces) = (dice.without_label().to_string(), spaced(roll.faces()));
            let total = spaced((!dice.is_words_only()).then_some(roll.total()));
            let loaded = if dice.is_loaded() { LOADED_CELL } else { "" };
            sheet.row(&[
                &number,
                table,
                text,
                &notation,
                &total,
                &faces,
                seed.unwrap_or(""),
                loaded,
            ])
        })
    }

    /// Completes the export, and flushes it. CSV has no place for `errors`.
    pub fn finish(self, errors: &[Refusal]) -> io::Result<()> {
        let mut out = match self.format {
            Format::Json(out) => out,
            Format::Csv(mut sheet) => return sheet.flush(),
        };
        out.write_all(b"\n  ]")?;
        if !errors.is_empty() {
            out.write_all(b",\n  \"errors\": ")?;
            write_json_part(&mut out, &errors, Some(1))?;
        }
        out.write_all(b"\n}\n")?;
        out.flush()
    }
}
