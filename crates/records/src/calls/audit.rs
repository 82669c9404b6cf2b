//! Checking a log of calls, or a saved circle, against what was declared.

mod checker;
mod csv_log;
mod json_log;
mod note;
mod record;
mod unread;
mod verdict;

use std::io::{BufRead, Cursor, Read, Seek, Write};

use evenhand_caller::Session;

use self::checker::{Checker, Spelling};
use self::csv_log::CsvLog;
pub use self::note::{Note, Part};
use self::note::{Settings, disagreement};
pub use self::record::Record;
pub use self::verdict::{Difference, Verdict};
use super::document::Document;
use super::limits::NamePool;
use super::{Declaration, ErrorKind, Name, Players, Result, SavedCircle, Step};
use crate::text::{JsonStream, ReadError, decoded, peek};

/// Recomputes a CSV log, a JSON log or a saved circle, which starts at call `from` (the first is 1).
///
/// Whatever is not `declared` is taken from the log, if it has its own session, and the verdict
/// says so. Memory does not grow with the log, except where a JSON log's calls stand before a
/// session that is needed. [`verify_with_spool`] bounds that too.
///
/// # Errors
///
/// The log cannot be read, it has a part that looks like calls and would go unchecked, the players
/// or the seed are unknown, or call `from` cannot be reached. A call that differs is no error: the
/// verdict tells of it.
pub fn verify(log: impl Read, declared: Declaration, from: u64) -> Result<Verdict> {
    verify_with_spool(log, declared, from, Cursor::new(Vec::new()))
}

/// As [`verify`]. Calls that must wait for their session are kept in `spool`, which is empty, and
/// may be a temporary file.
///
/// # Errors
///
/// As for [`verify`], or the spool fails.
pub fn verify_with_spool(
    mut log: impl Read,
    declared: Declaration,
    from: u64,
    mut spool: impl Read + Write + Seek,
) -> Result<Verdict> {
    let after = from.saturating_sub(1);
    match peek(decoded(&mut log as &mut dyn Read)).map_err(ReadError::from)? {
        (None, _) => Err(ErrorKind::EmptyFile.into()),
        (Some(b'{'), mut log) => verify_json(&mut log, declared, after, &mut spool),
        (Some(_), mut log) => verify_csv(&mut log, declared, after),
    }
}

/// Where calls wait for their session.
trait Spool: Read + Write + Seek {}

impl<T: Read + Write + Seek> Spool for T {}

fn verify_csv(log: &mut dyn BufRead, declared: Declaration, after: u64) -> Result<Verdict> {
    let mut log = CsvLog::open(log)?;
    let basis = Basis::new(declared, None)?;
    let mut checker = Checker::new(&basis, None, after, Spelling::Cells)?;
    let reading = log.read(&mut checker);
    checker.finish(reading)
}

fn verify_json(
    log: &mut dyn Read,
    declared: Declaration,
    after: u64,
    spool: &mut dyn Spool,
) -> Result<Verdict> {
    // A declaration that is whole needs nothing from the log, so it is settled first. Its names
    // then serve for the log's own session too, which halves the memory for a large one.
    let is_whole = declared.has_seed() && declared.players.is_some();
    let settled = if is_whole { Ok(Basis::new(declared, None)?) } else { Err(declared) };
    let mut names = NamePool::default();
    for name in settled.iter().flat_map(|basis| basis.session.rosters().flatten()) {
        names.adopt(name)?;
    }
    let mut document = Document::open(log, names)?;
    let has_calls = document.read_to_calls()?;
    let is_set_aside = has_calls && !is_whole && document.session.is_none();
    if is_set_aside {
        json_log::set_aside(document.json(), spool)?;
        document.read_to_calls()?;
    }
    document.forget_names();

    if !has_calls {
        let circle = document.take_circle()?.ok_or(ErrorKind::NotALog)?;
        let basis =
            settled.or_else(|declared| Basis::new(declared, Some(circle.session().clone())))?;
        return verify_circle(&circle, &basis, after);
    }
    // The log's own session may be large, so it is either used or dropped as soon as it is compared.
    let basis = settled.or_else(|declared| Basis::new(declared, document.session.take()))?;
    let disagreement_of = |logged: Option<_>| disagreement(&logged?, &basis.session);
    let before_calls = basis.disagreement.clone().or(disagreement_of(document.session.take()));
    let mut checker = Checker::new(&basis, None, after, Spelling::Loose)?;
    let mut reading = if is_set_aside {
        json_log::read_calls(&mut JsonStream::new(spool), &mut checker)
    } else {
        json_log::read_calls(document.json(), &mut checker)
    };
    if !is_set_aside && reading.is_ok() && checker.wants_more() {
        reading = document.read_to_calls().map(drop);
        document.forget_names();
    }
    checker.notes.extend(before_calls.or_else(|| disagreement_of(document.session)));
    if !document.unknown_fields.is_empty() {
        checker.notes.push(Note::UncheckedFields(document.unknown_fields));
    }
    checker.finish(reading)
}

