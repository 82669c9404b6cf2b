//! Feeds a log's records to the caller's audit, and gathers the verdict.

use evenhand_caller::{Audit, Cause, Entry, Format, OwnedCall, Report};

use super::note::same_roster_note;
use super::unread::UnreadColumns;
use super::{Basis, Difference, Note, Part, Record, Verdict};
use crate::calls::names::{PlayerFinder, from_escaped_cell, sort_key};
use crate::calls::turns::turns_of;
use crate::calls::{DEVICE, Error, ErrorKind, Name, Result, SavedCircle, Step};
use crate::text::quoted;

/// Past this many players, nobody has sorted the roster in a spreadsheet by accident, and trying
/// that order would take much memory.
const MOST_PLAYERS_SORTED: usize = 100_000;

/// How closely a log's names must match the roster's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Letter for letter, in a file that only we write.
    Exact,
    /// As a person might type them.
    Loose,
    /// Also with the apostrophe that keeps a cell from being a formula.
    Cells,
}

/// The first record that differs.
struct Found {
    line: u64,
    record: Record<'static>,
}

pub(super) struct Checker<'s> {
    basis: &'s Basis,
    /// The calls made before the log starts.
    after: u64,
    audit: Audit<'s, Name>,
    players: PlayerFinder<'s>,
    spelling: Spelling,
    /// The steps of a saved circle that is declared, and then those that only the log has.
    steps: Vec<&'s Step>,
    /// The calls after `after` that those steps passed over, in order.
    passed_over: Vec<&'s OwnedCall<Name>>,
    /// How many of them the log has come to, and how many of those it left out.
    passed_reached: usize,
    passed_left_out: u64,
    /// How many entries `audit` has been given.
    fed: u64,
    /// How many of the calls that agree do not say who called.
    without_caller: u64,
    found: Option<Found>,
    /// Whether that record is wrong about having been passed over, which `audit` cannot tell.
    is_disputed: bool,
    is_circle: bool,
    from_log: Vec<Part>,
    unread: UnreadColumns,
    pub(super) notes: Vec<Note>,
}

impl<'s> Checker<'s> {
    /// `logged` is the log itself, if that is a saved circle.
    pub(super) fn new(
        basis: &'s Basis,
        logged: Option<&'s SavedCircle>,
        after: u64,
        spelling: Spelling,
    ) -> Result<Self> {
        let players = PlayerFinder::in_session(&basis.session);
        let mut audit = Audit::new(&basis.session, after)
            .map_err(|cause| ErrorKind::Start { from: after + 1, cause })?;
        if players.len() <= MOST_PLAYERS_SORTED {
            audit.also_try_sorting_by(|name| sort_key(name));
        }

        let declared_steps = basis.steps.as_deref().unwrap_or_default();
        let declared_end = basis.circle_end().unwrap_or(0);
        let later_steps = logged.into_iter().flat_map(SavedCircle::steps);
        let later_steps = later_steps.filter(|step| step.calls[0].call.index > declared_end);
        let mut from_log = basis.from_log.clone();
        if later_steps.clone().any(|step| !step.away().is_empty()) {
            from_log.push(Part::Absences);
        }
        let steps: Vec<_> = declared_steps.iter().chain(later_steps).collect();
        let passed_over = steps.iter().flat_map(|step| step.passed_over());
        let from_log_note = (!from_log.is_empty()).then(|| Note::FromLog(from_log.clone()));
        Ok(Self {
            basis,
            after,
            audit,
            players,
            spelling,
            passed_over: passed_over.filter(|call| call.index > after).collect(),
            steps,
            passed_reached: 0,
            passed_left_out: 0,
            fed: 0,
            without_caller: 0,
            found: None,
            is_disputed: false,
            is_circle: logged.is_some(),
            from_log,
            unread: UnreadColumns::default(),
            notes: from_log_note.into_iter().chain(same_roster_note(&basis.session)).collect(),
        })
    }

