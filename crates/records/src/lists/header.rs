//! Which line is the header.

use std::cmp::Reverse;

use super::columns::{Columns, column_number, headed};
use super::names::{folded, trimmed};
use super::rows::{Line, SEPARATORS, Splitter, lines, unnumbered, unquoted};
use super::words::{Holds, holds, is_label, is_surely_heading};
use super::{Error, ErrorKind, Options, Result, Tickets};

/// How many lines that are not blank may stand above the header.
const LINES_SEARCHED: usize = 1000;

/// How many lines that could be people are taken for titles, if a blank line sets them apart.
pub(super) const MOST_TITLES: usize = 3;

/// Where a list has its names and its tickets.
#[derive(Default)]
pub(super) struct Layout {
    /// The line of the header, or 0 if there is none.
    pub header: u64,
    /// A list of one column has none, since a comma may be part of a name.
    pub separator: Option<u8>,
    /// With no header, these are the columns' numbers.
    pub headings: Vec<String>,
    pub columns: Columns,
    /// Whether this is a list of one column, most of whose lines start with a number or a bullet.
    pub is_numbered: bool,
}

/// How much a line is like a header. The fields count in this order, and the greatest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Nobody could be called this.
    is_sure: bool,
    has_columns: bool,
    /// How plainly its best heading means names.
    plainness: u8,
    width: usize,
}

/// A line, read as a header at one separator or as one cell.
struct Candidate<'t> {
    line: Line<'t>,
    separator: Option<u8>,
    cells: Vec<String>,
}

pub(super) fn find(text: &str, options: &Options) -> Result<Layout> {
    let is_read = |line: &Line<'_>| {
        !(line.is_blank() || line.is_decoration() || options.skip.contains(line.number))
    };
    let head = Vec::from_iter(lines(text).filter(is_read).take(LINES_SEARCHED));
    let layout = find_in(&head, text, options)?;
    let numbered = head.iter().filter(|line| unnumbered(line.content()).is_some()).count();
    let is_numbered = layout.separator.is_none() && numbered > 1 && numbered * 2 > head.len();
    Ok(Layout { is_numbered, ..layout })
}

