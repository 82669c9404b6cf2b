//! A roll or a set as lines of text.

use std::borrow::Borrow;
use std::fmt::Write as _;
use std::io::{self, Write};

use evenhand_dice::{Roll, Summary};

/// Writes a line for each roll of a set, and then the sum, the highest and the lowest of their
/// totals. One roll alone has no such summary, and neither have dice that show only words.
/// `emphasis` is written before and after each result: a terminal's bold, say.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
/// use evenhand_records::rolls::write_text;
///
/// let set = "2#2d6".parse::<Dice>()?.roll_set(&mut Sfc32::from_text("table"));
/// let mut text = Vec::new();
/// write_text(&mut text, set.rolls(), ["", ""])?;
/// let expected = "2d6: 3  [1 2]\n2d6: 6  [1 5]\n  sum 9 · highest 6 · lowest 3\n";
/// assert_eq!(text, expected.as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of the writer.
pub fn write_text(
    out: &mut impl Write,
    rolls: impl IntoIterator<Item: Borrow<Roll>>,
    [open, close]: [&str; 2],
) -> io::Result<()> {
    let (mut summary, mut is_set, mut are_words) = (None::<Summary>, false, true);
    // Formatting into a string first is much faster than many small writes.
    let mut line = String::with_capacity(128);
    for roll in rolls {
        let roll = roll.borrow();
        line.clear();
        writeln!(line, "{}", roll.emphasised(open, close)).map_err(io::Error::other)?;
        out.write_all(line.as_bytes())?;
        are_words = are_words && roll.is_words();
        match &mut summary {
            Some(summary) => {
                summary.add(roll.total());
                is_set = true;
            }
            None => summary = Some(Summary::new(roll.total())),
        }
    }
    let Some(set) = summary.filter(|_| is_set && !are_words) else { return Ok(()) };
    writeln!(out, "  sum {} · highest {} · lowest {}", set.sum(), set.highest(), set.lowest())
}
