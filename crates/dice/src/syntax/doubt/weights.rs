//! Custom sides that look as if they had weights, although each side is as likely as the others.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::repeat_n;

use num_integer::Integer;

use super::Doubts;
use crate::error::{NotationError, Problem};
use crate::syntax::{DieList, TypedKind};
use crate::tree::Side;

/// A hint that repeats sides is no help past this many.
const MOST_SUGGESTED_SIDES: u64 = 20;

/// The words of a side, and the weight that it seems to have.
type Weighted<'a> = (&'a str, u32);

impl Doubts<'_> {
    pub(super) fn weighted_sides(&self, kind: &TypedKind) -> Option<NotationError> {
        let Some((DieList::Sides(sides), span)) = &kind.list else { return None };
        let weighted = with_ranges(sides).or_else(|| with_suffixes(sides))?;
        let die = |sides: Vec<String>| self.edit(*span, &format!("d[{}]", sides.join(",")));
        let mut meanings = Vec::from_iter(repeated(&weighted).map(die));
        let mut advice = "repeat a side to make it likelier";
        if sides.iter().any(|side| suffix(side).is_some()) {
            let valued = |side: &Side| match suffix(side) {
                Some((words, value)) => format!("{words}={value}"),
                None => side.text().into(),
            };
            meanings.push(die(sides.iter().map(valued).collect()));
            advice = "repeat a side to make it likelier, or give it a value with =";
        }
        let reason = "these look like weights, but every side is as likely as the others";
        Some(Problem::Custom.at(*span, reason).with_hint(advice, meanings))
    }
}

/// The sides of `d[Rain:3,Sun]`, where a side with no weight has 1.
fn with_suffixes(sides: &[Side]) -> Option<Vec<Weighted<'_>>> {
    sides.iter().find_map(suffix)?;
    Some(sides.iter().map(|side| suffix(side).unwrap_or((side.text(), 1))).collect())
}

/// A side such as `Rain:3`, `Rain^3` or `Rain*3`. A side with a value is taken at its word.
fn suffix(side: &Side) -> Option<Weighted<'_>> {
    let (words, weight) = side.text().rsplit_once([':', '：', '^', '*'])?;
    let weight = weight.trim().trim_end_matches('%').parse().ok()?;
    // `12:30` is a time, and `2*3` a product.
    let is_figure = words.ends_with(|c: char| c.is_ascii_digit()) && !side.text().contains('^');
    (side.value().is_none() && !words.is_empty() && !is_figure).then_some((words.trim(), weight))
}

/// The sides of `d[1-5 Rain,6 Snow]`: rows of a table, each of which starts where the last one ended.
fn with_ranges(sides: &[Side]) -> Option<Vec<Weighted<'_>>> {
    let rows: Vec<_> = sides.iter().map(row).collect::<Option<_>>()?;
    let follow_on = rows.windows(2).all(|pair| pair[0].1 + 1 == pair[1].0);
    let weighted = rows.iter().map(|&(first, last, words)| (words, last - first + 1));
    (follow_on && rows.iter().any(|row| row.0 < row.1)).then(|| weighted.collect())
}

/// The first number, the last number and the words of a side such as `1-5 Rain` or `6: Snow`.
fn row(side: &Side) -> Option<(u32, u32, &str)> {
    let is_dash = |c: char| matches!(c, '-' | '–' | '—');
    let is_in_range = |c: char| c.is_ascii_digit() || is_dash(c) || matches!(c, ' ' | ':');
    let words = side.text().trim_start_matches(is_in_range);
    let range = side.text().strip_suffix(words)?.trim_end_matches([' ', ':']);
    let (first, last) = range.split_once(is_dash).unwrap_or((range, range));
    // A percentile table ends at 00.
    let number = |digits: &str| if digits == "00" { Some(100u16) } else { digits.parse().ok() };
    let (first, last) = (number(first.trim())?, number(last.trim())?);
    (side.value().is_none() && !words.is_empty() && first <= last).then_some((
        first.into(),
        last.into(),
        words,
    ))
}

/// Each side as often as its weight asks, if that makes a short list.
fn repeated(sides: &[Weighted]) -> Option<Vec<String>> {
    let divisor = sides.iter().fold(0, |divisor, side| side.1.gcd(&divisor)).max(1);
    let all: u64 = sides.iter().map(|side| u64::from(side.1 / divisor)).sum();
    let copies = |&(words, weight): &Weighted| repeat_n(words.into(), (weight / divisor) as usize);
    (all <= MOST_SUGGESTED_SIDES).then(|| sides.iter().flat_map(copies).collect())
}
