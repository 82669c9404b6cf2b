//! The choice of how to read a file, which is made from its start (`docs/tally.md`, "What it reads").

use std::io::{BufRead, BufReader, Read};

use super::counter::Counter;
use super::possible::Possible;
use super::{TallyCause, TallyError, TallyOptions, json, list, table};
use crate::text::{self, Cell, LineCounter, Reason, is_line_end, peek};

const HEAD_BYTES: usize = 1 << 16;

/// A line with its number.
pub type Line = (u64, String);

/// The whole lines at the start of a file.
pub struct Head<'a> {
    pub bytes: &'a [u8],
    /// Those that hold more than separators.
    pub lines: Vec<Line>,
    /// How many of the lines stand above the first line of results.
    pub titles: usize,
    pub is_whole_file: bool,
}

impl<'a> Head<'a> {
    fn new(mut bytes: &'a [u8], possible: &Possible) -> Self {
        let is_whole_file = bytes.len() < HEAD_BYTES;
        if !is_whole_file {
            bytes = &bytes[..bytes.iter().rposition(|&byte| is_line_end(byte)).unwrap_or(0)];
        }
        let (mut counter, mut lines) = (LineCounter::default(), Vec::new());
        for line in bytes.split_inclusive(|&byte| is_line_end(byte)) {
            let text = String::from_utf8_lossy(line);
            if possible.pieces(&text).next().is_some() {
                lines.push((counter.line(), text.trim_end_matches(['\r', '\n']).to_owned()));
            }
            counter.count(line);
        }
        let titles = lines.iter().take_while(|(_, text)| is_title(text, possible)).count();
        Self { bytes, lines, titles, is_whole_file }
    }

    /// Leaves out every line above this one as a title.
    pub fn start_at(&self, first: u64, counter: &mut Counter) {
        for (line, text) in self.lines.iter().take_while(|(line, _)| *line < first) {
            counter.account.leave_out(*line, Reason::Title, text);
        }
    }
}

/// Whether at most half of a line is results. A line with one slip in it is an error, not a title.
fn is_title(text: &str, possible: &Possible) -> bool {
    // A number that cannot be thrown is still meant as a result, and must be refused as one.
    let is_number = |it: &str| it.parse::<f64>().is_ok() || it.chars().all(char::is_numeric);
    let is_result = |it: &str| is_number(it) || possible.total_of(it).is_some();
    let cell = |piece| if is_result(piece) { Cell::Known } else { Cell::Word };
    text::is_title(possible.pieces(text).map(cell), 1)
}

/// Counts a whole file.
pub fn read(
    file: &mut dyn BufRead,
    options: &TallyOptions,
    counter: &mut Counter,
) -> Result<(), TallyError> {
    let (first, mut file) = peek(file)?;
    if matches!(first, Some(b'{' | b'[')) && options.names().next().is_none() {
        return json::read(&mut file, counter);
    }
    let mut start = Vec::new();
    file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut start)?;
    let head = Head::new(&start, &counter.possible);
    let file = &mut BufReader::with_capacity(HEAD_BYTES, start.chain(file));
    let is_above_json = |pair: &&[Line]| {
        let (above, text) = (pair[0].1.trim(), pair[1].1.trim());
        let is_fence = above.starts_with("```") || above.starts_with("~~~");
        text.starts_with(['{', '[']) && (is_fence || text.len() == 1 || text.contains("\":"))
    };
    if let Some(pair) = head.lines.windows(2).take(head.titles).find(is_above_json) {
        return Err(TallyCause::AboveJson.on_line(pair[0].0));
    }
    match table::Columns::under_header(&head, options, counter)? {
        Some(columns) => table::read(file, &columns, options, counter),
        None => list::read(file, &head, options, counter),
    }
}
