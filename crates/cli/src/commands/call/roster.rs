//! Players' names, as typed in a list or kept in a file.

use std::path::Path;

use anyhow::{Context, Result};
use evenhand_records::calls::{read_roster, roster_of};

use crate::input;

pub fn from_list(names: &[String]) -> Result<Vec<String>> {
    roster_of(names).context("--players")
}

pub fn from_file(path: &Path) -> Result<Vec<String>> {
    read_roster(input::open_bytes(path)?).with_context(|| input::name(path))
}
