//! A session in JSON.
//!
//! `Session` has a serde form too. This one also takes what people type, such as a name that is a
//! number, gives each fault its line, and stores a name once for all the rosters that have it.

use std::borrow::Cow;
use std::str::FromStr;

use evenhand_caller::{Change, Format, MAX_PLAYERS, Session};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::names::{NamePool, check_name};
use super::{Error, ErrorKind, Limit, MAX_FILE_MIB, Name, Place, Result};
use crate::text::{Json, ReadCause, Text, written_bytes};

/// The version of session files and of saved circles.
pub(super) const VERSION: u64 = 1;

pub(super) const MAX_FILE_BYTES: usize = MAX_FILE_MIB << 20;

/// The fields of a session that decide its calls, which is all but the version.
pub(super) const SETTINGS: [&str; 5] = ["format", "seed", "players", "callsPerCaller", "changes"];

/// Each value is kept as it is written, which also tells where it stands in the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a session")]
struct StoredSession<'a> {
    #[serde(rename = "version")]
    _version: &'a RawValue,
    #[serde(default, deserialize_with = "even_if_null")]
    format: Option<&'a RawValue>,
    seed: &'a RawValue,
    players: Vec<&'a RawValue>,
    calls_per_caller: Option<&'a RawValue>,
    #[serde(default, borrow)]
    changes: Vec<StoredChange<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a roster change")]
struct StoredChange<'a> {
    #[serde(borrow)]
    after: &'a RawValue,
    players: Vec<&'a RawValue>,
}

/// A format of `null` must not pass for the default one.
fn even_if_null<'de, D: Deserializer<'de>>(value: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

/// The version is read first, since another version may have other fields.
#[derive(Deserialize)]
#[serde(expecting = "a session")]
struct Versioned<'a> {
    #[serde(borrow)]
    version: &'a RawValue,
}

/// A seed from 0 to 4294967295, or a negative 32-bit number for the same bits.
///
/// # Errors
///
/// The text is no such number.
pub fn parse_seed(text: &str) -> Result<u32, ErrorKind> {
    whole(text).or_else(|| whole(text).map(i32::cast_unsigned)).ok_or(ErrorKind::BadSeed)
}

/// A whole number, which may be written as `7.0`.
fn whole<T: FromStr>(text: &str) -> Option<T> {
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    digits.parse().ok().filter(|_| fraction.bytes().all(|byte| byte == b'0'))
}

/// A JSON string or number, as text.
pub(super) fn text_of(value: &RawValue) -> Option<Cow<'_, str>> {
    let raw = value.get();
    match raw.as_bytes().first()? {
        b'"' => serde_json::from_str(raw).ok().map(|Text(text)| text),
        b'-' | b'0'..=b'9' => Some(raw.into()),
        _ => None,
    }
}

/// A whole number in JSON, also as `7.0` or `"7"`.
pub(super) fn whole_of(value: &RawValue) -> Result<u64, ReadCause> {
    let number = text_of(value).and_then(|text| whole(&text));
    number.ok_or_else(|| ReadCause::NotWhole(value.get().to_owned()))
}

pub(super) fn check_version(version: &RawValue) -> Result<(), ErrorKind> {
    match whole_of(version)? {
        VERSION => Ok(()),
        other => Err(ErrorKind::UnknownVersion(other)),
    }
}

/// Converts a part of some JSON. A failure gets the part's line.
pub(super) fn converted<'a, T, E: Into<ErrorKind>>(
    json: &Json,
    part: &'a RawValue,
    convert: impl FnOnce(&'a RawValue) -> Result<T, E>,
) -> Result<T> {
    convert(part).map_err(|kind| Error::on_line(json.line_of(part), kind))
}

/// Reads a list of names, any of which may be written as a number.
pub(super) fn read_names(
    json: &Json,
    list: Vec<&RawValue>,
    pool: &mut NamePool,
) -> Result<Vec<Name>> {
    if list.len() > MAX_PLAYERS {
        let too_many = evenhand_caller::Error::TooManyPlayers { players: list.len() };
        return Err(Error::on_line(json.line_of(list[MAX_PLAYERS]), too_many));
    }
    let not_text = || ReadCause::Json("expected a name between quotation marks".into());
    let mut names = Vec::with_capacity(list.len());
    for name in list {
        names.push(pool.share(&converted(json, name, |name| text_of(name).ok_or_else(not_text))?));
    }
    Ok(names)
}

pub(super) fn read_session(json: &Json, pool: &mut NamePool) -> Result<Session<Name>> {
    converted(json, json.parse::<Versioned<'_>>()?.version, check_version)?;
    let StoredSession { format, seed, players, calls_per_caller, changes, .. } = json.parse()?;
    let text = |value| text_of(value).unwrap_or_default();
    let format =
        format.map(|name| converted(json, name, |name| text(name).trim().parse::<Format>()));
    let seed = converted(json, seed, |seed| parse_seed(&text(seed)))?;
    let players = read_names(json, players, pool)?;
    let mut session = Session::new(players, format.transpose()?.unwrap_or_default(), seed)?;
    if let Some(calls) = calls_per_caller {
        session = session.with_calls_per_caller(converted(json, calls, whole_of)?)?;
    }
    for (number, StoredChange { after, players }) in (1..).zip(changes) {
        let (after, players) =
            (converted(json, after, whole_of)?, read_names(json, players, pool)?);
        let pushed = session.push_change(after, players);
        pushed.map_err(|error| Error::at(Place::Change(number), error))?;
    }
    Ok(session)
}

/// The most that a session adds to a log or a saved circle, with the fields around it.
pub(super) fn session_bytes(session: &Session<Name>) -> usize {
    const SETTINGS_BYTES: usize = 256;
    let start = SETTINGS_BYTES + written_bytes(&session.players(), 2, MAX_FILE_BYTES);
    session.changes().iter().map(change_bytes).fold(start, usize::saturating_add)
}

/// The most that a change adds to one, with the comma and the indent before it.
pub(super) fn change_bytes(change: &Change<Name>) -> usize {
    8 + written_bytes(change, 3, MAX_FILE_BYTES)
}

/// Refuses to make a file that would be too large to read back.
pub(super) fn check_size(bytes: usize) -> Result<(), Limit> {
    if bytes > MAX_FILE_BYTES { Err(Limit::File) } else { Ok(()) }
}

/// Refuses a roster that is too small for its format.
pub(super) fn check_floor(format: Format, players: usize) -> Result<(), ErrorKind> {
    if players < format.floor().unwrap_or(0) {
        return Err(ErrorKind::BelowFloor { format, players });
    }
    Ok(())
}

/// Refuses a session that starts below its floor, or has a name that no log could hold.
pub(super) fn check_playable(session: &Session<Name>) -> Result<()> {
    check_floor(session.format(), session.players().len())?;
    for (change, names) in session.rosters().enumerate() {
        for (place, name) in (1..).zip(names) {
            let place = match change {
                0 => Place::Name(place),
                _ => Place::NameInChange(change, place),
            };
            check_name(name).map_err(|kind| Error::at(place, kind))?;
        }
    }
    Ok(())
}
