//! A session in JSON, read a name at a time.
//!
//! `Session` has a serde form too, but that would build the whole of an oversized session before
//! anything could refuse it, and would store a name again for every roster that has it.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use evenhand_caller::{Format, Session};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::limits::{NamePool, VALUE_LIMIT_MIB};
use super::names::check_name;
use super::{Error, ErrorKind, Name, Place, Result};
use crate::text::{JsonStream, ReadCause, string_of};

/// The version of session files and of saved circles.
pub(super) const VERSION: u64 = 1;

const SHORT_LIST: usize = 1024;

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
        b'"' => string_of(value),
        b'-' | b'0'..=b'9' => Some(raw.into()),
        _ => None,
    }
}

/// A whole number in JSON, also as `7.0` or `"7"`.
pub(super) fn whole_of(value: &RawValue) -> Result<u64, ReadCause> {
    let number = text_of(value).and_then(|text| whole(&text));
    number.ok_or_else(|| ReadCause::NotWhole(value.get().to_owned()))
}

/// A JSON document whose lists of names are counted as they are read.
pub(super) struct JsonReader<'s> {
    pub(super) json: JsonStream<&'s mut dyn Read>,
    pub(super) names: NamePool,
}

impl JsonReader<'_> {
    /// Reads a list, with `read_item` for each item.
    pub(super) fn list<T>(
        &mut self,
        mut read_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.json.expect(b'[')?;
        let mut items = Vec::new();
        while self.json.has_item(items.is_empty(), b']')? {
            items.push(read_item(self)?);
        }
        // Shrinking a short list in place would leave a gap too small to use, for each roster change.
        if items.len() < SHORT_LIST {
            return Ok(Vec::from_iter(items.drain(..)));
        }
        items.shrink_to_fit();
        Ok(items)
    }

    /// Reads an object. `read_field` reads the value of a field and gives `true`, or gives `false`
    /// for a field that it does not know, which is refused.
    pub(super) fn object(
        &mut self,
        read_field: &mut dyn FnMut(&mut Self, &str) -> Result<bool>,
    ) -> Result<()> {
        self.json.expect(b'{')?;
        let mut seen = Vec::new();
        while let Some((line, field)) = self.json.next_field(seen.is_empty())? {
            if seen.contains(&field) {
                return Err(Error::on_line(line, ErrorKind::RepeatedField(field)));
            } else if !read_field(self, &field)? {
                return Err(Error::on_line(line, ErrorKind::UnknownField(field)));
            }
            seen.push(field);
        }
        Ok(())
    }

    /// Reads one small value and converts it. A failure gets the value's line.
    pub(super) fn value<'a, T: Deserialize<'a>, U, E: Into<ErrorKind>>(
        &'a mut self,
        convert: impl FnOnce(T, &mut NamePool) -> Result<U, E>,
    ) -> Result<U> {
        let line = self.json.next_line()?;
        let value = self.json.value(VALUE_LIMIT_MIB)?;
        convert(value, &mut self.names).map_err(|kind| Error::on_line(line, kind))
    }

    /// Reads a whole number, or `null`.
    fn whole(&mut self) -> Result<Option<u64>> {
        self.value(|value: Option<&RawValue>, _| value.map(whole_of).transpose())
    }

    pub(super) fn version(&mut self) -> Result<()> {
        self.value(|value, _| match whole_of(value)? {
            VERSION => Ok(()),
            other => Err(ErrorKind::UnknownVersion(other)),
        })
    }

    /// Reads a list of names. A name may be written as a number.
    pub(super) fn roster(&mut self) -> Result<Vec<Name>> {
        self.list(|reader| {
            reader.value(|value, names| {
                let not_text = || ReadCause::Json("expected a name between quotation marks".into());
                Ok::<_, ErrorKind>(names.place(&text_of(value).ok_or_else(not_text)?)?)
            })
        })
    }

    pub(super) fn session(&mut self) -> Result<Session<Name>> {
        let mut fields = SessionFields::default();
        self.object(&mut |reader, field| fields.read(reader, field))?;
        fields.finish()
    }

    fn changes(&mut self) -> Result<Vec<(u64, Vec<Name>)>> {
        let mut number = 0;
        self.list(|reader| {
            number += 1;
            reader.names.count_change()?;
            let (mut after, mut players) = (None, None);
            reader.object(&mut |reader, field| {
                match field {
                    "after" => after = reader.whole()?,
                    "players" => players = Some(reader.roster()?),
                    _ => return Ok(false),
                }
                Ok(true)
            })?;
            let missing = |field| Error::at(Place::Change(number), ErrorKind::MissingField(field));
            Ok((after.ok_or_else(|| missing("after"))?, players.ok_or_else(|| missing("players"))?))
        })
    }
}

/// The fields of a session that have been read so far.
#[derive(Debug, Default)]
pub(super) struct SessionFields {
    has_version: bool,
    format: Format,
    seed: Option<u32>,
    players: Option<Vec<Name>>,
    calls_per_caller: Option<u64>,
    changes: Vec<(u64, Vec<Name>)>,
}

impl SessionFields {
    /// The fields that decide the calls, which is all but the version.
    pub(super) const SETTINGS: [&str; 5] =
        ["format", "seed", "players", "callsPerCaller", "changes"];

    /// Reads the value of a field, if it is one of a session's, and tells whether it was.
    pub(super) fn read(&mut self, reader: &mut JsonReader<'_>, field: &str) -> Result<bool> {
        match field {
            "version" => self.has_version = reader.version().map(|()| true)?,
            "format" => self.format = reader.value(|name: String, _| name.trim().parse())?,
            "seed" => {
                let parse = |value, _: &mut _| parse_seed(&text_of(value).unwrap_or_default());
                self.seed = Some(reader.value(parse)?);
            }
            "players" => self.players = Some(reader.roster()?),
            "callsPerCaller" => self.calls_per_caller = reader.whole()?,
            "changes" => self.changes = reader.changes()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn finish(self) -> Result<Session<Name>> {
        let Self { has_version, format, seed, players, calls_per_caller, changes } = self;
        if !has_version {
            return Err(ErrorKind::MissingField("version").into());
        }
        let players = players.ok_or(ErrorKind::MissingField("players"))?;
        let mut session =
            Session::new(players, format, seed.ok_or(ErrorKind::MissingField("seed"))?)?;
        if let Some(calls) = calls_per_caller {
            session = session.with_calls_per_caller(calls)?;
        }
        for (number, (after, players)) in (1..).zip(changes) {
            let pushed = session.push_change(after, players);
            pushed.map_err(|error| Error::at(Place::Change(number), error))?;
        }
        Ok(session)
    }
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
