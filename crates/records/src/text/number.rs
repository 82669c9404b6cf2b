//! Numbers in the cells of a spreadsheet.

use std::str::FromStr;

use super::ReadCause;

/// A whole number, also as a spreadsheet shows it: `12.0`, `1,234`, `1 234,00` or `−3`.
///
/// # Errors
///
/// If the cell holds anything else, or a number that `T` cannot hold.
pub fn whole_number<T: FromStr>(cell: &str) -> Result<T, ReadCause> {
    let formatted = || {
        let cell = cell.trim();
        let whole = match cell.rsplit_once(['.', ',']) {
            Some((whole, "" | "0" | "00")) => whole,
            _ => cell,
        };
        let groups = whole.split(|c: char| matches!(c, '.' | ',' | '\'') || c.is_whitespace());
        let are_thousands = groups.clone().skip(1).all(|group| group.len() == 3);
        groups.collect::<String>().replace('−', "-").parse().ok().filter(|_| are_thousands)
    };
    let number = cell.parse().ok().or_else(formatted);
    number.ok_or_else(|| ReadCause::NotWhole(cell.trim().to_owned()))
}
