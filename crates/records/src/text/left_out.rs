//! Lines that a reader leaves out, by its own rules or because it was asked to.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::quoted;

/// Some lines of a file, counted from 1.
///
/// ```
/// use evenhand_records::text::LineSet;
///
/// let lines: LineSet = "2-3,9".parse()?;
/// assert!(lines.contains(3) && !lines.contains(4));
/// # Ok::<(), evenhand_records::text::BadLines>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct LineSet {
    /// In order, and with no overlap.
    ranges: Vec<RangeInclusive<u64>>,
}

impl LineSet {
    /// Whether the line is one of them.
    pub fn contains(&self, line: u64) -> bool {
        let place = self.ranges.partition_point(|range| *range.end() < line);
        self.ranges.get(place).is_some_and(|range| range.contains(&line))
    }

    /// The highest of them.
    pub fn last(&self) -> Option<u64> {
        self.ranges.last().map(|range| *range.end())
    }

    fn of_ranges(mut ranges: Vec<RangeInclusive<u64>>) -> Self {
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let joins = *next.start() <= kept.end().saturating_add(1);
            if joins {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            joins
        });
        Self { ranges }
    }
}

impl FromIterator<u64> for LineSet {
    fn from_iter<Lines: IntoIterator<Item = u64>>(lines: Lines) -> Self {
        // Neighbours are joined as they come, since a refusal may name millions of lines in a row.
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for line in lines {
            match ranges.last_mut() {
                Some(last) if last.end().checked_add(1) == Some(line) => {
                    *last = *last.start()..=line;
                }
                _ => ranges.push(line..=line),
            }
        }
        Self::of_ranges(ranges)
    }
}

impl<'a> FromIterator<&'a LineSet> for LineSet {
    fn from_iter<Sets: IntoIterator<Item = &'a LineSet>>(sets: Sets) -> Self {
        Self::of_ranges(sets.into_iter().flat_map(|set| set.ranges.clone()).collect())
    }
}

impl fmt::Display for LineSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.ranges.iter().map(|range| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        f.write_str(&Vec::from_iter(parts).join(","))
    }
}

impl Serialize for LineSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for LineSet {
    type Err = BadLines;

    fn from_str(text: &str) -> Result<Self, BadLines> {
        let line = |number: &str| number.trim().parse().ok().filter(|&line: &u64| line > 0);
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            Some(line(first)?..=line(last)?).filter(|range| !range.is_empty())
        };
        let ranges = text.split(',').map(|part| range(part).ok_or_else(|| BadLines(part.into())));
        ranges.collect::<Result<_, _>>().map(Self::of_ranges)
    }
}

/// A part of a text that should name lines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a line or a range of lines; count from 1, as in 2-3,9", quoted(.0))]
pub struct BadLines(String);

/// A line that has something on it, and gave nothing to the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LeftOut {
    /// The line, from 1.
    pub line: u64,
    /// Why it was left out.
    pub reason: Reason,
    /// What it says. For somebody with no tickets, this is their name.
    pub text: String,
}

impl LeftOut {
    /// A line, without the spaces around its text.
    pub fn new(line: u64, reason: Reason, text: &str) -> Self {
        Self { line, reason, text: text.trim().to_owned() }
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "left out line {} ({}): {}", self.line, self.reason, quoted(&self.text))
    }
}

/// Why a line was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Reason {
    /// The user asked for it.
    Skipped,
    /// It stands above the header.
    Title,
    /// It is the header, or the header again.
    Header,
    /// The person has 0 tickets.
    NoTickets,
    /// It only rules off or fences the text, as `-----` does.
    Decoration,
    /// It is a row of a tally's table, with no result in it.
    NoResult,
    /// It is a roll of other dice than those tallied, or one with held dice.
    OtherRoll,
    /// It is a spare row or a row of totals, with nothing where a name would be.
    NoName,
    /// It goes on with a quoted cell that starts on a line above.
    Continued,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Skipped => "as asked",
            Self::Title => "above the header",
            Self::Header => "the header",
            Self::NoTickets => "0 tickets",
            Self::NoResult => "no result",
            Self::OtherRoll => "other dice, or held dice",
            Self::Decoration => "only marks",
            Self::NoName => "no name",
            Self::Continued => "part of the row above",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_overlap_and_come_in_any_order() {
        let lines: LineSet = "9, 2-6,3 - 4,7".parse().unwrap();
        assert_eq!(lines, LineSet::from_iter([2, 3, 4, 5, 6, 7, 9]));
        assert_eq!(
            Vec::from_iter((0..12).filter(|&line| !lines.contains(line))),
            [0, 1, 8, 10, 11]
        );
        assert_eq!((lines.last(), lines.to_string()), (Some(9), "2-7,9".to_owned()));
    }

    #[test]
    fn a_long_run_of_lines_takes_little_memory() {
        let lines = LineSet::from_iter((5..100_000).chain([u64::MAX, 1, 4]));
        assert_eq!(lines.to_string(), format!("1,4-99999,{}", u64::MAX));
        assert!(lines.ranges.capacity() < 100);
    }

    #[test]
    fn what_names_no_lines_is_refused() {
        for text in ["", "0", "3-2", "2-", "-2", "a", "1,,2", "1.5", "99999999999999999999"] {
            assert!(text.parse::<LineSet>().is_err(), "{text}");
        }
    }
}
