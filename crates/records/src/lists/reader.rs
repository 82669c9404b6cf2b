//! Takes each line of a list as a person, leaves it out, or refuses it.

use evenhand_caller::MAX_PLAYERS;

use super::header::{self, Layout, cell_text, is_marked, looks_like_title};
use super::names::{People, folded, trimmed};
use super::rows::{Line, Row, Splitter, lines, unnumbered};
use super::words::{is_label, speaks_of_people};
use super::{Account, Error, ErrorKind, List, MAX_TICKETS, Options, Result};
use crate::calls::from_escaped_cell;
use crate::text::{LeftOut, LineSet, Place, ReadCause, Reason, count_in};

/// How many names are enough to show what a list's names are like.
const NAMES_COMPARED: usize = 100;

pub(super) fn read(text: &str, options: &Options) -> Result<List> {
    // UTF-16 without its byte-order mark can pass for UTF-8, with a zero after each letter.
    if let Some(zero) = text.find('\0') {
        return Err(ReadCause::NotUtf8.on_line(lines(&text[..=zero]).count() as u64).into());
    }
    let layout = header::find(text, options)?;
    let mut splitter = layout.separator.map(Splitter::new);
    let mut reader = Reader { layout, ..Reader::default() };
    let mut row_end = 0;
    for line in lines(text) {
        let read = if line.is_blank() {
            reader.follows_gap |= line.number > row_end;
            Ok(())
        } else if line.number <= row_end {
            reader.leave_out(line.number, Reason::Continued, line.content())
        } else {
            let more_lines = reader.read_row(line, splitter.as_mut(), options);
            more_lines.map(|more_lines| row_end = line.number + more_lines)
        };
        read.map_err(|kind| Error::on_line(line.number, kind))?;
    }
    reader.finish(options)
}

#[derive(Default)]
struct Reader {
    layout: Layout,
    people: People,
    tickets: Vec<u64>,
    total: u64,
    left_out: Vec<LeftOut>,
    /// Whether a blank line or a rule has come since the last person.
    follows_gap: bool,
    /// For each person, whether a blank line or a rule came between them and the one before.
    follow_gaps: Vec<bool>,
    /// The last row, if it gave a name that would be a title should the header come again.
    lone_name: Option<(u64, String)>,
    nameless: Doubt,
    partial: Doubt,
    titles: Doubt,
    /// Lines that do not have the form of the rows around them.
    strays: Doubt,
}

/// The lines that are doubted for one reason. They are refused together, so that one option settles all.
#[derive(Default)]
struct Doubt {
    first: Option<(u64, String)>,
    lines: Vec<u64>,
}

impl Doubt {
    fn add(&mut self, line: u64, text: &str) {
        if self.first.as_ref().is_none_or(|(first, _)| line < *first) {
            self.first = Some((line, text.to_owned()));
        }
        self.lines.push(line);
    }

    fn error(self, kind: fn(String, LineSet) -> ErrorKind) -> Option<Error> {
        let (line, text) = self.first?;
        Some(Error::on_line(line, kind(text, self.lines.into_iter().collect())))
    }
}

impl Reader {
    /// Reads the row that starts on this line, and tells how many more lines it takes.
    fn read_row(
        &mut self,
        line: Line<'_>,
        splitter: Option<&mut Splitter>,
        options: &Options,
    ) -> Result<u64, ErrorKind> {
        let (number, text) = (line.number, line.content());
        let (is_skipped, is_kept) = (options.skip.contains(number), options.keep.contains(number));
        if !is_kept && line.is_decoration() {
            self.follows_gap = true;
            return self.leave_out(number, Reason::Decoration, text).map(|()| 0);
        } else if number < self.layout.header && !is_kept {
            let reason = if is_skipped { Reason::Skipped } else { Reason::Title };
            return self.leave_out(number, reason, text).map(|()| 0);
        }
        let item = unnumbered(text).filter(|_| self.layout.is_numbered && !is_kept);
        let row = splitter.map_or_else(
            || Ok(Row { cells: vec![item.unwrap_or(text)], more_lines: 0 }),
            |it| it.row(line),
        );
        if is_skipped || number == self.layout.header {
            let reason = if is_skipped { Reason::Skipped } else { Reason::Header };
            self.leave_out(number, reason, text)?;
            return Ok(row.map_or(0, |row| row.more_lines));
        }
        if item == Some("") {
            return self.leave_out(number, Reason::NoName, text).map(|()| 0);
        } else if self.layout.is_numbered && item.is_none() && !is_kept {
            self.strays.add(number, text);
            return Ok(0);
        } else if self.layout.separator.is_none() && !is_kept && line.has_columns() {
            let is_table =
                self.layout.header == 0 && self.people.names.len() <= header::MOST_TITLES;
            let kind = if is_table { ErrorKind::NoNameColumn } else { ErrorKind::SeveralColumns };
            return Err(kind(text.to_owned()));
        }
        let row = row?;
        self.read_person(line, &row.cells, is_kept)?;
        Ok(row.more_lines)
    }

