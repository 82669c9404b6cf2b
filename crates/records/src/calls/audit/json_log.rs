//! The list of calls in a JSON log.

use std::io::{BufWriter, Seek, Write};

use super::checker::Checker;
use super::{Record, Spool};
use crate::calls::session::{converted, text_of, whole_of};
use crate::calls::{Error, ErrorKind, MAX_FILE_MIB, ROW_LIMIT_MIB, Result};
use crate::text::{Collage, Field, Json, JsonFile, Object, ReadCause, column_key};

/// The fields that are read, as we write them.
const FIELDS: [&str; 5] = ["index", "caller", "receiver", "roundStart", "passedOver"];

pub(super) fn check_calls(calls: Field<'_>, checker: &mut Checker<'_>) -> Result<()> {
    calls.list(ROW_LIMIT_MIB, |call| check_call(&call, checker))
}

/// Copies the list of calls to the spool, and rewinds that.
pub(super) fn set_aside(calls: Field<'_>, spool: &mut dyn Spool) -> Result<()> {
    let failed = |error| Error::from(ErrorKind::Spool(error));
    let mut list = Collage::new(BufWriter::with_capacity(1 << 16, spool));
    list.out.write_all(b"[").map_err(failed)?;
    calls.list(ROW_LIMIT_MIB, |call| list.add("", &call).map_err(failed))?;
    list.out.write_all(b"]").and_then(|()| list.out.rewind()).map_err(failed)
}

pub(super) fn check_calls_set_aside(
    spool: &mut dyn Spool,
    checker: &mut Checker<'_>,
) -> Result<()> {
    // The first call has a line end before it for each line that stood above it in the log.
    JsonFile::new(spool, MAX_FILE_MIB).list(MAX_FILE_MIB, |call| check_call(&call, checker))
}

fn check_call(call: &Json, checker: &mut Checker<'_>) -> Result<()> {
    if !checker.wants_more() {
        return Ok(());
    }
    let (Object(fields), mut values) = (call.parse()?, [None; FIELDS.len()]);
    for (name, value) in fields {
        let Some(index) = index_of(&name) else {
            let text = text_of(value).unwrap_or(value.get().into());
            checker.count_unread(call.line(), &name, &text)?;
            continue;
        };
        if values[index].replace(value).is_some() {
            return Err(Error::on_line(call.line_of(value), ErrorKind::RepeatedField(name.into())));
        }
    }
    let says_who_called = values[1].is_some();
    let [index, caller, receiver, round_start, passed_over] =
        values.map(|value| value.filter(|value| value.get() != "null"));
    let not_a_name = || ReadCause::Json("expected a name".into());
    let name = |name| converted(call, name, |name| text_of(name).ok_or_else(not_a_name));
    let missing = || Error::on_line(call.line(), ErrorKind::MissingField("receiver"));
    let record = Record {
        index: index.map(|index| converted(call, index, whole_of)).transpose()?,
        caller: Some(caller.map(name).transpose()?).filter(|_| says_who_called),
        receiver: name(receiver.ok_or_else(missing)?)?,
        round_start: round_start.map(|flag| call.parse_part(flag)).transpose()?,
        passed_over: passed_over.map(|flag| call.parse_part(flag)).transpose()?,
    };
    checker.check(call.line(), &record)
}

/// Fields are matched as the headings of a table are, so `Round_Start` is checked too.
fn index_of(name: &str) -> Option<usize> {
    FIELDS.iter().position(|&field| field == name).or_else(|| {
        let key = column_key(name);
        FIELDS.iter().position(|field| field.eq_ignore_ascii_case(&key))
    })
}
