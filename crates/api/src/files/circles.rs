//! Sessions and saved circles.

use evenhand_caller::{OwnedCall, Session};
use evenhand_records::calls::{self, Declaration, Name, Players, SavedCircle, Standing};
use serde::Serialize;

use crate::{Progress, Result, Watched};

/// The session in a session file, a JSON log or a saved circle.
pub fn read_session(file: &[u8]) -> Result<Session<Name>> {
    let players = Some(Players::read(file)?);
    Ok(Declaration { players, ..Declaration::default() }.into_session()?)
}

/// Reads a saved circle, and recomputes every call in it.
pub fn read_circle(file: &[u8], progress: Progress<'_>) -> Result<SavedCircle> {
    Ok(SavedCircle::read(Watched::new(file, progress))?)
}

/// What one `next` did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Step {
    /// The date, if one was given.
    pub date: Option<String>,
    /// Those who were away.
    pub away: Vec<Name>,
    /// The calls that were made.
    pub calls: Vec<OwnedCall<Name>>,
    /// The calls that involved somebody who was away.
    pub passed_over: Vec<OwnedCall<Name>>,
}

impl From<&calls::Step> for Step {
    fn from(step: &calls::Step) -> Self {
        Self {
            date: step.date().map(str::to_owned),
            away: step.away().to_vec(),
            calls: step.calls().cloned().collect(),
            passed_over: step.passed_over().cloned().collect(),
        }
    }
}

/// What one `join` or `leave` did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RosterChange {
    /// Those who joined.
    pub joined: Vec<Name>,
    /// Those who left.
    pub left: Vec<Name>,
}

/// What an undo took back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Undone {
    /// A `next`.
    Step(Step),
    /// A `join` or a `leave`.
    Change(RosterChange),
}

impl From<calls::Undone> for Undone {
    fn from(undone: calls::Undone) -> Self {
        match undone {
            calls::Undone::Step(step) => Self::Step(Step::from(&step)),
            calls::Undone::Change { joined, left } => Self::Change(RosterChange { joined, left }),
        }
    }
}

/// Where a saved circle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CircleState {
    /// All that decides its calls.
    pub session: Session<Name>,
    /// Its roster, and everyone's turns.
    #[serde(flatten)]
    pub standing: Standing,
    /// Each `next` so far.
    pub steps: Vec<Step>,
    /// Whether there is anything to undo.
    pub can_undo: bool,
}

impl CircleState {
    /// The state of a circle.
    pub fn of(circle: &SavedCircle) -> Self {
        Self {
            session: circle.session().clone(),
            standing: circle.standing(),
            steps: circle.steps().iter().map(Step::from).collect(),
            can_undo: circle.can_undo(),
        }
    }
}
