//! A log kept in a spreadsheet, or written by `CallRange::write_csv`.

use std::borrow::Cow;
use std::io::BufRead;

use super::checker::Checker;
use super::{Note, Record};
use crate::calls::{Error, ErrorKind, ROW_LIMIT_MIB, Result};
use crate::text::{
    CELL_SEPARATORS, Cell, ReadCause, Row, Sheet, is_title, shortened, whole_number,
};

pub(super) struct CsvLog<'s> {
    sheet: Sheet<&'s mut dyn BufRead>,
    columns: Columns,
}

/// Where each part of a call stands.
struct Columns {
    index: Option<usize>,
    caller: Option<usize>,
    receiver: Option<usize>,
    round_start: Option<usize>,
    headings: Vec<String>,
}

impl<'s> CsvLog<'s> {
    pub(super) fn open(source: &'s mut dyn BufRead) -> Result<Self> {
        let optional = ["index", "caller", "round_start"];
        let sheet =
            Sheet::open(source, &["receiver"], &optional, ROW_LIMIT_MIB).map_err(|error| {
                error.map(|cause| match cause {
                    ReadCause::NoHeader(_) => ErrorKind::NotATable(cause),
                    cause => cause.into(),
                })
            })?;
        let heading = |column| shortened(sheet.header().cell(Some(column)).unwrap_or("").trim());
        let columns = Columns {
            index: sheet.column("index")?,
            caller: sheet.column("caller")?,
            receiver: sheet.column("receiver")?,
            round_start: sheet.column("round_start")?,
            headings: (0..sheet.header().width()).map(heading).collect(),
        };
        Ok(Self { sheet, columns })
    }

    pub(super) fn read(&mut self, checker: &mut Checker<'_>) -> Result<()> {
        let (sheet, columns) = (&mut self.sheet, &self.columns);
        if let Some(title) = sheet.titles().iter().find(|row| !columns.is_title(row, checker)) {
            return Err(Error::on_line(title.line(), ErrorKind::CallAboveHeader));
        } else if let Some(first) = sheet.titles().first() {
            let (lines, first_line) = (sheet.titles().len() as u64, first.line());
            checker.notes.push(Note::UncheckedTitles { lines, first_line });
        }

        let (mut rows_without_call, mut first_line) = (0, None);
        while checker.wants_more()
            && let Some(row) = sheet.next_row()?
        {
            // Appending one log to another repeats the header. But a player may be named Receiver.
            if row.repeats_header()
                && (columns.headings.len() > 1 || !checker.knows(row.cell(columns.receiver)?))
            {
                continue;
            }
            columns.count_unread_cells(row, checker)?;
            match columns.record(row).map_err(|error| error.or_on_line(row.line()))? {
                Some(record) => checker.check(row.line(), &record)?,
                None => {
                    rows_without_call += 1;
                    first_line.get_or_insert(row.line());
                }
            }
        }
        if let Some(first_line) = first_line {
            checker.notes.push(Note::UncheckedRows { rows: rows_without_call, first_line });
        }
        Ok(())
    }
}

impl Columns {
    /// The call in a row. Rows numbered ahead of play, and remarks in other columns, have none.
    fn record<'r>(&self, row: &'r Row) -> Result<Option<Record<'r>>> {
        let filled = |column| row.cell(column).map(|cell| Some(cell).filter(|_| !is_blank(cell)));
        let (caller, receiver, round_start) =
            (filled(self.caller)?, filled(self.receiver)?, filled(self.round_start)?);
        if caller.or(receiver).or(round_start).is_none() {
            let first_cell = row.cell(Some(0)).unwrap_or_default().trim();
            if first_cell.contains(CELL_SEPARATORS) {
                return Err(ErrorKind::OtherSeparator(first_cell.to_owned()).into());
            }
            return Ok(None);
        }
        Ok(Some(Record {
            index: filled(self.index)?.map(whole_number).transpose().map_err(ErrorKind::Read)?,
            caller: caller.map(|name| Some(name.into())),
            receiver: receiver.unwrap_or_default().into(),
            round_start: round_start.map(read_flag).transpose()?,
            passed_over: None,
        }))
    }

    fn count_unread_cells(&self, row: &Row, checker: &mut Checker<'_>) -> Result<()> {
        let read = [self.index, self.caller, self.receiver, self.round_start];
        for column in (0..row.width()).filter(|&column| !read.contains(&Some(column))) {
            // A remark in another encoding does no harm, since it is not read.
            let cell = row.cell(Some(column)).unwrap_or("\u{FFFD}");
            if !is_blank(cell) {
                let heading = match self.headings.get(column) {
                    Some(heading) if !heading.is_empty() => Cow::from(heading),
                    _ => format!("column {}", column + 1).into(),
                };
                checker.count_unread(row.line(), &heading, cell)?;
            }
        }
        Ok(())
    }

    /// A title that lists the players has a word such as "Players" where a call has its number or
    /// its caller, and more cells than the header.
    fn is_title(&self, line: &Row, checker: &Checker<'_>) -> bool {
        let cells = line.title_cells(self.headings.len()).into_iter().enumerate();
        let cells = cells.filter(|(_, cell)| !is_blank(cell)).filter_map(|(column, cell)| {
            let is_under = |columns: &[Option<usize>]| columns.contains(&Some(column));
            if is_under(&[self.caller, self.receiver]) && checker.knows(cell) {
                Some(Cell::Known)
            } else if is_under(&[self.index]) && whole_number::<i128>(cell).is_ok()
                || is_under(&[self.round_start]) && read_flag(cell).is_ok()
            {
                Some(Cell::Number)
            } else {
                let is_read = is_under(&[self.index, self.caller, self.receiver, self.round_start]);
                (is_read || column >= self.headings.len()).then_some(Cell::Word)
            }
        });
        is_title(cells, 1)
    }
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn read_flag(cell: &str) -> Result<bool, ErrorKind> {
    let cell = cell.trim();
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is_among(&["false", "no", "n", "0"]) {
        Ok(false)
    } else if is_among(&["true", "yes", "y", "1", "x"]) {
        Ok(true)
    } else {
        Err(ErrorKind::BadRoundStart(cell.to_owned()))
    }
}
