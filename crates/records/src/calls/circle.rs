//! A circle that is saved between turns: a session, and each time that somebody asked for calls.

mod file;
mod step;

use std::collections::HashSet;

use evenhand_caller::{Audit, Game, Session};
use serde::Serialize;

pub(super) use self::file::read_steps;
pub use self::step::Step;
pub(super) use self::step::StepCall;
use self::step::{check_present, parse_date};
use super::declaration::shared;
use super::names::PlayerFinder;
use super::session::{
    MAX_FILE_BYTES, change_bytes, check_floor, check_playable, check_size, session_bytes,
};
use super::turns::turns_of;
use super::{Absence, ErrorKind, Limit, Name, Result, Turns};
use crate::lists::names_of;

/// No file has room for more calls, since each takes over 120 bytes. A step that would pass this is
/// refused before it fills memory.
const MOST_CALLS: u64 = MAX_FILE_BYTES as u64 / 120;

/// A class or a team that is called a few names at a time, for weeks.
///
/// The calls are exactly those of its session. Somebody who is away stays in the roster, and the
/// calls that involve them are passed over and recorded. A method that fails has changed nothing.
///
/// ```
/// use evenhand_caller::{Format, Session};
/// use evenhand_records::calls::{Name, SavedCircle};
///
/// let class = ["Ana", "Bo", "Cy", "Di"].map(Name::from);
/// let mut circle = SavedCircle::new(Session::new(class.into(), Format::Call, 0)?)?;
/// let step = circle.next(2, &["Cy"], Some("2027-01-05"))?;
/// assert!(step.calls().map(|call| &*call.receiver).eq(["Di", "Ana"]));
/// assert_eq!(step.absences()[0].to_string(), "Cy, away on 2027-01-05: call 2");
///
/// let mut file = Vec::new();
/// circle.write(&mut file)?;
/// assert_eq!(SavedCircle::read(&file[..])?, circle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedCircle {
    /// Each of its changes was made between two steps, or before or after them all.
    session: Session<Name>,
    /// Together they hold calls 1 to `index()`, and none is empty.
    steps: Vec<Step>,
    /// The most that its file takes. It is kept up to date, so that a step need not write it all.
    bytes: usize,
}

/// Where a [`SavedCircle`] stands. It leaves out the seed, so it can be shown to the players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Standing {
    /// How many calls of the sequence have been made or passed over.
    pub index: u64,
    /// How many of them were made.
    pub calls_made: u64,
    /// The roster as it stands.
    pub roster: Vec<Name>,
    /// Those who have left it.
    pub departed: Vec<Name>,
    /// The turns of everyone who has been in the roster, in the order in which they came.
    pub players: Vec<Turns>,
    /// Who was passed over and when, in order.
    #[serde(rename = "passedOver")]
    pub absences: Vec<Absence>,
}

/// What [`SavedCircle::undo`] took back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Undone {
    /// The calls of one [`next`](SavedCircle::next).
    Step(Step),
    /// One [`join`](SavedCircle::join) or [`leave`](SavedCircle::leave).
    Change {
        /// Those who had joined, and are now gone again.
        joined: Vec<Name>,
        /// Those who had left, and are now back.
        left: Vec<Name>,
    },
}

impl SavedCircle {
    /// A circle before its first call.
    ///
    /// # Errors
    ///
    /// The session has roster changes or makes no calls, or a name is empty or too long.
    pub fn new(session: Session<Name>) -> Result<Self> {
        if !session.changes().is_empty() {
            return Err(ErrorKind::UnfitSession.into());
        }
        let circle = Self::from_parts(session, Vec::new())?;
        check_size(circle.bytes)?;
        Ok(circle)
    }

    /// The session, with every change so far.
    pub fn session(&self) -> &Session<Name> {
        &self.session
    }

    /// The roster as it stands.
    pub fn players(&self) -> &[Name] {
        self.session.players_at(self.index())
    }