fn find_in(head: &[Line<'_>], text: &str, options: &Options) -> Result<Layout> {
    let mut splitters = SEPARATORS.map(Splitter::new);
    let wanted = options.columns.iter().filter(|column| column_number(column).is_none());
    let wanted = Vec::from_iter(wanted);
    let candidates = head.iter().filter(|line| !options.keep.contains(line.number));
    let best = candidates
        .flat_map(|&line| Candidate::all(line, &mut splitters))
        .filter_map(|candidate| {
            let rank =
                if wanted.is_empty() { candidate.rank() } else { candidate.rank_with(&wanted) };
            Some((rank?, candidate))
        })
        .min_by_key(|(rank, _)| Reverse(*rank));
    if let Some((rank, header)) = best {
        if wanted.is_empty() {
            header.refuse_people_above(head, rank.is_sure, text, &mut splitters)?;
        }
        return header.into_layout(options);
    } else if options.columns.is_empty() && !matches!(options.tickets, Tickets::Column(_)) {
        return Ok(Layout::default());
    }
    // Of the first few lines, the widest is the most like a header, or like a row.
    let firsts = head.iter().take(MOST_TITLES + 1);
    let firsts = firsts.flat_map(|&line| Candidate::all(line, &mut splitters));
    let Some(mut widest) = firsts.min_by_key(|candidate| Reverse(candidate.cells.len())) else {
        return Ok(Layout::default());
    };
    if options.columns.is_empty() {
        let Line { number, text, .. } = widest.line;
        return Err(Error::on_line(number, ErrorKind::NoNameColumn(text.into())));
    } else if !wanted.is_empty() {
        return widest.into_layout(options);
    }
    widest.cells = (1..=widest.cells.len()).map(|number| number.to_string()).collect();
    Ok(Layout { header: 0, ..widest.into_layout(options)? })
}

/// Whether a line ends in a colon, starts with `#`, or has a number beside a word.
pub(super) fn looks_like_title(text: &str) -> bool {
    let has_number = text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    is_marked(text) || has_number && text.split([' ', '-', '(']).any(is_number)
}

pub(super) fn is_marked(text: &str) -> bool {
    text.ends_with([':', '：']) || text.starts_with("# ") || text.starts_with("##")
}

impl<'t> Candidate<'t> {
    fn whole(line: Line<'t>) -> Self {
        Self { line, separator: None, cells: vec![cell_text(line.content())] }
    }

    fn all(line: Line<'t>, splitters: &mut [Splitter]) -> Vec<Self> {
        let split = splitters.iter_mut().filter_map(|splitter| {
            let separator = Some(splitter.separator);
            let cells = Vec::from_iter(splitter.row(line).ok()?.cells.into_iter().map(cell_text));
            (cells.len() > 1).then_some(Self { line, separator, cells })
        });
        split.chain((!line.has_columns()).then(|| Self::whole(line))).collect()
    }

    fn width(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Its rank, if it has every heading that the user asked for.
    fn rank_with(&self, wanted: &[&String]) -> Option<Rank> {
        let has_all = wanted.iter().all(|heading| headed(&self.cells, heading).next().is_some());
        has_all.then(|| Rank { has_columns: self.width() > 1, ..Rank::default() })
    }

    /// Its rank, if it has a heading that means names.
    fn rank(&self) -> Option<Rank> {
        let known = Vec::from_iter(self.cells.iter().filter_map(|cell| Some((cell, holds(cell)?))));
        let plainness = known.iter().filter_map(|(_, holds)| holds.plainness()).max()?;
        let is_sure = known.len() > 1 && known.iter().any(|(_, holds)| *holds != Holds::Person)
            || known
                .iter()
                .any(|(cell, holds)| holds.plainness() > Some(0) && is_surely_heading(cell));
        let width = self.width();
        // `Player, Gary` is a person.
        let is_one_name = self.separator == Some(b',') && width > 1 && !self.line.has_columns();
        (is_sure || !is_one_name).then_some(Rank {
            is_sure,
            has_columns: width > 1,
            plainness,
            width,
        })
    }

    /// A line above the header could be a person if it is as wide, and does not look like a title.
    fn refuse_people_above(
        &self,
        head: &[Line<'_>],
        is_sure: bool,
        text: &str,
        splitters: &mut [Splitter],
    ) -> Result<()> {
        let number = self.line.number;
        let above = &head[..head.partition_point(|line| line.number < number)];
        let people = above.iter().filter(|&&line| {
            let ways = Candidate::all(line, splitters);
            let row = ways.iter().find(|row| row.separator == self.separator);
            match row.filter(|_| self.width() > 1) {
                Some(row) => {
                    row.width() >= self.width()
                        && !is_marked(&row.cells[0])
                        && holds(&row.cells[0]) != Some(Holds::Other)
                }
                None => {
                    let text = line.content();
                    self.width() == 1 && !looks_like_title(text) && !is_label(&folded(text))
                }
            }
        });
        let is_set_apart = lines(text).any(|line| line.number + 1 == number && line.is_blank());
        let most = if !is_sure {
            0
        } else if is_set_apart {
            MOST_TITLES
        } else {
            1
        };
        if people.count() > most {
            let (text, above) = (self.line.content().into(), (1..number).collect());
            return Err(Error::on_line(number, ErrorKind::HeadingOrName { text, above }));
        }
        Ok(())
    }

    fn into_layout(self, options: &Options) -> Result<Layout> {
        let Self { line, separator, cells: headings } = self;
        let columns = Columns::choose(&headings, options);
        let columns = columns.map_err(|kind| Error::on_line(line.number, kind))?;
        Ok(Layout { header: line.number, separator, headings, columns, is_numbered: false })
    }
}

/// A cell without its spaces, or the quotation marks that CSV leaves on one that follows a space.
pub(super) fn cell_text(cell: &str) -> String {
    let cell = trimmed(cell);
    unquoted(cell).map_or_else(|| cell.to_owned(), |inside| trimmed(&inside).to_owned())
}
