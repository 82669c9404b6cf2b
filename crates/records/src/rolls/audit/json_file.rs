//! An export in JSON or JSON Lines (`docs/rolls.md`, "JSON").

use std::borrow::Cow;
use std::io::Read;
use std::mem;
use std::ops::ControlFlow;
use std::str::FromStr;

use evenhand_dice::Roll;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::{RawValue, to_raw_value};

use super::claim::{Checked, Claim, Fault, Notation, Seed, mismatch};
use super::notes::Notes;
use super::raw_json::{self, Object};
use super::replay::Replay;
use super::sets::SetClaim;
use super::{AuditCause, AuditError, MOST_TEXT_BYTES, ROLL_LIMIT_MIB};
use crate::rolls::spec::Spec;
use crate::rolls::stamp::{self, Id};
use crate::rolls::{Cause, FORMAT, NoteKind};
use crate::text::{JsonStream, ReadCause, shortened, string_of};

const DOCUMENT_FIELDS: [&str; 2] = ["format", "rolls"];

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

/// More throws than an indented roll has room for within its limit. Each takes memory to compare.
const MOST_THROWS: usize = 500_000;

/// Room for Korokoro's largest formula, however deeply it is indented.
const MOST_MATH_BYTES: usize = 1 << 15;

/// Reads one document, or several in a row as JSON Lines and appended exports have.
pub fn read(source: &mut dyn Read, replay: &mut Replay<'_>) -> Result<(), AuditError> {
    let mut json = JsonStream::new(source);
    json.expect(b'{')?;
    while read_document(&mut json, replay)?.is_continue() && !json.is_finished()? {
        if !json.eat(b'{')? {
            return Err(ReadCause::MoreAfterEnd.on_line(json.next_line()?).into());
        }
    }
    Ok(())
}

/// Reads a document after its opening brace.
fn read_document(
    json: &mut JsonStream<&mut dyn Read>,
    replay: &mut Replay<'_>,
) -> Result<ControlFlow<()>, AuditError> {
    let first_line = json.next_line()?;
    let (mut is_first, mut names) = (true, Names::new(&DOCUMENT_FIELDS));
    while let Some((line, name)) = json.next_field(mem::take(&mut is_first))? {
        match names.admit(&name).map_err(|cause| cause.on_line(line))? {
            Some("rolls") => {
                if read_rolls(json, replay)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Some(_) => match json.value(1)? {
                FORMAT => {}
                format => return Err(AuditCause::UnknownFormat(format).on_line(line)),
            },
            None => {
                json.value::<IgnoredAny>(ROLL_LIMIT_MIB)?;
                replay.notes().skip_field(&name);
            }
        }
    }
    if !names.has("rolls") {
        return Err(AuditCause::NoRolls.on_line(first_line));
    }
    Ok(ControlFlow::Continue(()))
}

fn read_rolls(
    json: &mut JsonStream<&mut dyn Read>,
    replay: &mut Replay<'_>,
) -> Result<ControlFlow<()>, AuditError> {
    json.expect(b'[')?;
    let mut is_first = true;
    while json.has_item(mem::take(&mut is_first), b']')? {
        let line = json.next_line()?;
        // A value is read in one pass only under the lowest limit, which nearly every roll is within.
        let fields = Fields(match json.value(1) {
            Err(error) if matches!(error.cause(), ReadCause::ValueTooLong(_)) => {
                json.value(ROLL_LIMIT_MIB)?
            }
            object => object?,
        });
        if check_roll(&fields, line, replay).map_err(|cause| cause.on_line(line))?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The known fields of one object. Readers disagree on a field that is given twice or in another
/// letter case, so a file could show them something that was not checked.
struct Names<const N: usize> {
    known: &'static [&'static str; N],
    is_seen: [bool; N],
}

impl<const N: usize> Names<N> {
    fn new(known: &'static [&'static str; N]) -> Self {
        Self { known, is_seen: [false; N] }
    }

    /// Takes the object's next field, and gives its name if it is a known one.
    fn admit(&mut self, name: &str) -> Result<Option<&'static str>, AuditCause> {
        let mut known = self.known.iter().zip(&mut self.is_seen);
        match known.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            None => Ok(None),
            Some((&expected, _)) if expected != name => {
                Err(AuditCause::FieldCase { found: name.to_owned(), expected })
            }
            Some((&name, &mut true)) => Err(AuditCause::FieldTwice(name)),
            Some((&name, is_seen)) => {
                *is_seen = true;
                Ok(Some(name))
            }
        }
    }

    fn has(&self, name: &str) -> bool {
        self.known.iter().zip(self.is_seen).any(|(known, is_seen)| is_seen && *known == name)
    }
}

/// The fields of one roll.
struct Fields<'a>(Object<'a>);