    /// Whether more records could change the verdict. Soon after a difference, they cannot.
    pub(super) fn wants_more(&self) -> bool {
        self.audit.wants_more() && !self.is_disputed
    }

    /// Whether the text is a player's name.
    pub(super) fn knows(&self, text: &str) -> bool {
        self.players.knows(text)
    }

    /// Takes a cell or a field that is not a part of a call.
    pub(super) fn count_unread(&mut self, line: u64, heading: &str, cell: &str) -> Result<()> {
        self.unread.add(heading, cell, &self.players).map_err(|limit| Error::on_line(line, limit))
    }

    /// Takes the log's next call.
    pub(super) fn check(&mut self, line: u64, record: &Record<'_>) -> Result<()> {
        self.check_in_sequence(line, record).map_err(|kind| Error::on_line(line, kind))
    }

    /// A log of a circle has only the calls that were made, and a log of its session has them all.
    /// So a call that was passed over is filled in, unless the record is that very call.
    fn check_in_sequence(&mut self, line: u64, record: &Record<'_>) -> Result<(), ErrorKind> {
        if self.is_disputed {
            return Ok(());
        }
        let mut is_passed_over = false;
        while !is_passed_over && let Some(call) = self.next_if_passed_over() {
            is_passed_over = record.index == Some(call.index);
            if !is_passed_over {
                self.passed_left_out += u64::from(self.feed(line, &Record::of(call))?);
            }
        }
        if self.found.is_none() && record.passed_over.is_some_and(|stated| stated != is_passed_over)
        {
            self.found = Some(Found { line, record: record.to_static() });
            self.is_disputed = true;
            return Ok(());
        }
        let agrees = self.feed(line, record)?;
        self.without_caller += u64::from(agrees && record.caller.is_none());
        Ok(())
    }

