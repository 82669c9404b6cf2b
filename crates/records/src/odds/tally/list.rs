//! Results as people type them: parted by spaces, commas, semicolons or lines, perhaps under a title.

use std::io::BufRead;

use super::possible::Possible;
use super::reader::Counter;
use super::run::Run;
use super::table::is_heading;
use super::text::note_on_titles;
use super::{TallyCause, TallyError};
use crate::text::{self, CELL_SEPARATORS, Cell, LineCounter, ReadCause, read_line, skip_line_ends};

/// A longer line is taken in parts, so that a file of one line needs no more memory than any other.
const PART_BYTES: usize = 1 << 16;
const MOST_TITLES: usize = 1000;

/// Counts a list, and gives a note on any titles.
pub fn read(mut source: impl BufRead, counter: &mut Counter) -> Result<Vec<String>, TallyError> {
    let mut list =
        List { counter, titles: Vec::new(), has_several_a_line: false, run: Some(Run::default()) };
    let (mut lines, mut bytes, mut more) = (LineCounter::default(), Vec::new(), Vec::new());
    while skip_line_ends(&mut source, &mut lines)? {
        let line = lines.line();
        read_line(&mut source, &mut bytes, PART_BYTES)?;
        lines.count(&bytes[..1]);
        while bytes.len() > PART_BYTES {
            let last_of = |marks: &[u8]| bytes.iter().rposition(|byte| marks.contains(byte));
            let cut =
                last_of(b",;\t").or_else(|| last_of(b" ")).map_or(bytes.len(), |mark| mark + 1);
            list.add_line(&bytes[..cut], line)?;
            bytes.drain(..cut);
            read_line(&mut source, &mut more, PART_BYTES)?;
            bytes.append(&mut more);
        }
        list.add_line(&bytes, line)?;
    }
    list.finish()
}

/// Whether a line above the first result is words rather than results: at most half of it is
/// numbers or sides. A line of results with one slip in it is then an error, and not a title.
pub fn is_title(text: &str, possible: &Possible) -> bool {
    let is_number =
        |piece: &str| piece.parse::<f64>().is_ok() || piece.chars().all(char::is_numeric);
    // A number that cannot be thrown is still meant as a result, and must be refused as one.
    let is_result = |piece: &str| is_number(piece) || possible.total_of(piece).is_some();
    let cell = |piece| if is_result(piece) { Cell::Known } else { Cell::Word };
    text::is_title(possible.pieces(text).map(cell), 1)
}

struct List<'a> {
    counter: &'a mut Counter,
    /// Each with its line.
    titles: Vec<(u64, String)>,
    has_several_a_line: bool,
    /// The lines so far, while each has two numbers and the first numbers are in order.
    run: Option<Run>,
}

