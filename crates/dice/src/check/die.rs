//! The checks on a die itself (`docs/notation.md`, "Dice").

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use num_integer::Integer;

use crate::error::{Checked, Problem, Span};
use crate::limits::{Limit, Limits};
use crate::text::trim;
use crate::tree::{Deck, Side, symbols};

const MOST_LOADED_SIDES: u32 = 100;
const HEAVIEST_WEIGHT: i64 = 99;
const LONGEST_SIDE_TEXT: usize = 60;
const LONGEST_STRICT_SIDE_TEXT: usize = 16;

/// Gives the number of sides.
pub(super) fn numbered(sides: i64, span: Span, limits: &Limits) -> Checked<u32> {
    Problem::Sides.unless(sides >= 1, span, "a die needs at least one side")?;
    limits.admit(Limit::Sides, sides as u64, Problem::Sides, span)?;
    Ok(sides as u32)
}

/// The running sums of the reduced weights of a die, some of whose faces have a `(face, weight)` other than 1.
pub(super) fn running_sums(sides: u32, named: &[(i64, i64)], span: Span) -> Checked<Vec<u32>> {
    let holds = |condition, reason| Problem::Weights.unless(condition, span, reason);
    holds(sides <= MOST_LOADED_SIDES, "a loaded die has a limit of 100 sides")?;
    let mut weights = vec![None; sides as usize];
    for &(face, weight) in named {
        holds(
            (1..=sides.into()).contains(&face),
            "a weight is given for a face that the die lacks",
        )?;
        holds(
            weight <= HEAVIEST_WEIGHT,
            "a weight has a limit of 99; copies such as d[1{900},2] go further",
        )?;
        let earlier = weights[face as usize - 1].replace(weight as u32);
        holds(earlier.is_none(), "a face is given two weights")?;
    }
    let weights: Vec<u32> = weights.into_iter().map(|weight| weight.unwrap_or(1)).collect();
    holds(
        weights.iter().filter(|&&weight| weight > 0).count() >= 2,
        "at least two faces must weigh more than 0",
    )?;
    holds(weights.iter().any(|&weight| weight != weights[0]), "equal weights make a fair die")?;
    // The pick is below the sum of the reduced weights, so reducing is part of the sequence.
    let divisor = weights.iter().fold(0, |divisor, weight| weight.gcd(&divisor));
    let running_sums = weights.iter().scan(0, |sum, weight| {
        *sum += weight / divisor;
        Some(*sum)
    });
    Ok(running_sums.collect())
}

/// A custom die that has so many copies of each side.
pub(super) fn custom(sides: &[(&Side, u32)], span: Span, limits: &Limits) -> Checked<Deck> {
    let faces = sides.iter().map(|&(_, copies)| u64::from(copies)).sum();
    Problem::Custom.unless(faces >= 2, span, "a custom die needs at least two sides")?;
    limits.admit(Limit::CustomSides, sides.len() as u64, Problem::Custom, span)?;
    limits.admit(Limit::Sides, faces, Problem::Custom, span)?;
    let tidy = |&(side, copies)| Ok(tidy_side(side, span, limits)?.with_copies(copies));
    sides.iter().map(tidy).collect::<Checked<_>>().map(Deck::new)
}

/// The text of a side as it is stored: with each symbol trimmed, and with no `+` before a number.
fn tidy_text(typed: &str, span: Span, limits: &Limits) -> Checked<String> {
    let holds = |condition, reason| Problem::Custom.unless(condition, span, reason);
    let mut text = String::from(trim(typed));
    holds(!text.is_empty(), "a side has no text")?;
    if limits.strict {
        let reason =
            "in the strict notation, the text of a side has a limit of 16 characters, and no +";
        holds(text.chars().count() <= LONGEST_STRICT_SIDE_TEXT && !text.contains('+'), reason)?;
    } else if text.starts_with('+') && text.parse::<i64>().is_ok() {
        text.remove(0);
    } else if text.contains('+') {
        let symbols = Vec::from_iter(symbols(&text).map(trim));
        let is_symbol = |symbol: &&str| !symbol.is_empty() && symbol.parse::<i64>().is_err();
        let reason = "+ parts the symbols of a side, and none can be empty or a number";
        holds(symbols.iter().all(is_symbol), reason)?;
        text = symbols.join("+");
    }
    holds(
        text.chars().count() <= LONGEST_SIDE_TEXT,
        "the text of a side has a limit of 60 characters",
    )?;
    let is_reserved = |c: char| c.is_ascii_control() || ",[]{}=#".contains(c);
    let reason = "the text of a side cannot hold , [ ] { } = # or a control character";
    holds(!text.contains(is_reserved), reason).map(|()| text)
}

/// A side as it is stored: with the value of a text that is a number, and its colour in lower case.
fn tidy_side(typed: &Side, span: Span, limits: &Limits) -> Checked<Side> {
    let holds = |condition, reason| Problem::Custom.unless(condition, span, reason);
    let mut side = Side::new(tidy_text(&typed.text, span, limits)?);
    let own_value = || side.text.parse::<i64>().ok();
    if let Some(value) = typed.value().map(i64::from).or_else(own_value) {
        limits.admit(Limit::Number, value.unsigned_abs(), Problem::Custom, span)?;
        side = side.with_value(value as i32);
    }
    if let Some(colour) = typed.colour() {
        let is_hex = |digits: &str| {
            matches!(digits.len(), 3 | 6) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        holds(
            colour.strip_prefix('#').is_some_and(is_hex),
            "a colour is # and three or six hexadecimal digits",
        )?;
        side = side.with_colour(colour.to_ascii_lowercase());
    }
    Ok(side)
}
