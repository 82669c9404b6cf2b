//! An export in JSON or JSON Lines (`docs/rolls.md`, "JSON").

use std::io::Read;

use evenhand_dice::Roll;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::claim::{Checked, Claim, Fault, Notation, Seed, mismatch};
use super::compare::{compare, opened};
use super::notes::Notes;
use super::replay::Replay;
use super::sets::SetClaim;
use super::{AuditCause, AuditError, MOST_TEXT_BYTES, ROLL_LIMIT_MIB};
use crate::rolls::spec::Spec;
use crate::rolls::stamp::{self, Id};
use crate::rolls::{Cause, FORMAT, NoteKind};
use crate::text::{Json, JsonFile, Object, ReadCause, Text, shortened};

const DOCUMENT_FIELDS: [&str; 3] = ["format", "rolls", "plays"];

/// A play of a table may have many large rolls.
const PLAY_LIMIT_MIB: usize = 8 * ROLL_LIMIT_MIB;

const ROLL_FIELDS: [&str; 16] = [
    "notation",
    "faces",
    "total",
    "seed",
    "held",
    "set",
    "kept",
    "dice",
    "words",
    "terms",
    "successes",
    "loaded",
    "spec",
    "id",
    "at",
    "time",
];

/// The fields that follow from the roll, and that a file is free to leave out.
const DERIVED_FIELDS: [&str; 4] = ["kept", "dice", "words", "terms"];

/// The fields that an export leaves out to say that they are false.
const FLAG_FIELDS: [&str; 2] = ["successes", "loaded"];

/// The fields that are compared with each other, though no seed decides them.
const STAMP_FIELDS: [&str; 3] = ["id", "at", "time"];

/// Room for Korokoro's largest formula, however deeply it is indented.
const MOST_MATH_BYTES: usize = 1 << 15;

/// Reads one document, or several in a row as JSON Lines and appended exports have.
pub fn read(source: &mut dyn Read, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    let mut file = JsonFile::new(source, ROLL_LIMIT_MIB);
    while file.peek()? == Some(b'{') {
        let (first_line, mut seen) = (file.line(), Vec::new());
        file.object(|field| {
            let (name, line) = (field.name(), field.line());
            if !admit(name, &DOCUMENT_FIELDS, &mut seen).map_err(|cause| cause.on_line(line))? {
                replay.notes().skip_field(name);
                return Ok(());
            } else if name == "rolls" {
                return field.list(ROLL_LIMIT_MIB, |roll| {
                    check_roll(&Fields(roll.parse()?), roll.line(), replay)
                        .map_err(|error| error.or_on_line(roll.line()))
                });
            } else if name == "plays" {
                return field.list(PLAY_LIMIT_MIB, |play| {
                    check_play(&play, replay).map_err(|error| error.or_on_line(play.line()))
                });
            }
            match field.value()?.parse()? {
                FORMAT => Ok(()),
                format => Err(AuditCause::UnknownFormat(format).on_line(line)),
            }
        })?;
        if !seen.contains(&"rolls") && !seen.contains(&"plays") {
            return Err(AuditCause::NoRolls.on_line(first_line));
        }
    }
    Ok(file.end()?)
}

/// Takes the name of an object's next field, and tells whether it is a known one. Readers disagree
/// on a field that is given twice or in another letter case, so a file could show them something
/// that was not checked.
fn admit(
    name: &str,
    known: &[&'static str],
    seen: &mut Vec<&'static str>,
) -> Result<bool, AuditCause> {
    let Some(&expected) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        return Ok(false);
    };
    if expected != name {
        return Err(AuditCause::FieldCase { found: name.to_owned(), expected });
    } else if seen.contains(&expected) {
        return Err(AuditCause::FieldTwice(expected));
    }
    seen.push(expected);
    Ok(true)
}

/// The fields of one roll.
struct Fields<'a>(Object<'a>);

