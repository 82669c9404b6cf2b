//! What an audit of calls found.

use std::fmt;
use std::ops::RangeInclusive;

use evenhand_caller::{Cause, Field, OwnedCall, Session};
use serde::Serialize;

use super::{Note, Part, Record};
use crate::calls::{Absence, DEVICE, Name, Turns};
use crate::text::shortened;

/// The result of [`verify`](super::verify). It is displayed as its [summary](Self::summary), its
/// absences and its notes, and serialized as `docs/caller.md` describes.
///
/// ```
/// use evenhand_records::calls::{Declaration, Part, verify};
///
/// let log = r#"{"session": {"version": 1, "seed": 0, "players": ["A", "B", "C", "D"]},
///               "calls": [{"caller": "C", "receiver": "B"}]}"#;
/// let verdict = verify(log.as_bytes(), Declaration::default(), 1)?;
/// assert!(verdict.ok && verdict.from_log.contains(&Part::Seed(0)));
/// assert_eq!(verdict.summary(), "consistent: call 1 agrees with the log's own seed");
/// # Ok::<(), evenhand_records::calls::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CallsReport"))]
pub struct Verdict {
    /// Whether the log has at least one call, and all agree.
    pub ok: bool,
    /// How many of the log's calls agree, before any difference.
    pub checked: u64,
    /// The first call that differs.
    pub first_difference: Option<Difference>,
    /// Whether anything that decides the calls was taken from the log itself.
    pub consistency_only: bool,
    /// What was.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub from_log: Vec<Part>,
    /// What was taken on trust, was not checked, or is odd.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub notes: Vec<Note>,
    /// What even a pass leaves open, a sentence each.
    pub does_not_prove: Vec<&'static str>,
    /// Who was passed over and when, where a saved circle is the log or is declared.
    #[serde(rename = "passedOver")]
    pub absences: Vec<Absence>,
    /// Everyone's turns in the calls that agree.
    pub players: Vec<Turns>,
    /// The indexes of the calls that agree, with those passed over.
    #[serde(skip)]
    pub(super) agreeing: RangeInclusive<u64>,
}

/// The first call of a log that is not the session's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CallDifference"))]
pub struct Difference {
    /// Which call it is, by its place in the sequence.
    pub index: u64,
    /// The line of the record, unless the log has no calls.
    pub line: Option<u64>,
    /// The first part of the call that differs.
    pub field: Option<Field>,
    /// The session's call, unless its calls have ended or only an absence is in dispute.
    pub expected: Option<OwnedCall<Name>>,
    /// What the log has in its place.
    pub found: Option<Record<'static>>,
    /// The reading that best explains the difference, if one does.
    pub cause: Option<Cause>,
    /// The cause in words.
    pub explanation: Option<String>,
    /// The call with which the log seems to start, if that is later than was said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late_start: Option<u64>,
}

impl Verdict {
    /// The result in a few lines. A pass starts with `ok` if everything was declared, and with
    /// `consistent` if anything came from the log.
    pub fn summary(&self) -> String {
        let (first, last) = (self.agreeing.start(), self.agreeing.end());
        let agreeing = match first == last {
            true => format!("call {first} agrees"),
            false => format!("calls {first} to {last} agree"),
        };
        let Some(difference) = &self.first_difference else {
            return if !self.is_seed_declared() {
                format!("consistent: {agreeing} with the log's own seed")
            } else if self.consistency_only {
                format!("consistent: {agreeing} with the seed, and with the log's own account")
            } else {
                format!("ok: {agreeing} with the seed and the roster")
            };
        };
        let Some((line, found)) = difference.line.zip(difference.found.as_ref()) else {
            return "not verified: the log is empty, with no calls to check".to_owned();
        };
        let mut lines = vec![format!("call {} differs, on line {line}", difference.index)];
        if difference.expected.is_some() || difference.cause.is_some() {
            lines.push(format!("  expected: {}", difference.describe_expected(found)));
        }
        lines.push(format!("  found:    {}", difference.describe(found)));
        lines.extend(difference.explanation.iter().map(|cause| format!("  cause:    {cause}")));
        lines.extend((self.checked > 0).then(|| format!("before it, {agreeing}")));
        lines.join("\n")
    }

    /// Whether the seed came from outside the log.
    pub fn is_seed_declared(&self) -> bool {
        !self.from_log.iter().any(|part| matches!(part, Part::Seed(_)))
    }

    pub(super) fn list_what_is_not_proved(&mut self, session: &Session<Name>, lacks_callers: bool) {
        let doubts = [
            (
                self.consistency_only,
                "That what the log says of its own game was fixed before play.",
            ),
            (
                true,
                "That the seed was fair: whoever picks it, or the roster's order, can try many.",
            ),
            (true, "That the calls were a surprise: whoever knows the seed knows every call."),
            (true, "That the log is whole: one that stops early passes for the calls that it has."),
            (
                true,
                "That the game went as the log says: anyone with the seed can write a perfect log.",
            ),
            (lacks_callers, "Who called, where the log does not say."),
            (
                !session.changes().is_empty(),
                "That the roster changes were innocent: a well-timed one steers the calls.",
            ),
            (!self.absences.is_empty(), "That those who were passed over were really away."),
        ];
        self.does_not_prove =
            doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect();
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        self.absences.iter().try_for_each(|absence| write!(f, "\npassed over: {absence}"))?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))
    }
}

impl Difference {
    /// The session's call, with its caller only if the record has one to compare.
    fn describe_expected(&self, found: &Record<'_>) -> String {
        let Some(call) = &self.expected else { return "no call".to_owned() };
        let mut expected = Record::of(call);
        expected.caller = expected.caller.filter(|_| found.caller.is_some());
        self.describe(&expected)
    }

    /// A call, with the detail in which the two differ.
    fn describe(&self, record: &Record<'_>) -> String {
        let receiver = match record.receiver.trim() {
            "" => "nobody".to_owned(),
            name => shortened(name),
        };
        let call = match &record.caller {
            Some(caller) => {
                format!(
                    "{} calls {receiver}",
                    shortened(caller.as_deref().map_or(DEVICE, str::trim))
                )
            }
            None => receiver,
        };
        match (self.field, record.index, record.round_start) {
            (Some(Field::Index), Some(index), _) => format!("{call}, with index {index}"),
            (Some(Field::RoundStart), _, Some(true)) => format!("{call}, starting a round"),
            (Some(Field::RoundStart), ..) => format!("{call}, not starting a round"),
            _ => call,
        }
    }
}
