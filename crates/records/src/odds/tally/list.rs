//! Results with no header: a list, a table of counts on its side, or columns named by letter.

use std::collections::BTreeSet;
use std::io::BufRead;

use super::counter::Counter;
use super::doubt::{LEAST_IN_ORDER, are_in_order, count_off};
use super::possible::Possible;
use super::reader::{Head, Line};
use super::table::heads_counts;
use super::{TallyCause, TallyError, TallyOptions};
use crate::text::{LineCounter, ReadCause, Reason, column_key, read_line, skip_line_ends};

/// A longer line is taken in parts, so that a file of one line needs no more memory than any other.
const PART_BYTES: usize = 1 << 16;
/// So many numbered rows are no accident, even if the numbers start again below them.
const NUMBERED_ROWS: usize = 8;

/// Counts a file that has no header.
pub fn read(
    file: impl BufRead,
    head: &Head,
    options: &TallyOptions,
    counter: &mut Counter,
) -> Result<(), TallyError> {
    let takes_all = matches!(&options.columns[..], [name] if column_key(name) == "all");
    if options.columns.is_empty() && read_sideways(head, options, counter)? {
        return Ok(());
    } else if options.names().count() > usize::from(takes_all) {
        return read_by_letter(file, head, options, counter);
    } else if !takes_all {
        check_for_table(head, &counter.possible)?;
    }
    // With no result below them, the lines are no titles, and the first is the fault.
    let has_results = head.titles < head.lines.len() || !head.is_whole_file;
    let title = head.lines[..head.titles].last().filter(|_| has_results);
    let (start, mut has_several_a_line) = (title.map_or(0, |(line, _)| line + 1), takes_all);
    head.start_at(start, counter);
    for_each_line(file, start, |text, line| {
        if let Some(total) = lone_result(text, has_several_a_line, &counter.possible)? {
            return counter.add(total, 1);
        }
        // Files that were joined repeat their heading.
        if title.is_some_and(|(_, title)| title == text) {
            counter.account.leave_out(line, Reason::Header, text);
            return Ok(());
        }
        let (mut rest, before) = (text, counter.account.results);
        while let Some(piece) = counter.possible.next_piece(&mut rest) {
            counter.add_text(piece)?;
        }
        has_several_a_line |= counter.account.results > before + 1;
        Ok(())
    })
}

