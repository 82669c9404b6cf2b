//! A log kept in a spreadsheet, or written by `call --csv`.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use super::log::{Flow, Name, RECORD_LIMIT_MIB, Record};

use crate::input::sheet::Sheet;
use crate::input::whole_number;
use crate::terminal::quoted;

pub struct CsvLog(Sheet<Box<dyn BufRead>>);

impl CsvLog {
    pub fn open(source: Box<dyn BufRead>) -> Result<Self> {
        Ok(Sheet::open(
            source,
            &["receiver"],
            &["index", "caller", "round_start"],
            RECORD_LIMIT_MIB,
        )
        .map(Self)?)
    }

    pub fn unchecked_callers(&self) -> Option<String> {
        let likely = self.0.column_names().find(|name| name.contains("call"));
        let heading = likely.filter(|_| matches!(self.0.column("caller"), Ok(None)))?;
        Some(format!(
            "the callers were not checked: the column {} is not named `caller`",
            quoted(heading)
        ))
    }

    pub fn read(&mut self, mut take: impl FnMut(u64, Record<'_>) -> Result<Flow>) -> Result<()> {
        let sheet = &mut self.0;
        let (indexes, callers) = (sheet.column("index")?, sheet.column("caller")?);
        let (receivers, round_starts) = (sheet.column("receiver")?, sheet.column("round_start")?);
        while let Some(row) = sheet.next_row()? {
            let filled = |column| {
                row.cell(column).map(|cell| Some(cell).filter(|_| !cell.trim().is_empty()))
            };
            let (caller, receiver, round_start) =
                (filled(callers)?, filled(receivers)?, filled(round_starts)?);
            // Rows numbered ahead of play, and remarks in other columns, record no call.
            if caller.or(receiver).or(round_start).is_none() {
                let first_cell = row.cell(Some(0)).unwrap_or_default().trim();
                ensure!(
                    !first_cell.contains([',', ';', '\t']),
                    "line {}: {} is one cell; separate a call's cells as the header does, or \
                     remove a remark",
                    row.line(),
                    quoted(first_cell)
                );
                continue;
            }
            let line = || format!("line {}", row.line());
            let record = Record {
                index: filled(indexes)?
                    .map(whole_number)
                    .transpose()
                    .with_context(|| format!("{}, the index", line()))?,
                caller: caller.map(|name| Some(Name(name.into()))),
                receiver: Name(receiver.unwrap_or_default().into()),
                round_start: round_start.map(read_flag).transpose().with_context(line)?,
            };
            if take(row.line(), record)? == Flow::Stop {
                break;
            }
        }
        Ok(())
    }
}

fn read_flag(cell: &str) -> Result<bool> {
    let cell = cell.trim();
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is_among(&["false", "no", "n", "0"]) {
        Ok(false)
    } else if is_among(&["true", "yes", "y", "1", "x"]) {
        Ok(true)
    } else {
        bail!("round_start is {}; write true or false, or leave it empty", quoted(cell))
    }
}
