//! An export in Korokoro's CSV columns (`docs/rolls.md`, "CSV").

use std::borrow::Borrow;
use std::io::{self, Write};

use evenhand_dice::Roll;

use super::Shared;
use crate::rolls::LOADED_CELL;
use crate::text::{Destination, TableWriter};

const COLUMNS: [&str; 10] =
    ["time", "notation", "label", "total", "dice", "faces", "seed", "held", "loaded", "set"];

#[derive(Debug)]
pub struct CsvExport<W: Write> {
    table: TableWriter<W>,
}

impl<W: Write> CsvExport<W> {
    pub fn new(out: W, destination: Destination) -> io::Result<Self> {
        Ok(Self { table: TableWriter::new(out, &COLUMNS, destination)? })
    }

    pub fn write(
        &mut self,
        Shared { occasion, time, dice, size }: Shared<'_>,
        rolls: impl Iterator<Item = io::Result<impl Borrow<Roll>>>,
    ) -> io::Result<()> {
        let notation = dice.without_label().to_string();
        let (label, seed) = (dice.label().unwrap_or(""), occasion.seed.unwrap_or(""));
        let loaded = if dice.is_loaded() { LOADED_CELL } else { "" };
        let has_total = !dice.is_words_only();
        for (place, roll) in (1..).zip(rolls) {
            let roll = roll?;
            let roll = roll.borrow();
            let total = spaced(has_total.then_some(roll.total()));
            let (throws, faces) = (roll.throws_text().to_string(), spaced(roll.faces()));
            let mask = (1..).zip(roll.held().unwrap_or_default());
            let held = spaced(mask.filter_map(|(die, &is_held)| is_held.then_some(die)));
            let set = if size > 1 { format!("{place}/{size}") } else { String::new() };
            let cells =
                [time, &notation, label, &total, &throws, &faces, seed, &held, loaded, &set];
            self.table.row(&cells)?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.table.flush()
    }
}

pub fn spaced(numbers: impl IntoIterator<Item = impl itoa::Integer>) -> String {
    let mut cell = String::new();
    for number in numbers {
        cell.extend([if cell.is_empty() { "" } else { " " }, itoa::Buffer::new().format(number)]);
    }
    cell
}
