//! Results in the columns of a table, which may be an export or a table of counts.

use std::io::BufRead;

use super::counter::Counter;
use super::doubt::{are_in_order, count_off, name_results};
use super::reader::Head;
use super::{TallyAccount, TallyCause, TallyError, TallyOptions};
use crate::text::{ReadError, Reason, Row, Sheet, column_key, whole_number};

/// The most that one row may take.
const ROW_LIMIT_MIB: usize = 64;
/// Headings of a column of results. So is the roll's own notation.
const RESULTS: [&str; 9] =
    ["total", "totals", "result", "results", "outcome", "face", "side", "value", "score"];
/// These often number the rows, so they hold the results only where no other column does.
const LAST_RESORTS: [&str; 2] = ["roll", "rolls"];
/// Headings of a column that says how often each result came up.
const COUNTS: [&str; 7] = ["count", "counts", "frequency", "freq", "times", "tally", "observed"];

/// Whether a heading or a row's label stands for counts.
pub fn heads_counts(key: &str, options: &TallyOptions) -> bool {
    options.counts.as_ref().map_or(COUNTS.contains(&key), |name| column_key(name) == key)
}

/// The columns whose headings say that they hold results.
fn usual_columns(keys: &[String], options: &TallyOptions, notation: &str) -> Vec<usize> {
    let notation = column_key(notation);
    let is_notation = |key: &str| key == notation || notation.strip_prefix('1') == Some(key);
    let places = |is_wanted: &dyn Fn(&str) -> bool| {
        let places = (0..keys.len()).filter(|&it| !heads_counts(&keys[it], options));
        Vec::from_iter(places.filter(|&it| is_wanted(&keys[it])))
    };
    let kinds = [
        places(&|key| RESULTS.contains(&key) || is_notation(key)),
        places(&|key| LAST_RESORTS.contains(&key)),
        places(&|key| options.named_counts().is_some() && !key.is_empty()),
    ];
    kinds.into_iter().find(|places| !places.is_empty()).unwrap_or_default()
}

fn width(keys: &[String]) -> usize {
    keys.iter().rposition(|key| !key.is_empty()).map_or(0, |last| last + 1)
}

/// Finds the header. A lone heading may be the title of a list, so it counts only if the user named it.
fn open<R: BufRead>(
    source: R,
    options: &TallyOptions,
    notation: &str,
) -> Result<Option<Sheet<R>>, ReadError> {
    let rank = |keys: &[String]| {
        let has_names = options.names().all(|name| keys.contains(&column_key(name)));
        let is_usual = || width(keys) > 1 && !usual_columns(keys, options, notation).is_empty();
        (has_names && (!options.columns.is_empty() || is_usual())).then(|| width(keys))
    };
    Sheet::find(source, rank, ROW_LIMIT_MIB)
}

fn cells(row: &Row) -> impl Iterator<Item = &str> {
    (0..row.width()).map(|column| row.cell(Some(column)).unwrap_or("\u{FFFD}").trim())
}

/// Where a table keeps what a tally needs.
pub struct Columns {
    results: Vec<usize>,
    counts: Option<usize>,
    notation: Option<usize>,
    held: Option<usize>,
    width: usize,
}

impl Columns {
    /// The columns of a file that has a header.
    pub fn under_header(
        head: &Head,
        options: &TallyOptions,
        counter: &mut Counter,
    ) -> Result<Option<Self>, TallyError> {
        let Some(mut sheet) = open(head.bytes, options, &counter.notation)? else {
            return Ok(None);
        };
        let (line, is_named) = (sheet.header().line(), !options.columns.is_empty());
        let first_row = head.lines.get(head.titles).map_or(u64::MAX, |row| row.0);
        // A heading that is a number would soon be found among the results.
        let has_number = options.names().any(|name| name.parse::<i64>().is_ok());
        if (!is_named && line >= first_row) || (has_number && line > first_row) {
            return Ok(None);
        }
        let keys = Vec::from_iter(sheet.column_names().map(str::to_owned));
        let headings = Vec::from_iter(cells(sheet.header()).map(str::to_owned));
        // Whoever names a column wants all of it, whatever the roll.
        let notation = sheet.column("notation")?.filter(|_| !is_named);
        let mut results = Vec::new();
        for name in &options.columns {
            results.extend(sheet.column(name)?.filter(|place| !results.contains(place)));
        }
        if notation.is_some() && counter.possible.are_words() {
            // An export of dice that show only words has them here, and no totals.
            results.extend(sheet.column("dice")?);
        }
        if results.is_empty() {
            results = usual_columns(&keys, options, &counter.notation);
        }
        let names = Vec::from_iter(results.iter().map(|&it| headings[it].clone()));
        if !is_named && results.len() > 1 {
            return Err(TallyCause::WhichColumn(names).on_line(line));
        }
        let counts =
            (0..keys.len()).find(|it| !results.contains(it) && heads_counts(&keys[*it], options));
        if !is_named && counts.is_none() && notation.is_none() {
            check_for_labels(&mut sheet, results[0], counter)?;
        }
        head.start_at(line, counter);
        counter.account.counts = counts.map(|it| headings[it].clone());
        (counter.account.columns, counter.account.headings) = (names, headings);
        let held = sheet.column("held")?;
        Ok(Some(Self { results, counts, notation, held, width: width(&keys) }))
    }
}

