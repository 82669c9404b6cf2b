//! The outer fields of a JSON file, in any order: a session file, a log or a saved circle.

use std::collections::BTreeSet;
use std::io::Read;

use evenhand_caller::Session;
use serde::de::IgnoredAny;

use super::circle::read_steps;
use super::limits::{NamePool, VALUE_LIMIT_MIB};
use super::session::{JsonReader, SessionFields};
use super::{Error, ErrorKind, Limit, Name, Players, Result, SavedCircle, Step};
use crate::text::{JsonStream, MAX_COLUMNS, shortened};

/// The most that the value of an unknown field may take.
const UNKNOWN_VALUE_LIMIT_MIB: usize = 16;

/// A JSON file that is read as far as its list of calls, which may be of any length.
pub(super) struct Document<'s> {
    reader: JsonReader<'s>,
    seen: BTreeSet<String>,
    /// The fields of a session that stand at the top, where the file may be a session file.
    bare_session: Option<SessionFields>,
    pub(super) session: Option<Session<Name>>,
    steps: Option<Vec<Step>>,
    pub(super) unknown_fields: Vec<String>,
}

impl<'s> Document<'s> {
    /// Starts on a log or a saved circle. Names that are in `names` are not stored again.
    pub(super) fn open(source: &'s mut dyn Read, names: NamePool) -> Result<Self> {
        let mut json = JsonStream::new(source);
        json.expect(b'{')?;
        Ok(Self {
            reader: JsonReader { json, names },
            seen: BTreeSet::new(),
            bare_session: None,
            session: None,
            steps: None,
            unknown_fields: Vec::new(),
        })
    }

    /// Reads a whole file of any of the three kinds, for the session that it holds.
    pub(super) fn read_players(source: &'s mut dyn Read) -> Result<Players> {
        let mut document = Self::open(source, NamePool::default())?;
        document.bare_session = Some(SessionFields::default());
        while document.read_to_calls()? {
            let skip = |reader: &mut JsonReader<'_>| Ok(reader.json.value(VALUE_LIMIT_MIB)?);
            document.reader.list::<IgnoredAny>(skip)?;
        }
        if let Some(circle) = document.take_circle()? {
            return Ok(Players::Circle(circle.recomputed()?));
        }
        let Self { session, bare_session, mut unknown_fields, seen, .. } = document;
        match (session, bare_session) {
            // With a seed or a roster beside its session, a file would say two things.
            (Some(session), _) => {
                match SessionFields::SETTINGS.into_iter().find(|&field| seen.contains(field)) {
                    Some(field) => Err(ErrorKind::UnknownField(field.to_owned()).into()),
                    None => Ok(Players::Session(session)),
                }
            }
            (None, Some(fields)) if !seen.contains("calls") => match unknown_fields.pop() {
                Some(field) => Err(ErrorKind::UnknownField(field).into()),
                None => fields.finish().map(Players::Session),
            },
            (None, _) => Err(ErrorKind::MissingField("session").into()),
        }
    }

    /// The stream, which stands at the list of calls after [`read_to_calls`](Self::read_to_calls).
    pub(super) fn json(&mut self) -> &mut JsonStream<&'s mut dyn Read> {
        &mut self.reader.json
    }

    /// Reads fields up to the list of calls or to the end of the file, and tells which it was:
    /// `true` for the calls.
    pub(super) fn read_to_calls(&mut self) -> Result<bool> {
        while let Some((line, field)) = self.reader.json.next_field(self.seen.is_empty())? {
            // Readers disagree on which of two fields counts, so neither can be called checked.
            if !self.seen.insert(shortened(&field)) {
                return Err(Error::on_line(line, ErrorKind::RepeatedField(field)));
            } else if self.seen.len() > MAX_COLUMNS {
                return Err(Error::on_line(line, Limit::Fields));
            } else if self.seen.contains("calls") && self.seen.contains("steps") {
                return Err(Error::on_line(line, ErrorKind::UnknownField(field)));
            }
            if let Some(fields) = &mut self.bare_session
                && fields.read(&mut self.reader, &field)?
            {
                continue;
            }
            match field.as_str() {
                "calls" => return Ok(true),
                "version" => self.reader.version()?,
                "session" => self.session = Some(self.reader.session()?),
                "steps" => self.steps = Some(read_steps(&mut self.reader)?),
                _ => {
                    self.reader.json.value::<IgnoredAny>(UNKNOWN_VALUE_LIMIT_MIB)?;
                    self.unknown_fields.push(shortened(&field));
                }
            }
        }
        self.reader.json.expect_end()?;
        Ok(false)
    }

    /// Frees the table of names once the session is read, since only it needs one.
    pub(super) fn forget_names(&mut self) {
        if self.session.is_some() {
            self.reader.names = NamePool::default();
        }
    }

    /// The saved circle, if the file is one. Its calls have not been recomputed yet.
    pub(super) fn take_circle(&mut self) -> Result<Option<SavedCircle>> {
        const FIELDS: [&str; 3] = ["version", "session", "steps"];
        let Some(steps) = self.steps.take() else { return Ok(None) };
        // Saving the circle again would lose a field that we do not know.
        if let Some(field) = self.seen.iter().find(|field| !FIELDS.contains(&field.as_str())) {
            return Err(ErrorKind::UnknownField(field.clone()).into());
        } else if !self.seen.contains("version") {
            return Err(ErrorKind::MissingField("version").into());
        }
        let session = self.session.take().ok_or(ErrorKind::MissingField("session"))?;
        SavedCircle::from_parts(session, steps).map(Some)
    }
}
