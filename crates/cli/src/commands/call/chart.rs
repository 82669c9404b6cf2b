//! Everyone's turns and absences, as `verify calls` and `circle show` print them.

use std::io::{self, Write};

use evenhand_records::calls::{Absence, Turns};
use evenhand_records::text::{TableWriter, shortened};
use unicode_width::UnicodeWidthStr;

use crate::output::Output;

/// Text shows this many players, and this many absences.
const ROWS_SHOWN: usize = 60;
const BAR_WIDTH: u64 = 20;

/// A table with a bar for each player, after an empty line.
pub fn write_text(turns: &[Turns], out: &mut Output) -> io::Result<()> {
    let shown = &turns[..turns.len().min(ROWS_SHOWN)];
    let names: Vec<_> = shown.iter().map(|row| shortened(&row.player)).collect();
    let width = names.iter().map(|name| name.width()).fold("player".len(), usize::max);
    let most = turns.iter().map(|row| row.as_receiver).fold(BAR_WIDTH, u64::max);
    let (bold, has_passed_over) = (out.bold(), any_passed_over(turns));
    let passed = if has_passed_over { "  passed over" } else { "" };
    writeln!(
        out,
        "\n{bold}{:width$}  as caller  longest wait{passed}  as receiver{bold:#}",
        "player"
    )?;
    for (row, name) in shown.iter().zip(&names) {
        let padding = " ".repeat(width - name.width());
        let (called, wait, received) = (row.as_caller, row.longest_wait, row.as_receiver);
        let passed =
            if has_passed_over { format!("  {:11}", row.passed_over) } else { String::new() };
        let bar = "#".repeat((received * BAR_WIDTH).div_ceil(most) as usize);
        let line = format!("{name}{padding}  {called:9}  {wait:12}{passed}  {received:11} {bar}");
        writeln!(out, "{}", line.trim_end())?;
    }
    if turns.len() > shown.len() {
        writeln!(out, "and {} more, whom --csv and --json list", turns.len() - shown.len())?;
    }
    Ok(())
}

pub fn write_csv(turns: &[Turns], out: &mut Output) -> io::Result<()> {
    let header = ["player", "as_caller", "as_receiver", "longest_wait", "passed_over"];
    let (columns, destination) = (4 + usize::from(any_passed_over(turns)), out.destination());
    let mut table = TableWriter::new(out, &header[..columns], destination)?;
    for row in turns {
        let counts = [row.as_caller, row.as_receiver, row.longest_wait, row.passed_over];
        let [called, received, wait, passed] = counts.map(|count| count.to_string());
        table.row(&[&*row.player, &called, &received, &wait, &passed][..columns])?;
    }
    table.flush()
}

fn any_passed_over(turns: &[Turns]) -> bool {
    turns.iter().any(|row| row.passed_over > 0)
}

pub fn absence_lines(absences: &[Absence]) -> impl Iterator<Item = String> {
    let shown = absences.iter().take(ROWS_SHOWN).map(|absence| format!("passed over: {absence}"));
    let more = absences.len().saturating_sub(ROWS_SHOWN);
    shown.chain((more > 0).then(|| format!("and {more} more absences, which --json lists")))
}
