//! Finding the tables of some Markdown, each with its heading and its dice block.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Grid, Row, with_line_feeds};
use crate::error::{Cause, Result};

/// Each table under a heading has a copy of it, so only this many characters are read.
const LONGEST_HEADING: usize = 300;
const MOST_MISSING_CELLS: usize = 200_000;

/// What is known of the next table.
#[derive(Default)]
struct Finder {
    heading: Option<String>,
    /// The first paragraph under the heading.
    about: Option<String>,
    block: Option<Vec<(u64, String)>>,
    /// The plain text of the heading, the paragraph or the dice block that is being read.
    words: Option<String>,
    grids: Vec<Grid>,
}

pub(crate) fn grids(text: &str) -> Result<Vec<Grid>> {
    let text = with_line_feeds(text);
    if missing_cells(&text) > MOST_MISSING_CELLS {
        return Err(Cause::Limit("200000 cells left off the ends of rows").into());
    }
    let (front, text) = text.split_at(front_matter(&text));
    let (mut finder, mut line, mut counted) = (Finder::default(), 1 + lines(front), 0);
    let (mut cell_end, mut table_end) = (0, None);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        // The end of a block has the range of all of it, so it is on the block's first line.
        if matches!(event, Event::Start(_)) && range.start > counted {
            (line, counted) = (line + lines(&text[counted..range.start]), range.start);
        }
        let is_below_table = || {
            let gap = table_end.and_then(|end| text.get(end..range.start));
            gap.is_some_and(|gap| unquoted(gap).is_empty())
        };
        match event {
            Event::Start(Tag::TableCell) => cell_end = range.end,
            // Markdown drops cells past the header's last column, and published tables rely on that.
            Event::End(TagEnd::TableRow)
                if text[cell_end.min(range.end)..range.end].contains("]]") =>
            {
                finder.grid().loss.get_or_insert(Cause::ExtraCells.on_line(line));
            }
            Event::End(TagEnd::Table) => table_end = Some(range.end),
            // A comment among the rows ends the table too, though nobody sees it.
            Event::End(TagEnd::HtmlBlock) if is_below_table() => table_end = Some(range.end),
            Event::Start(Tag::Paragraph) => {
                let is_below_table = is_below_table();
                table_end = None;
                finder.take_stray_rows(&text[range.clone()], line, is_below_table);
            }
            _ => {}
        }
        finder.take(event, &text[range], line);
    }
    Ok(finder.grids)
}

/// About how many cells the parser would add to short rows. Each takes memory though it took no text,
/// and after 262,144 of them the parser ends the table without a word.
fn missing_cells(text: &str) -> usize {
    let (mut width, mut missing) = (0, 0_usize);
    for line in text.lines() {
        let cells = line.trim().trim_matches('|').matches('|').count() + 1;
        if line.trim_matches([' ', '\t']).is_empty() {
            width = 0;
        } else if line.chars().all(|c| "|-:> \t".contains(c)) {
            width = width.max(cells);
        }
        missing = missing.saturating_add(width.saturating_sub(cells));
    }
    missing
}

fn unquoted(text: &str) -> &str {
    text.trim_start_matches(|c: char| c == '>' || c.is_whitespace())
}

fn lines(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// The length of any front matter. The parser's own rule would also skip whatever stands between two
/// rules of `---` further down.
fn front_matter(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim_end() == "---") else { return 0 };
    let mut length = opening.len();
    for line in lines {
        length += line.len();
        if matches!(line.trim_end(), "---" | "...") {
            return length;
        }
    }
    0
}

impl Finder {
    fn take(&mut self, event: Event<'_>, source: &str, line: u64) {
        match event {
            Event::Start(Tag::Heading { .. }) => self.words = Some(String::new()),
            Event::Start(Tag::Paragraph) if self.about.is_none() => {
                self.words = Some(String::new())
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(mark)))
                if mark
                    .split_whitespace()
                    .next()
                    .is_some_and(|it| it.eq_ignore_ascii_case("dice")) =>
            {
                self.words = Some(String::new());
            }
            Event::Text(text) | Event::Code(text) => self.add_words(&text),
            Event::SoftBreak | Event::HardBreak => self.add_words(" "),
            Event::End(TagEnd::Heading(_)) => {
                let heading = self.words.take().unwrap_or_default();
                let heading = Vec::from_iter(heading.split_whitespace()).join(" ");
                self.heading = Some(heading.chars().take(LONGEST_HEADING).collect());
                (self.about, self.block) = (None, None);
            }
            Event::End(TagEnd::Paragraph) if self.about.is_none() => self.about = self.words.take(),
            Event::End(TagEnd::CodeBlock) => {
                if let Some(code) = self.words.take() {
                    let lines = (line + 1..).zip(code.lines().map(String::from));
                    self.block.get_or_insert_default().extend(lines);
                }
            }
            Event::Start(Tag::Table(_)) => self.start_grid(line),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.grid().rows.push(Row { line, cells: Vec::new() })
            }
            Event::Start(Tag::TableCell) => {
                let row = self.grid().rows.last_mut().expect("a cell is in a row");
                row.cells.push(source.trim().replace(r"\|", "|"));
            }
            _ => {}
        }
    }

    fn start_grid(&mut self, line: u64) {
        let (heading, block) = (self.heading.clone(), self.block.take());
        let about = self.about.replace(String::new()).unwrap_or_default();
        self.grids.push(Grid { heading, about, line, block, ..Grid::default() });
    }

    /// Rows in a paragraph are the rest of the table just above, or else two make a broken table.
    fn take_stray_rows(&mut self, paragraph: &str, first_line: u64, is_below_table: bool) {
        let lines = (first_line..).zip(paragraph.lines());
        let mut rows = lines.filter(|(_, text)| unquoted(text).starts_with('|'));
        let Some((line, _)) = rows.next() else { return };
        if !(is_below_table && line == first_line) {
            let Some(_) = rows.next() else { return };
            self.start_grid(line);
        }
        self.grid().loss.get_or_insert(Cause::StrayRow.on_line(line));
    }

    fn add_words(&mut self, text: &str) {
        self.words.iter_mut().for_each(|words| words.push_str(text));
    }

    fn grid(&mut self) -> &mut Grid {
        self.grids.last_mut().expect("a row is in a table")
    }
}