impl<'a> Fields<'a> {
    /// A field, unless it is missing or `null`.
    fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).filter(|value| value.get() != "null")
    }

    /// A short field, which `read` converts if it is of this `kind`.
    fn value<T>(
        &self,
        name: &'static str,
        kind: &str,
        read: fn(&'a RawValue) -> Option<T>,
    ) -> Result<Option<T>, AuditCause> {
        let Some(value) = self.raw(name) else { return Ok(None) };
        if value.get().len() > MOST_TEXT_BYTES {
            return Err(AuditCause::TooLong(name));
        }
        read(value).map(Some).ok_or_else(|| not_a(kind, name, value))
    }

    fn text(&self, name: &'static str) -> Result<Option<Cow<'a, str>>, AuditCause> {
        self.value(name, "text", string_of)
    }

    fn number(&self, name: &'static str) -> Result<Option<i64>, AuditCause> {
        self.value(name, "a whole number", |value| value.get().parse().ok())
    }

    /// A list of numbers or of truth values, which Rust spells as JSON does.
    fn list<T: FromStr>(
        &self,
        name: &'static str,
        kind: &str,
    ) -> Result<Option<Vec<T>>, AuditCause> {
        let Some(value) = self.raw(name) else { return Ok(None) };
        let items =
            raw_json::items(value, MOST_THROWS).ok_or_else(|| not_a("a list", name, value))?;
        if items.len() > MOST_THROWS {
            return Err(AuditCause::TooLong(name));
        }
        let read = |item: &RawValue| item.get().parse().map_err(|_| not_a(kind, name, item));
        items.into_iter().map(read).collect::<Result<_, _>>().map(Some)
    }
}

fn not_a(kind: &str, field: &'static str, value: &RawValue) -> AuditCause {
    AuditCause::wrong_value(field, format_args!("{} is not {kind}", shortened(value.get())))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceInSet {
    id: Option<String>,
    index: u32,
    of: u32,
}

fn check_roll(
    fields: &Fields<'_>,
    line: u64,
    replay: &mut Replay<'_>,
) -> Result<ControlFlow<()>, AuditCause> {
    let mut names = Names::new(&ROLL_FIELDS);
    for (name, _) in &fields.0.0 {
        if names.admit(name)?.is_none_or(|name| STAMP_FIELDS.contains(&name)) {
            replay.notes().skip_field(name);
        }
    }
    let missing = AuditCause::MissingField;
    let notation = fields.text("notation")?.ok_or(missing("notation"))?;
    let faces = fields.list("faces", "a whole number")?.ok_or(missing("faces"))?;
    let total = fields.number("total")?.ok_or(missing("total"))?;
    let seed = fields.text("seed")?;
    let held = fields.list("held", "true or false")?;
    let read_set = |set: &RawValue| serde_json::from_str::<PlaceInSet>(set.get()).ok();
    let set = fields.value("set", "an `id`, an `index` and an `of`", read_set)?;
    let claim = Claim {
        line,
        notation: &notation,
        seed: match &seed {
            Some(seed) => Seed::Given(seed),
            // `null` says that there was no seed, which is more than a missing field says.
            None if names.has("seed") => Seed::None,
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
        starts_run: fields.raw("id").is_some_and(|id| id.get().ends_with("-1\"")),
    };
    replay.check(&claim, &mut |notation, roll, notes| {
        check_derived(roll, fields, notes)?;
        fields.raw("spec").map_or(Ok(()), |spec| check_spec(notation, spec))?;
        check_stamps(fields, set.as_ref())
    })
}

/// A reader sees the fields that follow from the roll too, so whatever is there must agree.
fn check_derived(roll: &Roll, found: &Fields<'_>, notes: &mut Notes) -> Checked {
    let written = serde_json::to_string(roll).expect("a roll can be written as JSON");
    let expected: Object<'_> =
        serde_json::from_str(&written).expect("a roll is written as an object");
    for name in DERIVED_FIELDS {
        let is_absent = |found: &&RawValue| expected.get(name).is_none() && found.get() == "[]";
        if let Some(found) = found.raw(name).filter(|found| !is_absent(found)) {
            raw_json::compare(&name, expected.get(name), Some(found))?;
        }
    }
    // A file with no stamps was cut down to what a replay needs, so a missing flag says nothing.
    let is_whole_export = STAMP_FIELDS.iter().any(|name| found.raw(name).is_some());
    for name in FLAG_FIELDS {
        if is_whole_export || found.0.get(name).is_some() {
            raw_json::compare(&name, expected.get(name), found.raw(name))?;
        } else if name == "loaded" {
            notes.count(NoteKind::UnmarkedLoaded, roll.dice().is_loaded().into());
        }
    }
    Ok(())
}

/// Korokoro shows the spec and not the notation, so the two must be the same roll.
fn check_spec(notation: &Notation, found: &RawValue) -> Checked {
    let dice = &notation.dice;
    let written = |spec: Spec<'_>| to_raw_value(&spec).expect("a spec can be written as JSON");
    let ours = notation.spec.get_or_init(|| Spec::exported(dice).map(written));
    if ours.as_ref().is_some_and(|ours| raw_json::is_same_but_for_layout(ours, found)) {
        return Ok(());
    }
    let math = Object::of(found).and_then(|spec| spec.get("math"));
    let math = math.map(RawValue::get).filter(|math| math.len() <= MOST_MATH_BYTES);
    let expected = Spec::shaped_like(dice, math.and_then(|math| serde_json::from_str(math).ok()));
    raw_json::compare(&"spec", expected.map(written).as_deref(), Some(found)).map_err(
        |mut fault| {
            fault.reason = "its `spec` is another roll than its notation".to_owned();
            fault
        },
    )
}

/// `at`, `time` and `id` tell the same instant, and a set is named after its first roll. Stamps of
/// any other form are left unchecked.
fn check_stamps(fields: &Fields<'_>, set: Option<&PlaceInSet>) -> Checked {
    let text = |name| fields.text(name).ok().flatten();
    let (id, time) = (text("id"), text("time"));
    let instants = [
        ("at", fields.number("at").ok().flatten()),
        ("time", time.as_deref().and_then(stamp::milliseconds)),
        ("id", id.as_deref().and_then(Id::at_of)),
    ];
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
            Err(fault.with(mismatch("set.id", shortened(&id), shortened(set_id))))
        }
        _ => Ok(()),
    }
}