    /// How many calls of the sequence have been made or passed over.
    pub fn index(&self) -> u64 {
        self.steps.last().map_or(0, Step::last_index)
    }

    /// Each time that calls were made, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Makes `count` calls, passing over those that involve anyone who is `away`. The `date`, such
    /// as `2027-01-31`, is only recorded. Names may be typed in any letter case.
    ///
    /// # Errors
    ///
    /// `count` is 0, a name is not in the roster, too few are present, the date is no date, or the
    /// circle would pass the limit of size.
    pub fn next(
        &mut self,
        count: u64,
        away: &[impl AsRef<str>],
        date: Option<&str>,
    ) -> Result<&Step> {
        if count == 0 {
            return Err(ErrorKind::NoCalls.into());
        } else if count > MOST_CALLS {
            return Err(Limit::File.into());
        }
        let (date, absent) = (date.map(parse_date).transpose()?, self.find_players(away)?);
        check_present(self.session.format(), self.players().len() - absent.len())?;

        let mut game = Game::new(self.session.clone());
        game.seek(self.index())?;
        let (mut calls, mut left) = (Vec::new(), count);
        while left > 0 {
            let call = game.next_call().filter(|call| call.index() <= MOST_CALLS);
            let call = StepCall::new(call.ok_or(Limit::File)?.into_owned(), &absent);
            left -= u64::from(!call.passed_over);
            calls.push(call);
        }
        let away = self.players().iter().filter(|name| absent.contains(*name)).cloned().collect();
        let step = Step { date, away, calls };
        self.bytes += step.bytes();
        self.steps.push(step);
        self.undo_if_too_large()?;
        Ok(&self.steps[self.steps.len() - 1])
    }

    /// Adds players at the end of the roster. They wait for the next round. Somebody who comes back
    /// keeps their earlier spelling, and so their count of turns.
    ///
    /// # Errors
    ///
    /// A name is empty, too long or in the roster already, or the circle would pass the limit of size.
    pub fn join(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let mut players = self.players().to_vec();
        let (present, ever) =
            (PlayerFinder::in_roster(self.players()), PlayerFinder::in_session(&self.session));
        for name in shared(names_of(names)?) {
            if let Some(player) = present.find(&name)? {
                return Err(ErrorKind::AlreadyInRoster(player.to_string()).into());
            }
            players.push(ever.find(&name)?.cloned().unwrap_or(name));
        }
        self.change_roster(players)
    }

    /// Takes players out of the roster for good. For a day's absence, see [`next`](Self::next).
    ///
    /// # Errors
    ///
    /// A name is not in the roster, too few would be left, or the circle would pass the limit of size.
    pub fn leave(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let leaving = self.find_players(names)?;
        let staying = self.players().iter().filter(|name| !leaving.contains(*name));
        self.change_roster(staying.cloned().collect())
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        !self.steps.is_empty() || !self.session.changes().is_empty()
    }

    /// Takes back the last [`next`](Self::next), [`join`](Self::join) or [`leave`](Self::leave), as
    /// if it had never been.
    ///
    /// # Errors
    ///
    /// There has been none.
    pub fn undo(&mut self) -> Result<Undone> {
        // Every step moves the index on, so a change at the index is later than the last step.
        let index = self.index();
        if self.session.changes().last().is_some_and(|change| change.after() == index)
            && let Some(change) = self.session.pop_change()
        {
            self.bytes -= change_bytes(&change);
            let (before, after) = (self.players(), change.players());
            return Ok(Undone::Change {
                joined: without(after, before),
                left: without(before, after),
            });
        }
        let step = self.steps.pop().ok_or(ErrorKind::NothingToUndo)?;
        self.bytes -= step.bytes();
        Ok(Undone::Step(step))
    }

