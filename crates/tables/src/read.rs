//! From the cells of each table to a book (`docs/tables.md`, "Reading a book").
//!
//! `markdown` finds the cells, `layout` the header and the rows, and `rules` what is thrown. Entries
//! come last, since they need the names of all the tables.

mod block;
pub(crate) mod entry;
mod key;
mod layout;
pub(crate) mod markdown;
mod roll;
mod rules;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use evenhand_dice::Budget;

pub(crate) use self::block::whole_number;
use self::layout::Layout;
pub(crate) use self::roll::could_be_formula;
pub(crate) use self::rules::{as_digits, refuse_gap};
use crate::book::{Book, Contents, Index, Listed, folded};
use crate::error::{Cause, Error, Result};
use crate::table::{Body, Piece, Rules};

const MOST_TABLES: usize = 100_000;

/// A table as it stands in its file.
#[derive(Default)]
pub(crate) struct Grid {
    pub heading: Option<String>,
    pub about: String,
    pub line: u64,
    /// The lines of its dice block, if it has one, each after its number.
    pub block: Option<Vec<(u64, String)>>,
    pub rows: Vec<Row>,
    pub is_list: bool,
    /// The first thing of the table's that Markdown would drop.
    pub loss: Option<Error>,
}

/// Cells are trimmed. Any that a short row lacks are empty.
#[derive(Clone, Default)]
pub(crate) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

impl Grid {
    pub fn of_rows(rows: Vec<(u64, Vec<String>)>) -> Self {
        let trimmed = |cells: Vec<String>| cells.iter().map(|cell| cell.trim().into()).collect();
        let rows = rows.into_iter().map(|(line, cells)| Row { line, cells: trimmed(cells) });
        let mut rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
        // A sheet's table need not start in its first column.
        let blanks = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        let margin = rows.iter().map(blanks).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
        Self { line: rows.first().map_or(1, |row| row.line), rows, ..Self::default() }
    }

    pub fn of_list(text: &str) -> Self {
        let text = with_line_feeds(text);
        let lines = (1..).zip(text.lines()).map(|(line, entry)| (line, vec![entry.into()]));
        Self { is_list: true, ..Self::of_rows(lines.collect()) }
    }
}

/// A text with no byte-order mark, whose lines all end in a line feed.
fn with_line_feeds(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A table that waits for the names of the others.
struct Draft {
    name: String,
    line: u64,
    about: String,
    read: Result<Arc<(Layout, Arc<Rules>)>>,
    /// The one column that it takes its entries from, if it is not the whole table.
    column: Option<usize>,
}

pub(crate) fn book(grids: Vec<Grid>, file_name: Option<&str>) -> Result<Book> {
    let stem = file_name.and_then(|name| Path::new(name).file_stem()?.to_str());
    let (mut drafts, mut index, is_only) = (Vec::new(), Index::default(), grids.len() == 1);
    // One budget covers the search for rolls and gaps in all the tables.
    let (mut budget, mut uses) = (Budget::default(), HashMap::new());
    for mut grid in grids {
        let (line, about) = (grid.line, std::mem::take(&mut grid.about));
        let heading = grid.heading.as_deref().filter(|heading| !heading.is_empty());
        let name =
            new_name(heading.or(stem).unwrap_or("Table"), drafts.len(), &mut index, &mut uses);
        let read =
            rules::read(grid, &mut budget).map(|(layout, rules)| Arc::new((layout, rules.into())));
        drafts.push(Draft { name: name.clone(), line, about, read: read.clone(), column: None });
        for (column, heading) in read.iter().flat_map(|read| read.0.named_columns()) {
            let name =
                new_name(&format!("{name} / {heading}"), drafts.len(), &mut index, &mut uses);
            let (about, read) = (String::new(), read.clone());
            drafts.push(Draft { name, line, about, read, column: Some(column) });
        }
        if drafts.len() > MOST_TABLES {
            return Err(Cause::Limit("100000 tables in a book").into());
        }
    }
    if drafts.is_empty() {
        return Err(Cause::NoTables.into());
    }
    for name in stem.into_iter().chain(file_name).filter(|_| is_only) {
        index.add(name, 0);
    }
    let mut tables = Vec::from_iter(drafts.into_iter().map(|draft| draft.finish(&index)));
    let values = check_values(&mut tables);
    Ok(Book(Arc::new(Contents { tables, index, values })))
}

/// The second table of a name is `NAME 2`. `uses` counts the tables of each name so far.
fn new_name(
    wanted: &str,
    place: usize,
    index: &mut Index,
    uses: &mut HashMap<String, u32>,
) -> String {
    let count = uses.entry(folded(wanted)).or_default();
    loop {
        *count += 1;
        let name = if *count == 1 { wanted.into() } else { format!("{wanted} {count}") };
        if index.add(&name, place) {
            return name;
        }
    }
}

impl Draft {
    fn finish(self, index: &Index) -> Listed {
        let Self { name, line, about, read, column } = self;
        let body = read.and_then(|read| {
            let (layout, rules) = &*read;
            let entry = |row: &Row| {
                entry::read(&layout.entry(row, column), index, &rules.lets)
                    .map_err(|error| error.on_line(row.line))
            };
            Ok(Body::new(rules.clone(), layout.rows.iter().map(entry).collect::<Result<_>>()?))
        });
        let body = body.map_err(|error| error.on_line(line).in_table(&name));
        Listed { name: name.into(), line, about, body }
    }
}

/// Gives the names of the values that the tables use, and refuses any table that gives another.
fn check_values(tables: &mut [Listed]) -> HashSet<String> {
    let mut used = HashSet::new();
    for body in tables.iter().flat_map(|table| &table.body) {
        let declared = body.rules.givens.iter().map(|given| &*given.name);
        used.extend(declared.chain(body.values(&body.rules.lets)).map(String::from));
    }
    // What a table that could not be read would use is not known.
    let is_read = Vec::from_iter(tables.iter().map(|table| table.body.is_ok()));
    let unused = |piece: &Piece| match piece {
        Piece::Reference(to, _) if is_read[to.table] => {
            to.values.iter().map(|(name, _)| name).find(|name| !used.contains(*name)).cloned()
        }
        _ => None,
    };
    for table in tables {
        let Ok(body) = &table.body else { continue };
        let mut rows = body.entries.iter().zip(&body.rules.keys.lines);
        let found = rows.find_map(|(entry, &line)| Some((entry.iter().find_map(unused)?, line)));
        if let Some((name, line)) = found {
            table.body = Err(Cause::UnusedValue(name).on_line(line).in_table(&table.name));
        }
    }
    used
}
