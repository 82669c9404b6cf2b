//! Results in a column of a table, which may be an export or a table of counts.

use std::io::BufRead;

use super::list::is_title;
use super::listing::Listing;
use super::reader::Counter;
use super::run::Run;
use super::text::note_on_titles;
use super::{TallyCause, TallyError};
use crate::text::{ReadCause, Row, Sheet, column_key, counted, is_line_end, whole_number};

/// The most that one row may take.
const ROW_LIMIT_MIB: usize = 64;
/// Headings of a column of results. So is the roll's own notation.
const RESULTS: [&str; 7] = ["total", "result", "outcome", "face", "side", "value", "score"];
/// So are these in a header, but on a line of their own they may be titles.
const PLURALS: [&str; 2] = ["totals", "results"];
/// These often number the rows, so they hold the results only where no other column does.
const LAST_RESORTS: [&str; 2] = ["roll", "rolls"];
/// Headings of a column that says how often each result came up.
pub const COUNTS: [&str; 7] =
    ["count", "counts", "frequency", "freq", "times", "tally", "observed"];

/// Whether a header of several columns stands above the first line of results in a file's head.
/// A lone heading is left to the reader of lists, since a list may stand under it.
pub fn starts_in(head: &[u8], counter: &Counter) -> bool {
    let lines = head.split_inclusive(|&byte| is_line_end(byte));
    let titles =
        lines.take_while(|line| is_title(&String::from_utf8_lossy(line), &counter.possible));
    let titles = &head[..titles.map(<[u8]>::len).sum()];
    matches!(Sheet::find(titles, |keys| rank(keys, counter), ROW_LIMIT_MIB), Ok(Some(_)))
}

/// Whether a line is just the heading of a column of results.
pub fn is_heading(line: &str) -> bool {
    RESULTS.contains(&&*column_key(line.trim_matches([',', ';'])))
}

/// The columns that could hold the results.
fn candidates<'a>(keys: impl Iterator<Item = &'a str>, counter: &Counter) -> Vec<usize> {
    let (keys, notation): (Vec<_>, _) = (keys.collect(), column_key(&counter.notation));
    let is_notation = |key| key == notation || notation.strip_prefix('1') == Some(key);
    let places = |is_wanted: &dyn Fn(&'a str) -> bool| {
        Vec::from_iter((0..keys.len()).filter(|&place| is_wanted(keys[place])))
    };
    let usual = places(&|key| RESULTS.contains(&key) || PLURALS.contains(&key) || is_notation(key));
    if usual.is_empty() { places(&|key| LAST_RESORTS.contains(&key)) } else { usual }
}

fn rank(keys: &[String], counter: &Counter) -> Option<usize> {
    let columns = keys.iter().rposition(|key| !key.is_empty())? + 1;
    let has_results = !candidates(keys.iter().map(String::as_str), counter).is_empty();
    (columns > 1 && has_results).then_some(columns)
}

/// Where a table keeps what a tally needs.
struct Columns {
    results: usize,
    counts: Option<usize>,
    notation: Option<usize>,
    held: Option<usize>,
    width: usize,
}

impl Columns {
    fn of(
        sheet: &Sheet<impl BufRead>,
        counter: &Counter,
        chosen: Option<&str>,
    ) -> Result<Self, TallyError> {
        let header = sheet.header();
        let candidates = match chosen {
            Some(name) => Vec::from_iter(sheet.column(name)?),
            // An export of dice that show only words has them here, and no totals.
            None if counter.possible.are_words() && sheet.column("notation")?.is_some() => {
                let missing =
                    || ReadCause::NoHeader(vec!["dice".to_owned()]).on_line(header.line());
                vec![sheet.column("dice")?.ok_or_else(missing)?]
            }
            None => candidates(sheet.column_names(), counter),
        };
        let [results] = candidates[..] else {
            let headings = candidates.iter().map(|&it| header.cell(Some(it)).map(str::to_owned));
            let headings = headings.collect::<Result<_, _>>()?;
            return Err(TallyCause::WhichColumn(headings).on_line(header.line()));
        };
        let keys: Vec<_> = sheet.column_names().collect();
        Ok(Self {
            results,
            counts: (0..keys.len()).find(|&it| it != results && COUNTS.contains(&keys[it])),
            // Whoever names a column wants all of it.
            notation: sheet.column("notation")?.filter(|_| chosen.is_none()),
            held: sheet.column("held")?,
            width: keys.iter().rposition(|key| !key.is_empty()).map_or(0, |last| last + 1),
        })
    }
}

