//! The outer fields of a JSON file, in any order: a session file, a log or a saved circle.

use std::collections::BTreeSet;
use std::io::Read;

use evenhand_caller::Session;

use super::circle::read_steps;
use super::names::NamePool;
use super::session::{SETTINGS, check_version, read_session};
use super::{Error, ErrorKind, Limit, MAX_FILE_MIB, Name, Players, ROW_LIMIT_MIB};
use super::{Result, SavedCircle, Step};
use crate::text::{Field, Json, JsonFile, MAX_COLUMNS, shortened};

/// Reads a log's list of calls. It is given the log's session, if that stands before them.
type ReadCalls<'a> = &'a mut dyn FnMut(Option<&Session<Name>>, Field<'_>) -> Result<()>;

/// All of a JSON file but a log's list of calls, which may be of any length.
#[derive(Default)]
pub(super) struct Document {
    seen: BTreeSet<String>,
    names: NamePool,
    /// The fields of a session that stand at the top, as they do in a session file.
    bare_session: Vec<(String, Json)>,
    pub(super) session: Option<Session<Name>>,
    steps: Option<Vec<Step>>,
    /// The fields that neither a log nor a saved circle has.
    pub(super) other_fields: Vec<String>,
}

impl Document {
    /// Reads a file of any of the three kinds, for the session that it holds.
    pub(super) fn read_players(source: &mut dyn Read) -> Result<Players> {
        let mut document = Self::default();
        document.read(source, &mut |_, calls| calls.list(ROW_LIMIT_MIB, |_| Ok(())))?;
        if let Some(circle) = document.take_circle()? {
            return Ok(Players::Circle(circle.recomputed()?));
        } else if document.session.is_none() && document.has_calls() {
            return Err(ErrorKind::MissingField("session").into());
        }
        // With a seed or a roster beside its session, a file would say two things.
        let is_stray = |field: &String| SETTINGS.contains(&&**field) == document.session.is_some();
        if let Some(field) = document.other_fields.into_iter().find(is_stray) {
            return Err(ErrorKind::UnknownField(field).into());
        }
        let read_bare = || read_session(&Json::object(document.bare_session), &mut document.names);
        document.session.map_or_else(read_bare, Ok).map(Players::Session)
    }

    /// Reads the whole file. After a failure, the fields before it have been kept.
    pub(super) fn read(&mut self, source: &mut dyn Read, read_calls: ReadCalls<'_>) -> Result<()> {
        let mut file = JsonFile::new(source, MAX_FILE_MIB);
        file.object(|field| self.read_field(field, read_calls))?;
        self.names = NamePool::default();
        Ok(file.end()?)
    }

    fn read_field(&mut self, field: Field<'_>, read_calls: ReadCalls<'_>) -> Result<()> {
        let (name, line) = (field.name(), field.line());
        // Readers disagree on which of two fields counts, so neither can be called checked.
        if !self.seen.insert(shortened(name)) {
            return Err(Error::on_line(line, ErrorKind::RepeatedField(name.to_owned())));
        } else if self.seen.len() > MAX_COLUMNS {
            return Err(Error::on_line(line, Limit::Fields));
        } else if self.has_calls() && self.seen.contains("steps") {
            return Err(Error::on_line(line, ErrorKind::UnknownField(name.to_owned())));
        }
        match name {
            "calls" => read_calls(self.session.as_ref(), field)?,
            "session" => self.session = Some(read_session(&field.value()?, &mut self.names)?),
            "steps" => self.steps = Some(read_steps(&field.value()?, &mut self.names)?),
            "version" => {
                let version = field.value()?;
                check_version(version.parse()?).map_err(|kind| Error::on_line(line, kind))?;
                self.bare_session.push((name.to_owned(), version));
            }
            _ => {
                if SETTINGS.contains(&name) {
                    self.bare_session.push((name.to_owned(), field.value()?));
                }
                self.other_fields.push(shortened(name));
            }
        }
        Ok(())
    }

    pub(super) fn has_calls(&self) -> bool {
        self.seen.contains("calls")
    }

    /// The saved circle, if the file is one. Its calls have not been recomputed yet.
    pub(super) fn take_circle(&mut self) -> Result<Option<SavedCircle>> {
        let Some(steps) = self.steps.take() else { return Ok(None) };
        // Saving the circle again would lose a field that we do not know.
        if let Some(field) = self.other_fields.pop() {
            return Err(ErrorKind::UnknownField(field).into());
        } else if !self.seen.contains("version") {
            return Err(ErrorKind::MissingField("version").into());
        }
        let session = self.session.take().ok_or(ErrorKind::MissingField("session"))?;
        SavedCircle::from_parts(session, steps).map(Some)
    }
}