    /// The call that is due now, if it was passed over.
    fn next_if_passed_over(&mut self) -> Option<&'s OwnedCall<Name>> {
        let call = *self.passed_over.get(self.passed_reached)?;
        let is_due = call.index - self.after == self.fed + 1;
        self.passed_reached += usize::from(is_due);
        is_due.then_some(call)
    }

    /// Gives the audit a record, and tells whether all agree so far.
    fn feed(&mut self, line: u64, record: &Record<'_>) -> Result<bool, ErrorKind> {
        let mut entry = Entry::new(self.player(&record.receiver)?.unwrap_or(&record.receiver));
        if let Some(caller) = &record.caller {
            entry = entry.with_caller(match caller {
                Some(name) => self.player(name)?.or(Some(&**name).filter(|name| !is_device(name))),
                None => None,
            });
        }
        if let Some(index) = record.index {
            entry = entry.with_index(index);
        }
        if let Some(round_start) = record.round_start {
            entry = entry.with_round_start(round_start);
        }
        self.fed += 1;
        let agrees = self.audit.check(entry);
        if !agrees && self.found.is_none() {
            self.found = Some(Found { line, record: record.to_static() });
        }
        Ok(agrees)
    }

    /// The player as the roster spells them, or `None` for an unknown name.
    fn player(&self, name: &str) -> Result<Option<&'s str>, ErrorKind> {
        let player = match self.spelling {
            Spelling::Exact => self.players.exactly(name),
            Spelling::Loose => self.players.find(name)?,
            Spelling::Cells => {
                match from_escaped_cell(name).and_then(|it| self.players.exactly(it)) {
                    Some(player) => Some(player),
                    None => self.players.find(name)?,
                }
            }
        };
        Ok(player.map(|player| &**player))
    }

    /// What is wrong with the record that differs, where that needs no search.
    fn evident_fault(&self) -> Option<String> {
        let record = &self.found.as_ref()?.record;
        if self.is_disputed {
            let fault = match record.passed_over? {
                true => "the log says that this call was passed over, and no declared circle does",
                false => "the log says that this call was made, and the circle passed it over",
            };
            return Some(fault.to_owned());
        }
        let callers = record.caller.iter().flatten().filter(|name| !is_device(name));
        let mut names = [&record.receiver].into_iter().chain(callers);
        Some(match names.find(|name| matches!(self.player(name), Ok(None)))?.trim() {
            "" => "the receiver is missing".to_owned(),
            name => format!("unknown name: {} is not in the roster", quoted(name)),
        })
    }

    /// Ends the log. `reading` is how reading it ended.
    pub(super) fn finish(self, reading: Result<()>) -> Result<Verdict> {
        // Past a difference, a fault in the file only cuts the search for its cause short.
        if self.found.is_none() {
            reading?;
        }
        let evident_fault = self.evident_fault();
        drop(self.players);
        let (session, report) = (&self.basis.session, self.audit.finish());
        let last = self.after + report.checked();
        let checked = report.checked() - self.passed_left_out;
        let first_difference = match (self.found, self.is_disputed) {
            (Some(Found { line, record }), true) => Some(Difference {
                index: last.saturating_add(1),
                line: Some(line),
                found: Some(record),
                explanation: evident_fault,
                ..Difference::default()
            }),
            (found, _) => difference(&report, found, evident_fault, self.after),
        };
        let is_checked = |index: &u64| (self.after + 1..=last).contains(index);
        let passed_over: Vec<_> =
            self.passed_over.into_iter().filter(|call| is_checked(&call.index)).collect();
        let mut absences: Vec<_> = self.steps.into_iter().flat_map(Step::absences).collect();
        absences.retain_mut(|absence| {
            absence.calls.retain(is_checked);
            !absence.calls.is_empty()
        });

        let (mut notes, listed) = (self.notes, passed_over.len() as u64 - self.passed_left_out);
        if listed > 0 && !self.is_circle {
            notes.push(Note::ListsPassedOver { calls: listed });
        }
        let circle_end = self.basis.circle_end();
        if let Some(index) = circle_end.filter(|&end| end != last && first_difference.is_none()) {
            notes.push(Note::CircleStandsAt { index });
        }
        match self.unread.into_headings(checked) {
            Ok(headings) if headings.is_empty() => {}
            Ok(headings) => notes.push(Note::UncheckedColumns(headings)),
            Err(kind) if first_difference.is_none() => return Err(kind.into()),
            Err(_) => {}
        }

        let is_relay = session.format() == Format::Relay;
        let mut verdict = Verdict {
            ok: first_difference.is_none(),
            checked,
            first_difference,
            consistency_only: !self.from_log.is_empty(),
            from_log: self.from_log,
            notes,
            does_not_prove: Vec::new(),
            absences,
            players: turns_of(report.into_tallies(), passed_over.into_iter()),
            agreeing: self.after + 1..=last,
        };
        verdict.list_what_is_not_proved(session, is_relay && self.without_caller > 0);
        Ok(verdict)
    }
}

/// Whether a log kept by hand says that no player called.
fn is_device(caller: &str) -> bool {
    [DEVICE, "device"].iter().any(|word| word.eq_ignore_ascii_case(caller.trim()))
}

fn difference(
    report: &Report<'_, Name>,
    found: Option<Found>,
    evident_fault: Option<String>,
    after: u64,
) -> Option<Difference> {
    let difference = report.first_difference()?;
    let (line, found) = found.map(|found| (found.line, found.record)).unzip();
    // A log that numbers its first row as expected does not claim to start late.
    let may_start_late = report.checked() == 0
        && found.as_ref().is_none_or(|record| record.index != Some(after + 1));
    let late_start = match difference.cause() {
        Some(Cause::Missed { calls }) if may_start_late => Some(after + 1 + calls),
        _ => None,
    };
    Some(Difference {
        index: difference.index(),
        line,
        field: difference.field(),
        expected: difference.expected().map(|call| call.into_owned()),
        found,
        cause: difference.cause(),
        explanation: evident_fault.or(difference.cause().map(|cause| cause.to_string())),
        late_start,
    })
}