/// The number in a row's first cell, if another number stands beside it.
fn first_of_two_numbers(row: &Row) -> Option<i64> {
    let number = |column| whole_number::<i64>(row.cell(Some(column)).ok()?).ok();
    number(1).and(number(0))
}

/// Counts a table, and gives notes on its titles and on rows with no result.
pub fn read(
    source: &mut dyn BufRead,
    counter: &mut Counter,
    chosen: Option<&str>,
) -> Result<Vec<String>, TallyError> {
    let mut sheet = match chosen {
        Some(name) => Sheet::open(source, &[name], &COUNTS, ROW_LIMIT_MIB)?,
        None => Sheet::find(source, |keys| rank(keys, counter), ROW_LIMIT_MIB)?
            .ok_or_else(|| ReadCause::NoHeader(vec![RESULTS[0].to_owned()]).on_line(1))?,
    };
    let columns = Columns::of(&sheet, counter, chosen)?;
    let mut notes =
        note_on_titles(sheet.titles().iter().map(|row| row.cell(Some(0)).unwrap_or("")));
    let mut blanks = 0;
    let heading = sheet.header().cell(Some(columns.results))?.trim().to_owned();
    let is_plain = chosen.is_none() && columns.counts.is_none() && columns.notation.is_none();
    let mut run = (is_plain && columns.results == 0).then(Run::default);
    // `Total` heads counts as often as results, and only the column beside it can tell which.
    let could_be_counts = is_plain && ["total", "totals"].contains(&&*column_key(&heading));
    let mut listing = could_be_counts.then(Listing::default);
    let mut fault = None;
    while let Some(row) = sheet.next_row()? {
        let on_line = |cause: TallyCause| cause.on_line(row.line());
        if row.repeats_header() || !is_wanted(row, &columns, counter)? {
            continue;
        }
        let result = row.cell(Some(columns.results))?.trim();
        run = run.and_then(|run| run.with(first_of_two_numbers(row)?));
        if let Some(so_far) = listing {
            let beside = row.cell(Some(usize::from(columns.results == 0))).unwrap_or_default();
            listing = so_far.with(beside.trim(), &counter.possible);
        }
        if result.is_empty() {
            blanks += 1;
        } else if columns.counts.is_none() {
            let added = add_results(result, counter).map_err(|cause| match run {
                Some(run) if run.is_long() => TallyCause::CountsUp(heading.clone()).into(),
                _ => on_line(cause),
            });
            fault = fault.or(added.err());
        } else {
            let times =
                whole_number(row.cell(columns.counts)?).map_err(|it| it.on_line(row.line()))?;
            counter.add_count(result, times).map_err(on_line)?;
        }
        // What is no result may be a count, so its fault waits until that is ruled out.
        if fault.is_some() && listing.is_none() {
            break;
        }
    }
    if listing.is_some_and(|listing| listing.lists_results(&counter.possible)) {
        return Err(TallyCause::ResultsOrCounts(heading).into());
    }
    fault.map_or(Ok(()), Err)?;
    if run.is_some_and(Run::is_long) {
        return Err(TallyCause::CountsUp(heading).into());
    }
    if blanks > 0 {
        notes.push(format!("Not counted: {} with no result.", counted(blanks, "row")));
    }
    Ok(notes)
}

/// Counts a cell: one total, or the side that each die shows.
fn add_results(mut cell: &str, counter: &mut Counter) -> Result<(), TallyCause> {
    if !counter.possible.are_words() {
        return counter.add_text(cell).map(drop);
    }
    while let Some(side) = counter.possible.next_piece(&mut cell) {
        counter.add_text(side)?;
    }
    Ok(())
}

/// Whether a row is of the roll that is tallied. One that does not fit the header is an error.
fn is_wanted(row: &Row, columns: &Columns, counter: &mut Counter) -> Result<bool, TallyError> {
    for column in columns.width..row.width() {
        let cell = row.cell(Some(column))?.trim();
        if !cell.is_empty() {
            return Err(TallyCause::NoHeading(cell.to_owned()).on_line(row.line()));
        }
    }
    let has_held_dice = !row.cell(columns.held)?.trim().is_empty();
    Ok(columns.notation.is_none()
        || counter.takes(row.cell(columns.notation)?.trim(), has_held_dice))
}
