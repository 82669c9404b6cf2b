//! An export in CSV (Korokoro's dice behaviour, section 10.3), also after a spreadsheet has saved it.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};
use evenhand_dice::Roll;

use super::ROLL_LIMIT_MIB;
use super::replay::{Claim, Mismatch, Replay, Seed};
use crate::input::sheet::Sheet;
use crate::input::whole_number;
use crate::table::unescape_cell;

pub fn read(source: impl BufRead, replay: &mut Replay) -> Result<()> {
    let mut sheet = Sheet::open(
        source,
        &["notation", "faces", "total"],
        &["seed", "held", "dice"],
        ROLL_LIMIT_MIB,
    )
    .context("read as CSV, since it does not start with `{`")?;
    let [notation, faces, total, seed, held, dice] =
        ["notation", "faces", "total", "seed", "held", "dice"].map(|name| sheet.column(name));
    let [notation, faces, total, seed, held, dice] =
        [notation?, faces?, total?, seed?, held?, dice?];
    while let Some(row) = sheet.next_row()? {
        let text =
            |column| row.cell(column).map(|cell| unescape_cell(cell.trim()).unwrap_or(cell.trim()));
        let line = row.line();
        let place = |column| move || format!("line {line}, column `{column}`");
        // No export pads a number, so where one is padded the seed's spaces are padding too.
        let is_padded = [faces, total]
            .iter()
            .any(|&column| row.cell(column).is_ok_and(|cell| cell.trim() != cell));
        let seed = if is_padded { row.cell(seed)?.trim() } else { row.cell(seed)? };
        let (notation, total) = (text(notation)?, text(total)?);
        ensure!(
            !notation.is_empty(),
            "line {line}: the row has no notation; is it separated as the header is?"
        );
        let faces = numbers(text(faces)?).with_context(place("faces"))?;
        let held = numbers(text(held)?)
            .and_then(|places| mask(&places, faces.len()))
            .with_context(place("held"))?;
        let claim = Claim {
            line,
            notation,
            seed: read_seed(seed),
            faces: &faces,
            total: (!total.is_empty())
                .then(|| whole_number(total))
                .transpose()
                .with_context(place("total"))?,
            held: held.as_deref(),
        };
        let shown = row.cell(dice)?.trim();
        if replay.check(&claim, |roll| compare_shown(roll, shown)).is_break() {
            break;
        }
    }
    Ok(())
}

fn read_seed(cell: &str) -> Seed<'_> {
    if cell.is_empty() {
        Seed::InDoubt(
            "it has no seed; if the seed was the empty text, or was left out, pass it with --seed",
        )
    } else if unescape_cell(cell).is_some() {
        Seed::InDoubt(
            "the apostrophe before its seed may or may not be part of the seed; settle it with --seed",
        )
    } else {
        Seed::Given(cell)
    }
}

fn numbers(cell: &str) -> Result<Vec<i64>> {
    Ok(cell.split_whitespace().map(whole_number).collect::<Result<_, _>>()?)
}

fn mask(held_places: &[i64], dice: usize) -> Result<Option<Vec<bool>>> {
    if held_places.is_empty() {
        return Ok(None);
    }
    let mut mask = vec![false; dice];
    for &place in held_places {
        ensure!((1..=dice as i64).contains(&place), "there is no die {place} to hold");
        mask[place as usize - 1] = true;
    }
    Ok(Some(mask))
}

/// The `dice` column repeats the faces for the reader, so it must agree too.
fn compare_shown(roll: &Roll, shown: &str) -> Result<(), Box<Mismatch>> {
    let expected = roll.throws_text().to_string();
    let is_same_text = |text: &str| text.split_whitespace().eq(expected.split_whitespace());
    let is_same_number =
        || whole_number::<i64>(shown).is_ok_and(|face| face.to_string() == expected);
    if shown.is_empty()
        || [shown].into_iter().chain(unescape_cell(shown)).any(is_same_text)
        || is_same_number()
    {
        return Ok(());
    }
    Mismatch::unless_equal("dice", &*expected, shown)
}