    fn read_person(
        &mut self,
        line: Line<'_>,
        cells: &[&str],
        is_kept: bool,
    ) -> Result<(), ErrorKind> {
        let (number, layout) = (line.number, &self.layout);
        let cell = |column: usize| cells.get(column).copied().map_or("", trimmed);
        let filled = (0..cells.len()).filter(|&column| !cell(column).is_empty());
        let lone_name = self.lone_name.take();
        let is_heading = |column: usize| {
            let heading = layout.headings.get(column).map_or("", String::as_str);
            layout.header > 0 && cell(column).trim_matches('"').eq_ignore_ascii_case(heading)
        };
        if !is_kept && filled.clone().all(is_heading) {
            if let Some((line, name)) = lone_name {
                self.titles.add(line, &name);
            }
            return self.leave_out(number, Reason::Header, line.content());
        } else if filled.clone().any(|column| column >= layout.headings.len().max(1)) {
            return Err(ErrorKind::RowTooWide);
        }
        let is_missing =
            |column: usize| cell(column).is_empty() || !is_kept && is_placeholder(cell(column));
        let columns =
            if layout.columns.names.is_empty() { &[0][..] } else { &layout.columns.names };
        let parts = columns.iter().filter(|&&column| !is_missing(column));
        let name = joined(parts.map(|&column| cell_text(cell(column))), layout.columns.may_overlap);
        let key = folded(&name);
        let is_alone = filled.count() == 1;
        let is_footnote = is_alone && self.follows_gap && layout.headings.len() > 1;
        let starts_total = || is_label(&folded(cell(0)));
        if name.is_empty() {
            // A register numbers its spare rows.
            let is_spare =
                is_alone && cell(0).parse::<u32>().is_ok() && layout.columns.tickets != Some(0);
            if is_spare || is_alone && starts_total() {
                return self.leave_out(number, Reason::NoName, line.content());
            }
            self.nameless.add(number, line.content());
            return Ok(());
        }
        if is_kept {
            // The user has said that this is a person.
        } else if layout.columns.has_two_parts
            && columns[..2].iter().any(|&column| is_missing(column))
        {
            self.partial.add(number, &name);
        } else if is_label(&key)
            || is_marked(&name)
            || is_footnote && looks_like_title(&name)
            || columns.iter().all(|&column| is_heading(column))
            || !name.contains(char::is_alphabetic) && starts_total()
        {
            self.titles.add(number, &name);
        } else if is_alone && (self.follows_gap || layout.headings.len() > 1) {
            self.lone_name = Some((number, name.clone()));
        }
        if let Some(column) = layout.columns.tickets {
            let tickets = count_in(cell(column), layout.separator)
                .map_err(|_| ErrorKind::BadTickets(cell(column).to_owned()))?;
            self.total = self.total.saturating_add(tickets);
            if self.total > MAX_TICKETS {
                return Err(ErrorKind::TooManyTickets);
            }
            self.tickets.push(tickets);
        }
        self.follow_gaps.push(std::mem::take(&mut self.follows_gap));
        self.people.add(number, name, &key)
    }

    fn leave_out(&mut self, line: u64, reason: Reason, text: &str) -> Result<(), ErrorKind> {
        if self.left_out.len() == MAX_PLAYERS {
            return Err(ErrorKind::TooLong);
        }
        self.left_out.push(LeftOut::new(line, reason, text));
        Ok(())
    }

