//! Numbers in the cells of a spreadsheet.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::terminal::quoted;

/// A whole number, also as a spreadsheet shows it: `12.0`, `1,234`, `1 234,00` or `−3`.
pub fn whole_number<T: FromStr>(cell: &str) -> Result<T> {
    let cell = cell.trim();
    let formatted = || {
        let whole = match cell.rsplit_once(['.', ',']) {
            Some((whole, "" | "0" | "00")) => whole,
            _ => cell,
        };
        let groups: Vec<_> =
            whole.split(|c: char| matches!(c, '.' | ',' | '\'') || c.is_whitespace()).collect();
        let are_thousands = groups[1..].iter().all(|group| group.len() == 3);
        groups.concat().replace('−', "-").parse().ok().filter(|_| are_thousands)
    };
    let number = cell.parse().ok().or_else(formatted);
    number.with_context(|| format!("{} is not a whole number", quoted(cell)))
}
