//! The text of an entry, and what stands in its `[[…]]` (`docs/tables.md`, "Entries").

use evenhand_dice::{Dice, Formula, Values};

use super::roll::could_be_formula;
use crate::book::Index;
use crate::error::{Cause, Result};
use crate::table::{Entry, Let, Piece, Reference, find};

const MOST_VALUES: usize = 100;

pub(crate) fn read(text: &str, index: &Index, lets: &[Let]) -> Result<Entry> {
    let (mut entry, mut written) = (Vec::new(), 0);
    while let Some(start) = text[written..].find("[[").map(|found| written + found) {
        let rest = &text[start + 2..];
        let Some(length) = closer(rest) else {
            if rest.contains("]]") {
                return Err(Cause::Unclosed(text[start..].into()).into());
            }
            break;
        };
        entry.extend((start > written).then(|| Piece::Text(text[written..start].into())));
        written = start + length + 4;
        entry.push(bracketed(&text[start..written], index, lets)?);
    }
    entry.extend((written < text.len()).then(|| Piece::Text(text[written..].into())));
    Ok(entry)
}

/// Where the first `]]` stands that closes no `[` before it, as that of `d[a,b]]]` would.
fn closer(text: &str) -> Option<usize> {
    let mut open = 0_usize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b']' if open == 0 && text[at..].starts_with("]]") => return Some(at),
            b']' => open = open.saturating_sub(1),
            b'[' => open += 1,
            _ => {}
        }
    }
    None
}

/// What some text in its `[[` and `]]` stands for, which may be just itself.
fn bracketed(written: &str, index: &Index, lets: &[Let]) -> Result<Piece> {
    let inside = written[2..written.len() - 2].trim();
    if let Some(reference) = reference(inside, index)? {
        return Ok(Piece::Reference(reference, written.into()));
    }
    match inside.parse::<Formula>() {
        Ok(formula) if names_words(&formula, lets) => Err(Cause::NamedWords(written.into()).into()),
        Ok(formula) if formula.has_dice() || inside.contains('@') => {
            Ok(Piece::Formula(formula, written.into()))
        }
        Err(error) if split_values(inside).is_none() && could_be_formula(inside) => {
            Err(error.into())
        }
        _ if inside.contains(['@', '=']) => Err(Cause::Reference(inside.into()).into()),
        _ => Ok(Piece::Text(written.into())),
    }
}

/// Whether a formula is just the name of some dice that show only words.
fn names_words(formula: &Formula, lets: &[Let]) -> bool {
    let place = formula.names().next().and_then(|name| find(lets, name));
    formula.is_name()
        && place.and_then(|it| lets[it].formula.dice()).is_some_and(Dice::is_words_only)
}

/// The table that the inside of some `[[…]]` names, if it names one.
pub(crate) fn reference(inside: &str, index: &Index) -> Result<Option<Reference>> {
    if let Some(table) = index.get(inside) {
        return Ok(Some(Reference { table, values: Vec::new() }));
    }
    let Some((name, values)) = split_values(inside) else { return Ok(None) };
    let with_values = |table| Ok(Reference { table, values: read_values(values, inside)? });
    index.get(name).map(with_values).transpose()
}

fn split_values(inside: &str) -> Option<(&str, &str)> {
    inside.rsplit_once(':').filter(|(_, values)| values.contains('='))
}

/// The values of a reference, which commas part outside all brackets.
fn read_values(text: &str, reference: &str) -> Result<Vec<(String, Formula)>> {
    let mut open = 0;
    let parts_values = |c| {
        open += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && open == 0
    };
    let mut values: Vec<(String, Formula)> = Vec::new();
    for typed in text.split(parts_values) {
        let (name, value) = typed.split_once('=').unwrap_or_default();
        let name = name.trim().trim_start_matches('@');
        if !Values::is_name(name) {
            return Err(Cause::Reference(reference.into()).into());
        }
        if values.iter().any(|(earlier, _)| earlier == name) {
            return Err(Cause::Twice(name.into()).into());
        }
        if values.len() == MOST_VALUES {
            return Err(Cause::Limit("100 values for a reference").into());
        }
        let value: Formula = value.trim().parse()?;
        if value.has_dice() {
            return Err(Cause::Dice(value.to_string()).into());
        }
        values.push((name.into(), value));
    }
    Ok(values)
}