/// Refuses a table in which the column of `results` may hold labels or counts instead.
fn check_for_labels(
    sheet: &mut Sheet<&[u8]>,
    results: usize,
    counter: &Counter,
) -> Result<(), TallyError> {
    let (possible, all) = (&counter.possible, counter.possible.totals.len());
    let mut columns = vec![Vec::new(); sheet.header().width()];
    // A fault is met again when the rows are counted.
    while let Ok(Some(row)) = sheet.next_row() {
        for (column, cell) in columns.iter_mut().zip(cells(row)) {
            column.extend(possible.total_of(cell).or_else(|| whole_number(cell).ok()));
        }
    }
    let (line, heading) = (sheet.header().line(), sheet.header().cell(Some(results))?.trim());
    let thrown = columns.remove(results);
    for other in columns.iter().filter(|other| 2 * other.len() > thrown.len()) {
        if column_key(heading).starts_with("total") && name_results(other, all / 2 + 1, possible) {
            return Err(TallyCause::ResultsOrCounts(heading.to_owned()).on_line(line));
        }
        let lists_results = name_results(&thrown, all, possible) && !count_off(other, possible);
        if lists_results || (results == 0 && are_in_order(&thrown)) {
            return Err(TallyCause::CountsUp(heading.to_owned()).on_line(line));
        }
    }
    Ok(())
}

/// Counts the rows below the header.
pub fn read(
    file: &mut dyn BufRead,
    columns: &Columns,
    options: &TallyOptions,
    counter: &mut Counter,
) -> Result<(), TallyError> {
    let mut sheet = open(file, options, &counter.notation)?.ok_or(TallyCause::NoResults)?;
    counter.separator = Some(sheet.separator);
    while let Some(row) = sheet.next_row()? {
        let (line, text) = (row.line(), || Vec::from_iter(cells(row)).join(","));
        if row.repeats_header() {
            counter.account.leave_out(line, Reason::Header, &text());
            continue;
        }
        if row.width() > columns.width
            && let Some(cell) = cells(row).skip(columns.width).find(|cell| !cell.is_empty())
        {
            return Err(TallyCause::NoHeading(cell.to_owned()).on_line(line));
        }
        account_for_continued_lines(row, &columns.results, &mut counter.account);
        if columns.notation.is_some() {
            let has_held_dice = !row.cell(columns.held)?.trim().is_empty();
            if !counter.takes(row.cell(columns.notation)?.trim(), has_held_dice, line) {
                continue;
            }
        }
        let count = columns.counts.map(|it| row.cell(Some(it))).transpose()?;
        let mut has_result = false;
        for &column in &columns.results {
            let cell = row.cell(Some(column))?.trim();
            counter.add_cell(cell, count).map_err(|cause| cause.on_line(line))?;
            has_result |= !cell.is_empty();
        }
        if !has_result {
            let count = count.unwrap_or_default().trim();
            counter.refuse_lost_count(count).map_err(|cause| cause.on_line(line))?;
            counter.account.leave_out(line, Reason::NoResult, &text());
        }
    }
    Ok(())
}

/// Names the lines that a quoted cell runs on to, unless it is a cell of `results`. Two ditto marks
/// in a column of remarks make one such cell of all the rows between them.
fn account_for_continued_lines(row: &Row, results: &[usize], account: &mut TallyAccount) {
    if !row.has_line_ends() {
        return;
    }
    let mut line = row.line();
    for column in 0..row.width() {
        let cell = row.lossy_cell(column).replace("\r\n", "\n");
        for text in cell.split(['\r', '\n']).skip(1) {
            line += 1;
            if !results.contains(&column) && !text.trim().is_empty() {
                account.leave_out(line, Reason::Continued, text);
            }
        }
    }
}
