//! A book of tables as an argument.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use evenhand_api::{BookFile, BookFormat, ErrorKind};
use evenhand_records::text::{Reason, quoted};
use evenhand_tables::Book;

use crate::{input, terminal};

#[derive(Debug, clap::Args)]
pub struct BookArgs {
    /// How the book is laid out [default: by its extension; otherwise Markdown if it has a pipe
    /// table, or else a list]
    #[arg(long, value_name = "FORMAT", value_parser = format())]
    read_as: Option<BookFormat>,
}

fn format() -> impl TypedValueParser<Value = BookFormat> {
    PossibleValuesParser::new(["markdown", "csv", "list"]).map(|name| match &*name {
        "markdown" => BookFormat::Markdown,
        "csv" => BookFormat::Csv,
        _ => BookFormat::List,
    })
}

impl BookArgs {
    /// Reads the book, and tells of anything that the user might not expect.
    pub fn read(&self, path: &Path) -> Result<Book> {
        let file_name = path.file_name().filter(|_| !input::is_stdin(path));
        let (file_name, name) = (file_name.map(|it| it.to_string_lossy()), input::name(path));
        let file = BookFile::read(input::open_bytes(path)?, file_name.as_deref(), self.read_as);
        let BookFile { book, format, titles, .. } = file.map_err(|error| {
            let advice = "; to take every line as an entry, even a title, pass --read-as list";
            anyhow!("{name}: {error}{}", if error.kind == ErrorKind::Table { advice } else { "" })
        })?;
        if format == BookFormat::List && self.read_as.is_none() {
            terminal::note(format_args!(
                "{name}: read as a list, with an entry on each line (see --read-as)"
            ));
        }
        for title in titles {
            let (line, text) = (title.line, quoted(&title.text));
            let role = if title.reason == Reason::Header { "the header" } else { "a title" };
            terminal::note(format_args!("{name}: line {line} is {role}, and no entry: {text}"));
        }
        Ok(book)
    }
}
