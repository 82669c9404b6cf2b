//! Which line is the header, and which of its columns hold the names and the tickets.

use std::cmp::Reverse;

use super::names::{folded, trimmed};
use super::rows::{Line, SEPARATORS, Splitter, lines, unquoted};
use super::words::{Holds, holds, is_label, is_surely_heading};
use super::{Error, ErrorKind, Options, Result, Tickets};
use crate::text::{ReadCause, column_key};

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
    pub names: Vec<usize>,
    /// Whether the first two columns of `names` are a given and a family name, which everyone has.
    pub has_two_parts: bool,
    pub tickets: Option<usize>,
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
    let mut splitters = SEPARATORS.map(Splitter::new);
    let head = Vec::from_iter(lines(text).filter(is_read).take(LINES_SEARCHED));
    let candidates = head.iter().filter(|line| !options.keep.contains(line.number));
    let best = candidates
        .flat_map(|&line| Candidate::all(line, &mut splitters))
        .filter_map(|candidate| Some((candidate.rank(options)?, candidate)))
        .min_by_key(|(rank, _)| Reverse(*rank));
    if let Some(((is_sure, _), header)) = best {
        if options.columns.is_empty() {
            header.refuse_people_above(&head, is_sure, text, &mut splitters)?;
        }
        return header.into_layout(options);
    }
    let Some(&first) = head.first() else { return Ok(Layout::default()) };
    if options.columns.is_empty() && !matches!(options.tickets, Tickets::Column(_)) {
        return Ok(Layout::default());
    }
    // Of the first few lines, the widest is the most like a header, or like a row.
    let widest =
        head.iter().take(MOST_TITLES + 1).flat_map(|&line| Candidate::all(line, &mut splitters));
    let widest = widest.min_by_key(|candidate| Reverse(candidate.cells.len()));
    let mut table = widest.unwrap_or_else(|| Candidate::whole(first));
    if options.columns.is_empty() {
        return Err(Error::on_line(
            table.line.number,
            ErrorKind::NoNameColumn(table.line.text.into()),
        ));
    }
    if !options
        .columns
        .iter()
        .all(|column| column.parse().is_ok_and(|number| (1..=table.cells.len()).contains(&number)))
    {
        return table.into_layout(options);
    }
    table.cells = (1..=table.cells.len()).map(|number| number.to_string()).collect();
    Ok(Layout { header: 0, ..table.into_layout(options)? })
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

    /// If it could be the header: whether it surely is one, and its width. The highest is taken.
    fn rank(&self, options: &Options) -> Option<(bool, usize)> {
        if !options.columns.is_empty() {
            let has_all = options.columns.iter().all(|name| self.headed(name).next().is_some());
            return has_all.then_some((true, self.width().min(2)));
        }
        let known = self.cells.iter().filter_map(|cell| Some((cell, holds(cell)?)));
        let known = Vec::from_iter(known);
        // Alone on its line, `Stage name` could as well be a title, or somebody's nickname.
        let is_vague =
            |holds| holds == Holds::Other || holds == Holds::SomeName && self.width() == 1;
        let names = Vec::from_iter(known.iter().filter(|(_, holds)| !is_vague(*holds)));
        let is_sure = known.len() > 1 && known.iter().any(|(_, holds)| *holds != Holds::Person)
            || names
                .iter()
                .any(|(cell, holds)| *holds != Holds::SomeName && is_surely_heading(cell));
        // `Player, Gary` is a person.
        let is_one_name =
            self.separator == Some(b',') && self.width() > 1 && !self.line.has_columns();
        (!names.is_empty() && (is_sure || !is_one_name)).then_some((is_sure, self.width()))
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
                Some(row) => row.width() >= self.width() && !is_marked(&row.cells[0]),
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
        let columns = self.name_columns(options).and_then(|names| {
            let tickets = self.ticket_column(options, &names)?;
            Ok((names, tickets))
        });
        let (names, tickets) = columns.map_err(|kind| Error::on_line(self.line.number, kind))?;
        let has_two_parts = options.columns.is_empty() && names.len() > 1;
        let Self { line, separator, cells } = self;
        Ok(Layout {
            header: line.number,
            separator,
            headings: cells,
            names,
            has_two_parts,
            tickets,
        })
    }

    fn name_columns(&self, options: &Options) -> Result<Vec<usize>, ErrorKind> {
        use Holds::{
            FamilyName, GivenName, Handle, Name, Person, SecondFamilyName, SomeName, WholeName,
        };
        /// The first of these that the header has in full is taken.
        const CHOICES: [&[Holds]; 13] = [
            &[WholeName],
            &[GivenName, FamilyName, SecondFamilyName],
            &[GivenName, FamilyName],
            &[Name, FamilyName, SecondFamilyName],
            &[Name, FamilyName],
            &[GivenName, Name],
            &[Name],
            &[Person],
            &[GivenName],
            &[FamilyName],
            &[SecondFamilyName],
            &[Handle],
            &[SomeName],
        ];
        if !options.columns.is_empty() {
            return options.columns.iter().map(|heading| self.column(heading)).collect();
        }
        let held = Vec::from_iter(self.cells.iter().map(|cell| holds(cell)));
        let has_all = |choice: &&[Holds]| choice.iter().all(|&part| held.contains(&Some(part)));
        // Beside both parts, a name can only be the whole.
        let choice =
            if has_all(&&[Name, GivenName, FamilyName][..]) && !held.contains(&Some(WholeName)) {
                &[Name]
            } else {
                CHOICES.into_iter().find(has_all).unwrap_or_default()
            };
        let column = |&part| {
            let mut places = (0..held.len()).filter(|&place| held[place] == Some(part));
            match (places.next(), places.next()) {
                (Some(one), Some(other)) => Err(ErrorKind::TwoNameColumns(
                    self.cells[one].clone(),
                    self.cells[other].clone(),
                )),
                (one, _) => Ok(one.unwrap_or_default()),
            }
        };
        choice.iter().map(column).collect()
    }

    fn ticket_column(
        &self,
        options: &Options,
        names: &[usize],
    ) -> Result<Option<usize>, ErrorKind> {
        match &options.tickets {
            Tickets::Ignored => Ok(None),
            Tickets::Column(heading) => self.column(heading).map(Some),
            Tickets::Usual => {
                let places = self.headed("tickets").chain(self.headed("entries"));
                let mut places = places.filter(|place| !names.contains(place));
                match (places.next(), places.next()) {
                    (Some(one), Some(other)) => Err(ErrorKind::TwoTicketColumns(
                        self.cells[one].clone(),
                        self.cells[other].clone(),
                    )),
                    (one, _) => Ok(one),
                }
            }
        }
    }

    /// The one column that the user means.
    fn column(&self, heading: &str) -> Result<usize, ErrorKind> {
        let mut places = self.headed(heading);
        match (places.next(), places.next()) {
            (Some(place), None) => Ok(place),
            (Some(_), Some(_)) => Err(ReadCause::TwoColumns(heading.to_owned()).into()),
            (None, _) => {
                Err(ErrorKind::NoSuchColumn { heading: heading.into(), found: self.cells.clone() })
            }
        }
    }

    fn headed(&self, heading: &str) -> impl Iterator<Item = usize> {
        let key = |text: &str| column_key(&folded(text));
        let wanted = key(heading);
        (0..self.cells.len()).filter(move |&place| key(&self.cells[place]) == wanted)
    }
}

/// A cell without its spaces, or the quotation marks that CSV leaves on one that follows a space.
pub(super) fn cell_text(cell: &str) -> String {
    let cell = trimmed(cell);
    unquoted(cell).map_or_else(|| cell.to_owned(), |inside| trimmed(&inside).to_owned())
}
