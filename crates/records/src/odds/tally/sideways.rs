//! A table of counts on its side: a row of results, above a row of how often each came up.

use super::list::is_title;
use super::possible::Possible;
use super::reader::Counter;
use super::run::NUMBERED_ROWS;
use super::table::COUNTS;
use super::text::note_on_titles;
use super::{TallyCause, TallyError};
use crate::text::{LineCounter, column_key, is_line_end, whole_number};

/// A row that counts on for this long is not looked at further, since its end may be cut off.
const MOST_HEADINGS: usize = 100;

/// Counts the file if it is such a table, and then gives a note on any titles. `head` is the start
/// of the file, or the whole.
///
/// Only a label tells a row of counts from a row of numbered throws. Without one, a file that starts
/// with a row of headings is refused.
pub fn read(
    head: &[u8],
    is_whole: bool,
    counter: &mut Counter,
) -> Result<Option<Vec<String>>, TallyError> {
    let (possible, mut lines) = (&counter.possible, LineCounter::default());
    let rows = head.split_inclusive(|&byte| is_line_end(byte)).map(|bytes| {
        let line = lines.line();
        lines.count(bytes);
        (line, String::from_utf8_lossy(bytes))
    });
    let mut rows = rows.filter(|(_, text)| possible.pieces(text).next().is_some()).peekable();
    let titles = Vec::from_iter(std::iter::from_fn(|| {
        rows.next_if(|(_, text)| is_title(text, possible)).map(|(_, text)| text)
    }));
    let Some((line, headings)) = rows.next() else { return Ok(None) };
    let is_label = |piece: &&str| possible.total_of(piece).is_none();
    let results: Vec<_> = possible.pieces(&headings).skip_while(is_label).collect();

    let (below, is_last) = (rows.next(), rows.next().is_none() && is_whole);
    let counts = below.as_ref().and_then(|(_, text)| labelled_counts(text, possible));
    match counts {
        Some(counts) if is_last && counts.len() == results.len() => {
            for (result, times) in results.into_iter().zip(counts) {
                counter.add_count(result, times).map_err(|cause| cause.on_line(line))?;
            }
            Ok(Some(note_on_titles(titles.iter().map(|title| title.trim_end()))))
        }
        None if (below.is_none() && is_whole) || !count_on(&results, possible) => Ok(None),
        _ => Err(TallyCause::Sideways.on_line(line)),
    }
}

/// The numbers of a row that starts with a word such as `count`.
fn labelled_counts(text: &str, possible: &Possible) -> Option<Vec<u64>> {
    let mut pieces = possible.pieces(text);
    let label = pieces.next().filter(|label| possible.total_of(label).is_none())?;
    COUNTS.contains(&&*column_key(label)).then_some(())?;
    pieces.map(|piece| whole_number(piece).ok()).collect()
}

/// Whether a row numbers some throws, or names the possible results in order from either end.
fn count_on(headings: &[&str], possible: &Possible) -> bool {
    let totals = || headings.iter().take(MOST_HEADINGS).map(|text| possible.total_of(text));
    let follow = |order: &mut dyn Iterator<Item = i64>| {
        totals().all(|it| it.is_some() && it == order.next())
    };
    headings.len() >= NUMBERED_ROWS
        && (follow(&mut (1..))
            || follow(&mut (0..))
            || follow(&mut possible.totals.iter().copied())
            || follow(&mut possible.totals.iter().copied().rev()))
}