/// The result of a line that holds just one. A spreadsheet may write it as `1,234`, `1 234` or
/// `4,0`, each of which could also be two results.
fn lone_result(text: &str, is_plain: bool, possible: &Possible) -> Result<Option<i64>, TallyCause> {
    let plain = text.parse().ok().filter(|_| !possible.are_words());
    if plain.is_some() || is_plain {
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

/// Refuses a list that may be a table, in which not every number would be a result.
fn check_for_table(head: &Head, possible: &Possible) -> Result<(), TallyError> {
    let (titles, rows) = head.lines.split_at(head.titles);
    let header = if rows.is_empty() { 0 } else { titles.len().saturating_sub(1) };
    if let [(line, title), (_, below), ..] = &head.lines[header..] {
        let [headings, below] = [title, below]
            .map(|text| Vec::from_iter(cells(text).into_iter().filter(|it| !it.is_empty())));
        let has_columns = title.contains(SEPARATORS) && headings.len() > 1;
        if !titles.is_empty() && has_columns && headings.len() == below.len() {
            let headings = headings.into_iter().map(str::to_owned).collect();
            return Err(TallyCause::WhichColumn(headings).on_line(*line));
        }
    }
    let numbers = |(_, text): &Line| {
        Vec::from_iter(possible.pieces(text).filter_map(|piece| possible.total_of(piece)))
    };
    let Some((line, text)) = rows.first() else { return Ok(()) };
    let rows = Vec::from_iter(rows.iter().map(numbers));
    if rows.len() > 1 && rows[0].len() >= LEAST_IN_ORDER && count_off(&rows[0], possible) {
        return Err(TallyCause::Sideways.on_line(*line));
    }
    let firsts = Vec::from_iter(rows.iter().filter_map(|row| row.first().copied()));
    let has_columns = rows.iter().filter(|row| row.len() > 1).count() >= LEAST_IN_ORDER;
    let are_labels = count_off(&firsts[..firsts.len().min(NUMBERED_ROWS)], possible)
        || (are_in_order(&firsts) && rows.iter().all(|row| row.len() <= 2));
    let is_typed_number = text.trim().strip_prefix("1. ").is_some_and(|it| !it.contains(". "));
    if is_typed_number || (has_columns && are_labels) {
        return Err(TallyCause::NumberedRows.on_line(*line));
    }
    Ok(())
}

/// Counts a row of results above a row of counts, and tells whether the file is such a table.
fn read_sideways(
    head: &Head,
    options: &TallyOptions,
    counter: &mut Counter,
) -> Result<bool, TallyError> {
    let [(line, above), (counts_line, below), rest @ ..] = &head.lines[head.titles..] else {
        return Ok(false);
    };
    let possible = &counter.possible;
    let results =
        Vec::from_iter(possible.pieces(above).skip_while(|it| possible.total_of(it).is_none()));
    let pieces = Vec::from_iter(possible.pieces(below));
    let labels = pieces.iter().take_while(|it| !it.starts_with(char::is_numeric)).count();
    let (label, counts) = (pieces[..labels].join(" "), &pieces[labels..]);
    let is_named_by_line = options.counts == Some(counts_line.to_string());
    if !is_named_by_line && (counts.is_empty() || !heads_counts(&column_key(&label), options)) {
        return Ok(false);
    } else if let Some((line, _)) = rest.first() {
        return Err(TallyCause::BelowCounts.on_line(*line));
    } else if !head.is_whole_file || counts.len() != results.len() {
        return Err(TallyCause::Sideways.on_line(*line));
    }
    head.start_at(*line, counter);
    counter.account.counts =
        Some(if is_named_by_line { format!("line {counts_line}") } else { label });
    for (result, count) in results.into_iter().zip(counts) {
        counter.add_count(result, count).map_err(|cause| cause.on_line(*line))?;
    }
    Ok(true)
}

/// Counts the columns that are named as in a spreadsheet, from `A`.
fn read_by_letter(
    file: impl BufRead,
    head: &Head,
    options: &TallyOptions,
    counter: &mut Counter,
) -> Result<(), TallyError> {
    let missing = || ReadCause::NoHeader(options.names().map(str::to_owned).collect()).on_line(1);
    let place = |name: &str| match column_key(name).as_bytes() {
        [letter @ b'a'..=b'z'] => Ok(usize::from(letter - b'a')),
        _ => Err(missing()),
    };
    let results = options.columns.iter().map(|name| place(name));
    let results = results.collect::<Result<BTreeSet<_>, _>>()?;
    let counts = options.named_counts().map(place).transpose()?;
    let is_result = |cell: &&str| counter.possible.total_of(cell).is_some();
    let has_result =
        |(_, text): &&Line| results.iter().any(|&it| cells(text).get(it).is_some_and(is_result));
    let (start, first_row) = head.lines.iter().find(has_result).ok_or_else(missing)?;
    let width = cells(first_row).len();
    head.start_at(*start, counter);
    counter.account.columns = options.columns.clone();
    counter.account.counts = options.named_counts().map(str::to_owned);
    for_each_line(file, *start, |text, line| {
        let cells = cells(text);
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(());
        } else if cells.len() != width {
            return Err(TallyCause::Ragged(width));
        }
        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        if results.iter().all(|&column| cell(column).is_empty()) {
            counter.account.leave_out(line, Reason::NoResult, text);
        }
        results.iter().try_for_each(|&column| counter.add_cell(cell(column), counts.map(cell)))
    })
}

/// A comma comes last, since it may stand inside a number where another separator parts the cells.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The cells of a line, parted by the first of the separators that it has, or else by spaces.
fn cells(text: &str) -> Vec<&str> {
    match SEPARATORS.into_iter().find(|&separator| text.contains(separator)) {
        Some(separator) => text.split(separator).map(|it| it.trim().trim_matches('"')).collect(),
        None => text.split_whitespace().collect(),
    }
}

/// Gives each line from `start` on, with its number.
fn for_each_line(
    mut file: impl BufRead,
    start: u64,
    mut add: impl FnMut(&str, u64) -> Result<(), TallyCause>,
) -> Result<(), TallyError> {
    let mut add = |bytes: &[u8], line| match str::from_utf8(bytes) {
        _ if line < start => Ok(()),
        Ok(text) => add(text, line).map_err(|cause| cause.on_line(line)),
        Err(_) => Err(ReadCause::NotUtf8.on_line(line).into()),
    };
    let (mut lines, mut bytes, mut more) = (LineCounter::default(), Vec::new(), Vec::new());
    while skip_line_ends(&mut file, &mut lines)? {
        let line = lines.line();
        read_line(&mut file, &mut bytes, PART_BYTES)?;
        lines.count(&bytes[..1]);
        while bytes.len() > PART_BYTES {
            let last_of = |marks: &[u8]| bytes.iter().rposition(|byte| marks.contains(byte));
            let cut =
                last_of(b",;\t").or_else(|| last_of(b" ")).map_or(bytes.len(), |mark| mark + 1);
            add(&bytes[..cut], line)?;
            bytes.drain(..cut);
            read_line(&mut file, &mut more, PART_BYTES)?;
            bytes.append(&mut more);
        }
        add(&bytes, line)?;
    }
    Ok(())
}
