//! Players' names, as typed in a list or kept in a file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use evenhand_caller::{Error, MAX_PLAYERS};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::input;
use crate::table::escape_cell;
use crate::terminal::printable;

const FILE_LIMIT_MIB: u64 = 64;

/// Far inside the limit on a log's row, so that every log that we write reads back.
const MAX_NAME_BYTES: usize = 10_000;

pub fn from_list(names: &[String]) -> Result<Vec<String>> {
    collect((1..).zip(names.iter().map(|name| name.trim())), "place").context("--players")
}

/// A name a line. Empty lines are skipped.
pub fn from_file(path: &Path) -> Result<Vec<String>> {
    let text = input::read_to_string(path, FILE_LIMIT_MIB)?;
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let names = (1..).zip(lines).filter(|(_, name)| !name.is_empty());
    collect(names, "line").with_context(|| input::name(path))
}

fn collect<'a>(
    names: impl Iterator<Item = (usize, &'a str)> + Clone,
    unit: &str,
) -> Result<Vec<String>> {
    let players = names.clone().count();
    ensure!(players <= MAX_PLAYERS, Error::TooManyPlayers { players });
    let mut places = HashMap::with_capacity(players);
    let mut roster = Vec::with_capacity(players);
    for (place, name) in names {
        check_name(name).with_context(|| format!("{unit} {place}"))?;
        // Accents that are only stored differently do not make another name.
        if let Some(first) = places.insert(composed(name), place) {
            let name = printable(name);
            bail!("\"{name}\" is in the roster twice, at {unit}s {first} and {place}");
        }
        roster.push(name.to_owned());
    }
    Ok(roster)
}

/// Refuses a name that no log could hold.
pub fn check_name(name: &str) -> Result<()> {
    ensure!(!name.trim().is_empty(), "a name is empty");
    ensure!(
        name.len() <= MAX_NAME_BYTES,
        "a name is longer than the limit of {MAX_NAME_BYTES} bytes"
    );
    Ok(())
}

/// The name with its accents composed.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { Cow::Borrowed(name) } else { name.nfc().collect() }
}

/// A name as a CSV cell. One that already looks escaped is escaped again, so that `=Di` and `'=Di`
/// stay two players.
pub fn csv_cell(name: &str) -> Cow<'_, str> {
    match escape_cell(name.trim_start_matches('\'')) {
        Cow::Owned(_) => Cow::Owned(format!("'{name}")),
        Cow::Borrowed(_) => Cow::Borrowed(name),
    }
}
