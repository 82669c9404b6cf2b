//! A JSON file of any length, read a field or a row at a time.
//!
//! serde_json does the parsing. It cannot tell a value's line or limit its size, so it reads
//! through a [`Meter`] that can.

mod meter;

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::de::IoRead;
use serde_json::value::RawValue;

use self::meter::{Meter, Metered, Room};
use super::{Json, ReadCause, ReadError};

/// A reader of the JSON documents in a source of UTF-8.
///
/// ```
/// use evenhand_records::text::{JsonFile, ReadError};
///
/// let (mut file, mut sum) = (JsonFile::new(&br#"{"by": "Ann", "rows": [3, 4]}"#[..], 1), 0);
/// file.object(|field| match field.name() {
///     "rows" => field.list(1, |row| row.parse().map(|number: u8| sum += number)),
///     _ => Ok(()),
/// })?;
/// file.end()?;
/// assert_eq!(sum, 7);
/// # Ok::<(), ReadError>(())
/// ```
///
/// # Errors
///
/// Each method fails if the source does, if the text is past a limit or is not the JSON that the
/// method expects, or with the first error of the function that it was given.
pub struct JsonFile<'s> {
    source: BufReader<Box<dyn Read + 's>>,
    meter: Meter,
    limit_mib: usize,
}

#[expect(clippy::missing_errors_doc, reason = "the type's docs give them for all its methods")]
impl<'s> JsonFile<'s> {
    /// A document may take `limit_mib` MiB, not counting the rows of the lists that are read.
    pub fn new(source: impl Read + 's, limit_mib: usize) -> Self {
        Self { source: BufReader::new(Box::new(source)), meter: Meter::new(), limit_mib }
    }

    /// The first byte of the next document, if there is one.
    pub fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.source.fill_buf()?.first().copied() {
                Some(space @ (b' ' | b'\t' | b'\r' | b'\n')) => self.meter.pass(space),
                next => return Ok(next),
            }
            self.source.consume(1);
        }
    }

    /// The line of the byte that [`peek`](Self::peek) gave.
    pub fn line(&self) -> u64 {
        self.meter.next_line()
    }

    /// Checks that nothing more follows.
    pub fn end(&mut self) -> Result<(), ReadError> {
        self.peek()?.map_or(Ok(()), |_| Err(ReadCause::MoreAfterEnd.on_line(self.line())))
    }

    /// Reads a document that is an object. A field whose value `each` does not read is skipped.
    pub fn object<E: From<ReadError>>(
        &mut self,
        mut each: impl FnMut(Field<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ((mut document, meter), mut handled) = (self.document(), Ok(()));
        let read = document.deserialize_map(Fields(meter, &mut |field| {
            handled = each(field);
            handled.is_ok()
        }));
        handled.and_then(|()| Ok(read.map_err(|error| meter.explain(&error))?))
    }

    /// Reads a document that is a list, each of whose rows may take `limit_mib` MiB.
    pub fn list<E: From<ReadError>>(
        &mut self,
        limit_mib: usize,
        each: impl FnMut(Json) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut document, meter) = self.document();
        read_rows(meter, limit_mib, each, |rows| {
            rows.deserialize(&mut document).map_err(|error| meter.explain(&error))
        })
    }

    fn document(&mut self) -> (serde_json::Deserializer<IoRead<Metered<'_, 's>>>, &Meter) {
        self.meter.replace_room(Room::for_file(self.limit_mib));
        (serde_json::Deserializer::from_reader(self.meter.over(&mut self.source)), &self.meter)
    }
}

/// A field of a [`JsonFile`]'s object, whose value has not been read yet.
pub struct Field<'a> {
    name: &'a str,
    line: u64,
    meter: &'a Meter,
    value: &'a mut dyn UnreadValue,
}

#[expect(clippy::missing_errors_doc, reason = "they are those of `JsonFile`")]
impl<'a> Field<'a> {
    /// The field's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The line of its name, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Reads the value whole.
    pub fn value(self) -> Result<Json, ReadError> {
        Ok(self.meter.just_read(self.value.whole(self.meter)?))
    }

    /// Reads the value as a list, each of whose rows may take `limit_mib` MiB.
    pub fn list<E: From<ReadError>>(
        self,
        limit_mib: usize,
        each: impl FnMut(Json) -> Result<(), E>,
    ) -> Result<(), E> {
        read_rows(self.meter, limit_mib, each, |rows| self.value.rows(rows))
    }
}