    /// Everyone's turns so far, and who was passed over.
    #[expect(clippy::missing_panics_doc, reason = "an audit from the start makes no seek")]
    pub fn standing(&self) -> Standing {
        let mut audit = Audit::new(&self.session, 0).expect("the start needs no seek");
        for held in self.all_calls() {
            audit.check::<Name>(held.call.as_call().into());
        }
        let players =
            turns_of(audit.finish().into_tallies(), self.steps.iter().flat_map(Step::passed_over));
        Standing {
            index: self.index(),
            calls_made: self.steps.iter().flat_map(Step::calls).count() as u64,
            roster: self.players().to_vec(),
            departed: without(players.iter().map(|turns| &turns.player), self.players()),
            players,
            absences: self.steps.iter().flat_map(Step::absences).collect(),
        }
    }

    pub(super) fn into_parts(self) -> (Session<Name>, Vec<Step>) {
        (self.session, self.steps)
    }

    /// Calls 1 to `index()`, made or passed over.
    pub(super) fn all_calls(&self) -> impl Iterator<Item = &StepCall> {
        self.steps.iter().flat_map(|step| &step.calls)
    }

    /// A circle whose steps fit its rosters. Whether their calls are the session's is left to
    /// [`recomputed`](Self::recomputed), or to an audit.
    pub(super) fn from_parts(session: Session<Name>, steps: Vec<Step>) -> Result<Self> {
        check_playable(&session)?;
        if session.format().floor().is_none() {
            return Err(ErrorKind::UnfitSession.into());
        }
        file::check_steps(&session, &steps)?;
        let bytes =
            steps.iter().map(Step::bytes).fold(session_bytes(&session), usize::saturating_add);
        Ok(Self { session, steps, bytes })
    }

    fn find_players(&self, names: &[impl AsRef<str>]) -> Result<HashSet<Name>> {
        let roster = PlayerFinder::in_roster(self.players());
        let find = |name: &str| {
            Ok(roster.find(name)?.ok_or_else(|| ErrorKind::NotInRoster(name.to_owned()))?.clone())
        };
        names.iter().map(|name| find(name.as_ref())).collect()
    }

    fn change_roster(&mut self, players: Vec<Name>) -> Result<()> {
        // Even a change to the same roster can alter the calls.
        if players == self.players() {
            return Ok(());
        }
        check_floor(self.session.format(), players.len())?;
        self.session.push_change(self.index(), players)?;
        self.bytes += self.session.changes().last().map_or(0, change_bytes);
        self.undo_if_too_large()
    }

    fn undo_if_too_large(&mut self) -> Result<()> {
        check_size(self.bytes).or_else(|limit| self.undo().and(Err(limit.into())))
    }
}

/// The names that are not among the others.
fn without<'a>(names: impl IntoIterator<Item = &'a Name>, others: &[Name]) -> Vec<Name> {
    let others: HashSet<_> = others.iter().collect();
    names.into_iter().filter(|name| !others.contains(name)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use evenhand_caller::Format;

    use super::*;

    #[test]
    fn a_circle_never_grows_past_what_reads_back() {
        let names = ["Ana", "B\"o\u{85}", "Cy", "Di", "Ed"].map(Name::from);
        let session = Session::new(names.into(), Format::Relay, u32::MAX).unwrap();
        let mut circle = SavedCircle::new(session.with_calls_per_caller(2).unwrap()).unwrap();
        for day in 0..20 {
            circle.next(3, &["Cy"], Some("2027-01-05")).unwrap();
            circle.join(&[format!("new {day}")]).unwrap();
            let mut file = Vec::new();
            circle.write(&mut file).unwrap();
            assert!((file.len()..file.len() + 256).contains(&circle.bytes));
        }
        circle.bytes = MAX_FILE_BYTES - 100;
        let full = circle.clone();
        assert!(circle.next(1, &["Cy"], None).is_err() && circle.leave(&["Cy"]).is_err());
        assert_eq!(circle, full);
    }
}
