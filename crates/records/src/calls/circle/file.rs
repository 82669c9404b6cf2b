//! The file of a saved circle. What one release writes, every later release opens.

use std::collections::HashSet;
use std::io::{self, Read, Write};

use evenhand_caller::{Game, OwnedCall, Session};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::step::{check_present, involves_any, parse_date};
use super::{SavedCircle, Step, StepCall};
use crate::calls::names::NamePool;
use crate::calls::session::{VERSION, check_floor, converted, read_names};
use crate::calls::{Error, ErrorKind, Name, Place, Players, Result};
use crate::text::{Json, Text, write_json};

impl SavedCircle {
    /// Reads a saved circle, and recomputes every call in it.
    ///
    /// # Errors
    ///
    /// The file is not a saved circle of a known version, or it contradicts itself, as it does once
    /// its seed or its roster has been edited by hand.
    pub fn read(source: impl Read) -> Result<Self> {
        match Players::read(source)? {
            Players::Circle(circle) => Ok(circle),
            Players::Roster(_) | Players::Session(_) => Err(ErrorKind::NotACircle.into()),
        }
    }

    /// Writes the circle as `{"version", "session", "steps"}`.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct File<'a> {
            version: u64,
            session: &'a Session<Name>,
            steps: &'a [Step],
        }
        write_json(&mut out, &File { version: VERSION, session: &self.session, steps: &self.steps })
    }

    /// The circle, if its calls are those of its session.
    pub(in crate::calls) fn recomputed(self) -> Result<Self> {
        let mut game = Game::new(self.session.clone());
        if let Some(held) =
            self.all_calls().find(|held| game.next_call() != Some(held.call.as_call()))
        {
            return Err(damaged(held, "this is not the call that its seed and its roster give"));
        }
        Ok(self)
    }
}

fn damaged(held: &StepCall, fault: &'static str) -> Error {
    Error::on_line(held.line, ErrorKind::Damaged(fault))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step")]
struct StoredStep<'a> {
    #[serde(borrow)]
    date: Option<&'a RawValue>,
    #[serde(default)]
    away: Vec<&'a RawValue>,
    calls: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a call")]
struct StoredCall<'a> {
    index: u64,
    #[serde(borrow)]
    caller: Option<Text<'a>>,
    #[serde(borrow)]
    receiver: Text<'a>,
    round_start: bool,
    #[serde(default)]
    passed_over: bool,
}

pub(in crate::calls) fn read_steps(json: &Json, pool: &mut NamePool) -> Result<Vec<Step>> {
    let steps: Vec<&RawValue> = json.parse()?;
    steps.into_iter().map(|step| read_step(json, step, pool)).collect()
}

fn read_step(json: &Json, step: &RawValue, pool: &mut NamePool) -> Result<Step> {
    let StoredStep { date, away, calls } = json.parse_part(step)?;
    let read_date = |date| {
        let Text(text) = json.parse_part(date)?;
        converted(json, date, |_| parse_date(&text))
    };
    let (date, away) = (date.map(read_date).transpose()?, read_names(json, away, pool)?);
    let calls = calls.into_iter().map(|call| read_call(json, call, pool));
    let mut calls = calls.collect::<Result<Vec<_>>>()?;
    calls.shrink_to_fit();
    if calls.last().is_none_or(|held| held.passed_over) {
        let fault = "this step does not end with a call that was made";
        return Err(Error::on_line(json.line_of(step), ErrorKind::Damaged(fault)));
    }
    Ok(Step { date, away, calls })
}

fn read_call(json: &Json, call: &RawValue, pool: &mut NamePool) -> Result<StepCall> {
    let line = json.line_of(call);
    let StoredCall { index, caller, receiver, round_start, passed_over } = json.parse_part(call)?;
    let (caller, receiver) = (caller.map(|Text(name)| pool.share(&name)), pool.share(&receiver.0));
    Ok(StepCall { call: OwnedCall { index, caller, receiver, round_start }, passed_over, line })
}

/// Refuses steps and changes that no use of a circle could have left.
pub(super) fn check_steps(session: &Session<Name>, steps: &[Step]) -> Result<()> {
    let mut changes = (1..).zip(session.changes()).peekable();
    let (mut index, mut roster): (u64, HashSet<_>) = (0, session.players().iter().collect());
    // The loop runs once more with no step, to check the changes that follow the last step.
    for step in steps.iter().map(Some).chain([None]) {
        while let Some((number, change)) = changes.next_if(|(_, change)| change.after() == index) {
            check_floor(session.format(), change.players().len())
                .map_err(|kind| Error::at(Place::Change(number), kind))?;
            roster = change.players().iter().collect();
        }
        if let Some(step) = step {
            check_absences(step, &roster, session)?;
            index += step.calls.len() as u64;
        }
    }
    match changes.next() {
        Some((number, _)) => {
            let fault = ErrorKind::Damaged("this change does not stand between two steps");
            Err(Error::at(Place::Change(number), fault))
        }
        None => Ok(()),
    }
}

fn check_absences(step: &Step, roster: &HashSet<&Name>, session: &Session<Name>) -> Result<()> {
    let (away, first): (HashSet<_>, _) = (step.away.iter().cloned().collect(), &step.calls[0]);
    if away.len() < step.away.len() || !away.iter().all(|name| roster.contains(name)) {
        return Err(damaged(first, "`away` names somebody twice, or who is not in the roster"));
    }
    check_present(session.format(), roster.len() - away.len())
        .map_err(|kind| Error::on_line(first.line, kind))?;
    match step.calls.iter().find(|held| held.passed_over != involves_any(&held.call, &away)) {
        Some(held) if held.passed_over => {
            Err(damaged(held, "this call was passed over, though nobody in it was away"))
        }
        Some(held) => Err(damaged(held, "this call was made, though somebody in it was away")),
        None => Ok(()),
    }
}
