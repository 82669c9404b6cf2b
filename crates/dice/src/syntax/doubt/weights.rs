//! Custom sides that look as if they had weights, although each side is as likely as the others.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_integer::Integer;

use super::Doubts;
use crate::error::{NotationError, Problem};
use crate::syntax::{DieList, TypedKind};
use crate::tree::Side;

/// A weight that was typed is counted in thousandths.
const ONE: u64 = 1000;

/// The words of a side, and the weight that it seems to have.
type Weighted<'a> = (&'a str, u64);

impl Doubts<'_> {
    pub(super) fn weighted_sides(&self, kind: &TypedKind) -> Option<NotationError> {
        let Some((DieList::Sides(sides), span)) = &kind.list else { return None };
        let sides = &Vec::from_iter(sides.iter().map(|(side, _)| side))[..];
        let ranges = with_ranges(sides);
        let has_suffixes = ranges.is_none() && sides.iter().any(|side| suffix(side).is_some());
        let weighted =
            ranges.or_else(|| with_suffixes(sides)).or_else(|| with_percentages(sides))?;
        let die = |sides: Vec<String>| self.edit(*span, &format!("d[{}]", sides.join(",")));
        let mut meanings = vec![die(with_copies(&weighted))];
        let mut advice = "give a side copies to make it likelier";
        if has_suffixes && weighted.iter().all(|side| side.1 % ONE == 0) {
            let valued = |side: &&Side| match suffix(side) {
                Some((words, value)) => format!("{words}={}", value / ONE),
                None => side.text().into(),
            };
            meanings.push(die(sides.iter().map(valued).collect()));
            advice = "give a side copies to make it likelier, or give it a value with =";
        }
        let reason = "these look like weights, but every side is as likely as the others";
        Some(Problem::Custom.at(*span, reason).with_hint(advice, meanings))
    }
}

/// The sides of `d[Rain:3,Sun]`, where a side with no weight has 1.
fn with_suffixes<'a>(sides: &[&'a Side]) -> Option<Vec<Weighted<'a>>> {
    sides.iter().copied().find_map(suffix)?;
    Some(sides.iter().map(|side| suffix(side).unwrap_or((side.text(), ONE))).collect())
}

/// A side such as `Rain:3`, `Rain^3`, `Rain*3` or `Rain｛３｝`. A side with a value is taken at its word.
fn suffix(side: &Side) -> Option<Weighted<'_>> {
    let (words, weight) = side.text().rsplit_once([':', '：', '^', '*', '｛'])?;
    let weight =
        decimal(&weight.trim_end_matches(['%', '｝']).chars().map(narrow).collect::<String>())?;
    // `12:30` is a time, and `2*3` a product.
    let is_figure = words.ends_with(|c: char| c.is_ascii_digit()) && !side.text().contains('^');
    (side.value().is_none() && !words.is_empty() && !is_figure).then_some((words.trim(), weight))
}

/// The sides of `d[1-5 Rain,6 Snow]`: rows of a table, each of which starts where the last one ended.
fn with_ranges<'a>(sides: &[&'a Side]) -> Option<Vec<Weighted<'a>>> {
    let rows = with_figures(sides, range)?;
    let follow_on = rows.windows(2).all(|pair| *pair[0].1.end() + 1 == *pair[1].1.start());
    let weighted = rows.iter().map(|(words, range)| (*words, range.end() - range.start() + 1));
    (follow_on && weighted.clone().any(|row| row.1 > 1)).then(|| weighted.collect())
}

/// The sides of `d[Rain 75%,Sun 25%]`, whose shares make a whole but for rounding.
fn with_percentages<'a>(sides: &[&'a Side]) -> Option<Vec<Weighted<'a>>> {
    let shares = with_figures(sides, |text| decimal(text.strip_suffix('%')?))?;
    let all: u64 = shares.iter().map(|share| share.1).sum();
    (all.abs_diff(100 * ONE) <= ONE).then_some(shares)
}

/// The words of each side, and the figure that stands before or after them. There are none if all
/// have the same words, as in `d[Level 1-4,Level 5-10]`, since the figures are then what is thrown.
fn with_figures<'a, T>(
    sides: &[&'a Side],
    read: fn(&str) -> Option<T>,
) -> Option<Vec<(&'a str, T)>> {
    let is_gap = |c: char| matches!(c, ' ' | ':');
    let read = |text: &str| read(text.trim_matches(|c| is_gap(c) || matches!(c, '(' | ')')));
    let mut rows = Vec::new();
    for side in sides {
        let text = side.text();
        let cuts = || (0..=text.len()).filter_map(|cut| text.split_at_checked(cut));
        let front = cuts().rev().find_map(|(figure, words)| Some((words, read(figure)?)));
        let back = || cuts().find_map(|(words, figure)| Some((words, read(figure)?)));
        let (words, figure) = front.or_else(back)?;
        let words = words.trim_matches(is_gap);
        (side.value().is_none() && !words.is_empty()).then_some(())?;
        rows.push((words, figure));
    }
    rows.iter().any(|row| row.0 != rows[0].0).then_some(rows)
}

/// The numbers of `1-5`, `1..5` or `6`.
fn range(text: &str) -> Option<RangeInclusive<u64>> {
    let ends = ["-", "–", "—", "..", " to "].iter().find_map(|between| text.split_once(between));
    let (first, last) = ends.unwrap_or((text, text));
    // A percentile table ends at 00.
    let number = |digits: &str| if digits == "00" { Some(100u16) } else { digits.parse().ok() };
    let (first, last) = (number(first.trim())?, number(last.trim())?);
    (first <= last).then_some(first.into()..=last.into())
}

/// A number such as `3` or `0.75`, in thousandths.
fn decimal(text: &str) -> Option<u64> {
    let (whole, places) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let is_number = whole.chars().chain(places.chars()).all(|c| c.is_ascii_digit());
    (is_number && whole.len() < 10 && whole.len() + places.len() > 0).then_some(())?;
    format!("{whole}{places:0<3.3}").parse().ok()
}

/// A full-width digit as an ordinary one.
fn narrow(c: char) -> char {
    ('０'..='９').zip('0'..).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
}

/// Each side with the fewest copies that give it its weight.
fn with_copies(sides: &[Weighted]) -> Vec<String> {
    let divisor = sides.iter().fold(0, |divisor, side| side.1.gcd(&divisor)).max(1);
    let spelled = |&(words, weight): &Weighted| match weight / divisor {
        1 => words.into(),
        copies => format!("{words}{{{copies}}}"),
    };
    sides.iter().map(spelled).collect()
}