impl fmt::Debug for JsonFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JsonFile").field("line", &self.line()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Gives each row to `each`. A visitor can fail only with serde's own error type, so an error of
/// `each` is kept aside and returned in its place.
fn read_rows<E: From<ReadError>>(
    meter: &Meter,
    limit_mib: usize,
    mut each: impl FnMut(Json) -> Result<(), E>,
    read: impl FnOnce(Rows<'_>) -> Result<(), ReadError>,
) -> Result<(), E> {
    let mut handled = Ok(());
    let read = read(Rows(meter, limit_mib, &mut |row| {
        handled = each(row);
        handled.is_ok()
    }));
    handled.and_then(|()| Ok(read?))
}

/// serde's `MapAccess` without its type, until its next value has been taken.
trait UnreadValue {
    fn whole(&mut self, meter: &Meter) -> Result<Box<RawValue>, ReadError>;
    fn rows(&mut self, rows: Rows<'_>) -> Result<(), ReadError>;
}

impl<'de, A: MapAccess<'de>> UnreadValue for Option<A> {
    fn whole(&mut self, meter: &Meter) -> Result<Box<RawValue>, ReadError> {
        let mut map = self.take().expect("reading a value uses up its field");
        map.next_value().map_err(|error| meter.explain(&error))
    }

    fn rows(&mut self, rows: Rows<'_>) -> Result<(), ReadError> {
        let (mut map, meter) = (self.take().expect("reading a value uses up its field"), rows.0);
        map.next_value_seed(rows).map_err(|error| meter.explain(&error))
    }
}

/// Hands each field of an object to a function, for as long as that gives `true`.
struct Fields<'a>(&'a Meter, &'a mut dyn FnMut(Field<'_>) -> bool);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(meter, each) = self;
        while let Some(name) = map.next_key::<String>()? {
            let mut value = Some(&mut map);
            if !each(Field { name: &name, line: meter.line(), meter, value: &mut value }) {
                return Err(de::Error::custom("stopped"));
            }
            if let Some(unread) = value {
                unread.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

/// Hands each row of a list, of up to so many MiB, to a function, for as long as that gives `true`.
struct Rows<'a>(&'a Meter, usize, &'a mut dyn FnMut(Json) -> bool);

impl<'de> DeserializeSeed<'de> for Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self(meter, limit_mib, each) = self;
        let room_outside = meter.replace_room(Room::for_row(limit_mib));
        while let Some(row) = list.next_element()? {
            if !each(meter.just_read(row)) {
                return Err(de::Error::custom("stopped"));
            }
            meter.replace_room(Room::for_row(limit_mib));
        }
        meter.replace_room(room_outside);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line of each row, where a row and the rest of the document may each take 1 MiB.
    fn read(text: &str) -> Result<Vec<u64>, String> {
        let (mut file, mut lines) = (JsonFile::new(text.as_bytes(), 1), Vec::new());
        let read = file.object(|field| match field.name() {
            "rows" => field.list(1, |row| row.parse().map(|IgnoredAny| lines.push(row.line()))),
            "held" => field.value().map(drop),
            _ => Ok(()),
        });
        read.and_then(|()| file.end()).map(|()| lines).map_err(|error| error.to_string())
    }

    #[test]
    fn rows_and_faults_have_their_lines() {
        assert_eq!(read("{\"a\": [\n],\"rows\": [1\n,\n{\n}, 2,\n3\n]}\n"), Ok(vec![2, 4, 5, 6]));
        for (text, expected) in [
            ("{\"rows\": [1,\n2 3]}", "line 2: expected `,` or `]`"),
            ("{\n\"rows\": 5}", "line 2: invalid type: integer `5`, expected a list"),
            ("{\"held\":\n[1,", "line 2: the JSON stops here unfinished"),
            ("{}\n\n1", "line 3: there is more after the end"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn only_rows_are_outside_the_limit_of_a_document() {
        let half = format!("\"{}\"", "x".repeat(1 << 19));
        assert_eq!(
            read(&format!(r#"{{"held": {half}, "rows": [{half}, {half}]}}"#)),
            Ok(vec![1, 1])
        );
        let spread = read(&format!(r#"{{"held": {half}, "rows": [], "skipped": {half}}}"#));
        assert_eq!(spread.unwrap_err(), "line 1: the file is larger than the limit of 1 MiB");
        let long_row = read(&format!(r#"{{"rows": [[{half}, {half}]]}}"#));
        assert_eq!(long_row.unwrap_err(), "line 1: the value is longer than the limit of 1 MiB");
    }
}