impl List<'_> {
    fn add_line(&mut self, bytes: &[u8], line: u64) -> Result<(), TallyError> {
        if self.counter.results == 0 {
            let text = String::from_utf8_lossy(bytes);
            if self.counter.possible.pieces(&text).next().is_none() {
                return Ok(());
            }
            if self.takes_as_title(&text) {
                self.titles.push((line, text.into_owned()));
                return Ok(());
            }
            self.check_for_header(&text)?;
        }
        let text = str::from_utf8(bytes).map_err(|_| ReadCause::NotUtf8.on_line(line))?;
        self.add_results(text).map_err(|cause| cause.on_line(line))
    }

    /// Under a heading such as `total` the results have begun, whatever the line looks like.
    fn takes_as_title(&self, text: &str) -> bool {
        let is_under_heading = self.titles.last().is_some_and(|(_, last)| is_heading(last));
        let has_room = self.titles.len() < MOST_TITLES && text.len() < PART_BYTES / 2;
        has_room
            && (!is_under_heading || is_heading(text))
            && is_title(text, &self.counter.possible)
    }

    /// A title with a cell above each cell of the first row is a header, and one that names no
    /// column of results. Counting every column would be a guess.
    fn check_for_header(&self, first_row: &str) -> Result<(), TallyError> {
        let Some((line, title)) = self.titles.last() else { return Ok(()) };
        let headings: Vec<_> = cells(title).map(str::to_owned).collect();
        if headings.len() > 1 && headings.len() == cells(first_row).count() {
            return Err(TallyCause::WhichColumn(headings).on_line(*line));
        }
        Ok(())
    }

    fn add_results(&mut self, text: &str) -> Result<(), TallyCause> {
        if let Some(total) = self.lone_result(text)? {
            self.run = None;
            return self.counter.add(total, 1);
        }
        // Files that were joined repeat their heading.
        if self.titles.last().is_some_and(|(_, heading)| heading == text) {
            return Ok(());
        }
        if self.is_numbered_row(text) {
            return Err(TallyCause::NumberedRows);
        }
        let (mut rest, mut pieces, mut first) = (text, 0, None);
        while let Some(piece) = self.counter.possible.next_piece(&mut rest) {
            let total = self.counter.add_text(piece)?;
            first.get_or_insert(total);
            pieces += 1;
        }
        self.has_several_a_line |= pieces > 1;
        if let Some(first) = first {
            self.run = self.run.filter(|_| pieces == 2).and_then(|run| run.with(first));
        }
        Ok(())
    }

    /// Whether a line starts with a row number that must not be counted, or be blamed on the dice:
    /// the `1.` of a typed list, or the next of a long run, which the roll cannot give.
    fn is_numbered_row(&self, text: &str) -> bool {
        let possible = &self.counter.possible;
        let mut pieces = possible.pieces(text);
        match self.run {
            Some(run) if run.is_empty() => {
                pieces.next() == Some("1.") && pieces.next().is_some_and(|it| !it.ends_with('.'))
            }
            Some(run) if run.is_long() => {
                let next = pieces.next().and_then(|it| it.parse().ok());
                next.is_some_and(|next| run.with(next).is_some() && possible.place(next).is_none())
            }
            _ => false,
        }
    }

    /// The result of a line that holds just one. A spreadsheet may write it as `1,234`, `1 234` or
    /// `4,0`, each of which could also be two results.
    fn lone_result(&self, text: &str) -> Result<Option<i64>, TallyCause> {
        let possible = &self.counter.possible;
        let plain = text.parse().ok().filter(|_| !possible.are_words());
        if plain.is_some() || self.has_several_a_line {
            return Ok(plain);
        }
        let throwable = |text| possible.total_of(text).filter(|&it| possible.place(it).is_some());
        let Some(total) = throwable(text.trim().trim_matches('"')) else { return Ok(None) };
        let pieces = || possible.pieces(text);
        if pieces().count() > 1 && pieces().all(|piece| throwable(piece).is_some()) {
            return Err(TallyCause::OneOrSeveral(text.to_owned()));
        }
        Ok(Some(total))
    }

    fn finish(self) -> Result<Vec<String>, TallyError> {
        if self.run.is_some_and(Run::is_long) {
            return Err(TallyCause::NumberedRows.into());
        }
        if let ([(line, title), ..], 0) = (&self.titles[..], self.counter.results) {
            // With no result below them they were no titles, so the first is the fault.
            let headings = cells(title).map(str::to_owned).collect::<Vec<_>>();
            if headings.len() > 1 && self.titles.len() > 1 {
                return Err(TallyCause::WhichColumn(headings).on_line(*line));
            }
            if is_heading(title) {
                return Err(TallyCause::NoResults.into());
            }
            let possible = &self.counter.possible;
            let word = possible.pieces(title).find(|it| possible.total_of(it).is_none());
            return Err(TallyCause::NotAResult(word.unwrap_or(title).to_owned()).on_line(*line));
        }
        Ok(note_on_titles(self.titles.iter().map(|(_, title)| &**title)))
    }
}

/// The cells of a line that are not blank.
fn cells(text: &str) -> impl Iterator<Item = &str> {
    let cells = text.split(CELL_SEPARATORS).map(|cell| cell.trim().trim_matches('"'));
    cells.filter(|cell| !cell.is_empty())
}
