//! The list of calls in a JSON log.

use std::borrow::Cow;
use std::fmt;
use std::io::{BufWriter, Read, Seek, Write};
use std::mem;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::checker::Checker;
use super::{Record, Spool};
use crate::calls::limits::VALUE_LIMIT_MIB;
use crate::calls::session::{text_of, whole_of};
use crate::calls::{ErrorKind, Result};
use crate::text::{JsonStream, column_key, quoted};

/// Checks each call of the list at which the stream stands, for as long as the checker wants more.
pub(super) fn read_calls(
    json: &mut JsonStream<&mut dyn Read>,
    checker: &mut Checker<'_>,
) -> Result<()> {
    json.expect(b'[')?;
    let mut is_first = true;
    while checker.wants_more() && json.has_item(mem::take(&mut is_first), b']')? {
        let line = json.next_line()?;
        let JsonCall { record, unread } = json.value(VALUE_LIMIT_MIB)?;
        for (field, value) in unread {
            checker.count_unread(line, &field, &text_of(value).unwrap_or(value.get().into()))?;
        }
        checker.check(line, &record)?;
    }
    Ok(())
}

/// Copies the list of calls to the spool, and rewinds that. Each call stays on the line that it has
/// in the log, so that messages about the copy are true of the log.
pub(super) fn set_aside(json: &mut JsonStream<&mut dyn Read>, spool: &mut dyn Spool) -> Result<()> {
    let mut spool = BufWriter::with_capacity(1 << 16, spool);
    let (mut line, mut is_first) = (1, true);
    json.expect(b'[')?;
    spool.write_all(b"[").map_err(ErrorKind::Spool)?;
    while json.has_item(is_first, b']')? {
        let start = json.next_line()?;
        let call = json.value::<&RawValue>(VALUE_LIMIT_MIB)?.get();
        let comma = if mem::take(&mut is_first) { "" } else { "," };
        let line_ends = (line..start).map(|_| "\n");
        for part in [comma].into_iter().chain(line_ends).chain([call]) {
            spool.write_all(part.as_bytes()).map_err(ErrorKind::Spool)?;
        }
        line = start + call.matches('\n').count() as u64;
    }
    Ok(spool.write_all(b"]").and_then(|()| spool.rewind()).map_err(ErrorKind::Spool)?)
}

/// A call, and the fields beside it that are not read.
#[derive(Default)]
struct JsonCall<'a> {
    record: Record<'a>,
    unread: Vec<(Cow<'a, str>, &'a RawValue)>,
}

/// serde borrows a `Cow` only where it is a field.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// The fields that are read: as we write each, and as its `column_key`.
const FIELDS: [(Field, &str, &str); 5] = [
    (Field::Index, "index", "index"),
    (Field::Caller, "caller", "caller"),
    (Field::Receiver, "receiver", "receiver"),
    (Field::RoundStart, "roundStart", "roundstart"),
    (Field::PassedOver, "passedOver", "passedover"),
];

#[derive(Clone, Copy)]
enum Field {
    Index,
    Caller,
    Receiver,
    RoundStart,
    PassedOver,
}

impl Field {
    /// Fields are matched as the headings of a table are, so `Round_Start` is checked too.
    fn named(name: &str) -> Option<Self> {
        let found = FIELDS.iter().find(|&&(_, written, _)| written == name).or_else(|| {
            let wanted = column_key(name);
            FIELDS.iter().find(|&&(.., key)| key == wanted)
        });
        found.map(|&(field, ..)| field)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for JsonCall<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(CallVisitor)
    }
}

struct CallVisitor;

impl<'de> Visitor<'de> for CallVisitor {
    type Value = JsonCall<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a call")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut call, mut seen) = (JsonCall::default(), [false; FIELDS.len()]);
        let name_of = |value| text_of(value).ok_or_else(|| A::Error::custom("expected a name"));
        while let Some(Key(name)) = map.next_key()? {
            let Some(field) = Field::named(&name) else {
                call.unread.push((name, map.next_value()?));
                continue;
            };
            if mem::replace(&mut seen[field as usize], true) {
                return Err(A::Error::custom(format_args!("{} is there twice", quoted(&name))));
            }
            let record = &mut call.record;
            match field {
                Field::Index => {
                    let index = map.next_value::<Option<_>>()?.map(whole_of);
                    record.index = index.transpose().map_err(A::Error::custom)?;
                }
                Field::Caller => {
                    record.caller = Some(map.next_value::<Option<_>>()?.map(name_of).transpose()?);
                }
                Field::Receiver => record.receiver = name_of(map.next_value()?)?,
                Field::RoundStart => record.round_start = map.next_value()?,
                Field::PassedOver => record.passed_over = map.next_value()?,
            }
        }
        if seen[Field::Receiver as usize] {
            Ok(call)
        } else {
            Err(A::Error::missing_field("receiver"))
        }
    }
}