fn verify_circle(circle: &SavedCircle, basis: &Basis, after: u64) -> Result<Verdict> {
    let mut checker = Checker::new(basis, Some(circle), after, Spelling::Exact)?;
    checker.notes.extend(disagreement(circle.session(), &basis.session));
    if circle.steps().iter().any(|step| step.date().is_some()) {
        checker.notes.push(Note::UncheckedDates);
    }
    let reading = circle.all_calls().try_for_each(|held| {
        let record = Record { passed_over: Some(held.passed_over), ..Record::of(&held.call) };
        checker.check(held.line, &record)
    });
    checker.finish(reading)
}

/// What a log is checked against, and how much of that the log supplied itself.
struct Basis {
    session: Session<Name>,
    /// The steps of the saved circle that was declared, which say which calls were passed over.
    steps: Option<Vec<Step>>,
    from_log: Vec<Part>,
    /// How it differs from the log's own session, if it was made with that.
    disagreement: Option<Note>,
}

impl Basis {
    /// Takes from a log's own session what was not declared. A declared roster stands for the whole
    /// game, so that a log cannot excuse itself with a change or an override that nobody declared.
    fn new(mut declared: Declaration, mut logged: Option<Session<Name>>) -> Result<Self> {
        let mut from_log = Vec::new();
        if let Some(logged) = logged.as_ref().filter(|_| !declared.has_seed()) {
            declared.seed = Some(logged.seed());
            from_log.push(Part::Seed(logged.seed()));
        }
        let settings = logged.as_ref().map(Settings::of);
        if let Some(logged) = logged.take_if(|_| declared.players.is_none()) {
            let keeps_override = declared.calls_per_caller.is_none()
                && declared.format.is_none_or(|format| format == logged.format());
            let calls_per_caller = logged.calls_per_caller().filter(|_| keeps_override);
            let changes = logged.changes().len();
            from_log.extend(declared.format.is_none().then_some(Part::Format(logged.format())));
            from_log.push(Part::Roster);
            from_log.extend(calls_per_caller.map(|calls| Part::CallsPerCaller(Some(calls))));
            from_log.extend((changes > 0).then_some(Part::Changes(changes)));
            declared.players = Some(Players::Session(logged));
        }
        let mut steps = None;
        declared.players = declared.players.map(|players| match players {
            Players::Circle(circle) => {
                let (session, declared_steps) = circle.into_parts();
                steps = Some(declared_steps);
                Players::Session(session)
            }
            players => players,
        });
        let session = declared.into_session()?;
        // Rosters that were taken from the log cannot differ from it.
        let rosters = logged.as_ref().unwrap_or(&session);
        let disagreement = settings.and_then(|settings| settings.disagreement(rosters, &session));
        Ok(Self { session, steps, from_log, disagreement })
    }

    /// The last call of the saved circle that was declared, or 0 if that has made none.
    fn circle_end(&self) -> Option<u64> {
        self.steps.as_ref().map(|steps| steps.last().map_or(0, Step::last_index))
    }
}
