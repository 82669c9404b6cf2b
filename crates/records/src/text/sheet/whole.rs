//! A whole sheet whose headings are not known beforehand.

use super::rows::{Rows, parser};
use super::{Result, SEPARATORS};

const ROW_LIMIT_MIB: usize = 1;

/// The rows of a CSV text that are not blank, each after its line. The separator is the one that
/// parts the most rows: a tab, a semicolon or a comma, in that order if they tie. Where none parts
/// more than half of them, there is one column.
///
/// ```
/// let rows = evenhand_records::text::all_rows("1;Sword, rusty\n;\n2;Axe")?;
/// assert_eq!(rows[0].1, ["1", "Sword, rusty"]);
/// assert_eq!(rows[1].0, 3);
/// # Ok::<(), evenhand_records::text::ReadError>(())
/// ```
///
/// # Errors
///
/// If a quote is left open, or a row is past a limit of size.
pub fn all_rows(text: &str) -> Result<Vec<(u64, Vec<String>)>> {
    let rows_by = |separator| Rows::new(text.as_bytes(), parser(separator), 1, ROW_LIMIT_MIB);
    let [one_column, separators @ ..] = SEPARATORS;
    let parted_by = |separator| {
        let (mut rows, mut parted, mut all) = (rows_by(separator), 0, 0);
        // A fault is met again below, if this is the separator.
        while let Ok(true) = rows.advance() {
            parted += usize::from(rows.row.width() > 1);
            all += usize::from(rows.row.width() > 1 || !rows.row.is_blank());
        }
        (2 * parted > all).then_some((parted, separator))
    };
    let best = separators.into_iter().filter_map(parted_by).max_by_key(|&(parted, _)| parted);
    let (mut rows, mut all) = (rows_by(best.map_or(one_column, |best| best.1)), Vec::new());
    while rows.advance()? {
        let cells = (0..rows.row.width()).map(|column| rows.row.cell(Some(column)));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        if let Some(last) = cells.iter().rposition(|cell| !cell.trim().is_empty()) {
            all.push((rows.row.line(), cells[..=last].iter().map(|&cell| cell.into()).collect()));
        }
    }
    Ok(all)
}