impl<'a> Fields<'a> {
    /// A field, unless it is missing or `null`.
    fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).filter(|value| value.get() != "null")
    }

    fn optional<T: Deserialize<'a>>(&self, name: &'static str) -> Result<Option<T>, AuditCause> {
        let value = self.raw(name).map(|value| serde_json::from_str(value.get()));
        value.transpose().map_err(|error| AuditCause::wrong_value(name, ReadCause::of_json(&error)))
    }

    fn required<T: Deserialize<'a>>(&self, name: &'static str) -> Result<T, AuditCause> {
        self.optional(name)?.ok_or(AuditCause::MissingField(name))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceInSet {
    id: Option<String>,
    index: u32,
    of: u32,
}

/// Checks the rolls of a play. Its other fields follow from a book, which the audit does not have.
fn check_play(play: &Json, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    let (fields, mut seen) = (Fields(play.parse()?), Vec::new());
    replay.notes().has_plays = true;
    for (name, _) in &fields.0.0 {
        if !admit(name, &["rolls"], &mut seen)? {
            replay.notes().skip_field(name);
        }
    }
    fields.required::<Vec<&RawValue>>("rolls")?.into_iter().try_for_each(|roll| {
        let line = play.line_of(roll);
        check_roll(&Fields(play.parse_part(roll)?), line, replay).map_err(|it| it.or_on_line(line))
    })
}

fn check_roll(fields: &Fields<'_>, line: u64, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    let mut seen = Vec::with_capacity(ROLL_FIELDS.len());
    for (name, _) in &fields.0.0 {
        if !admit(name, &ROLL_FIELDS, &mut seen)? || STAMP_FIELDS.contains(&&**name) {
            replay.notes().skip_field(name);
        }
    }
    let is_long = |name: &&str| fields.raw(name).is_some_and(|it| it.get().len() > MOST_TEXT_BYTES);
    if let Some(name) = ["notation", "seed", "set"].into_iter().find(is_long) {
        return Err(AuditCause::TooLong(name).into());
    }
    let Text(notation) = fields.required("notation")?;
    let faces: Vec<i64> = fields.required("faces")?;
    let total = fields.required("total")?;
    let seed = fields.optional("seed")?;
    let held: Option<Vec<bool>> = fields.optional("held")?;
    let set: Option<PlaceInSet> = fields.optional("set")?;
    let id = fields.raw("id").and_then(opened).map(|Text(id)| id);
    let claim = Claim {
        line,
        notation: &notation,
        seed: match &seed {
            Some(Text(seed)) => Seed::Given(seed),
            // `null` says that there was no seed, which is more than a missing field says.
            None if seen.contains(&"seed") => Seed::None,
            None => Seed::Blank,
        },
        faces: &faces,
        total: Some(total),
        held: held.as_deref(),
        set: set.as_ref().map_or(SetClaim::Alone, |set| SetClaim::Member {
            place: u64::from(set.index) + 1,
            of: set.of.into(),
            id: set.id.as_deref(),
        }),
        // Ids number the rolls of a run from 1.
        starts_run: id.as_ref().is_some_and(|id| id.ends_with("-1")),
    };
    replay.check(&claim, &mut |notation, roll, notes| {
        check_derived(roll, fields, notes)?;
        fields.raw("spec").map_or(Ok(()), |spec| check_spec(notation, spec))?;
        check_stamps(fields, id.as_deref(), set.as_ref())
    })?;
    Ok(())
}

/// A reader sees the fields that follow from the roll too, so whatever is there must agree.
fn check_derived(roll: &Roll, found: &Fields<'_>, notes: &mut Notes) -> Checked {
    let written = serde_json::to_string(roll).expect("a roll can be written as JSON");
    let expected: Object<'_> =
        serde_json::from_str(&written).expect("a roll is written as an object");
    for name in DERIVED_FIELDS {
        let is_absent = |found: &&RawValue| expected.get(name).is_none() && found.get() == "[]";
        if let Some(found) = found.raw(name).filter(|found| !is_absent(found)) {
            compare(&name, expected.get(name), Some(found))?;
        }
    }
    // A file with no stamps was cut down to what a replay needs, so a missing flag says nothing.
    let is_whole_export = STAMP_FIELDS.iter().any(|name| found.raw(name).is_some());
    for name in FLAG_FIELDS {
        if is_whole_export || found.0.get(name).is_some() {
            compare(&name, expected.get(name), found.raw(name))?;
        } else if name == "loaded" {
            notes.count(NoteKind::UnmarkedLoaded, roll.dice().is_loaded().into());
        }
    }
    Ok(())
}

/// Korokoro shows the spec and not the notation, so the two must be the same roll.
fn check_spec(notation: &Notation, found: &RawValue) -> Checked {
    let dice = &notation.dice;
    let math = opened(found).and_then(|spec: Object<'_>| spec.get("math"));
    let math = math.filter(|math| math.get().len() <= MOST_MATH_BYTES).and_then(opened);
    let written = |spec: Spec<'_>| to_raw_value(&spec).expect("a spec can be written as JSON");
    compare(&"spec", Spec::shaped_like(dice, math).map(written).as_deref(), Some(found)).map_err(
        |mut fault| {
            fault.reason = "its `spec` is another roll than its notation".to_owned();
            fault
        },
    )
}

/// `at`, `time` and `id` tell the same instant, and a set is named after its first roll. Stamps of
/// any other form are left unchecked.
fn check_stamps(fields: &Fields<'_>, id: Option<&str>, set: Option<&PlaceInSet>) -> Checked {
    let at = fields.raw("at").and_then(opened);
    let time =
        fields.raw("time").and_then(opened).and_then(|Text(time)| stamp::milliseconds(&time));
    let sign = if at.or(time).is_some_and(i64::is_negative) { -1 } else { 1 };
    let of_id = id.and_then(Id::at_of).map(|at| at * sign);
    let instants = [("at", at), ("time", time), ("id", of_id)];
    let mut instants = instants.into_iter().filter_map(|(name, at)| Some((name, at?)));
    if let Some((first_name, first)) = instants.next()
        && let Some((name, other)) = instants.find(|&(_, at)| at != first)
    {
        let reason = format!("`{name}` tells another time than `{first_name}`");
        let mismatch = mismatch(name, stamp::time_text(first), stamp::time_text(other));
        return Err(Fault::new(Cause::WrongField, reason).with(mismatch));
    }
    match (set, id) {
        (Some(PlaceInSet { id: Some(set_id), index: 0, .. }), Some(id)) if *set_id != id => {
            let fault = Fault::new(Cause::BrokenSet, "a set has the id of its first roll");
            Err(fault.with(mismatch("set.id", shortened(id), shortened(set_id))))
        }
        _ => Ok(()),
    }
}
