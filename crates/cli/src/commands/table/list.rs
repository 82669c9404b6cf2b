//! `--list`: each table with its roll and its values, or what is wrong with it.

use std::io::{self, Write};

use evenhand_records::text::{TableWriter, counted, listed, printable, shortened, write_json};
use serde::Serialize;

use super::Chosen;
use crate::output::{Output, OutputFormat};

#[derive(Serialize)]
struct Document<'a> {
    format: u64,
    tables: &'a [Entry<'a>],
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    line: u64,
    about: &'a str,
    roll: Option<String>,
    rows: usize,
    values: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Value {
    name: String,
    default: Option<i64>,
}

pub fn write(chosen: &[Chosen], format: OutputFormat, out: &mut Output) -> io::Result<()> {
    let tables = &Vec::from_iter(chosen.iter().map(Entry::of));
    match format {
        OutputFormat::Json => write_json(out, &Document { format: 1, tables }),
        OutputFormat::Text => {
            tables.iter().zip(chosen).try_for_each(|(table, it)| table.write_text(it.is_shelf, out))
        }
        OutputFormat::Csv => {
            let (header, destination) =
                (["name", "roll", "rows", "values", "about", "error"], out.destination());
            let mut sheet = TableWriter::new(out, &header, destination)?;
            for it in tables {
                let [roll, error] = [&it.roll, &it.error].map(|it| it.as_deref().unwrap_or(""));
                sheet.row(&[it.name, roll, &it.rows.to_string(), &it.values(), it.about, error])?;
            }
            sheet.flush()
        }
    }
}

impl<'a> Entry<'a> {
    fn of(chosen: &'a Chosen) -> Self {
        let table = chosen.table();
        let values =
            table.givens().into_iter().map(|it| Value { name: it.name, default: it.default });
        let error = table.error().map(|error| {
            format!("line {}: {}", error.line().unwrap_or(table.line()), error.cause())
        });
        let (brackets, lines, mut notes) =
            (table.plain_brackets(), table.lines_out_of_reach(), Vec::new());
        if !brackets.is_empty() {
            let brackets = listed(brackets.into_iter().map(shortened));
            notes.push(format!("not a table of this file, so left as text: {brackets}"));
        }
        if !lines.is_empty() && error.is_none() {
            let lines = listed(lines.iter().map(|line| format!("line {line}")));
            notes.push(format!("this roll never reaches a row on {lines}"));
        }
        Self {
            name: table.name(),
            line: table.line(),
            about: table.about(),
            roll: table.roll(),
            rows: table.rows(),
            values: values.collect(),
            error,
            notes,
        }
    }

    /// As `--set` takes them, with `?` for one that has no default.
    fn values(&self) -> String {
        let each = self.values.iter().map(|Value { name, default }| {
            format!("{name}={}", default.map_or("?".into(), |default| default.to_string()))
        });
        Vec::from_iter(each).join(" ")
    }

    fn write_text(&self, is_shelf: bool, out: &mut Output) -> io::Result<()> {
        let (bold, name) = (out.bold(), printable(self.name));
        let roll = self.roll.as_ref().map(|roll| format!("{roll}, ")).unwrap_or_default();
        let facts = match &self.error {
            Some(error) => format!("{roll}cannot be played: {error}"),
            None if is_shelf => self.about.into(),
            None => roll + &counted(self.rows as u64, "row"),
        };
        let values =
            if self.values.is_empty() { String::new() } else { format!(" ({})", self.values()) };
        writeln!(out, "{bold}{name}{bold:#}{}: {}", printable(&values), printable(&facts))?;
        self.notes.iter().try_for_each(|note| writeln!(out, "  {}", printable(note)))
    }
}
