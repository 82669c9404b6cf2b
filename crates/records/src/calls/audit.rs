//! Checking a log of calls, or a saved circle, against what was declared.

mod checker;
mod csv_log;
mod json_log;
mod note;
mod record;
mod unread;
mod verdict;

use std::cell::OnceCell;
use std::io::{BufRead, Cursor, Read, Seek, Write};
use std::mem;

use evenhand_caller::Session;

use self::checker::{Checker, Spelling};
use self::csv_log::CsvLog;
use self::note::disagreement;
pub use self::note::{Note, Part};
pub use self::record::Record;
pub use self::verdict::{Difference, Verdict};
use super::document::Document;
use super::{Declaration, ErrorKind, Name, Players, Result, SavedCircle, Step};
use crate::text::{ReadError, decoded, peek};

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
    mut declared: Declaration,
    after: u64,
    spool: &mut dyn Spool,
) -> Result<Verdict> {
    let needs_session = !declared.has_seed() || declared.players.is_none();
    // The checker borrows the basis, which can be settled only part of the way through the file.
    let basis = OnceCell::new();
    let mut settle = |logged: Option<&Session<Name>>| {
        Basis::new(mem::take(&mut declared), logged).map(|settled| basis.get_or_init(|| settled))
    };
    let (mut document, mut checker) = (Document::default(), None);
    let mut reading = document.read(log, &mut |logged, calls| {
        if needs_session && logged.is_none() {
            return json_log::set_aside(calls, spool);
        }
        let started = Checker::new(settle(logged)?, None, after, Spelling::Loose)?;
        json_log::check_calls(calls, checker.insert(started))
    });
    let mut checker = match checker {
        Some(checker) => checker,
        None if document.has_calls() => {
            reading?;
            let basis = settle(document.session.as_ref())?;
            let mut checker = Checker::new(basis, None, after, Spelling::Loose)?;
            reading = json_log::check_calls_set_aside(spool, &mut checker);
            checker
        }
        None => {
            reading?;
            let circle = document.take_circle()?.ok_or(ErrorKind::NotALog)?;
            return verify_circle(&circle, settle(Some(circle.session()))?, after);
        }
    };
    let sessions = document.session.zip(basis.get());
    checker
        .notes
        .extend(sessions.and_then(|(logged, basis)| disagreement(&logged, &basis.session)));
    if !document.other_fields.is_empty() {
        checker.notes.push(Note::UncheckedFields(document.other_fields));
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
}

impl Basis {
    /// Takes from a log's own session what was not declared. A declared roster stands for the whole
    /// game, so that a log cannot excuse itself with a change or an override that nobody declared.
    fn new(mut declared: Declaration, logged: Option<&Session<Name>>) -> Result<Self> {
        let mut from_log = Vec::new();
        if let Some(logged) = logged.filter(|_| !declared.has_seed()) {
            declared.seed = Some(logged.seed());
            from_log.push(Part::Seed(logged.seed()));
        }
        if let Some(logged) = logged.filter(|_| declared.players.is_none()) {
            let keeps_override = declared.calls_per_caller.is_none()
                && declared.format.is_none_or(|format| format == logged.format());
            let calls_per_caller = logged.calls_per_caller().filter(|_| keeps_override);
            let changes = logged.changes().len();
            from_log.extend(declared.format.is_none().then_some(Part::Format(logged.format())));
            from_log.push(Part::Roster);
            from_log.extend(calls_per_caller.map(|calls| Part::CallsPerCaller(Some(calls))));
            from_log.extend((changes > 0).then_some(Part::Changes(changes)));
            declared.players = Some(Players::Session(logged.clone()));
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
        Ok(Self { session: declared.into_session()?, steps, from_log })
    }

    /// The last call of the saved circle that was declared, or 0 if that has made none.
    fn circle_end(&self) -> Option<u64> {
        self.steps.as_ref().map(|steps| steps.last().map_or(0, Step::last_index))
    }
}
