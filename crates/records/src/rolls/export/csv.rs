//! An export in Korokoro's CSV columns (`docs/rolls.md`, "CSV").

use std::borrow::Borrow;
use std::fmt::Write as _;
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
    /// The cells that differ from row to row, kept for their memory.
    cells: [String; 5],
}

impl<W: Write> CsvExport<W> {
    pub fn new(out: W, destination: Destination) -> io::Result<Self> {
        Ok(Self { table: TableWriter::new(out, &COLUMNS, destination)?, cells: Default::default() })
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
            self.cells.iter_mut().for_each(String::clear);
            let [total, throws, faces, held, set] = &mut self.cells;
            push_numbers(total, has_total.then_some(roll.total()), ' ');
            write!(throws, "{}", roll.throws_text()).map_err(io::Error::other)?;
            push_numbers(faces, roll.faces(), ' ');
            let mask = (1..).zip(roll.held().unwrap_or_default());
            push_numbers(held, mask.filter_map(|(die, &is_held)| is_held.then_some(die)), ' ');
            if size > 1 {
                push_numbers(set, [place, size], '/');
            }
            self.table
                .row(&[time, &notation, label, total, throws, faces, seed, held, loaded, set])?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.table.flush()
    }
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
