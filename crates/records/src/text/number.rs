//! Numbers in the cells of a spreadsheet.

use std::str::FromStr;

use super::ReadCause;

/// A whole number, also as a spreadsheet shows it: `12.0`, `1,234`, `1 234,00` or `−3`.
///
/// # Errors
///
/// If the cell holds anything else, or a number that `T` cannot hold.
pub fn whole_number<T: FromStr>(cell: &str) -> Result<T, ReadCause> {
    let number = cell.parse().ok().or_else(|| unformatted(cell.trim())?.parse().ok());
    number.ok_or_else(|| ReadCause::NotWhole(cell.trim().to_owned()))
}

/// How many there are of something: a [`whole_number`], but for `1.500` and `1,500`, which may be
/// fractions. Where commas part the cells they are no decimal mark, so there `"1,500"` is whole.
pub(crate) fn count_in(cell: &str, separator: Option<u8>) -> Result<u64, ReadCause> {
    let (count, cell) = (whole_number(cell)?, cell.trim());
    let may_be_fraction = cell.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3);
    let is_grouped = separator == Some(b',') && !cell.contains('.');
    if may_be_fraction && !is_grouped {
        Err(ReadCause::MayBeFraction(cell.to_owned()))
    } else {
        Ok(count)
    }
}

/// The cell without decimals that are zero and without the marks between its thousands. It is `None`
/// if a mark cannot stand between thousands, as in `0.125`.
fn unformatted(cell: &str) -> Option<String> {
    let cell = cell.replace('−', "-");
    let (whole, decimals) = match cell.rsplit_once(['.', ',']) {
        Some((whole, "" | "0" | "00")) => cell.split_at(whole.len()),
        _ => (cell.as_str(), ""),
    };
    let is_mark = |c: &char| matches!(c, '.' | ',' | '\'') || c.is_whitespace();
    let Some(mark) = whole.chars().find(is_mark) else { return Some(whole.to_owned()) };
    let (first, others) = whole.trim_start_matches(['+', '-']).split_once(mark)?;
    let are_thousands = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && others.split(mark).all(|group| group.len() == 3)
        && !decimals.starts_with(mark);
    are_thousands.then(|| whole.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_as_a_spreadsheet_shows_it() {
        for (cell, number) in [
            (" 12.0 ", 12),
            ("1234,00", 1234),
            ("−3", -3),
            ("-123,456", -123_456),
            ("1\u{a0}234,00", 1234),
            ("1.234.567,0", 1_234_567),
            ("1'234.00", 1234),
        ] {
            assert_eq!(whole_number::<i64>(cell).ok(), Some(number), "{cell}");
        }
    }

    #[test]
    fn a_fraction_is_not_taken_for_thousands() {
        for cell in
            ["0.125", "-0,125", ".750", "1234.567", "1,000.500", "1 000,000", "1,234,0", "1.5"]
        {
            assert!(whole_number::<i64>(cell).is_err(), "{cell}");
        }
    }
}
