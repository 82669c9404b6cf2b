//! Finding the tables of some Markdown, each with its heading and its dice block.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Grid, Row, with_line_feeds};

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

pub(crate) fn grids(text: &str) -> Vec<Grid> {
    let text = with_line_feeds(text);
    let (front, text) = text.split_at(front_matter(&text));
    let (mut finder, mut line, mut counted) = (Finder::default(), 1 + lines(front), 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        // The end of a block has the range of all of it, so it is on the block's first line.
        if matches!(event, Event::Start(_)) && range.start > counted {
            (line, counted) = (line + lines(&text[counted..range.start]), range.start);
        }
        finder.take(event, &text[range], line);
    }
    finder.grids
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
                if mark.eq_ignore_ascii_case("dice") =>
            {
                self.words = Some(String::new());
            }
            Event::Text(text) | Event::Code(text) => self.add_words(&text),
            Event::SoftBreak | Event::HardBreak => self.add_words(" "),
            Event::End(TagEnd::Heading(_)) => {
                let heading = self.words.take().unwrap_or_default();
                self.heading = Some(Vec::from_iter(heading.split_whitespace()).join(" "));
                (self.about, self.block) = (None, None);
            }
            Event::End(TagEnd::Paragraph) if self.about.is_none() => self.about = self.words.take(),
            Event::End(TagEnd::CodeBlock) => {
                if let Some(code) = self.words.take() {
                    let lines = (line + 1..).zip(code.lines().map(String::from));
                    self.block.get_or_insert_default().extend(lines);
                }
            }
            Event::Start(Tag::Table(_)) => {
                let (heading, block) = (self.heading.clone(), self.block.take());
                let about = self.about.replace(String::new()).unwrap_or_default();
                self.grids.push(Grid { heading, about, line, block, ..Grid::default() });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.rows().push(Row { line, cells: Vec::new() })
            }
            Event::Start(Tag::TableCell) => {
                let row = self.rows().last_mut().expect("a cell is in a row");
                row.cells.push(source.trim().replace(r"\|", "|"));
            }
            _ => {}
        }
    }

    fn add_words(&mut self, text: &str) {
        self.words.iter_mut().for_each(|words| words.push_str(text));
    }

    fn rows(&mut self) -> &mut Vec<Row> {
        &mut self.grids.last_mut().expect("a row is in a table").rows
    }
}