    /// Whether the first name stands out from the others as a title does.
    fn starts_with_title(&self) -> bool {
        let [first, others @ ..] =
            &self.people.names[..self.people.names.len().min(NAMES_COMPARED)]
        else {
            return false;
        };
        let alone_is = |test: fn(&str) -> bool| {
            others.len() > 1 && test(first) && !others.iter().any(|name| test(name))
        };
        // One word above names of one word is more likely a name above a stray blank line.
        let is_set_apart = matches!(self.follow_gaps[..], [_, true, false, ..])
            && (first.contains(' ') || others.iter().all(|name| name.contains(' ')));
        is_set_apart
            || speaks_of_people(first)
            || alone_is(looks_like_title)
            || alone_is(|name| name.contains(char::is_alphabetic))
    }

    fn finish(mut self, options: &Options) -> Result<List> {
        // Where most of the list is like `Team 1`, these are its names.
        if self.titles.lines.len() * 2 > self.people.names.len().max(2) {
            self.titles = Doubt::default();
        }
        if self.layout.headings.is_empty()
            && !self.layout.is_numbered
            && self.starts_with_title()
            && !options.keep.contains(self.people.lines[0])
        {
            self.titles.add(self.people.lines[0], &self.people.names[0]);
        }
        let doubts = [
            self.nameless.error(|text, lines| ErrorKind::NoName { text, lines }),
            self.partial.error(|text, lines| ErrorKind::PartOfName { text, lines }),
            self.strays.error(|text, lines| ErrorKind::NotAPerson { text, lines }),
            self.titles.error(|text, lines| ErrorKind::NotAPerson { text, lines }),
        ];
        if let Some(error) = doubts.into_iter().flatten().min_by_key(Error::line) {
            return Err(error);
        }
        self.people.refuse_repeats(Place::Line, &options.keep)?;

        let (mut names, mut lines) = (Vec::new(), Vec::new());
        for (index, (name, line)) in
            self.people.names.into_iter().zip(self.people.lines).enumerate()
        {
            if self.tickets.get(index) == Some(&0) {
                self.left_out.push(LeftOut::new(line, Reason::NoTickets, &name));
            } else {
                names.push(name);
                lines.push(line);
            }
        }
        self.tickets.retain(|&tickets| tickets > 0);
        self.left_out.sort_by_key(|left_out| left_out.line);
        let layout = self.layout;
        let heading = |&column: &usize| layout.headings[column].clone();
        let account = Account {
            headings: layout.headings.iter().filter(|it| !it.is_empty()).cloned().collect(),
            columns: layout.columns.names.iter().map(heading).collect(),
            tickets_column: layout.columns.tickets.as_ref().map(heading),
            tickets: layout.columns.tickets.map(|_| self.total),
            left_out: self.left_out,
            ..Account::of_names(&names)
        };
        Ok(List { names, lines, tickets: layout.columns.tickets.map(|_| self.tickets), account })
    }
}

/// The parts of a name, joined by a space. Beside `First name`, `Name` may be the whole already.
fn joined(parts: impl Iterator<Item = String>, may_overlap: bool) -> String {
    let has = |whole: &str, part: &str| {
        may_overlap
            && (whole.strip_prefix(part).is_some_and(|rest| rest.starts_with([' ', ',']))
                || whole.strip_suffix(part).is_some_and(|rest| rest.ends_with(' ')))
    };
    let name = parts.reduce(|name, part| match (has(&name, &part), has(&part, &name)) {
        (true, _) => name,
        (_, true) => part,
        _ => format!("{name} {part}"),
    });
    let name = name.unwrap_or_default();
    let name = from_escaped_cell(&name).map(str::to_owned).unwrap_or(name);
    if name.contains(['\r', '\n']) {
        Vec::from_iter(name.split_whitespace()).join(" ")
    } else {
        name
    }
}

/// Whether a cell has a dash, a ditto mark or a spreadsheet's error where a name should be.
fn is_placeholder(cell: &str) -> bool {
    cell.chars().all(|c| c.is_ascii_punctuation() || "〃“”–—".contains(c))
        || matches!(cell, "#N/A" | "#REF!" | "#VALUE!" | "#NAME?")
}
